//! Addresses that may have been cited, in an archive that this version has just made.

use itertools::Itertools;

use crate::support::TestArchive;

fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[test]
fn an_address_of_each_family_gives_the_game_that_it_always_gave() {
    let archive = TestArchive::bundled();
    let server = archive.serve();
    let mut families = Vec::new();
    for (address, status, pieces) in entries(include_str!("../../released/replays.txt")).tuples() {
        let game = server.json(&address.replacen('?', ".json?", 1));
        let places = game["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|pieces| pieces["count"] != 0)
            .map(|pieces| {
                let [place, side] =
                    ["place", "side"].map(|key| pieces[key].as_str().unwrap_or("-"));
                format!("{place} {side} {}", pieces["count"])
            });
        assert_eq!(game["address"], address);
        assert_eq!(game["status"], status, "{address}");
        assert_eq!(places.sorted().join(", "), pieces, "{address}");
        families.push(game["family"].to_string());
    }
    assert_eq!(families.iter().unique().count(), 5);
}

#[test]
fn a_new_archive_serves_every_released_revision_and_plays_the_latest() {
    let (archive, absent) = (TestArchive::bundled(), TestArchive::absent());
    let server = archive.serve();
    let superseded = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("superseded");
    for line in entries(include_str!("../../released/revisions.txt")) {
        let (id, revision) = line.split(' ').next_tuple().unwrap();
        let file = server
            .page(&format!("/play/{id}.toml?revision={revision}"))
            .body();
        let is_current = file == server.page(&format!("/play/{id}.toml")).body();
        assert_ne!(
            is_current,
            superseded.join(format!("{id}-{revision}.toml")).exists(),
            "{line}"
        );
        if !is_current {
            assert_ne!(absent.ok(&["ruleset", "show", id]).trim(), file.trim());
        }
    }
}

#[test]
fn an_archive_of_the_release_gets_the_new_revisions_and_keeps_the_keepers_own() {
    let released = include_str!("../../../superseded/DLP.Evidence.707-d529bb599bf6.toml");
    let id = "DLP.Evidence.707";
    let latest = TestArchive::absent().ok(&["ruleset", "show", id]);
    for (bundled, current) in [(1, latest.as_str()), (0, released)] {
        let archive = TestArchive::empty();
        let text = released.replace('\'', "''");
        let sql = format!(
            "INSERT INTO rulesets (change_id, name, revision, evidence, game, family, bundled, text)
             VALUES (1, '{id}', 'd529bb599bf6', '{id}', 'Wari', 'sowing', {bundled}, '{text}');
             INSERT INTO settings (change_id, name, value) VALUES (1, 'bundled-rulesets', 'yes')"
        );
        archive.tamper(&sql).unwrap();
        assert_eq!(archive.ok(&["ruleset", "show", id]).trim(), current.trim());
    }
}
