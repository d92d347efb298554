//! A newcomer follows a game, and loses none of it, in a browser without a script.

use itertools::Itertools;

use super::playing::follow;
use crate::support::{PANCHI, Response, SHER_BAKAR, TestArchive, assert_lacks, assert_says};

const PACHISI: &str = "DLP.Evidence.827";

/// The address that a button of the page's form asks for.
#[track_caller]
fn pressing(page: &Response, button: &str) -> String {
    let pairs = |selector: &str| {
        let names = page.attributes(selector, "name").into_iter();
        names.zip(page.attributes(selector, "value"))
    };
    let pressed = pairs(button).next().expect(button);
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(pairs("#position input").chain([pressed]))
        .finish();
    format!("{}?{query}", page.attributes("#position", "action")[0])
}

#[test]
fn all_turns_since_the_persons_last_are_told_with_the_loss_and_the_partners() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.page(&format!(
        "/play/{PACHISI}?seed=32&human=1&moves=t5.t2.hand-s10.s10-r11"
    ));
    let (_, page) = follow(&server, &pressing(&page, ".doing [value=r11-q11]"));
    assert_says(
        &page.texts(".totals .loss").concat(),
        "took 1 piece from you, on q11",
    );
    assert_eq!(page.texts(".turns li").len(), 4);
    let partners = server.page("/play/DLP.Evidence.1193?human=1");
    assert_says(&partners.texts(".seats li")[0], "you partner of");
}

#[test]
fn the_assumption_behind_a_loss_comes_first_and_can_be_switched_there() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let moves = "b2-a1.c5-c4.a1-a2.c4-e4.e4-c4.c4-e4.stop";
    let page = server.page(&format!(
        "/play/{SHER_BAKAR}?human=2&strength=weak&moves={moves}"
    ));
    assert_eq!(page.attributes(".ground a", "href")[0], "#rule-hop-back");
    assert_says(&page.texts(".seats").concat(), "3 goats captured");
    let (address, page) = follow(&server, &pressing(&page, ".assumption button"));
    assert_says(&address, "set=hop-back%3Dfalse");
    assert_says(
        &page.texts(".dropped").concat(),
        "3 moves had to be taken back",
    );
    assert_eq!(page.texts("#status"), ["Goats to move"]);
}

#[test]
fn what_a_reading_borrows_or_leaves_out_stands_above_the_board() {
    let archive = TestArchive::bundled();
    let page = archive
        .serve()
        .page(&format!("/play/{SHER_BAKAR}?reading=quoted"));
    let above = page.texts(".departures:has(~ #position) p").join("\n");
    assert_says(&above, "Borrowed from the description: Board");
    assert_says(&above, "Left out, since the quotation is silent");
    let listed = page.attributes(".departures a", "href");
    for rule in page.attributes(".grounds .departs", "id") {
        assert!(listed.contains(&format!("#{rule}")), "{rule}");
    }
}

#[test]
fn a_switch_works_and_leaves_the_person_a_side_and_the_turn() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.page(&format!("/play/{PANCHI}?human=1"));
    for value in page.attributes("#rule-captured-piece button", "value") {
        follow(&server, &pressing(&page, &format!("[value='{value}']")));
    }
    let (_, page) = follow(
        &server,
        &format!("/play/{SHER_BAKAR}?human=2&strength=weak&switch=first=hunters"),
    );
    assert_eq!(page.texts("#status"), ["Goats to move"]);
}

#[test]
fn looking_back_keeps_the_later_moves_until_they_are_given_up_in_so_many_words() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let game = format!("/play/{SHER_BAKAR}?human=2&moves=b2-a1.c5-c4.a1-a2.c4-c5");
    let page = server.page(&format!("{game}&at=2"));
    assert!(page.texts("#undo, [name=move]").is_empty());
    assert_says(&page.texts("#play-on").concat(), "drop 2 later moves");
    assert_eq!(page.attributes(".tabs a[target]", "href").len(), 4);
    let (address, _) = follow(&server, &format!("{game}&at=1&strength=weak&go=1"));
    assert_says(&address, "c4-c5&at=1");
    let (_, page) = follow(&server, &format!("{game}&strength=weak&at=2&move=a1-b1"));
    assert_says(&page.texts(".dropped").concat(), "2 moves");
}

