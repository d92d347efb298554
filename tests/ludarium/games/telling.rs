//! What the play page says of winning, of stores and of silence is so.

use crate::support::{TestArchive, assert_lacks, assert_says};

fn play(record: u32, query: &str) -> String {
    format!("/play/DLP.Evidence.{record}?{query}")
}

#[test]
fn the_opening_gives_the_rules_that_decide_who_wins() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let aim = |record| server.page(&play(record, "seed=1")).texts("#aim p");
    assert_says(&aim(831)[0], "make a line wins");
    assert_says(&aim(831)[1], "3 pieces in a row");
    assert_lacks(&aim(663).concat(), "no such rule");
    assert_lacks(&aim(1389).concat(), "It passes");
    assert_says(&aim(1135)[0], "How the tigers win: By capturing");
    assert_says(&aim(1135)[1], "How the kaooas win: By leaving");
    assert_says(&aim(1195).concat(), "Catching the opponent:");
}

#[test]
fn a_default_is_not_called_the_lack_of_a_rule() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&play(831, "seed=1"));
    assert_says(
        &page.texts(".departures p").concat(),
        "Played by default, since the description is silent: Directions that count",
    );
    assert_lacks(&page.text(), "without such a rule");
}

#[test]
fn stores_that_are_holes_get_no_second_store_and_no_total() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let moves =
        "c1.d2.d1.b2.a1.c2.b1.b2.a1.e2.c1.b2.a1.c2.b1.c2.c1.e2.d1.c2.b1.e2.a1.b2.b1.e2.c1.d2";
    let page = server.page(&play(663, &format!("human=1&moves={moves}")));
    assert!(page.texts(".totals, .store, .tray").is_empty());
    let page = server.page(&play(663, &format!("human=1&moves={moves}.c1.e2")));
    assert!(page.texts(".totals").is_empty());
    let told = page.texts(".turns").concat();
    assert_says(&told, "The captured 3 counters go to a2.");
    assert_lacks(&told, "'s store");
    let rules = page.attributes(".ground .rule a", "href");
    assert_eq!(rules[..2], ["#rule-no-move", "#rule-win"]);
    assert!(!rules[2..].contains(&rules[0]));
}

#[test]
fn an_ending_begins_with_the_rule_that_won() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let moves = "b5.b4.a5.b4-a1";
    let page = server.page(&play(1135, &format!("set=hunters-win%3D1&moves={moves}")));
    assert_eq!(
        page.attributes(".ending .rule a", "href"),
        ["#rule-hunters-win"]
    );
}

#[test]
fn rings_and_the_worth_of_a_throw_are_explained() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&play(1195, "seed=1&moves=t2"));
    assert_says(&page.text(), "a ring stands for “stick” on b1");
    assert_says(&page.text(), "2 marked sides up, which counts as 1.");
}
