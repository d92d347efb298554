//! Position tests written as text, for any family.
//!
//! A case is a line `other rules / moves`, a line with the result, and a line `switch: result` for
//! each switch that changes it. A result is each side's points, a bar, and what comes next;
//! or else the move that was refused. A refusal and an ending name their rule.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{AnyGame, Explain, Family, Spot, Turn, with_game};
use crate::rule::{Names, Settings, Unplayable, read_value};

/// A small game of a family, as `rule=value` with semicolons between.
pub struct Sample {
    pub family: &'static Family,
    pub rules: &'static str,
}

/// The rules that some cases leave untried.
pub struct Gaps {
    pub unswitched: Vec<&'static str>,
    /// Named by no account of a move, a refusal or an ending.
    pub uncited: Vec<&'static str>,
}

impl Sample {
    /// The sample's rules, with these changed.
    pub fn settings(&self, changes: &str) -> Settings {
        let rules = format!("{};{changes}", self.rules);
        settings(self.family, self.family.usual_names(), &rules)
    }

    fn with(&self, changes: &str) -> Result<AnyGame, Unplayable> {
        (self.family.build)(&self.settings(changes))
    }

    /// Each is some changes that make no game, and the rule that must be blamed.
    pub fn check_faults(&self, faults: &[(&str, &str)]) {
        for &(changes, rule) in faults {
            assert_eq!(self.with(changes).unwrap_err().rule, rule, "{changes}");
        }
    }

    pub fn check(&self, cases: &str) -> Gaps {
        let mut cited = BTreeSet::new();
        let unswitched = self.check_by(cases, |rules, moves| match self.with(rules) {
            Ok(any) => with_game!(&any, game => result(game, moves, &mut cited)),
            Err(error) => error.to_string(),
        });
        Gaps {
            unswitched,
            uncited: self.missing(&cited),
        }
    }

    /// For a family that writes its results in its own way. Gives the rules that no case switches.
    pub fn check_by(
        &self,
        cases: &str,
        mut result: impl FnMut(&str, &str) -> String,
    ) -> Vec<&'static str> {
        let (mut switched, mut wrong) = (BTreeSet::new(), Vec::new());
        for case in cases.split("\n\n") {
            let mut lines = case.lines().filter(|line| !line.starts_with('#'));
            let Some(head) = lines.next() else { continue };
            let ((rules, moves), plain) = (head.split_once('/').unwrap(), lines.next().unwrap());
            let switches = lines.map(|line| line.split_once(": ").unwrap());
            for (switch, expected) in switches.chain([("", plain)]) {
                let found = result(&format!("{rules};{switch}"), moves);
                if found != expected || (found == plain) != switch.is_empty() {
                    wrong.push(format!("{head}\nWith `{switch}`, the result is: {found}"));
                }
                switched.extend(
                    switch
                        .split(';')
                        .filter_map(|rule| Some(rule.split_once('=')?.0.trim())),
                );
            }
        }
        assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
        self.missing(&switched)
    }

    fn missing(&self, seen: &BTreeSet<&str>) -> Vec<&'static str> {
        let names = self.family.rules.iter().map(|rule| rule.name);
        names.filter(|name| !seen.contains(name)).collect()
    }
}

/// The defaults, and then each `rule=value` in turn.
pub fn settings(family: &Family, names: Names, written: &str) -> Settings {
    let rules = family.rules_for(names.kinds());
    let defaults = rules
        .iter()
        .filter_map(|rule| Some((rule.name, rule.default()?)));
    let mut values: BTreeMap<_, _> = defaults.collect();
    for (name, value) in written.split(';').filter_map(|rule| rule.split_once('=')) {
        let rule = rules.iter().find(|rule| rule.name == name.trim()).unwrap();
        let value = read_value(value);
        rule.words(&value, &names).unwrap();
        values.insert(rule.name, value);
    }
    Settings {
        rules,
        values,
        names,
        has_stores: false,
    }
}

/// The open action that has this notation.
pub fn named<G: Explain>(game: &G, state: &G::State, notation: &str) -> Option<G::Action> {
    let mut open = legal(game, state).into_iter();
    Some(open.find(|(name, _)| name == notation)?.1)
}

/// Each open action, with its notation.
pub fn legal<G: Explain>(game: &G, state: &G::State) -> Vec<(String, G::Action)> {
    let mut actions = Vec::new();
    if !matches!(game.turn(state), Turn::Over(_)) {
        game.actions(state, &mut actions);
    }
    actions
        .into_iter()
        .map(|action| (game.notation(state, action), action))
        .collect()
}

/// The rules against a move, if its notation names places on the board.
fn refusal<G: Explain>(game: &G, state: &G::State, notation: &str) -> Vec<&'static str> {
    let (Turn::Choice(side) | Turn::Chance(side)) = game.turn(state) else {
        return game.ending(state).rules;
    };
    let mut spots = notation
        .split('-')
        .map(|name| Spot::named(name, game.board(), side));
    match (spots.next().flatten(), spots.next()) {
        (Some(from), to) if to != Some(None) => game.refusal(state, from, to.flatten()).rules,
        _ => Vec::new(),
    }
}

fn by(rules: &[&str]) -> String {
    rules
        .first()
        .map_or(String::new(), |rule| format!(" by {rule}"))
}

fn result<G: Explain>(game: &G, moves: &str, cited: &mut BTreeSet<&'static str>) -> String {
    let mut state = game.start();
    for notation in moves.split_whitespace() {
        let Some(action) = named(game, &state, notation) else {
            let rules = refusal(game, &state, notation);
            cited.extend(&rules);
            return format!("no {notation}{}", by(&rules));
        };
        cited.extend(game.account(&state, action).rules);
        game.apply(&mut state, action);
    }
    let (open, board) = (legal(game, &state), game.board());
    let next = match game.turn(&state) {
        Turn::Over(outcome) => {
            let rules = game.ending(&state).rules;
            cited.extend(&rules);
            format!("{outcome:?}{}", by(&rules))
        }
        Turn::Chance(side) => format!("{side} throws"),
        Turn::Choice(side) => {
            cited.extend(
                open.iter()
                    .flat_map(|&(_, action)| game.account(&state, action).rules),
            );
            let spots = board.points().map(Spot::Point).chain([Spot::Hand(side)]);
            cited.extend(spots.flat_map(|spot| game.refusal(&state, spot, None).rules));
            format!(
                "{side} {}",
                open.iter().map(|(name, _)| name).sorted().join(" ")
            )
        }
    };
    let stacks = game.scene(&state).stacks;
    let points = |side| {
        let own = stacks.iter().filter(|stack| stack.side == Some(side));
        own.flat_map(|stack| vec![board.name(stack.point); stack.count as usize])
            .sorted()
            .join(" ")
    };
    format!("{}|{next}", (0..game.sides()).map(points).join(","))
}
