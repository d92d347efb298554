//! One fuzzer for all of Ludarium's parsers. `FUZZ_TARGET` says which it feeds: see `docs/dev/fuzzing.md`.

#![no_main]
// Much of the included modules serves only pages and commands. The library's own build reports what is truly unused.
#![expect(dead_code, unused_imports)]

// The modules that do no I/O are compiled in from their sources, so that the library need not make them public.
#[path = "../../src/claim/mod.rs"]
mod claim;
#[path = "../../src/compare/mod.rs"]
mod compare;
#[path = "../../src/experiment/mod.rs"]
mod experiment;
#[path = "../../src/export/mod.rs"]
mod export;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/gazetteer/mod.rs"]
mod gazetteer;
#[path = "../../src/import/mod.rs"]
mod import;
#[path = "../../src/play/mod.rs"]
mod play;
#[path = "../../src/record/mod.rs"]
mod record;
#[path = "../../src/rule/mod.rs"]
mod rule;
#[path = "../../src/ruleset/mod.rs"]
mod ruleset;
#[path = "../../src/text/mod.rs"]
mod text;

mod archive;
mod cost;
mod targets;

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};

/// Experiments name the program's version.
const VERSION: &str = env!("CARGO_PKG_VERSION");

static TARGET: LazyLock<targets::Target> =
    LazyLock::new(|| targets::named(&std::env::var("FUZZ_TARGET").unwrap_or_default()));
static GROWTH: LazyLock<bool> = LazyLock::new(|| std::env::var_os("FUZZ_GROWTH").is_some());

fuzz_target!(init: { LazyLock::force(&TARGET); }, |input: &[u8]| -> Corpus {
    if *GROWTH {
        cost::check_growth(*TARGET, input);
        Corpus::Reject
    } else {
        cost::check_time(*TARGET, input)
    }
});
