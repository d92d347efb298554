use serde_json::{Value, json};

use super::{files_in, found, serve};
use crate::support::{TestArchive, assert_lacks, assert_says};

const SIGNED: [&str; 4] = [
    "--by",
    "Tester A",
    "--why",
    "From the Test Atlas, sheet nine",
];

fn records() -> Value {
    let record = |id: &str, location: &str| json!({ "id": id, "game": "Test Holes", "location": location, "date": "1900" });
    json!([
        record("a-nile", "29.87, 31.21"),
        record("b-indus", "30.63, 72.86"),
        record("c-named", "Upper Egypt"),
        record("d-people", "Acholi"),
        record("e-vague", "Congo"),
        record("f-vale", "Testvale"),
        record("g-isle", "7.3, 80.6"),
    ])
}

fn place(archive: &TestArchive, words: &[&str]) -> String {
    let placed = archive.json(&[&["place"], words, &SIGNED].concat());
    placed["change"].to_string()
}

#[test]
fn every_view_holds_the_same_records_of_an_area() {
    let (archive, server) = serve(&records());
    let africa = ["a-nile", "c-named", "d-people", "e-vague"];
    assert_eq!(found(&server, "?area=Africa"), africa);
    assert_eq!(
        server.page("/evidence?area=africa").texts(".records .id"),
        africa
    );
    assert_eq!(
        server.page("/timeline?area=Africa").texts(".lane tspan"),
        africa
    );
    let listed = archive.ok(&["find", "--area", "Africa"]);
    let listed: Vec<_> = listed
        .lines()
        .flat_map(|line| line.split('\t').next())
        .collect();
    assert_eq!(listed, africa);

    let map = server.page("/map?area=Africa");
    assert_eq!(map.texts(".places a .quiet"), africa[..3]);
    assert_eq!(
        found(&server, &map.attributes(".left-out", "href")[0]),
        ["e-vague"]
    );
    assert_says(
        &map.texts("figcaption")[0],
        "3 records on the map. 2 of them name only regions",
    );
    assert!(map.texts(".countries text").contains(&"Sudan".to_owned()));
    assert_says(&map.texts(".scale")[0], " km at ");

    assert_eq!(found(&server, "?area=South+Asia"), ["b-indus", "g-isle"]);
    let parts = server
        .page("/evidence?area=Asia")
        .attributes("#facet-area .part a", "href");
    assert_eq!(parts, ["/evidence?area=Southern+Asia"]);
    assert_eq!(found(&server, "?missing=area"), ["f-vale"]);
    assert_says(
        &archive.fails(&["export", "--area", "Afirca"]),
        "Check the spelling",
    );
}

#[test]
fn the_whole_name_of_a_place_finds_what_lies_there() {
    let (_archive, server) = serve(&records());
    for (words, ids) in [
        ("Egypt", &["a-nile", "c-named"][..]),
        ("holes+sri+lanka", &["g-isle"]),
        ("Punjab+OR+Uganda", &["b-indus", "d-people"]),
        ("Africa+-Egypt", &["d-people", "e-vague"]),
        ("southern", &[]),
    ] {
        assert_eq!(found(&server, &format!("?q={words}")), ids, "{words}");
    }
    let rows = server.page("/evidence").texts(".records td:nth-child(3)");
    assert_eq!(rows[1], "Punjab, Pakistan 30.6300° N, 72.8600° E");
    assert_eq!(rows[3], "Acholi Uganda or South Sudan, by its name");
}

#[test]
fn a_derived_place_is_in_a_box_but_is_never_a_findspot() {
    let (_archive, server) = serve(&records());
    let boxed = "?bbox=25,0,40,35";
    assert_eq!(found(&server, boxed), ["a-nile", "c-named", "d-people"]);
    for view in ["/evidence", "/map", "/timeline"] {
        let beyond = server
            .page(&format!("{view}{boxed}"))
            .attributes(".unplaced", "href");
        assert_eq!(found(&server, &beyond[0]), ["e-vague", "f-vale"], "{view}");
    }

    // Far out, the point and the region on the Nile share a mark, but not a symbol.
    let world = server.page("/map.svg?bbox=-180,-60,180,70");
    assert_eq!(world.texts(".marks .hollow").len(), 2);
    assert_says(&world.texts("#caption").join(" "), "is no findspot");
    assert_says(
        &server.page("/map").texts(".places .derived").concat(),
        "by a model-labelled table",
    );
    let page = server.page("/evidence/d-people");
    assert_says(
        &page.texts(".situation")[0],
        "The record gives no findspot. The name “Acholi” is placed as Acholi, by a model-labelled table.",
    );
    assert_eq!(page.texts(".surroundings .hollow").len(), 1);

    let feature = &server.json("/evidence.geojson?id=d-people")["features"][0];
    assert_eq!(feature["geometry"], Value::Null);
    assert_lacks(&server.page("/evidence.csv?id=d-people").body(), "32.5");
    assert_eq!(
        found(&server, "?mapped=yes"),
        ["a-nile", "b-indus", "g-isle"]
    );
}

