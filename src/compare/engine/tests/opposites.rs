use super::verdicts;
use crate::compare::Verdict::{Attested, Differs, Unattested};
use crate::compare::{FindingKind, Verdict, suggest_texts};

/// The verdicts on a sentence such as "It is {odd|even}" against its other form, both ways round.
fn both_ways(sentence: &str) -> [Vec<Verdict>; 2] {
    let form = |side: usize| -> String {
        let parts = sentence.split(['{', '}']);
        parts
            .map(|part| part.split('|').nth(side).unwrap_or(part))
            .collect()
    };
    [verdicts(&form(0), &form(1)), verdicts(&form(1), &form(0))]
}

fn assert_all(sentences: &[&str], holds: fn(&[Verdict]) -> bool) {
    let all = sentences
        .iter()
        .map(|sentence| (sentence, both_ways(sentence)));
    let wrong: Vec<_> = all
        .filter(|(_, ways)| !ways.iter().all(|way| holds(way)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn plain_opposites_differ() {
    assert_all(
        &[
            "A piece may {|never }move backward.",
            "The player who cannot move {wins|loses}.",
            "The player with the {most|fewest} seeds wins.",
            "The {tiger captures the goat|goat captures the tiger} by jumping.",
            "The fox {captures|is captured by} the geese.",
            "Seeds are sown from {left to right|right to left}.",
            "The last seed must fall in an {empty|occupied} hole.",
            "Captures are made in the {player's own|opponent's} row.",
            "A hole with an {even|odd} number of seeds is captured.",
            "The men move {forward only|either way}.",
            "The king moves {any distance|one square} in a straight line.",
            "Testers sow the counters {clockwise|anticlockwise}.",
            "A tester moves one counter {clockwise|anticlockwise}.",
            "Testers sow in a {counter clockwise|clockwise} direction.",
            "Testers sow {counter clockwise|clockwise}.",
            "The dice are thrown {before|after} the move.",
        ],
        |verdicts| verdicts == [Differs],
    );
}

#[test]
fn a_change_that_the_program_cannot_weigh_is_never_attested() {
    assert_all(
        &[
            "The player sits on the {shady|sunny} side of the board.",
            "The game ends when {one player|both players} cannot move.",
            "Pieces move {to|from} the centre.",
            "Pieces move {along|across} the lines.",
            "A piece {stays on|leaves} the board when it is hit.",
            "The last counters are captured by the {owner of the row|opponent}.",
            "{A piece may move backward|Each man is moved along a line, and he may never be moved backward}.",
            "{Pieces move diagonally|In this village it is the custom that the men are moved orthogonally}.",
        ],
        |verdicts| verdicts.iter().any(|&verdict| verdict != Attested),
    );
}

#[test]
fn the_same_rule_turned_round_is_attested() {
    assert_all(
        &[
            "The {tiger captures the goat|goat is captured by the tiger}.",
            "{No piece may|A piece may not} move backward.",
            "There are {two tigers and twenty goats|twenty goats and two tigers}.",
            "Captures are {not compulsory|optional}.",
        ],
        |verdicts| verdicts == [Attested],
    );
}

#[test]
fn what_can_both_hold_does_not_differ() {
    assert_all(
        &[
            "The last counter falls in a hole with {three counters, making four|four counters}.",
            "{The die has faces marked 1, 2, 5 and 6|The game is played by two, three, or four persons with a die}.",
            "{Single counters cannot be sown, unless nothing else can move|A single seed may be sown when nothing else can move}.",
            "{Pieces cannot move backward|A man may move backward if he captures}.",
            "{A player is not required to capture|Taking is done by leaping over a man}.",
            "The player who {captures the most counters wins|captures the fewest counters loses}.",
            "{The goats win by blocking the tiger|The tiger loses when it is blocked by the goats}.",
            "A hole with {two or more seeds|more than one seed} may be sown.",
        ],
        |verdicts| !verdicts.contains(&Differs),
    );
}

#[test]
fn a_clash_in_other_words_is_sure_only_if_they_plainly_speak_of_one_thing() {
    let judged = |rules, content| {
        let suggestion = suggest_texts(rules, content);
        let clause = &suggestion.clauses[0];
        let found = super::findings(&suggestion, FindingKind::Differs).len();
        (clause.verdict, clause.sure, found)
    };
    let content = "Each tester in turn takes up the contents of a hole and, moving anti-clockwise, drops them one by one.";
    assert_eq!(judged("Sowing is clockwise.", content), (Differs, true, 1));
    let content = "If the last seed drops in an empty pit opposite the enemy, he picks up all the seeds in the pit opposite.";
    let (_, sure, found) = judged(
        "The player captures the counters in the opposite hole.",
        content,
    );
    assert_eq!((sure, found), (false, 0));
}

#[test]
fn one_shared_word_attests_nothing() {
    assert_ne!(
        verdicts("Pieces are promoted.", "He was promoted."),
        [Attested]
    );
    let content = "This leaves a run of two's and three's.";
    assert_eq!(
        verdicts("2x6 board with two stores.", content),
        [Unattested]
    );
}

#[test]
fn what_is_not_sure_keeps_its_passage_and_raises_no_finding() {
    let suggestion = suggest_texts(
        "The winner sits on the shady side of the board.",
        "The winner sits on the sunny side of the board.",
    );
    let clause = &suggestion.clauses[0];
    assert_eq!((clause.sure, clause.support.len()), (false, 1));
    assert!(clause.reason.contains("shady") && clause.reason.contains("sunny"));
    let kinds = [FindingKind::Differs, FindingKind::Unattested];
    assert!(
        suggestion
            .findings
            .iter()
            .all(|finding| !kinds.contains(&finding.kind))
    );
}
