macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        if $holds { Ok(()) } else { Err(format!($($fault)*)) }?
    };
}

mod following;
mod founding;
mod invariants;
mod oracles;
mod players;
mod released;
mod replays;
mod walk;
mod wording;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::game::AnyGame;
use crate::ruleset::Ruleset;

const PANCHI: &str = include_str!("../../../evidence/rulesets/panchi.toml");
const SHER_BAKAR: &str = include_str!("../../../evidence/rulesets/sher-bakar.toml");

/// The game as described, with these rules switched.
fn game(file: &str, switches: &[&str]) -> AnyGame {
    let ruleset = Ruleset::parse(file).unwrap();
    ruleset
        .game(&ruleset.variant(None, switches).unwrap())
        .unwrap()
}

fn moves(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        })
        .sorted()
        .collect()
}

pub fn rulesets(folder: &str) -> Vec<Ruleset> {
    let parse = |path: PathBuf| {
        Ruleset::parse(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|faults| panic!("{path:?}: {faults:?}"))
    };
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .into_iter()
        .map(parse)
        .collect()
}
pub fn far_off() -> Instant {
    Instant::now() + Duration::from_secs(600)
}
