//! One request, and what its reply means.

use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use serde_json::Value;
use ureq::Error;
use ureq::http::header;

use super::{Client, Fault, KEY_VARIABLE};

const MAX_BYTES: u64 = 1 << 20;
const MAX_MESSAGE_CHARS: usize = 300;

pub struct Reply {
    status: u16,
    retry_after: Option<Duration>,
    body: String,
}

pub enum Setback {
    Final(Fault),
    NotFound(String),
    /// The server may take a plainer request.
    Refused(String),
    /// It may take the same one later.
    Passing {
        said: String,
        is_limit: bool,
        after: Option<Duration>,
    },
}

impl Reply {
    pub fn to(client: &Client, body: &str) -> Result<Self, Setback> {
        let mut request = client
            .agent
            .post(client.address.url())
            .content_type("application/json");
        if let Some(key) = client.key.header() {
            request = request.header(header::AUTHORIZATION, key);
        }
        let broken = |error| broken(client, error);
        let (head, mut body) = request.send(body).map_err(broken)?.into_parts();
        let bytes = body.with_config().limit(MAX_BYTES).read_to_vec();
        // A status says enough without its page.
        let bytes = if head.status.is_success() {
            bytes.map_err(broken)?
        } else {
            bytes.unwrap_or_default()
        };
        Ok(Self {
            status: head.status.as_u16(),
            retry_after: head
                .headers
                .get(header::RETRY_AFTER)
                .and_then(|own| wait(own.to_str().ok()?.trim())),
            body: String::from_utf8_lossy(&bytes).into_owned(),
        })
    }

    pub fn answer(self, client: &Client) -> Result<String, Setback> {
        let json: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let said = format!(
            "{} answered {}{}.",
            client.server(),
            self.status,
            self.complaint(&json, client)
        );
        let is_of_schema = ["response_format", "schema", "grammar"]
            .iter()
            .any(|word| self.body.contains(word));
        let halt = |advice: &str| Setback::Final(Fault::OfServer(format!("{said} {advice}")));
        Err(match self.status {
            200..300 if json["choices"][0].is_object() => return content(&json["choices"][0]),
            200..300 if json.is_object() => {
                Setback::Refused(format!("{said} The reply holds no answer."))
            }
            200..300 => Setback::NotFound(format!(
                "{} answered, but not in the OpenAI chat protocol.",
                client.server()
            )),
            300..=399 => halt(
                "It points to another address, to which nothing was sent. Give the final address.",
            ),
            401 | 403 => halt(&format!("Check the key in {KEY_VARIABLE}.")),
            402 => halt("Check your account there."),
            404 | 405 => Setback::NotFound(said),
            500 | 501 if is_of_schema => Setback::Refused(said),
            408 | 429 | 500.. => Setback::Passing {
                said,
                is_limit: self.status == 429 || self.retry_after.is_some(),
                after: self.retry_after,
            },
            _ => Setback::Refused(said),
        })
    }

    /// The server's own words for what is wrong, after a colon, if it has any.
    fn complaint(&self, json: &Value, client: &Client) -> String {
        let places = [
            "/error/message",
            "/0/error/message",
            "/error",
            "/message",
            "/detail",
        ];
        let words = places
            .iter()
            .find_map(|place| json.pointer(place)?.as_str());
        let plain =
            Some(self.body.as_str()).filter(|body| json.is_null() && !body.contains(['<', '{']));
        let words = client.censor(
            &words
                .or(plain)
                .unwrap_or_default()
                .replace(char::is_control, " "),
        );
        let start: String = words.chars().take(MAX_MESSAGE_CHARS).collect();
        if start.is_empty() {
            start
        } else {
            format!(": “{start}”")
        }
    }
}

fn content(choice: &Value) -> Result<String, Setback> {
    let failed = |why: &str| Err(Setback::Final(Fault::OfQuestion(why.to_owned())));
    let content = &choice["message"]["content"];
    let parts = content
        .as_array()
        .into_iter()
        .flatten()
        .map(|part| &part["text"]);
    match choice["finish_reason"].as_str() {
        Some("length") => failed(
            "The answer was cut off at the server's limit of length. A larger context may help.",
        ),
        Some("content_filter") => failed("The server's filter withheld the answer."),
        _ => Ok(parts.chain([content]).filter_map(Value::as_str).collect()),
    }
}

/// Seconds, or a date.
fn wait(header: &str) -> Option<Duration> {
    match header.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => Some(
            httpdate::parse_http_date(header)
                .ok()?
                .duration_since(SystemTime::now())
                .unwrap_or_default(),
        ),
    }
}

fn broken(client: &Client, error: Error) -> Setback {
    let server = client.server();
    let is_dropped = |kind| {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        matches!(
            kind,
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
        )
    };
    Setback::Final(match error {
        Error::Io(error) if is_dropped(error.kind()) => {
            return Setback::Passing {
                said: format!("{server} dropped the connection before it had answered."),
                is_limit: false,
                after: None,
            };
        }
        Error::BodyExceedsLimit(_) => {
            Fault::OfQuestion(format!("The answer is longer than {} MB.", MAX_BYTES >> 20))
        }
        Error::Timeout(stage) if stage != ureq::Timeout::Connect => Fault::OfQuestion(format!(
            "{server} gave no answer in time. A slow model may need a longer --model-timeout."
        )),
        error => Fault::OfServer(format!(
            "{server} cannot be reached ({}). Check the address, and that the server is running.",
            client.censor(&error.to_string())
        )),
    })
}
