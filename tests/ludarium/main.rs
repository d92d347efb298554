//! End-to-end tests, which drive the real program through its commands and its pages.

// The helpers here are test code too, which clippy does not see for itself.
#![allow(clippy::unwrap_used, clippy::panic)]

mod archive;
mod atlas;
mod authoring;
mod catalogue;
mod comparisons;
mod compatibility;
mod experiments;
#[cfg(unix)]
mod faults;
mod formats;
mod forms;
mod games;
mod layout;
mod long_lists;
mod privacy;
mod readings;
mod saving;
mod selections;
mod support;
