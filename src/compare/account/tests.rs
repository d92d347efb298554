use super::{Topic, account};
use crate::record::Record;

fn cells(rules: &str) -> Vec<(Topic, String, Vec<u32>)> {
    let record = Record {
        rules: Some(rules.to_owned()),
        ..Record::default()
    };
    account(&record)
        .into_iter()
        .map(|said| (said.topic, said.value, said.numbers))
        .collect()
}

#[test]
fn each_topic_gets_a_short_value() {
    let rules = "2x9 board. Each player has eight pieces. Two dice are thrown. Pieces go counter-clockwise. \
                 They capture by leaping. Whoever is left alone wins.";
    let expected = [
        (Topic::Board, "2×9", vec![2, 9]),
        (Topic::Pieces, "Each player has eight pieces", vec![8]),
        (Topic::Dice, "Two dice are thrown", vec![2]),
        (Topic::Direction, "anticlockwise", vec![]),
        (Topic::Capture, "They capture by leaping", vec![]),
        (Topic::Win, "Whoever is left alone wins", vec![]),
    ];
    assert_eq!(
        cells(rules),
        expected.map(|(topic, value, numbers)| (topic, value.to_owned(), numbers))
    );
}

#[test]
fn a_size_that_is_not_the_whole_board_keeps_its_words() {
    for rules in [
        "A cross with 3x7 squares in each arm",
        "At least 5x6 squares",
        "4x6-10 board",
    ] {
        assert_eq!(cells(rules), [(Topic::Board, rules.to_owned(), vec![])]);
    }
}

#[test]
fn a_long_rule_is_cut_around_its_key_word() {
    let padding = "as the made-up custom of the made-up village has it ".repeat(4);
    let (_, value, _) = &cells(&format!("And {padding}the fox captures {padding}."))[0];
    assert!(
        value.starts_with('…') && value.contains("the fox captures") && value.ends_with('…'),
        "{value}"
    );
}

#[test]
fn what_follows_a_size_after_a_comma_stays_unless_another_column_has_it() {
    let board = |rules| cells(rules).remove(0).1;
    assert_eq!(
        board("2x9 board, folded in the middle."),
        "2x9 board, folded in the middle"
    );
    assert_eq!(board("2x9 board, eight pieces per player."), "2×9");
}
