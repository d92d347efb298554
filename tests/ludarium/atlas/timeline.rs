use super::{found, scattered, serve};
use crate::support::{assert_lacks, assert_says};

#[test]
fn the_timeline_runs_from_before_3000_bce_to_today_and_counts_the_undated() {
    let (_archive, server) = serve(&scattered());
    let page = server.page("/timeline");
    let lanes = page.texts(".lane");
    assert_eq!(
        (lanes[0].as_str(), lanes[6].as_str()),
        (
            "Test Holes well-1 3100–2900 BCE",
            "Test Shells east-isle 2020"
        )
    );
    assert_says(
        &page.text(),
        "7 records on the timeline. 1 record has no date.",
    );
    assert_eq!(
        found(&server, &page.attributes(".left-out", "href")[0]),
        ["twice"]
    );
}

#[test]
fn each_column_leads_to_as_many_records_as_it_counts() {
    let (_archive, server) = serve(&scattered());
    for address in [
        "/timeline",
        "/timeline?from=2920BCE&to=2510BCE",
        "/timeline?game=test-track&to=3",
    ] {
        let page = server.page(address);
        let (addresses, counts) = (
            page.attributes(".columns a", "href"),
            page.texts(".columns text"),
        );
        assert!(counts.len() > 3, "{address}");
        let led_to: Vec<String> = addresses
            .iter()
            .map(|address| found(&server, address).len().to_string())
            .collect();
        assert_eq!(led_to, counts, "{address}");
    }
}

#[test]
fn a_saved_timeline_stands_alone_and_keeps_names_as_text() {
    let (archive, server) = serve(&scattered());
    archive.ok(&[
        "correct",
        "twice",
        "date=1700",
        "--by",
        "Tester A",
        "--why",
        "To see its name",
    ]);
    let figure = server.page("/timeline.svg?from=1600");
    assert_says(
        &figure.texts("#caption").concat(),
        "(From 1600). 5 records.",
    );
    assert_says(&figure.texts(".lane")[0], "Test <b>Lines</b>");
    assert_lacks(&figure.body(), "href");
    assert_lacks(&server.page("/timeline.svg?q=bell%07").body(), "\u{7}");
}

#[test]
fn a_period_that_the_query_cuts_to_one_year_makes_no_sliver_of_a_column() {
    let (_archive, server) = serve(&scattered());
    let page = server.page("/timeline?to=2600BCE");
    let widths = page.attributes(".columns .bar", "width");
    let least = |width: &String| width.trim_end_matches('%').parse::<f64>().unwrap() > 1.5;
    assert!(widths.len() > 3 && widths.iter().all(least), "{widths:?}");
    let last = page.attributes(".columns a", "href").pop().unwrap();
    assert_eq!(last, "/timeline?from=2620+BCE&to=2600+BCE");
}
