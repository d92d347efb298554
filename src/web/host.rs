//! Under which names the archive answers, and through which of them pages on other sites may read it.
//!
//! Any page that the keeper visits can send requests to their machine, and can point a name of its
//! own at it. Only `Host` tells these from the keeper's own: a page can set `Forwarded` and
//! `X-Forwarded-Host` as it likes, so those are never read.

use std::net::IpAddr;

use actix_web::HttpRequest;
use actix_web::http::{Uri, header};

use super::Site;

/// Who can get at the site.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// This machine, and a proxy on it.
    Loopback,
    /// A network, which also knows the machine by its number and its own name.
    Network,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Refused,
    OwnPages,
    AnyOrigin,
}

/// The name and port that the request was sent to. Empty if it gives none, as no browser does.
pub fn of(request: &HttpRequest) -> &str {
    let host = request.headers().get(header::HOST);
    host.map_or("", |host| host.to_str().unwrap_or("?"))
}

pub fn is_local(request: &HttpRequest) -> bool {
    of(request).is_empty() || name(of(request)).as_deref().is_some_and(is_loopback)
}

pub fn access(request: &HttpRequest, base_url: Option<&str>) -> Access {
    Site::of(request).reach.access(of(request), base_url)
}

impl Reach {
    fn access(self, host: &str, base_url: Option<&str>) -> Access {
        match name(host) {
            Some(name) if base_url.and_then(self::name).as_ref() == Some(&name) => {
                Access::AnyOrigin
            }
            Some(name) if is_loopback(&name) => Access::OwnPages,
            Some(name) if self == Self::Network && is_of_own_network(&name) => Access::OwnPages,
            None if host.is_empty() => Access::OwnPages,
            _ => Access::Refused,
        }
    }
}

/// Plain words that hold nothing of the archive, since the page that asked may be able to read them.
pub fn refusal(request: &HttpRequest) -> String {
    let name = name(of(request)).unwrap_or_else(|| "NAME".to_owned());
    format!(
        "This archive does not answer to the name {name}, but only to localhost and the host of its base-url.\n\
         If you keep it, and this is its public address, run: ludarium settings base-url=https://{name}\n"
    )
}

/// The host of an address, or of a `Host` header, without its port.
fn name(address: &str) -> Option<String> {
    let address: Uri = address.parse().ok()?;
    let authority = address.authority()?;
    (!authority.as_str().contains('@'))
        .then(|| authority.host().trim_end_matches('.').to_ascii_lowercase())
}

/// Browsers look up none of these, so no other site can own one. `0.0.0.0` leads to this machine too.
fn is_loopback(name: &str) -> bool {
    match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => name == "localhost" || name.ends_with(".localhost"),
    }
}

/// No site on the internet can own these either.
fn is_of_own_network(name: &str) -> bool {
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !name.contains('.')
        || name.ends_with(".local")
}

#[cfg(test)]
mod tests {
    use super::{Access, Reach};

    #[test]
    fn an_archive_on_a_network_is_not_open_to_every_site_that_someone_there_visits() {
        for (host, access) in [
            ("games.example.org", Access::AnyOrigin),
            ("192.0.2.1:8080", Access::OwnPages),
            ("study:8080", Access::OwnPages),
            ("study.local", Access::OwnPages),
            ("elsewhere.example", Access::Refused),
        ] {
            let base_url = Some("https://games.example.org");
            assert!(Reach::Network.access(host, base_url) == access, "{host}");
        }
    }
}
