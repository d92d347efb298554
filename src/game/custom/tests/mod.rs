mod bundled;
mod parts;
mod sowing;
mod wrapper;

use std::path::Path;

use itertools::Itertools;

use super::Custom;
use super::engine::State;
use crate::game::cases::{legal, named};
use crate::game::{AnyGame, Game, Turn};
use crate::ruleset::Ruleset;

/// The texts in a folder of the repository, and in those inside it.
fn files(folder: &str, extension: &str) -> Vec<String> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).sorted();
    let texts = paths.flat_map(|path| match path.extension() {
        None => files(path.to_str().unwrap(), extension),
        Some(own) if own == extension => vec![std::fs::read_to_string(path).unwrap()],
        Some(_) => Vec::new(),
    });
    texts.map(|text| text.replace("\r\n", "\n")).collect()
}

fn game(ruleset: &Ruleset, reading: Option<&str>, switches: &[&str]) -> Custom {
    match ruleset.game(&ruleset.variant(reading, switches).unwrap()) {
        Ok(AnyGame::Custom(game)) => *game,
        other => panic!("{}: {:?}", ruleset.id(), other.err()),
    }
}

/// The state after the moves, or the move that is refused.
fn played(game: &Custom, mut state: State, moves: &str) -> Result<State, String> {
    for notation in moves.split_whitespace() {
        let action = named(game, &state, notation).ok_or(format!("no {notation}"))?;
        game.apply(&mut state, action);
    }
    Ok(state)
}

/// Who is to act and how, or else the outcome.
fn next(game: &Custom, state: &State) -> String {
    let mut open = legal(game, state)
        .into_iter()
        .map(|own| own.0)
        .collect_vec();
    if open.len() > 16 {
        open = vec![format!("{} actions", open.len())];
    }
    match game.turn(state) {
        Turn::Over(outcome) => format!("{outcome:?}"),
        Turn::Choice(side) | Turn::Chance(side) => format!("{side}: {}", open.join(" ")),
    }
}
