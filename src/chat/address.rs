//! A server's address as people type it, and the paths at which it may answer.

use std::net::IpAddr;

use ureq::http::Uri;

#[derive(Clone)]
pub struct Address {
    pub origin: String,
    /// On this machine or its own network.
    pub is_local: bool,
    /// The paths that may be right, each with the query. The last is tried first.
    paths: Vec<String>,
}

impl Address {
    /// No message repeats the address, which may hold a secret.
    pub fn new(typed: &str) -> Result<Self, String> {
        let unreadable = || {
            "The model's address cannot be read. Give one such as http://localhost:11434/v1."
                .to_owned()
        };
        let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("", typed.trim()));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| unreadable())?;
        let authority = uri.authority().ok_or_else(unreadable)?;
        if authority.as_str().contains('@') {
            return Err(format!(
                "The model's address must not hold a name or a password. Put the key in {}.",
                super::KEY_VARIABLE
            ));
        }
        if authority.host().is_empty()
            || authority.port_u16().is_none() && authority.host() != authority.as_str()
        {
            return Err(unreadable());
        }
        let is_local = is_local(&authority.host().to_ascii_lowercase());
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" if is_local => "http",
            "" | "https" => "https",
            "http" => "http",
            _ => return Err(unreadable()),
        };
        let path = uri.path().trim_end_matches('/');
        let bases = match path.strip_suffix("/chat/completions") {
            Some(base) => vec![base.to_owned()],
            None if path.ends_with("/v1") => vec![path.to_owned()],
            None if path.is_empty() => vec![String::new(), "/v1".to_owned()],
            None => vec![format!("{path}/v1"), path.to_owned()],
        };
        let query = uri
            .query()
            .map(|query| format!("?{query}"))
            .unwrap_or_default();
        Ok(Self {
            origin: format!("{scheme}://{authority}"),
            is_local,
            paths: bases
                .iter()
                .map(|base| format!("{base}/chat/completions{query}"))
                .collect(),
        })
    }

    pub fn is_exposed(&self) -> bool {
        !self.is_local && self.origin.starts_with("http:")
    }

    pub fn url(&self) -> String {
        format!(
            "{}{}",
            self.origin,
            self.paths.last().map_or("", String::as_str)
        )
    }

    /// Whether there was another path to try.
    pub fn try_next(&mut self) -> bool {
        self.paths.len() > 1 && self.paths.pop().is_some()
    }

    /// Keeps to the path that has answered.
    pub fn settle(&mut self) {
        self.paths.drain(..self.paths.len().saturating_sub(1));
    }
}

fn is_local(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(address)) => {
            address.is_loopback() || address.is_private() || address.is_unspecified()
        }
        Ok(IpAddr::V6(address)) => address.is_loopback() || address.is_unique_local(),
        Err(_) => {
            !host.contains('.')
                || [".localhost", ".local", ".internal"]
                    .iter()
                    .any(|end| host.ends_with(end))
        }
    }
}
