//! A server on loopback that gives set replies in the place of a language model's.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::json;

pub struct MockChat {
    pub address: String,
    heard: Arc<Mutex<Vec<String>>>,
}

impl MockChat {
    /// Each reply is sent once, byte for byte, and then its connection is closed.
    pub fn giving(replies: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let heard = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&heard);
        std::thread::spawn(move || {
            let replies =
                replies
                    .into_iter()
                    .chain(std::iter::repeat(reply(402, "", "No reply is left.")));
            for (reply, stream) in replies.zip(listener.incoming()) {
                let (mut stream, mut request) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: "));
                let length = length.unwrap().parse().unwrap();
                stream
                    .by_ref()
                    .take(length)
                    .read_to_string(&mut request)
                    .unwrap();
                log.lock().unwrap().push(request);
                // The client leaves in the middle of a reply that is too long.
                drop(stream.get_mut().write_all(reply.as_bytes()));
            }
        });
        Self { address, heard }
    }

    /// Each request so far, with its head.
    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }
}

/// Each of the headers ends with its line break.
pub fn reply(status: u16, headers: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} Mock\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn answer(content: &str) -> String {
    let choice = json!({"message": {"content": content}, "finish_reason": "stop"});
    reply(200, "", &json!({"choices": [choice]}).to_string())
}
