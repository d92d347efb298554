use super::{crowd, found, scattered, serve};
use crate::support::{assert_lacks, assert_says};

#[test]
fn the_map_counts_the_records_without_a_point_and_leads_to_them() {
    let (_archive, server) = serve(&scattered());
    let page = server.page("/map");
    assert_says(
        &page.text(),
        "7 records on the map. A record with several places counts at each. 1 record has no place that can be drawn.",
    );
    assert_eq!(
        found(&server, &page.attributes(".left-out", "href")[0]),
        ["nowhere"]
    );
    assert_eq!(
        server.page("/map?game=test-holes").texts(".left-out"),
        [""; 0]
    );
}

#[test]
fn without_a_script_every_record_at_one_point_can_be_reached() {
    let (_archive, server) = serve(&scattered());
    let world = server.page("/map");
    assert_eq!(
        world.attributes(".places li:first-child a", "href"),
        ["/evidence/well-1", "/evidence/well-2", "/evidence/well-3"]
    );

    let closer = &world.attributes(".marks a", "href")[0];
    assert!(closer.starts_with("/map?bbox="), "{closer}");
    let discs = server.page(closer).attributes(".marks a", "href");
    assert!(discs[0].starts_with("/evidence?"), "{discs:?}");
    assert_eq!(found(&server, &discs[0]), ["well-1", "well-2", "well-3"]);
    assert_eq!(discs[1], "/evidence/north");
}

#[test]
fn a_box_across_180_degrees_draws_both_sides_next_to_each_other() {
    let (_archive, server) = serve(&scattered());
    for address in ["/map?bbox=170,-25,-170,-10", "/map?game=test-shells"] {
        let page = server.page(address);
        assert_eq!(
            page.attributes(".marks a", "href"),
            ["/evidence/east-isle", "/evidence/west-isle"]
        );
        let across: Vec<f64> = page
            .attributes(".marks circle", "cx")
            .iter()
            .map(|x| x.parse().unwrap())
            .collect();
        assert!(
            0.0 < across[1] && across[1] < 450.0 && 450.0 < across[0] && across[0] < 900.0,
            "{across:?}"
        );
    }
}

#[test]
fn a_saved_map_stands_alone_and_says_what_it_shows() {
    let (_archive, server) = serve(&scattered());
    let figure = server.page("/map.svg?game=test-track");
    assert_eq!(figure.header("content-type"), "image/svg+xml");
    let caption = figure.texts("#caption").concat();
    for words in [
        "Game: Test Track",
        "2 of 3 records, leaving out 1 with no place that can be drawn",
        "Natural Earth",
        "/map?game=test-track&as_of=",
    ] {
        assert_says(&caption, words);
    }
    assert_eq!(figure.texts(".marks circle").len(), 2);
    assert_says(&figure.texts("#key").concat(), "Test Track, 1850.");
    assert_says(&figure.attributes(".land", "d")[0], "z");
    assert_lacks(&figure.body(), "href");
}

#[test]
fn odd_boxes_and_empty_searches_still_draw() {
    let (_archive, server) = serve(&scattered());
    for query in [
        "q=unheard",
        "bbox=31,30,31,30",
        "bbox=-180,-90,180,90",
        "bbox=180,90,-180,90",
        "bbox=0,-90,-0.1,-89",
        "from=999999",
        "to=999999BCE",
    ] {
        for view in ["map", "map.svg", "timeline", "timeline.svg"] {
            let body = server.page(&format!("/{view}?{query}")).body();
            assert!(
                !body.contains("NaN") && !body.contains("\"inf"),
                "{view}?{query}"
            );
        }
    }
    assert_eq!(server.get("/map.svg?bbox=1,2").status, 400);
}

#[test]
fn a_crowd_makes_a_bounded_map_and_timeline_that_lose_no_record() {
    let (_archive, server) = serve(&crowd());
    let map = server.page("/map");
    let counts: Vec<usize> = map
        .attributes(".places li", "data-count")
        .iter()
        .map(|count| count.parse().unwrap())
        .collect();
    assert!(counts.len() <= 450 && map.body().len() < 300_000);
    assert_eq!(counts.iter().sum::<usize>(), 3200);
    let closer = server.page(&map.attributes(".places li:first-child .more", "href")[0]);
    assert_eq!(closer.texts(".places a:not(.more)").len(), counts[0]);

    let lanes = server.page("/timeline").texts(".lane");
    assert_eq!(lanes.len(), 25);
    assert_says(&lanes[24], "16 other games 1280 records");
}
