//! The part of the server that reads replay addresses, without the server.

#[path = "../../src/web/play/link.rs"]
mod link;

pub use link::Link;

mod address {
    /// The router reads the path, so any will do.
    pub fn play(_: &str) -> String {
        "/play".to_owned()
    }
}
