use super::{correct, having, press, rows};
use crate::support::{PANCHI, Response, SHER_BAKAR, TestArchive, assert_says};

fn rule(page: &Response, name: &str) -> String {
    page.texts(&format!("[data-rule={name}]")).concat()
}

#[test]
fn panchis_page_opens_with_the_slip_and_shows_every_difference() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&format!("/compare/{PANCHI}"));
    let first = &page.texts(".differences .finding")[0];
    assert_says(first, "1, 5, or 5");
    assert_says(first, "1, 5, or 7");
    assert_eq!(page.texts(".differences strong")[..2], ["5", "7"]);
    assert_says(&page.texts(".overview").concat(), "Vasantha");
    assert_says(&page.texts(".overview").concat(), "Model-labelled");
    for words in [
        "differs",
        "eleven squares per side",
        "5x5 cells",
        "Cannot be played",
        "Borrowed from the description",
    ] {
        assert_says(&rule(&page, "board"), words);
    }
    assert_says(&rule(&page, "win"), "return home wins");
    assert_says(
        &rule(&page, "loop-direction"),
        "Neither text says which way round",
    );
    assert_eq!(page.texts(".counts td.number")[..2], ["60", "12"]);
}

#[test]
fn sher_bakars_page_shows_what_the_quotation_lacks() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&format!("/compare/{SHER_BAKAR}"));
    assert_says(&rule(&page, "first"), "unattested");
    assert_says(&rule(&page, "chained-captures"), "unattested");
    assert_says(&rule(&page, "board"), "figure 4");
    assert_says(&rule(&page, "restacking"), "vacant spot");
    for words in ["1923a", "1926a", "Points at a figure"] {
        assert_says(&page.texts(".overview").concat(), words);
    }
}

#[test]
fn a_rule_links_to_the_board_only_if_two_of_its_values_can_be_played() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&format!("/compare/{PANCHI}"));
    let links = |name| page.attributes(&format!("[data-rule={name}] a[href*=parting]"), "href");
    assert_eq!(
        links("entry-throws"),
        [format!("/play/{PANCHI}/parting/entry-throws")]
    );
    assert!(links("board").is_empty() && links("pieces").is_empty());
}

#[test]
fn every_link_within_a_page_has_one_target() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let rulesets =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/evidence/rulesets")).unwrap();
    let texts =
        rulesets.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default());
    let tables = texts.filter_map(|text| text.parse::<toml::Table>().ok());
    let ids: Vec<String> = tables
        .filter_map(|table| Some(table.get("evidence")?.as_str()?.to_owned()))
        .collect();
    assert!(ids.len() >= 2);
    for id in ids {
        let page = server.page(&format!("/compare/{id}"));
        let targets = page.attributes("[id]", "id");
        for link in page.attributes("a[href^='#']", "href") {
            assert_eq!(
                targets
                    .iter()
                    .filter(|target| **target == link[1..])
                    .count(),
                1,
                "{link} in {id}"
            );
        }
    }
}

#[test]
fn the_command_the_json_and_the_csv_agree() {
    let archive = TestArchive::bundled();
    let (server, comparison) = (archive.serve(), archive.json(&["compare", PANCHI]));
    assert_eq!(server.json(&format!("/compare/{PANCHI}.json")), comparison);
    assert_eq!(
        having(&archive.json(&["compare", "--all"]), "id", PANCHI),
        [&comparison]
    );
    assert_says(
        comparison["findings"][0]["text"].as_str().unwrap(),
        "1, 5, or 5",
    );
    assert_eq!(having(&comparison["findings"], "kind", "citation").len(), 1);

    let csv = archive.bytes(&["compare", PANCHI, "--format", "csv"]);
    assert_eq!(server.page(&format!("/compare/{PANCHI}.csv")).bytes, csv);
    let entry = rows(&csv)
        .into_iter()
        .find(|row| row["rule"] == "entry-throws")
        .unwrap();
    assert_eq!(
        [
            &entry["verdict"],
            &entry["described_value"],
            &entry["quoted_value"]
        ],
        ["differs", "[1, 5, 5]", "[1, 5, 7]"]
    );
    assert_says(&archive.ok(&["compare", PANCHI]), "≠ differs");
}

#[test]
fn without_its_ruleset_panchis_slip_is_a_suggestion() {
    let comparison = TestArchive::bundled().json(&["compare", PANCHI, "--suggestions-only"]);
    let slip = having(&comparison["findings"], "kind", "differs")
        .into_iter()
        .find(|finding| finding["text"].as_str().unwrap().contains("1, 5, or 5"));
    assert_eq!(slip.unwrap()["origin"], "suggestion");
    assert!(having(&comparison["findings"], "origin", "ruleset").is_empty());
}

#[test]
fn a_rule_whose_words_were_corrected_is_stale_and_no_longer_a_finding() {
    let archive = TestArchive::bundled();
    let rules = archive.json(&["export", PANCHI])[0]["rules"]
        .as_str()
        .unwrap()
        .replace("1, 5, or 5", "1, 5, or 7");
    correct(&archive, PANCHI, &format!("rules={rules}"));
    let page = archive.serve().page(&format!("/compare/{PANCHI}"));
    assert_says(&rule(&page, "entry-throws"), "Stale");
    assert_eq!(page.texts(".apparatus .verdict.stale").len(), 1);
    assert!(having(&archive.json(&["audit"]), "rule", "entry-throws").is_empty());
}

#[test]
fn a_rulesets_difference_is_dismissed_everywhere_at_once() {
    let archive = TestArchive::bundled();
    let (server, address) = (archive.curate(), format!("/compare/{PANCHI}"));
    let game = || server.page("/games/panchi").texts("td .known").len();
    let (page, across) = (server.page(&address), game());
    let differences = page.texts(".differences .finding").len();
    assert_eq!(press(&server, &page, ".differences", "Dismiss").status, 303);

    let page = server.page(&address);
    assert_eq!(page.texts(".differences .finding").len(), differences - 1);
    assert_eq!(
        page.texts(".legend .differs"),
        [format!("≠ {} differs", differences - 1)]
    );
    assert!(
        !page
            .texts("#texts .words.differs")
            .concat()
            .contains("1, 5, or 5")
    );
    assert_eq!(
        page.texts("[data-rule=entry-throws] th .verdict"),
        ["dismissed"]
    );
    assert_eq!(game(), across - 1);
    assert!(having(&server.json("/audit.json"), "rule", "entry-throws").is_empty());
    let table = rows(&server.page(&format!("{address}.csv")).bytes);
    let rule = table
        .iter()
        .find(|row| row["rule"] == "entry-throws")
        .unwrap();
    assert_eq!(
        [&rule["status"], &rule["shown"]],
        ["outranked", "dismissed"]
    );
}

#[test]
fn every_difference_in_the_head_is_marked_in_both_texts() {
    let archive = TestArchive::bundled();
    let page = archive.serve().page(&format!("/compare/{PANCHI}"));
    let rows = page.attributes(".differences .finding", "data-row");
    assert!(rows.len() > 1);
    for (row, text) in rows
        .iter()
        .flat_map(|row| [(row, "described"), (row, "quoted")])
    {
        assert!(
            !page
                .texts(&format!("#{row}-{text} .words.differs"))
                .is_empty(),
            "{row}, {text}"
        );
    }
}