#[test]
fn a_curator_places_a_name_and_can_undo_it() {
    let (archive, server) = serve(&records());
    let before = server.page("/evidence/f-vale.json").body();
    let first = place(&archive, &["testvale", "-13.5, -72"]);
    assert_eq!(found(&server, "?q=Peru"), ["f-vale"]);
    let second = place(&archive, &["Testvale", "Karnataka"]);
    assert_eq!(
        found(&server, "?country=India&bbox=70,10,80,20"),
        ["f-vale"]
    );
    assert_eq!(
        found(&server, &format!("?area=Americas&as_of={first}")),
        ["f-vale"]
    );
    assert_says(
        &archive.ok(&["place"]),
        &format!("Testvale\t1\tKarnataka, India\tby a curator, in change {second}"),
    );
    assert_eq!(server.page("/evidence/f-vale.json").body(), before);

    assert_says(
        &archive.ok(&[&["undo", &second][..], &SIGNED].concat()),
        "1 region placed as before",
    );
    assert_eq!(found(&server, "?area=South+America"), ["f-vale"]);
    place(&archive, &["Acholi", "--nowhere"]);
    assert_eq!(found(&server, "?mapped=nowhere"), ["d-people", "e-vague"]);
    archive.ok(&["verify"]);

    for (words, cause) in [
        (&["Testvail", "Peru"][..], "No record has “Testvail”"),
        (&["Testvale", "Georgia"], "knows several places"),
        (&["Testvale", "95.5, 10.5"], "cannot be read as one point"),
        (&["Testvale"], "No place was given"),
        (&["Acholi", "--nowhere"], "already"),
    ] {
        assert_says(
            &archive.fails(&[&["place"], words, &SIGNED].concat()),
            cause,
        );
    }
}

#[test]
fn a_name_is_placed_in_the_browser_and_a_refusal_keeps_the_form() {
    let archive = TestArchive::holding(&records());
    let server = archive.curate();
    assert_eq!(
        server.page("/edit/places").texts("tbody th")[..2],
        ["Congo", "Testvale"]
    );
    let send = |target| {
        let form = [
            ("name", "Testvale"),
            ("where", target),
            ("by", "Tester A"),
            ("why", "A test"),
        ];
        server.post("/edit/places", &form)
    };
    let refused = send("Testhill");
    assert_eq!(refused.status, 400);
    assert_says(&refused.body(), "value=\"Testhill\"");
    let stored = server.page(send("Nepal").header("location"));
    assert_says(&stored.text(), "Testvale: Nepal Placed by a curator");
    assert_ne!(archive.serve().get("/edit/places").status, 200);
}

#[test]
fn nothing_is_derived_from_a_suppressed_place() {
    let (archive, server) = serve(&records());
    let placed = place(&archive, &["Testvale", "Nepal"]);
    assert_eq!(found(&server, "?q=Nepal"), ["f-vale"]);
    for id in ["f-vale", "b-indus"] {
        archive.ok(&[
            "suppress", id, "location", "--by", "Tester A", "--why", "Looting",
        ]);
    }
    for query in [
        "q=Nepal",
        "q=Punjab",
        "country=Pakistan",
        "bbox=60,20,100,40",
    ] {
        for state in [String::new(), format!("&as_of={placed}")] {
            assert_eq!(
                found(&server, &format!("?{query}{state}")),
                [""; 0],
                "{query}{state}"
            );
        }
    }
    let pages = [
        "/evidence",
        "/evidence/f-vale",
        "/evidence/b-indus",
        "/changes",
    ];
    let mut shown = pages.map(|path| server.page(path).body()).concat();
    shown += &(archive.ok(&["place"]) + &archive.ok(&["changes"]));
    archive.ok(&["publish", "site"]);
    shown += &String::from_utf8_lossy(&files_in(&archive.path("site"))["static/search-index.js"]);
    for secret in ["Testvale", "Test Atlas", "Punjab", "Nepal"] {
        assert_lacks(&shown, secret);
    }
    archive.ok(&["verify"]);
}
