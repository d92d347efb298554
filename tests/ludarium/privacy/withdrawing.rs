use serde_json::json;

use super::everywhere::Outputs;
use super::{WHY, act, marked_archive};
use crate::support::{TestArchive, assert_says};

#[test]
fn a_withdrawn_record_shows_only_in_its_past_and_its_games_still_replay() {
    let archive = marked_archive();
    let server = archive.curate();
    let game = server.json("/play/T.1.json");
    act(&archive, &["withdraw", "T.1"]);

    let outputs = Outputs::everywhere(&archive, &server);
    let is_past = |place: &str| {
        let signs = [
            "history", "revision", "as_of", "as-of", "changes", "files", "?region=", "import",
        ];
        signs.iter().any(|sign| place.contains(sign))
    };
    for word in ["zqrules", "zqquoted", "zqcaption", "zqplace"] {
        let mut places = outputs.places_of(word);
        assert!(!places.is_empty());
        places.retain(|place| !is_past(place) || place.starts_with("/play"));
        assert!(places.is_empty(), "{word}: {places:?}");
    }
    assert!(
        outputs
            .places_of("zqgame")
            .iter()
            .all(|place| !place.starts_with("site"))
    );
    assert_eq!(server.json("/play.json"), json!([]));
    assert_eq!(server.json("/play/T.1.json")["legal"], game["legal"]);
    assert_says(&server.page("/play/T.1").text(), "is withdrawn");
    assert_eq!(server.get("/figures/1").status, 410);
    let old = server.page("/evidence/T.1/revisions/3");
    server.page(&old.attributes(".plate img", "src")[0]);

    assert_says(&server.page("/edit/hidden").text(), "T.1, Zqgame");
    assert_says(&archive.ok(&["hidden"]), WHY);
    act(&archive, &["restore", "T.1"]);
    assert_eq!(server.json("/play/T.1.json"), game);
    assert_says(&archive.ok(&["hidden"]), "Nothing is withdrawn");
}

#[test]
fn undoing_an_import_leaves_the_bundled_rulesets_listed() {
    let archive = TestArchive::bundled();
    let before = archive.ok(&["ruleset", "list"]);
    let report = archive.import("one.csv", "id,game\nDLP.Evidence.707,Test\n");
    assert_says(&before, "DLP.Evidence.707");
    act(&archive, &["undo", &report["change"].to_string()]);
    assert_eq!(archive.ok(&["ruleset", "list"]), before);
}
