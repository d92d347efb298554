//! The switches that a page may offer: those that make a game with the other rules as they stand.

use std::time::Instant;

use super::{Player, Playouts};
use crate::game::AnyGame;
use crate::rule::Value;
use crate::ruleset::{Entry, Reading, Ruleset, Variant};

/// The other values of a rule: those that the ruleset names, and all those of a flag or a choice.
pub fn offered(ruleset: &Ruleset, variant: &Variant, name: &str) -> Vec<Value> {
    let Some(rule) = ruleset.rule(name) else {
        return Vec::new();
    };
    let named = match ruleset.entry(name) {
        Some(entry) => entry.values(),
        None => rule.default().into_iter().collect(),
    };
    let mut values = rule.with_all_choices(named);
    values.retain(|value| {
        ruleset
            .switched(variant, name, value)
            .is_some_and(|other| other != *variant)
    });
    values
}

/// Tells whether a rule may matter: whether another value changes one of a few random games, or there was no way or
/// time to try. A rule for a rare case may change none.
pub fn trial<'a>(
    ruleset: &'a Ruleset,
    variant: &'a Variant,
    deadline: Instant,
) -> impl Fn(&str) -> bool + 'a {
    const MOST_GAMES: u64 = 8;
    /// Actions and laps. Long games are fewer.
    const BUDGET: u32 = 2500;
    let play = |game: &AnyGame, index: u64| Playouts::new(game).play(&[Player::Random], 0, index);
    let (mut games, mut left) = (Vec::new(), BUDGET);
    if let Ok(game) = ruleset.game(variant) {
        while left > 0 && (games.len() as u64) < MOST_GAMES {
            let own = play(&game, games.len() as u64);
            left = left.saturating_sub(own.actions.saturating_add(own.relay_laps));
            games.push(own);
        }
    }
    move |name| {
        let is_number =
            (ruleset.rule(name)).is_some_and(|own| own.with_all_choices(Vec::new()).is_empty());
        let others = offered(ruleset, variant, name).into_iter();
        let mut others =
            others.filter_map(|value| ruleset.game(&ruleset.switched(variant, name, &value)?).ok());
        is_number
            || others.any(|other| {
                let mut games = (0..).zip(&games);
                games.any(|(index, own)| Instant::now() > deadline || play(&other, index) != *own)
            })
    }
}

/// Each value that the ruleset names, with a variant that plays it: this one with the rule switched or,
/// where the value needs other rules to change with it, the reading that has it. The value in play is first.
pub fn rivals(ruleset: &Ruleset, variant: &Variant, entry: &Entry) -> Vec<(Value, Variant)> {
    let rival = |value: Value| {
        let plays_it = |reading: &Variant| {
            entry
                .ruling(reading)
                .is_some_and(|ruling| entry.same(&ruling.value, &value))
        };
        let other = ruleset
            .switched(variant, &entry.name, &value)
            .or_else(|| Reading::ALL.into_iter().map(Variant::from).find(plays_it))?;
        Some((value, other))
    };
    let mut rivals: Vec<_> = entry.values().into_iter().filter_map(rival).collect();
    rivals.sort_by_key(|(_, other)| other != variant);
    rivals
}

#[test]
fn a_trial_tells_the_defaults_of_a_game_from_those_of_cases_that_it_never_meets() {
    let kalah = Ruleset::parse(include_str!("../../tests/rulesets/kalah.toml")).unwrap();
    let (variant, now) = (Variant::default(), Instant::now());
    let tells = trial(&kalah, &variant, now + std::time::Duration::from_secs(3600));
    assert!(tells("rounds") && tells("players") && !tells("passing-captor"));
    assert!(trial(&kalah, &variant, now)("passing-captor"));
}
