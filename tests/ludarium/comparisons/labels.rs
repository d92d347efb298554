//! The model labels that come with the program.

use super::{correct, having, rows};
use crate::support::{PANCHI, TestArchive, assert_lacks, assert_says};

const BY: &str = "model-labelled, bundled with Ludarium";

#[test]
fn the_founding_records_come_read_and_say_by_whom() {
    let archive = TestArchive::bundled();
    let comparison = archive.json(&["compare", PANCHI]);
    assert_eq!(comparison["models"][0]["stale"], 0);
    let labelled = having(&comparison["clauses"], "origin", "model");
    assert!(labelled.len() > 10);
    assert!(
        labelled
            .iter()
            .all(|own| own["by"] == BY && own["sure"] == true)
    );

    let slip = |text: &serde_json::Value| text.as_str().unwrap().contains("1, 5, or 5");
    let clause = labelled.iter().find(|own| slip(&own["text"])).unwrap();
    assert_eq!(clause["verdict"], "differs");
    let differences = having(&comparison["findings"], "kind", "differs");
    assert_eq!(
        differences.iter().filter(|own| slip(&own["text"])).count(),
        1
    );

    let table = rows(&archive.bytes(&["compare", PANCHI, "--format", "csv"]));
    assert!(
        table
            .iter()
            .any(|row| row["origin"] == "model" && row["by"] == BY)
    );
    assert_says(&archive.ok(&["compare", PANCHI]), "model-labelled: ");
    let alone = archive.ok(&["compare", PANCHI, "--suggestions-only", "--json"]);
    assert_lacks(&alone, "model-labelled");
}

#[test]
fn a_label_goes_with_its_words() {
    let archive = TestArchive::bundled();
    correct(&archive, PANCHI, "rules=Four players race.");
    let comparison = archive.json(&["compare", PANCHI]);
    assert_eq!(comparison["models"][0]["current"], 0);
    assert_eq!(comparison["clauses"][0]["origin"], "suggestion");
    archive.ok(&["verify"]);
}
