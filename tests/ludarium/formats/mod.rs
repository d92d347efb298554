//! Files in and out, and citations, through the real program.

mod addresses;
mod bundles;
mod citing;
mod exporting;
mod formulas;
#[cfg(target_os = "linux")]
mod replacing;
mod trickery;

use std::time::Duration;

use crate::support::Response;

/// Asks again while the server says that it is busy, as it may on a loaded machine.
fn patiently(ask: impl Fn() -> Response) -> Response {
    for _ in 0..100 {
        match ask() {
            busy if busy.status == 503 => std::thread::sleep(Duration::from_millis(500)),
            reply => return reply,
        }
    }
    panic!("the server stayed busy");
}
