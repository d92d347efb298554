//! A client of the OpenAI chat protocol: the only code that opens a connection.

mod address;
mod key;
mod reply;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::tls::TlsConfig;

use self::address::Address;
use self::key::Key;
use self::reply::{Reply, Setback};

pub use key::VARIABLE as KEY_VARIABLE;

const MAX_NAME_CHARS: usize = 200;
/// Leaves room for a model that thinks before it answers.
const MAX_TOKENS: usize = 16_000;
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Why there is no answer. Each message is whole sentences, and never holds the key.
#[derive(Debug, PartialEq)]
pub enum Fault {
    /// Another question may fare better.
    OfQuestion(String),
    /// No other question would.
    OfServer(String),
    /// The caller no longer wants it sent.
    Withdrawn,
}

/// How much a request asks for. Servers refuse what they do not know, so each step asks for less.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Schema,
    Limits,
    Nothing,
}

#[derive(Clone)]
pub struct Client {
    pub model: String,
    address: Address,
    key: Key,
    agent: ureq::Agent,
    demand: Demand,
}

impl Client {
    /// Connects to nothing yet. `timeout` is for each answer.
    pub fn new(address: &str, model: &str, key: &str, timeout: Duration) -> Result<Self, String> {
        let (address, key, model) = (Address::new(address)?, Key::new(key)?, model.trim());
        if model.is_empty()
            || model.chars().count() > MAX_NAME_CHARS
            || model.contains(char::is_control)
        {
            return Err(format!(
                "Give the model's name as the server knows it, in at most {MAX_NAME_CHARS} characters."
            ));
        }
        if key.header().is_some() && address.is_exposed() {
            return Err("Over http the key could be read on its way. Give an address that starts with https://.".to_owned());
        }
        #[allow(deprecated, reason = "only for lacking post-quantum key exchange")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(
                TlsConfig::builder()
                    .unversioned_rustls_crypto_provider(provider)
                    .build(),
            )
            .proxy(ureq::Proxy::try_from_env().filter(|_| !address.is_local))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(0)
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(timeout))
            .user_agent(format!("Ludarium/{}", crate::VERSION));
        Ok(Self {
            model: model.to_owned(),
            address,
            key,
            agent: config.build().new_agent(),
            demand: Demand::Schema,
        })
    }

    /// The scheme, host and port. The rest of an address may hold a secret.
    pub fn server(&self) -> &str {
        &self.address.origin
    }

    /// A server may echo the key, so all that it says passes through here.
    pub fn censor(&self, text: &str) -> String {
        self.key.censor(text)
    }

    /// `messages` are roles and texts. Before each request, `pause` must wait so long and say whether to send it.
    pub fn ask(
        &mut self,
        messages: &[(&str, &str)],
        schema: &Value,
        pause: &mut dyn FnMut(Duration) -> bool,
    ) -> Result<String, Fault> {
        let (mut demand, mut wait, mut setbacks, mut missing) =
            (self.demand, Duration::ZERO, 0, String::new());
        loop {
            if !pause(std::mem::take(&mut wait)) {
                return Err(Fault::Withdrawn);
            }
            let reply = Reply::to(self, &self.request(messages, schema, demand));
            match reply.and_then(|reply| reply.answer(self)) {
                Ok(answer) => {
                    self.demand = demand;
                    self.address.settle();
                    return Ok(answer);
                }
                Err(Setback::Final(fault)) => return Err(fault),
                Err(Setback::NotFound(said)) => {
                    // It may be the model that is missing, which only the right path will say.
                    missing = std::cmp::max_by_key(missing, said, String::len);
                    if !self.address.try_next() {
                        return Err(Fault::OfServer(format!(
                            "{missing} Check the address and the model's name."
                        )));
                    }
                }
                Err(Setback::Refused(said)) => {
                    demand = match demand {
                        Demand::Schema => Demand::Limits,
                        Demand::Limits => Demand::Nothing,
                        Demand::Nothing => return Err(Fault::OfQuestion(said)),
                    };
                }
                Err(Setback::Passing {
                    said,
                    is_limit,
                    after,
                }) => {
                    setbacks += 1;
                    wait = after.unwrap_or(Duration::from_secs(1 << setbacks));
                    if wait > LONGEST_WAIT {
                        return Err(Fault::OfServer(format!(
                            "{said} It asks for a wait of {} minutes.",
                            wait.as_secs().div_ceil(60)
                        )));
                    }
                    match (is_limit, setbacks) {
                        (true, 7..) => return Err(Fault::OfServer(said)),
                        (false, 3..) => return Err(Fault::OfQuestion(said)),
                        _ => {}
                    }
                }
            }
        }
    }

    fn request(&self, messages: &[(&str, &str)], schema: &Value, demand: Demand) -> String {
        let messages = messages
            .iter()
            .map(|(role, content)| json!({"role": role, "content": content}));
        let mut request =
            json!({"model": self.model, "messages": Value::from_iter(messages), "stream": false});
        if demand != Demand::Nothing {
            request["temperature"] = 0.into();
            request["max_tokens"] = MAX_TOKENS.into();
        }
        if demand == Demand::Schema {
            request["response_format"] = json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": schema}});
        }
        request.to_string()
    }
}
