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
    /// A network, which may know the machine by any name.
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
    let is_public = (base_url.and_then(name)).is_some_and(|own| Some(own) == name(of(request)));
    match Site::of(request).reach {
        _ if is_public => Access::AnyOrigin,
        _ if is_local(request) => Access::OwnPages,
        Reach::Network => Access::AnyOrigin,
        Reach::Loopback => Access::Refused,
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
