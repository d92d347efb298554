use super::{Statement, Topic, account};
use crate::record::Record;

fn statements(rules: &str) -> Vec<Statement> {
    account(&Record {
        rules: Some(rules.to_owned()),
        ..Record::default()
    })
}

fn cells(rules: &str) -> Vec<String> {
    let cell = |said: Statement| format!("{}: {}", said.topic, said.value);
    statements(rules).into_iter().map(cell).collect()
}

fn cell(topic: Topic, rules: &str) -> Option<String> {
    let said = statements(rules)
        .into_iter()
        .find(|said| said.topic == topic);
    said.map(|said| said.value)
}

fn gists(rules: &str) -> Vec<(Topic, String)> {
    let gist = |said: Statement| (said.topic, said.gist);
    statements(rules).into_iter().map(gist).collect()
}

#[test]
fn each_topic_gets_a_short_value() {
    let rules = "2x9 board, markings in cells 9, 3-4 and 5. Each player has eight pieces. Two dice are thrown. \
                 Pieces go counter-clockwise. They capture by leaping. Whoever is left alone wins.";
    let expected = [
        "board: 2×9",
        "marks: 3–5, 9",
        "pieces: Each player has eight pieces",
        "dice: Two dice are thrown",
        "direction: anticlockwise",
        "capture: They capture by leaping",
        "win: Whoever is left alone wins",
    ];
    assert_eq!(cells(rules), expected);
    let numbers = statements(rules).into_iter().map(|said| said.numbers);
    assert!(
        numbers
            .filter(|own| !own.is_empty())
            .eq([vec![2, 9], vec![8], vec![2]])
    );
}

#[test]
fn one_value_in_other_words_has_one_gist() {
    for (one, other) in [
        ("7 row board.", "A baord with seven rows."),
        ("2x9 squares.", "Two rows of nine holes."),
        ("Each player has eight counters.", "8 pieces per player."),
        (
            "2x9 board, cells 2 to 4 marked.",
            "2x9 board, marks in spaces 2, 3, 4.",
        ),
    ] {
        assert!(!gists(one).is_empty(), "{one}");
        assert_eq!(gists(one), gists(other));
    }
}

#[test]
fn other_values_have_other_gists() {
    for (one, other) in [
        ("7 row board.", "At least 7 rows."),
        ("2x9 board.", "9x2 board."),
        ("2x7-9 board.", "2x7, 9 board."),
        ("Eight pieces.", "Eight pieces per player."),
        (
            "Oval board with a round end.",
            "Round board with an oval end.",
        ),
        ("Foxes capture hens.", "Hens capture foxes."),
        ("2x9 board, cell 3 marked.", "2x9 board, 3 cells marked."),
        (
            "2x9 board, marks in cell 3 or 5.",
            "2x9 board, marks in cells 3 and 5.",
        ),
    ] {
        assert_ne!(gists(one), gists(other));
    }
}

#[test]
fn a_size_that_is_not_the_whole_board_keeps_its_words() {
    for rules in [
        "A cross with 3x7 squares in each arm",
        "At least 5x6 squares",
        "4x6-10 board",
        "2x9 board, folded in the middle",
    ] {
        assert_eq!(cells(rules), [format!("board: {rules}")]);
    }
    assert_eq!(
        cells("2x9 board, eight pieces per player.")[0],
        "board: 2×9"
    );
}

#[test]
fn a_sentence_that_only_touches_on_a_topic_gives_no_cell() {
    for (topic, sentence) in [
        (Topic::Board, "Testers move to the far end of the track."),
        (
            Topic::Dice,
            "Testers have to play whatever is shown by the dice.",
        ),
        (Topic::Dice, "To begin, each tester rolls one die."),
        (Topic::Direction, "The testers are seated clockwise."),
        (
            Topic::Capture,
            "A piece that lands on a star is safe from being captured.",
        ),
        (
            Topic::Capture,
            "When the last piece is home, testers remove their pieces.",
        ),
        (
            Topic::Capture,
            "The last seed is sown again, unless a capture is open.",
        ),
        (Topic::Win, "The loser of a round fills the holes."),
        (Topic::Win, "A tester who loses a piece must pay a nut."),
    ] {
        let rules = format!("It is a mock game. {sentence}");
        assert_eq!(cell(topic, &rules), None, "{sentence}");
    }
}

#[test]
fn a_rule_keeps_what_it_cannot_be_understood_without() {
    for (topic, rules) in [
        (
            Topic::Win,
            "Foxes win by eating six hens. Hens win by penning the foxes",
        ),
        (
            Topic::Win,
            "Testers try to reach the moon. The first to do so wins",
        ),
        (Topic::Board, "An oval board. Nine spaces to a side"),
        (
            Topic::Capture,
            "If the last seed faces an enemy hole, its seeds are taken and the turn ends",
        ),
        (Topic::Pieces, "A king piece, with nine other pieces"),
        (
            Topic::Direction,
            "Red sows clockwise, and blue anticlockwise",
        ),
    ] {
        let cell = cell(topic, &format!("It is a mock game. {rules}."));
        assert_eq!(cell.as_deref(), Some(rules));
    }
}

#[test]
fn marks_may_have_a_sentence_of_their_own() {
    let rules = "2x9 board. The corners are marked.";
    assert_eq!(
        cells(rules),
        ["board: 2×9", "marks: The corners are marked"]
    );
}

#[test]
fn a_direction_that_has_an_exception_is_given_with_it() {
    let rules = "They sow clockwise. It is a mock game. Masters may sow anticlockwise.";
    let expected = "They sow clockwise … Masters may sow anticlockwise";
    assert_eq!(cell(Topic::Direction, rules).as_deref(), Some(expected));
}

#[test]
fn a_long_rule_is_cut_around_its_key_word() {
    let padding = "as the made-up custom of the made-up village has it ".repeat(7);
    let value = cell(Topic::Win, &format!("And {padding}the fox wins {padding}.")).unwrap();
    assert!(
        value.starts_with('…') && value.contains("the fox wins") && value.ends_with('…'),
        "{value}"
    );
}