#[test]
fn a_resignation_ends_the_game_and_a_declined_draw_does_not() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let moves = "b2-a1.c5-c4.a1-a2.c4-e4.e4-c4.c4-e4.e4-c4.c4-e4";
    let page = server.page(&format!("/play/{SHER_BAKAR}?human=2&moves={moves}"));
    let declined = server.page(&pressing(&page, "#menu [value=draw]"));
    assert_says(&declined.texts(".declined").concat(), "declines a draw");
    let (_, page) = follow(&server, &pressing(&declined, "#menu [value=resign]"));
    assert_eq!(page.texts("#status, .whose"), ["Won by Tigers", "you lose"]);
    assert_says(&page.texts(".ending").concat(), "Goats resigned.");
}

#[test]
fn the_page_of_a_long_game_stays_small() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let shuffle = std::iter::repeat_n("b2-a1.c5-c4.a1-b2.c4-c5", 150).join(".");
    let throws = std::iter::repeat_n("t2.pass", 600).join(".");
    for (id, moves) in [(SHER_BAKAR, shuffle), (PANCHI, throws + ".t1")] {
        let size = server
            .page(&format!("/play/{id}?moves={moves}"))
            .body()
            .len();
        assert!(size < 200_000, "{id}: {size}");
    }
}

#[test]
fn a_citation_names_the_reading_the_switches_and_the_move_on_screen() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.page(&format!(
        "/play/{SHER_BAKAR}?reading=quoted&set=restacking=false&moves=b2-a1.c5-c4&at=1"
    ));
    let cited = |link| {
        server
            .page(&page.attributes(link, "href")[0])
            .texts(".citation")
            .concat()
    };
    let (game, rules) = (cited(".tabs a:last-child"), cited("#cite-rules"));
    assert_says(&game, "after move 1 of 2");
    assert_lacks(&rules, "after move");
    for words in [game, rules] {
        assert_says(&words, "as quoted, with “");
    }
}

#[test]
fn a_rule_leads_to_an_experiment_on_it_alone_in_the_reading_on_screen() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let page = server.page(&format!("/play/{PANCHI}?reading=quoted"));
    let asked = page.attributes("#rule-entry-throws a[href^='/experiments/']", "href");
    assert_says(&asked[0], "&reading=quoted&rule=entry-throws");
    assert_says(&server.page(&asked[0]).text(), "An experiment on “Entering");
}

#[test]
fn a_custom_rule_stands_behind_a_move_and_is_switched_and_tried_by_its_word() {
    let archive = TestArchive::empty();
    let centre = "[custom.centre]\ntitle = 'The centre'\ntopic = 'end'\n\
        described.steps = [{ when = 'move', if = 'in(here, at(b2))', then = 'win(mover)' }]";
    let plain = include_str!("../../rulesets/tic-tac-toe.toml");
    archive.import("own.toml", format!("{plain}\n{centre}"));
    let server = archive.serve();
    let page = server.page("/play/tic-tac-toe?moves=b2");
    assert_eq!(
        page.attributes(".ending .ground a", "href"),
        ["#rule-centre"]
    );
    assert_says(&page.texts("#history li").concat(), "The centre");
    let (address, page) = follow(&server, &pressing(&page, "[value='centre=off']"));
    assert_says(&address, "set=centre%3Doff");
    assert_says(&page.texts("#status").concat(), "to move");
    let (_, page) = follow(&server, &pressing(&page, "[value='centre=described']"));
    assert_says(&page.texts("#status").concat(), "Won by");
    let report = server.json("/experiments/tic-tac-toe.json?rule=centre&stage=2");
    assert_eq!(report["trials"][1]["value"], "off");
    assert_eq!(report["trials"][1]["judgement"], "clear");
}

#[test]
fn the_list_tells_namesakes_apart_and_finds_a_game() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let about = server.page("/play?q=PACHIS").texts(".shelf .about");
    assert!(about.len() >= 2 && about.iter().all_unique(), "{about:?}");
    assert_eq!(
        server.page("/play?q=vasantha").texts(".shelf b"),
        ["Panchi"]
    );
    assert_says(&server.page("/play?q=zzz").text(), "None found");
}
