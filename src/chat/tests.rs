#[path = "../../tests/ludarium/support/chat.rs"]
mod mock;

use std::time::{Duration, SystemTime};

use serde_json::json;

use self::mock::{MockChat, answer, reply};
use super::{Address, Client, Fault};

const KEY: &str = "made-up/key-0123456789";

fn client(address: &str) -> Client {
    Client::new(address, "tiny", KEY, Duration::from_secs(60)).unwrap()
}

/// The outcome, and the seconds that it would have waited before each request.
fn ask(client: &mut Client) -> (Result<String, Fault>, Vec<u64>) {
    let mut waits = Vec::new();
    let outcome = client.ask(&[("user", "Hello")], &json!({}), &mut |wait| {
        waits.push(wait.as_secs());
        true
    });
    (outcome, waits)
}

fn given(replies: Vec<String>) -> (Result<String, Fault>, Vec<u64>) {
    ask(&mut client(&MockChat::giving(replies).address))
}

#[test]
fn an_address_is_read_however_it_is_typed() {
    for (typed, url) in [
        (
            " localhost:11434 ",
            "http://localhost:11434/v1/chat/completions",
        ),
        ("HTTP://[::1]:80/v1/", "http://[::1]:80/v1/chat/completions"),
        (
            "example.org/v1/chat/completions",
            "https://example.org/v1/chat/completions",
        ),
        (
            "https://example.org/ai?v=2",
            "https://example.org/ai/chat/completions?v=2",
        ),
    ] {
        assert_eq!(Address::new(typed).unwrap().url(), url);
    }
    for typed in [
        "",
        "ftp://example.org",
        "http://a:b@example.org",
        "two words",
        "localhost:99999",
    ] {
        assert!(Address::new(typed).is_err(), "{typed}");
    }
    let exposed = Client::new("http://example.org", "tiny", KEY, Duration::ZERO);
    assert!(exposed.err().unwrap().contains("https"));
}

#[test]
fn the_path_and_the_request_that_worked_are_kept() {
    let unknown = reply(400, "", "Unknown field");
    let mock = MockChat::giving(vec![
        reply(404, "", ""),
        reply(500, "", "No response_format"),
        unknown,
        answer("1"),
        answer("2"),
    ]);
    let mut client = client(&format!("{}/api", mock.address));
    assert_eq!(ask(&mut client).0.unwrap(), "1");
    assert_eq!(ask(&mut client).0.unwrap(), "2");
    let heard = mock.heard();
    assert!(heard[0].contains(&format!("Bearer {KEY}")) && heard[1].contains("json_schema"));
    assert!(heard[2].contains("max_tokens") && !heard[2].contains("json_schema"));
    assert!(
        heard[4].starts_with("POST /api/v1/chat/completions ") && !heard[4].contains("max_tokens")
    );
}

#[test]
fn it_waits_as_long_as_it_is_told() {
    let busy = |after: &str| reply(429, &format!("Retry-After: {after}\r\n"), "");
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(500));
    let (outcome, waits) = given(vec![
        busy("7"),
        busy(&date),
        busy("Sun, 06 Nov 1994 08:49:37 GMT"),
        busy("soon"),
        answer("1"),
    ]);
    assert_eq!(outcome.unwrap(), "1");
    assert!(matches!(waits[..], [0, 7, 400..=500, 0, 16]), "{waits:?}");
    let (outcome, waits) = given(vec![busy("3600")]);
    assert!(matches!(outcome, Err(Fault::OfServer(said)) if said.contains("60 minutes")));
    assert_eq!(waits, [0]);
}

#[test]
fn a_passing_failure_is_tried_again() {
    let cut = answer("1").replace("stop\"}]}", "");
    assert_eq!(
        given(vec![reply(502, "", "<html>"), cut, answer("1")]),
        (Ok("1".to_owned()), vec![0, 2, 4])
    );
}

#[test]
fn each_failure_has_its_message_and_none_has_the_key() {
    let echo = json!({"error": {"message": format!("Bad key: {KEY}, or {}***.", &KEY[..9])}});
    let cut = answer("{")
        .replace("\"stop\"", "\"length\"")
        .split_once("\r\n\r\n")
        .unwrap()
        .1
        .to_owned();
    for (reply, halts, words) in [
        (
            reply(401, "", &echo.to_string().replace('/', "\\/")),
            true,
            "401: “Bad key: [key] or [key]”. Check the key",
        ),
        (
            reply(404, "", r#"{"error": "No such model"}"#),
            true,
            "“No such model”. Check the address",
        ),
        (reply(429, "", ""), true, "answered 429."),
        (
            reply(200, "", "<html>"),
            true,
            "not in the OpenAI chat protocol",
        ),
        (reply(500, "", KEY), false, "answered 500: “[key]”."),
        (
            reply(400, "", r#"{"message": "Too long"}"#),
            false,
            "Too long",
        ),
        (reply(200, "", "{}"), false, "holds no answer"),
        (reply(200, "", &cut), false, "cut off"),
        (
            reply(200, "", &" ".repeat(2 << 20)),
            false,
            "longer than 1 MB",
        ),
        (String::new(), false, "dropped the connection"),
    ] {
        match (given(vec![reply; 7]).0, halts) {
            (Err(Fault::OfServer(said)), true) | (Err(Fault::OfQuestion(said)), false) => {
                assert!(said.contains(words), "{said}");
            }
            (other, _) => panic!("{words}: {other:?}"),
        }
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = MockChat::giving(vec![answer("1")]);
    let moved = reply(307, &format!("Location: {}\r\n", elsewhere.address), "");
    assert!(
        matches!(given(vec![moved]).0, Err(Fault::OfServer(said)) if said.contains("another address"))
    );
    assert!(elsewhere.heard().is_empty());
}

#[test]
fn a_silent_server_is_given_up() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let mut client = Client::new(&address, "tiny", "", Duration::from_millis(100)).unwrap();
    assert!(matches!(ask(&mut client).0, Err(Fault::OfQuestion(said)) if said.contains("in time")));
}

#[test]
fn nothing_is_sent_again_once_it_is_withdrawn() {
    let mock = MockChat::giving(vec![reply(429, "", ""), answer("1")]);
    let outcome = client(&mock.address).ask(&[], &json!({}), &mut |wait| wait.is_zero());
    assert_eq!((outcome, mock.heard().len()), (Err(Fault::Withdrawn), 1));
}
