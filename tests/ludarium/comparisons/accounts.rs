use serde_json::json;

use crate::support::{TestArchive, assert_says};

#[test]
fn a_games_accounts_stand_in_date_order_with_like_ones_in_one_row() {
    let record = |id: &str, year: &str, rules: &str| json!({"id": id, "game": "Test Game", "date": {"text": year}, "rules": rules});
    let archive = TestArchive::holding(&json!([
        record("T.1", "1900", "2x7 board. Sowing is clockwise."),
        record("T.2", "1700", "2x6 board. Sowing is clockwise."),
        record(
            "T.3",
            "1800",
            "Two rows of six holes. Seeds are sown clockwise."
        ),
        record("T.4", "1600", ""),
    ]));
    let server = archive.serve();
    let page = server.page("/games/test-game");
    assert_eq!(
        page.texts(".accounts td"),
        ["2×6", "clockwise", "2×7", "clockwise"]
    );
    assert_eq!(page.texts(".accounts th b"), ["1700 – 1800", "1900"]);
    assert_eq!(page.texts(".accounts .repeated"), ["clockwise"]);
    assert_says(&page.text(), "No rule was found in 1 other record.");
    assert_eq!(
        server.json("/games/test-game.json")["accounts"][0]["records"],
        json!(["T.2", "T.3"])
    );

    let link = page.attributes(".accounts td a", "href").remove(2);
    let (address, anchor) = link.split_at(link.find('#').unwrap());
    assert_says(&server.page(address).texts(anchor).concat(), "2x7 board");
}
