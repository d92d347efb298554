//! Whether a game's sides are alike, so that all that tells them apart is who begins.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use super::played::{MOST_SIDES, Played};
use super::statistics::{Clarity, Effect, Sample};
use crate::game::{AnyGame, Turn};
use crate::play::{Player, table};
use crate::rule::{Kind, Question, Value};
use crate::ruleset::{Reading, Ruleset};

const DEEPEST: usize = 12;
const WIDEST: usize = 300;
const MOST_GAMES: u64 = 400;
const MOST_ACTIONS: u32 = 40_000;
/// So many standard errors that chance never parts two sides which are alike.
const CRITICAL: f64 = 5.0;

/// Lets each side begin in turn. They are alike if the game, seen from the one that begins, is always the
/// same: exactly so in its first moves, and as far as random games can tell in how it ends.
pub fn sides_are_alike(ruleset: &Ruleset, reading: Reading) -> bool {
    // Such a rule may act too late or too seldom for the games below to show it.
    if ruleset.may_favour_a_side(reading) {
        return false;
    }
    let views: Vec<(Sample, AnyGame)> = with_each_beginner(ruleset, reading)
        .into_iter()
        .map(|game| (random_games(&game), game))
        .filter(|(sample, _)| sample.mover(0).is_some())
        .collect();
    let end_alike = |((one, _), (other, _)): (&(Sample, _), &(Sample, _))| {
        one.measures(true).all(|measure| {
            Effect::of(one, other, measure, CRITICAL)
                .is_some_and(|effect| effect.judgement != Clarity::Clear)
        })
    };
    !views.iter().map(|(sample, _)| sample.mover(0)).all_equal()
        && views.iter().map(|(_, game)| first_moves(game)).all_equal()
        && views.iter().tuple_windows().all(end_alike)
}

/// The game under each value of the rule that says who begins.
fn with_each_beginner(ruleset: &Ruleset, reading: Reading) -> Vec<AnyGame> {
    let rules = ruleset.entries().iter().filter_map(|entry| entry.rule);
    let mut games = Vec::new();
    for rule in rules.filter(|rule| rule.answers == Some(Question::First)) {
        let values: Vec<Value> = match rule.kind {
            Kind::Number { min, max, .. } => (min..=max).take(MOST_SIDES).map_into().collect(),
            _ => rule.with_all_choices(Vec::new()),
        };
        games.extend(values.into_iter().filter_map(|value| {
            let variant = ruleset.switch(&reading.into(), rule.name, value).ok()?;
            ruleset.game(&variant).ok()
        }));
    }
    games
}

fn random_games(game: &AnyGame) -> Sample {
    let (mut sample, mut actions) = (Sample::of(game), 0);
    while sample.played() < MOST_GAMES && actions < MOST_ACTIONS {
        let index = sample.played();
        let Continue(played) = Played::of(game, Player::Random, 0, index, &|| Continue(())) else {
            break;
        };
        actions += played.actions;
        sample.add(&played);
    }
    sample
}

/// For each depth, every position's seat (counted from the one that begins), choices and captures.
fn first_moves(game: &AnyGame) -> Vec<Vec<[usize; 3]>> {
    // A position is known by the actions that lead to it.
    let (mut level, mut levels) = (vec![Vec::<usize>::new()], Vec::new());
    let (sides, mut first) = (game.sides(), None);
    while levels.len() < DEEPEST && level.len() <= WIDEST {
        let (mut next, mut shapes) = (Vec::new(), Vec::new());
        for line in &level {
            let mut table = table(game);
            line.iter().for_each(|&action| table.play(action));
            let (Turn::Choice(side) | Turn::Chance(side)) = table.turn() else {
                continue;
            };
            let seat = (side + sides - *first.get_or_insert(side)) % sides;
            shapes.push([seat.into(), table.open(), table.captures() as usize]);
            next.extend((0..table.open()).map(|action| [&line[..], &[action]].concat()));
        }
        shapes.sort_unstable();
        levels.push(shapes);
        level = next;
    }
    levels
}
