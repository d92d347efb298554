use serde_json::{Value, json};

use super::{found, serve};
use crate::support::assert_says;

fn records() -> Value {
    let record = |id: &str, location: &str, date: &str, way: &str| {
        let rules = format!("2x6 board. Four counters in each hole. {way}");
        json!({ "id": id, "game": format!("Test {id}"), "location": location, "date": date, "rules": rules })
    };
    let (with, against) = ("Testers sow clockwise.", "Testers sow anti-clockwise.");
    json!([
        record("a", "9, 8", "1700", with),
        record("b", "Nepal", "1900", with),
        record("c", "9, 8", "1850", against),
        record("d", "50, 10", "1950", "Testers sow the counters."),
    ])
}

#[test]
fn each_value_has_its_own_shape_and_says_since_when() {
    let (_archive, server) = serve(&records());
    let map = server.page("/map?colour=direction");
    let key = map.texts(".key li");
    assert_eq!(key.len(), 3, "{key:?}");
    assert_says(&key[0], "2 records, 1700–1900");
    assert_says(&key[0], "Nigeria (1700), Nepal (1900)");
    assert_eq!(key[2], "None found: 1 record, 1950");
    assert_eq!(
        found(&server, &map.attributes(".key a", "href")[0]),
        ["a", "b"]
    );
    assert_eq!(
        map.attributes(".marks .symbol", "class"),
        ["symbol s1", "symbol s2", "symbol s1 hollow", "symbol s7"]
    );
    let corners = |own: &String| own.split(' ').count();
    let shapes = map.attributes(".key polygon", "points");
    assert_eq!(shapes.iter().map(corners).collect::<Vec<_>>(), [4, 3]);

    let lanes = server.page("/timeline?colour=direction").texts(".lane");
    assert_eq!(lanes.len(), 3 + 4);
    assert_says(&lanes[0], "2 records 1700–1900");
    assert_says(&lanes[3].to_lowercase(), "clockwise");
    for figure in ["/map.svg", "/timeline.svg"] {
        let saved = server.page(&format!("{figure}?colour=direction"));
        let signs = saved.attributes("#key .symbol", "class");
        assert_eq!(
            signs[..3],
            ["symbol s1", "symbol s2", "symbol s7"],
            "{figure}"
        );
    }
}

#[test]
fn the_rule_that_is_asked_about_colours_until_another_is_chosen() {
    let (_archive, server) = serve(&records());
    let key = |query: &str| server.page(&format!("/map?{query}")).texts(".key li");
    assert_eq!(key("rule=direction").len(), 2);
    let rarer = server.page("/map?rule=direction:anticlockwise");
    assert_eq!(rarer.attributes(".marks .symbol", "class"), ["symbol s2"]);
    assert_eq!(key("rule=direction&colour=none"), [""; 0]);
    assert_says(
        &server.page("/map?colour=dirction").text(),
        "Nothing is coloured",
    );
    let views = server
        .page("/map?colour=direction")
        .attributes(".toolbar .tabs a", "href");
    assert_eq!(views[3], "/timeline?colour=direction");
}

#[test]
fn a_value_keeps_its_symbol_from_map_to_map_however_many_values_there_are() {
    let record = |(id, counters): (usize, u32)| {
        let rules = format!("2x6 board. {counters} counters in each hole. Testers sow clockwise.");
        json!({ "id": format!("n{id}"), "game": "Test", "location": "9, 8", "rules": rules })
    };
    let counters = [2, 2, 3, 3].into_iter().chain(2..14);
    let (_archive, server) = serve(&counters.enumerate().map(record).collect());
    let symbols = |query: &str| {
        let page = server.page(&format!("/map?colour=counters{query}"));
        page.attributes(".key .symbol", "class")
    };
    let all = symbols("");
    assert_eq!((all.len(), all[9].as_str()), (10, "symbol s6"));
    assert_eq!(symbols("&id=n2"), all[1..2]);
    assert_eq!(symbols("&id=n0&id=n2&id=n3"), ["symbol s2", "symbol s1"]);
}
