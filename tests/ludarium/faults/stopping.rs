//! Ctrl-C and SIGTERM, with a request under way.

use std::process::Command;

use diesel::RunQueryDsl;

use super::client::Client;
use super::{small, wait_until};
use crate::support::{Server, TestArchive, assert_lacks, assert_says};

fn signal(server: &Server, name: &str) {
    let kill = format!("kill -s {name} {}", server.child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

/// The server has begun on this withdrawal, and waits for its form.
fn under_way(server: &Server) -> (Client, String) {
    let form = format!("by=Tester+A&why=A+test&revision=1&token={}", server.token);
    let headers = format!("cookie: {}\r\nexpect: 100-continue\r\n", server.cookie);
    let mut client = Client::post(server, "/edit/evidence/T.0/withdraw", &form, &headers);
    assert_says(&client.head(), "100 Continue");
    (client, form)
}

#[test]
fn a_change_under_way_is_finished_before_the_server_stops() {
    for name in ["INT", "TERM"] {
        let archive = small();
        let mut server = archive.curate();
        let (client, form) = under_way(&server);
        signal(&server, name);
        wait_until("it is stopping", || server.log().contains("Stopping"));
        assert_says(&client.send(&form).head(), "303 See Other");
        assert!(server.child.wait().unwrap().success());
        assert_eq!(super::count(&archive), 2);
    }
}

#[test]
fn a_command_and_a_server_that_stops_leave_the_next_start_nothing_to_catch_up_with() {
    let archive = TestArchive::holding(&super::records(210, "Old Game"));
    let behind = || -> i32 {
        let sql = "(SELECT max(id) FROM changes) - (SELECT change_id FROM catalogue)";
        let query = diesel::select(diesel::dsl::sql::<diesel::sql_types::Integer>(sql));
        query.get_result(&mut archive.connect()).unwrap()
    };
    archive.ok(&["withdraw", "T.1", "--by", "Tester A", "--why", "A test"]);
    assert_eq!(behind(), 0);
    let mut server = archive.curate();
    server.page("/evidence");
    let (client, form) = under_way(&server);
    assert_says(&client.send(&form).head(), "303 See Other");
    assert_eq!(behind(), 1);
    signal(&server, "TERM");
    assert!(server.child.wait().unwrap().success());
    assert_eq!(behind(), 0);
}

#[test]
fn a_second_ctrl_c_cuts_off_a_request_and_changes_nothing() {
    let archive = small();
    let mut server = archive.curate();
    let (mut client, _) = under_way(&server);
    signal(&server, "INT");
    wait_until("it is stopping", || server.log().contains("Stopping"));
    signal(&server, "INT");
    assert!(server.child.wait().unwrap().success());
    assert_lacks(&client.head(), "303");
    assert_eq!(super::count(&archive), 3);
}

#[test]
fn a_server_that_was_stopped_leaves_only_the_archive() {
    let archive = small();
    let names = super::file_names(&archive);
    // A server reads as it starts, and may be stopped in the middle of that.
    wait_until("a server tidies up", || {
        let mut server = archive.serve();
        server.page("/evidence");
        signal(&server, "TERM");
        assert!(server.child.wait().unwrap().success());
        super::file_names(&archive) == names
    });
}
