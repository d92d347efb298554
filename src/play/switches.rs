//! The switches that a page may offer: those that make a game with the other rules as they stand.

use super::{Player, Playout, Playouts};
use crate::game::with_game;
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

/// Tells whether another value of a rule changes any of a few random games. A rule for a rare case may change none.
pub fn trial<'a>(ruleset: &'a Ruleset, variant: &'a Variant) -> impl Fn(&str) -> bool + 'a {
    const GAMES: u64 = 8;
    let games = move |variant: &Variant| -> Option<Vec<Playout>> {
        let game = ruleset.game(variant).ok()?;
        Some(with_game!(&game, game => {
            let mut playouts = Playouts::new(game);
            (0..GAMES).map(|index| playouts.play(&[Player::Random], 0, index)).collect()
        }))
    };
    let own = games(variant);
    move |name| {
        let others = offered(ruleset, variant, name).into_iter();
        let mut others =
            others.filter_map(|value| games(&ruleset.switched(variant, name, &value)?));
        others.any(|other| Some(&other) != own.as_ref())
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
