use super::findings;
use crate::compare::{FindingKind, Verdict, suggest_texts};

/// Each case is a description, a quotation, and the words of each that the reason must set side by side.
fn assert_differ(cases: &[[&str; 4]]) {
    let missed: Vec<_> = cases
        .iter()
        .filter_map(|[rules, content, described, quoted]| {
            let suggestion = suggest_texts(rules, content);
            let found: Vec<_> = findings(&suggestion, FindingKind::Differs)
                .iter()
                .map(|finding| finding.message.clone())
                .collect();
            (found
                != [format!(
                    "“{described}” in the description, “{quoted}” in the quotation."
                )])
            .then_some((rules, found))
        })
        .collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

fn assert_agree(cases: &[[&str; 2]]) {
    let alarms: Vec<_> = cases
        .iter()
        .filter_map(|[rules, content]| {
            let clauses = suggest_texts(rules, content).clauses;
            let supported = clauses
                .iter()
                .all(|clause| !clause.support.is_empty() && clause.verdict != Verdict::Differs);
            (!supported).then_some((rules, clauses))
        })
        .collect();
    assert!(alarms.is_empty(), "{alarms:#?}");
}

#[test]
fn another_number_differs() {
    assert_differ(&[
        [
            "Five counters in each hole.",
            "We put six beans in every cup.",
            "Five counters in each hole",
            "six beans in every cup",
        ],
        [
            "Eleven geese chase the fox.",
            "A fox is chased by 13 geese.",
            "Eleven geese",
            "13 geese",
        ],
        [
            "Each player has 21 pieces.",
            "Each player takes twenty-four men.",
            "21 pieces",
            "twenty-four men",
        ],
        [
            "A throw of 2, 4 or 8 enters a piece.",
            "A man enters on a throw of 2, 4 or 6.",
            "2, 4 or 8",
            "2, 4 or 6",
        ],
    ]);
}

#[test]
fn a_list_with_one_number_changed_differs_even_if_the_number_is_in_both() {
    assert_differ(&[
        [
            "A piece enters on a throw of 3, 3 or 9.",
            "A man enters on a throw of 3, 6 or 9.",
            "3, 3 or 9",
            "3, 6 or 9",
        ],
        [
            "2x5, 7 or 11 board.",
            "They dig two rows of 5, 7 or 9 holes.",
            "2x5, 7 or 11",
            "two rows of 5, 7 or 9 holes",
        ],
    ]);
}

#[test]
fn numbers_differ_in_each_language() {
    let rules = "Each player has 16 pieces.";
    assert_differ(&[
        [
            rules,
            "Au début de la partie, chaque joueur a dix-sept pions dans la main.",
            "16 pieces",
            "dix-sept pions",
        ],
        [
            rules,
            "Am Anfang hat jeder Spieler einundzwanzig Steine in der Hand.",
            "16 pieces",
            "einundzwanzig Steine",
        ],
        [
            rules,
            "Al principio del juego cada jugador tiene veintidós fichas en la mano.",
            "16 pieces",
            "veintidós fichas",
        ],
        [
            rules,
            "No começo do jogo cada jogador tem vinte e uma peças na mão.",
            "16 pieces",
            "vinte e uma peças",
        ],
    ]);
}

#[test]
fn another_board_differs() {
    assert_differ(&[
        [
            "2x7 board.",
            "They dig two rows of nine holes.",
            "2x7",
            "two rows of nine holes",
        ],
        [
            "5×9 board.",
            "The cloth shows 5 x 8 squares.",
            "5×9",
            "5 x 8",
        ],
        [
            "7x7 board.",
            "The slab is ruled in squares, nine on a side.",
            "7x7",
            "nine on a side",
        ],
        [
            "8x8 board.",
            "The board has 72 squares.",
            "8x8",
            "72 squares",
        ],
    ]);
}

#[test]
fn another_unit_or_term_differs() {
    assert_differ(&[
        [
            "Six counters in each row.",
            "Six seeds go in each cup.",
            "Six counters in each row",
            "seeds go in each cup",
        ],
        [
            "A circle with three radii.",
            "They scratch a circle and three diameters.",
            "circle with three radii",
            "three diameters",
        ],
    ]);
}

#[test]
fn another_direction_starter_or_outcome_differs() {
    assert_differ(&[
        [
            "Sowing is clockwise.",
            "The seeds are sown counter-clockwise.",
            "Sowing is clockwise",
            "seeds are sown counter-clockwise",
        ],
        [
            "The sheep move first.",
            "The wolf always plays first.",
            "sheep move first",
            "wolf always plays first",
        ],
        [
            "Captures are compulsory.",
            "Capturing is not obligatory.",
            "Captures are compulsory",
            "Capturing is not obligatory",
        ],
        [
            "A king may capture backwards.",
            "The king can never capture backwards.",
            "king may capture backwards",
            "king can never capture backwards",
        ],
    ]);
}

#[test]
fn a_count_for_each_player_agrees_with_the_total() {
    assert_agree(&[
        [
            "Nine pieces per player.",
            "The players share eighteen pieces.",
        ],
        ["4x7 board.", "Each player has two rows of seven holes."],
    ]);
}

#[test]
fn points_agree_with_cells_and_a_size_with_its_product() {
    assert_agree(&[
        ["7x7 intersecting lines.", "The lines enclose 6x6 cells."],
        ["8x8 board.", "The cloth has sixty-four squares."],
        [
            "2x7 board with two stores.",
            "There are sixteen holes, two of them stores.",
        ],
    ]);
}

#[test]
fn parts_agree_with_their_sum() {
    assert_agree(&[[
        "The lambs begin in three stacks of four and one stack of two.",
        "The lambs begin in stacks: 12 lambs are shared among three stacks, and two lambs make another.",
    ]]);
}

#[test]
fn mouths_agree_with_backs() {
    assert_agree(&[
        [
            "With no mouths up the throw is worth 12.",
            "If all six shells show their backs, the throw counts 12.",
        ],
        [
            "Six cowries are thrown: two mouths up = 2, five mouths up = 9.",
            "They throw six cowries: four backs up counts 2, and one back up counts 9.",
        ],
    ]);
}

#[test]
fn either_of_two_forms_of_a_game_agrees() {
    let content = "Children use two rows of four holes, with three seeds in each hole. \
                   Adults use two rows of nine holes, with five seeds in each hole.";
    assert_agree(&[
        ["2x9 board. Five counters in each hole.", content],
        ["2x4 board. Three counters in each hole.", content],
    ]);
}

#[test]
fn a_second_form_told_only_by_its_rows_length_is_no_difference() {
    let content = "The mock board has 4x6 holes. Testers also use one with nine holes in a row.";
    let suggestion = suggest_texts("4x9 board.", content);
    assert!(findings(&suggestion, FindingKind::Differs).is_empty());
    let other = suggest_texts("4x8 board.", content);
    assert_eq!(findings(&other, FindingKind::Differs).len(), 1);
}

#[test]
fn the_size_of_a_part_is_not_set_against_the_boards() {
    let suggestion = suggest_texts(
        "9x9 board. The kings stand in a 3x3 block in the corner.",
        "The cloth has 9 by 9 squares, and the kings stand in the corner.",
    );
    assert!(findings(&suggestion, FindingKind::Differs).is_empty());
}

#[test]
fn one_number_does_not_bear_out_both_sides_of_a_board() {
    let content = "The holes lie in four rows, with four holes in each row.";
    assert_ne!(super::verdicts("4x9 board.", content), [Verdict::Attested]);
    assert_agree(&[["4x4 board.", content]]);
}

#[test]
fn counts_for_different_parts_and_queried_counts_are_no_difference() {
    for [rules, content] in [
        [
            "Seven squares in each crossed track.",
            "There are four squares in each loop.",
        ],
        [
            "One player has 11 (10? 12?) pieces.",
            "One player has eleven men.",
        ],
    ] {
        let suggestion = suggest_texts(rules, content);
        assert_eq!(suggestion.clauses.len(), 1);
        assert!(
            findings(&suggestion, FindingKind::Differs).is_empty(),
            "{suggestion:?}"
        );
    }
}

#[test]
fn pages_figures_and_inches_count_nothing() {
    let content = "Each player has sticks 11 inches long, like the Fig. 9 sticks on p. 14.";
    let clause = &suggest_texts("Each player has twelve sticks.", content).clauses[0];
    assert!(
        !matches!(clause.verdict, Verdict::Attested | Verdict::Differs),
        "{clause:?}"
    );
    assert_agree(&[[
        "Each player has twelve sticks.",
        "Each player has a dozen sticks (p. 14), as in Fig. 9.",
    ]]);
}

#[test]
fn the_fields_own_words_agree() {
    assert_agree(&[
        [
            "Sowing is anti-clockwise.",
            "The seeds are dropped to the right.",
        ],
        [
            "The fox captures a goose by hopping.",
            "The fox kills a goose by leaping over it.",
        ],
        [
            "The counters opposite are captured.",
            "He eats the beans facing him.",
        ],
        [
            "If the last counter lands in an occupied hole, sowing continues.",
            "There are several laps.",
        ],
    ]);
}

#[test]
fn texts_that_can_both_be_true_raise_no_difference() {
    let cases = [
        [
            "Pieces may not move backward.",
            "The men can only move forward or sideways.",
        ],
        ["Pieces move forward.", "The men may not move backward."],
        [
            "Five row board.",
            "Broken board with four rows of cups preserved.",
        ],
        [
            "6x6 board. The men stand in two 4x4x4 triangles.",
            "The board has nine rows of nine squares. The board may be 6x6.",
        ],
        [
            "A player cannot sow into a hole with five beans.",
            "On the other hand, the loser sows into a hole with five beans, for luck and to catch up.",
        ],
    ];
    let alarms: Vec<_> = cases
        .iter()
        .map(|[rules, content]| suggest_texts(rules, content))
        .flat_map(|own| own.findings)
        .filter(|finding| finding.kind == FindingKind::Differs)
        .collect();
    assert!(alarms.is_empty(), "{alarms:#?}");
}

#[test]
fn an_ending_told_from_the_other_side_is_neither_unattested_nor_omitted() {
    let suggestion = suggest_texts(
        "The game ends when a player cannot move.",
        "The game continues as long as both players can move.",
    );
    assert!(!suggestion.clauses[0].sure, "{:#?}", suggestion.clauses);
    for kind in [FindingKind::Unattested, FindingKind::Omitted] {
        assert!(findings(&suggestion, kind).is_empty());
    }
}
