//! More slow work is asked for than the server takes on. `benches/flood.py` times the pages meanwhile.

use std::sync::mpsc;
use std::thread;

use super::client::Client;
use super::wait_until;
use crate::support::{PANCHI, Server, TestArchive, assert_says};

/// Sends far more requests at once than may run and wait, and stops the server at the first refusal.
fn assert_the_excess_is_refused(mut server: Server, request: impl Fn(&Server) -> Client) {
    let crowd = 2 * thread::available_parallelism().unwrap().get() + 30;
    let (sender, heads) = mpsc::channel();
    for mut client in (0..crowd).map(|_| request(&server)).collect::<Vec<_>>() {
        let sender = sender.clone();
        thread::spawn(move || sender.send(client.head()));
    }
    drop(sender);
    let refusal = heads.iter().find(|head| !head.contains(" 200 ")).unwrap();
    assert_says(&refusal, "503 Service Unavailable");
    assert_says(&refusal, "retry-after: ");
    server.page(&format!("/evidence/{PANCHI}"));
    server.page("/evidence?q=tiger");
    assert!(server.child.try_wait().unwrap().is_none());
}

#[test]
fn the_excess_of_computer_moves_is_told_to_come_back() {
    let think = "/play/DLP.Evidence.801.json?human=2&strength=strong&go=1";
    assert_the_excess_is_refused(TestArchive::bundled().serve(), |server| {
        Client::get(server, think)
    });
}

#[test]
fn the_excess_of_workbench_texts_is_told_to_come_back() {
    let text = "Each+test+player+moves+two+pieces.+".repeat(500);
    let form = format!("description={text}&quotation={text}");
    assert_the_excess_is_refused(TestArchive::bundled().serve(), |server| {
        Client::post(server, "/workbench", &form, "").send(&form)
    });
}

#[test]
fn the_excess_of_experiments_is_told_to_come_back() {
    let server = TestArchive::bundled().serve();
    // Each of these takes minutes.
    let rulesets = server.json("/play.json");
    let ask = |ruleset: &serde_json::Value| {
        server.get(&format!("/experiments/{}", ruleset["id"].as_str().unwrap()))
    };
    let replies: Vec<_> = thread::scope(|scope| {
        let asked = rulesets.as_array().unwrap().iter().take(13);
        let asked: Vec<_> = asked.map(|own| scope.spawn(|| ask(own))).collect();
        asked.into_iter().map(|own| own.join().unwrap()).collect()
    });
    let refused: Vec<_> = replies.iter().filter(|own| own.status != 200).collect();
    assert_eq!(refused.len(), 1);
    assert_eq!(
        (refused[0].status, refused[0].header("retry-after")),
        (503, "3")
    );
    assert_says(&refused[0].text(), "One should end in");
    server.page(&format!("/evidence/{PANCHI}"));
}

#[test]
fn clients_that_leave_a_queue_do_not_keep_their_places() {
    let server = TestArchive::empty().serve();
    let form = "description=Two+test+pieces.&quotation=Three+test+pieces.";
    for _ in 0..30 {
        drop(Client::post(&server, "/workbench", form, "").send(form));
    }
    wait_until("the workbench answers again", || {
        let mut client = Client::post(&server, "/workbench", form, "").send(form);
        client.head().contains(" 200 ")
    });
}
