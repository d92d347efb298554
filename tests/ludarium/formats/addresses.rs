//! Whatever an address holds, it is answered or refused in words. The addresses are the same on every run.

use std::cell::Cell;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

use super::patiently;
use crate::support::{PANCHI, Server, TestArchive, assert_says};

const CASES: u32 = 120;

/// Asks with up to three parameters: each is one of `usual`, with `|` between them, and some have other text added.
fn ask_anything(server: &Server, path: &str, usual: &'static str, check: impl Fn(Value)) {
    let added = prop_oneof![4 => "", 2 => "[-\"*.,=\\[{(0-9\0é六]{1,3}", 1 => "\\PC{1,3}"];
    let parameter = (select(usual.split('|').collect_vec()), added).prop_map(|(usual, added)| {
        let added: String = form_urlencoded::byte_serialize(added.as_bytes()).collect();
        format!("{usual}{added}")
    });
    let mut runner = TestRunner::new(Config {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let answered = Cell::new(0);
    let asked = runner.run(&prop::collection::vec(parameter, 1..4), |parameters| {
        let reply = patiently(|| server.get(&format!("{path}?{}", parameters.join("&"))));
        if reply.status == 200 {
            answered.update(|count| count + 1);
            check(reply.json());
        } else {
            prop_assert!([400, 404].contains(&reply.status), "{}", reply.body());
            prop_assert!(
                reply.json()["error"]
                    .as_str()
                    .is_some_and(|why| why.len() > 20)
            );
        }
        Ok(())
    });
    asked.unwrap();
    assert!(
        (CASES / 10..CASES * 9 / 10).contains(&answered.get()),
        "{answered:?} were answered"
    );
}

#[test]
fn any_query_gives_records_or_a_reason() {
    let archive = TestArchive::bundled();
    let usual = "q=|q=tiger|q=%22the+board|q=NEAR(a|q=a+OR|from=-5|to=1850|bbox=70,0,-170,40|sort=game|as_of=1|missing=region|game=";
    ask_anything(&archive.serve(), "/evidence.json", usual, |records| {
        assert!(records.as_array().unwrap().len() <= 2);
    });
}

#[test]
fn any_replay_address_gives_a_reason_or_a_game_whose_own_address_gives_it_again() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let usual = "moves=t|moves=t1.hand-a1.t|seed=7|seed=1844674407370955161|at=0|reading=quoted|set=pieces%3D2|set=action-limit%3D1|human=1|engine=1";
    ask_anything(&server, &format!("/play/{PANCHI}.json"), usual, |game| {
        let (path, query) = game["address"].as_str().unwrap().split_once('?').unwrap();
        assert_eq!(
            patiently(|| server.get(&format!("{path}.json?{query}"))).json(),
            game
        );
    });
}

#[test]
fn searches_that_are_joined_count_as_they_would_in_the_address_that_we_write() {
    let archive = TestArchive::empty();
    let server = archive.serve();
    let status = |second: usize| {
        let address = format!(
            "/evidence.json?q={}&q={}",
            "a".repeat(250),
            "b".repeat(second)
        );
        patiently(|| server.get(&address)).status
    };
    assert_eq!([status(249), status(250)], [200, 400]);
}

#[test]
fn an_unknown_parameter_is_named_on_every_route_and_a_tracking_one_is_passed_over() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let paths = "/ /evidence /evidence.csv /map.svg /timeline /audit.json /games/panchi /changes.json \
                 /cite/dataset.bib /evidence/ID /evidence/ID/history /compare/ID.csv /play/ID /cite/play/ID";
    for path in paths.replace("ID", PANCHI).split(' ') {
        for parameter in ["famly=race", "famly"] {
            let reply = server.get(&format!("{path}?{parameter}"));
            assert_eq!(reply.status, 400, "{path}");
            assert_says(&reply.body(), "“famly”");
        }
        server.page(&format!("{path}?utm_source=a&fbclid=b&mc_cid=c&"));
    }
    let slip = server.get("/evidence.json?gmae=panchi").body();
    assert_says(&slip, "Did you mean “game”?");
    assert_says(
        &archive.fails(&["find", "--query", "asof=1"]),
        "Did you mean “as_of”?",
    );
    archive.ok(&[
        "find",
        "--query",
        "http://localhost/evidence?page=1&gclid=a",
    ]);
}

#[test]
fn the_address_of_a_page_still_opens_with_a_suffix_put_in() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let game = "engine=1&reading=quoted&set=&human=1&strength=weak&seed=3&moves=t&at=0";
    for address in [
        "/evidence.csv?page=1&all=game&social_status=Elite".to_owned(),
        "/games/panchi.json?page=1".to_owned(),
        "/changes.json?page=1".to_owned(),
        "/audit.json?page=1&kind=&origin=&standing=&game=".to_owned(),
        format!("/play/{PANCHI}.json?{game}&from=a1&stage=0&dropped=1&parting=x&wait=1"),
        format!("/play/{PANCHI}.toml?{game}"),
    ] {
        patiently(|| server.page(&address));
    }
}
