//! Ruleset files: read, checked, built and played.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::compare::Collation;
use crate::game::AnyGame;
use crate::play::{Player, Replay};
use crate::ruleset::{Reading, Ruleset};

const MOVES: usize = 24;

/// Of the files in a folder of the repository, and in those inside it.
pub fn texts_in(path: impl AsRef<Path>) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    match std::fs::read_dir(&path) {
        Ok(entries) => {
            let paths = entries.map(|entry| entry.expect("a file").path()).sorted();
            paths.flat_map(texts_in).collect()
        }
        Err(_) => vec![std::fs::read_to_string(path).expect("a text")],
    }
}

pub fn check(text: &str) {
    let ruleset = match Ruleset::parse(text) {
        Ok(ruleset) => ruleset,
        Err(faults) => {
            let lines = 1..=text.split(['\n', '\r']).count();
            assert!(!faults.is_empty());
            return assert!(
                faults
                    .iter()
                    .all(|fault| lines.contains(&fault.line) && !fault.message.is_empty())
            );
        }
    };
    let reading = Reading::ALL[text.len() % Reading::ALL.len()];
    let game = ruleset
        .game(&reading.into())
        .expect("a checked ruleset plays in every reading");
    play_on(
        &game,
        &mut Replay::new(&game, text.len() as u64),
        text.len() as u64,
    );
    serde_json::to_string(&Collation::of(&ruleset, None)).expect("JSON");
}

/// Plays some moves more. Each open move has a notation of its own, and the notations give the same game again.
pub fn play_on(game: &AnyGame, replay: &mut Replay, seed: u64) {
    let deadline = Instant::now() + Duration::from_secs(60);
    for played in 0..MOVES {
        if replay.mover().is_none() {
            assert!(replay.remark().is_some(), "the end is not explained");
            break;
        }
        if played % 8 == 0 {
            let legal = replay.legal();
            assert!(!legal.is_empty(), "the game is stuck");
            assert!(legal.iter().map(|legal| &legal.notation).all_unique());
            assert!(legal.iter().all(|legal| !legal.notation.contains('.')));
            let chances: Option<f64> = legal.iter().map(|legal| legal.probability).sum();
            assert!(
                chances.is_none_or(|sum| (sum - 1.0).abs() < 1e-6),
                "{chances:?}"
            );
            replay.stages();
        }
        let player = if played == 5 {
            Player::Search { nodes: 20 }
        } else {
            Player::Random
        };
        replay
            .play_computer(player, deadline)
            .expect("the computer's move is legal");
    }
    let mut again = Replay::new(game, seed);
    again.follow(&replay.tokens()).expect("a game replays");
    assert_eq!(again.steps(), replay.steps());
    assert_eq!(again.scene(), replay.scene());
}
