//! Several programs use one archive at once.

use std::fs;
use std::thread;

use diesel::connection::SimpleConnection;
use itertools::Itertools;
use serde_json::json;

use super::{CORRECT, count, records, small, wait_until};
use crate::support::TestArchive;

#[test]
fn readers_during_imports_see_one_state_or_the_next_and_never_a_mix() {
    // More than are loaded at a time, so that one reply takes several reads.
    const RECORDS: usize = 300;
    let edition = |number: usize| {
        let record = |id| json!({"id": format!("T.{id}"), "game": format!("Edition {number}")});
        (0..RECORDS + number)
            .map(record)
            .collect::<serde_json::Value>()
    };
    let archive = TestArchive::holding(&edition(0));
    let server = archive.serve();
    let edition_served = |path| {
        let served = server.json(path);
        let served = served.as_array().unwrap();
        let game = served
            .iter()
            .map(|record| &record["game"])
            .all_equal_value();
        let number = served.len() - RECORDS;
        assert_eq!(game.unwrap(), &format!("Edition {number}"), "{path}");
        number
    };
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            (1..=3)
                .for_each(|number| drop(archive.import("next.json", edition(number).to_string())));
        });
        let mut seen = 0;
        while !writer.is_finished() {
            for path in ["/evidence.json", "/evidence.json?q=edition"] {
                let now = edition_served(path);
                assert!(now >= seen, "edition {now} came after {seen}");
                seen = now;
            }
            for path in ["/", "/evidence", "/evidence/T.0", "/games", "/audit"] {
                server.page(path);
            }
        }
    });
    assert_eq!(edition_served("/evidence.json"), 3);
}

#[test]
fn while_one_writer_holds_the_archive_readers_go_on_and_the_next_writer_waits() {
    let archive = small();
    let mut first = archive.connect();
    let change = "INSERT INTO changes (summary, made_at) VALUES ('First', '2000-01-01T00:00:00Z')";
    first
        .batch_execute(&format!("BEGIN IMMEDIATE; {change}"))
        .unwrap();
    thread::scope(|scope| {
        let second = scope.spawn(|| archive.json(&["import", "more.json"]));
        let server = archive.serve();
        assert_eq!(server.json("/health")["latest_change"], 2);
        assert_eq!(count(&archive), 3);
        first.batch_execute("COMMIT").unwrap();
        assert_eq!(second.join().unwrap()["change"], 4);
    });
}

#[test]
fn writers_that_start_together_are_all_stored() {
    let restored = small();
    restored.ok(&["backup", "copy.db"]);
    let restored = TestArchive::of_file(&fs::read(restored.path("copy.db")).unwrap());
    for (archive, before) in [(restored, 3), (TestArchive::absent(), 2)] {
        thread::scope(|scope| {
            for writer in 0..3 {
                let archive = &archive;
                let file = records(5, "Test Game").to_string();
                let file = file.replace("\"T.", &format!("\"W{writer}."));
                scope.spawn(move || archive.import(&format!("{writer}.json"), file));
            }
        });
        assert_eq!(count(&archive), before + 15);
    }
}

#[test]
fn a_change_is_in_the_file_itself_even_while_a_server_has_it_open() {
    let archive = small();
    let server = archive.serve();
    server.page("/evidence");
    let mut year = 1900..;
    // The server reads as it starts, and while it does, a change stays in the log.
    wait_until("a change reaches the file", || {
        let mut correct = CORRECT;
        let date = format!("date={}", year.next().unwrap());
        correct[2] = &date;
        archive.ok(&correct);
        let file_alone = TestArchive::of_file(&fs::read(archive.db()).unwrap());
        file_alone.run(&["export"], b"").stdout == archive.bytes(&["export"])
    });
}
