//! A long list comes a page at a time, and its pages lose nothing.

use itertools::Itertools;
use serde_json::json;

use crate::support::{Server, TestArchive, assert_says};

/// More than any page has.
const MANY: usize = 510;

fn holding(count: usize, game: &dyn Fn(usize) -> String) -> TestArchive {
    let record = |number| {
        json!({"id": format!("T.{number}"), "game": game(number), "rules": "Two players.",
               "sources": [{"text": format!("Tester{number}, A. 1900. A Book of Tests.")}]})
    };
    TestArchive::holding(&(0..count).map(record).collect())
}

#[track_caller]
fn assert_paged(server: &Server, path: &str, selector: &str, count: usize) {
    let pages = server.pages(path);
    let all = pages.iter().flat_map(|page| page.texts(selector));
    let all = all.collect_vec();
    assert!(pages.len() > 1 && all.iter().all_unique(), "{path}");
    assert_eq!(all.len(), count, "{path}");
}

#[test]
fn games_and_sources_are_paged_and_searched() {
    let archive = holding(MANY, &|number| format!("Mock Gäme {number}"));
    let server = archive.serve();
    assert_paged(&server, "/games", "tbody a", MANY);
    assert_paged(&server, "/games?q=GAME+mock", "tbody a", MANY);
    assert_paged(&server, "/sources", ".bibliography a", MANY);
    assert_paged(&server, "/bibliography", ".bibliography a", MANY);
    let game = server.page("/games?q=509+game");
    assert_eq!(game.texts("tbody a"), ["Mock Gäme 509"]);
    let source = server.page("/sources?q=tester509");
    let link = source.attributes(".bibliography a", "href");
    assert_eq!(link.len(), 1);
    assert_says(&server.page(&link[0]).text(), "T.509");
    assert_eq!(server.get("/games?page=3").status, 404);

    let facet = server.page("/evidence?all=game");
    assert_eq!(facet.texts("#facet-game li").len(), 500);
    assert_says(&facet.text(), "the commonest of 510");
}

#[test]
fn a_large_game_is_tabled_and_parted_a_page_at_a_time() {
    let name = |number| if number < 30 { "Small" } else { "Large" }.to_owned();
    let archive = holding(30 + MANY, &name);
    let server = archive.curate();
    assert_paged(&server, "/games/small", ".accounts tbody th a", 30);
    assert_paged(&server, "/table?game=small", ".accounts tbody th a", 30);
    assert_paged(&server, "/edit/games/large/part", "label > bdi", MANY);
    let data = server.json("/games/small.json");
    assert_eq!(data["accounts"].as_array().unwrap().len(), 30);
}

#[test]
fn each_family_of_rulesets_begins_on_the_page_that_its_link_names() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let links = server.page("/play").attributes(".families a", "href");
    assert_eq!(links.len(), 8);
    for link in links {
        let (path, family) = link.split_once('#').unwrap();
        let heading = format!("h2#{family}");
        let page = server.page(path);
        assert_eq!(page.texts(&heading).len(), 1, "{link}");
        for earlier in page.attributes("[rel=prev]", "href") {
            assert!(server.page(&earlier).texts(&heading).is_empty(), "{link}");
        }
    }
    let own = server.page("/play?q=reconstructions");
    assert_eq!(own.texts("main h2"), ["Reconstructions"]);
    let by_title = server.page("/play?q=babylonian+tablets");
    assert_eq!(by_title.texts(".shelf b"), ["20 Squares"]);
}
