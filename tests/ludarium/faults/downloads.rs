//! Clients that stall or leave in the middle of an export.

use serde_json::json;

use super::client::Client;
use super::{CORRECT, wait_until};
use crate::support::{Server, TestArchive, assert_lacks, assert_says};

/// How many exports the server writes at once.
const TURNS: usize = 16;
const EXPORT: &str = "/evidence.csv";

/// Its export is larger than what a socket buffers, so the server has to wait for each client.
fn large() -> TestArchive {
    let filler = "-".repeat(1_000_000);
    let record =
        |id| json!({"id": format!("T.{id}"), "game": "Test Game", "game_description": filler});
    TestArchive::holding(&(0..6).map(record).collect())
}

/// A download that has begun, and of which nothing is read.
fn begun(server: &Server, path: &str) -> Client {
    let mut client = None;
    wait_until("an export gets its turn", || {
        let head = client.insert(Client::get(server, path)).head();
        assert!(
            head.contains(" 200 ") || head.contains("retry-after"),
            "{head}"
        );
        head.contains(" 200 ")
    });
    client.unwrap()
}

#[test]
fn clients_that_stall_or_leave_block_no_writer_and_give_their_turns_back() {
    let archive = large();
    let server = archive.serve();
    let whole = server.page(EXPORT).bytes.len();

    let stalled: Vec<Client> = (0..TURNS).map(|_| begun(&server, EXPORT)).collect();
    let patient = begun(&server, EXPORT);
    archive.ok(&CORRECT);
    assert_says(&server.page("/evidence/T.0").text(), "1900");
    // The correction came after it began, and is not in it.
    assert_eq!(patient.whole_length(), Some(whole));
    for client in stalled {
        assert!(client.whole_length().is_none_or(|length| length == whole));
    }

    for _ in 0..=TURNS {
        drop(begun(&server, EXPORT));
    }
    assert!(begun(&server, EXPORT).whole_length().is_some());
    assert_lacks(&server.log(), "ERROR");
    assert_lacks(&server.log(), "panicked");
}
