macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        if $holds { Ok(()) } else { Err(format!($($fault)*)) }?
    };
}

mod alignment;
mod founding;
mod hopping;
mod invariants;
mod players;
mod replays;
mod walk;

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
