//! Position tests written as text, for any family.
//!
//! A case is a line `other rules / moves`, a line with the result, and a line `switch: result` for
//! each switch that changes it. A result is each side's points, a bar, and what comes next.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{AnyGame, Explain, Family, Settings, Spot, Turn, Unplayable, read_value, with_game};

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
    pub fn with(&self, changes: &str) -> Result<AnyGame, Unplayable> {
        let mut settings = Settings::default();
        let defaults = self
            .family
            .rules
            .iter()
            .filter_map(|rule| Some((rule.name, rule.default()?)));
        settings.values.extend(defaults);
        for (name, value) in [self.rules, changes]
            .join(";")
            .split(';')
            .filter_map(|rule| rule.split_once('='))
        {
            let (rule, value) = (self.family.rule(name.trim()).unwrap(), read_value(value));
            rule.words(&value, &settings.names).unwrap();
            settings.values.insert(rule.name, value);
        }
        (self.family.build)(&settings)
    }

    pub fn check(&self, cases: &str) -> Gaps {
        let (mut switched, mut cited, mut wrong) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for case in cases.split("\n\n") {
            let mut lines = case.lines().filter(|line| !line.starts_with('#'));
            let (rules, moves) = lines.next().unwrap().split_once('/').unwrap();
            let plain = lines.next().unwrap();
            for (switch, expected) in lines
                .map(|line| line.split_once(": ").unwrap())
                .chain([("", plain)])
            {
                let found = match self.with(&format!("{rules};{switch}")) {
                    Ok(any) => with_game!(&any, game => result(game, moves, &mut cited)),
                    Err(error) => error.to_string(),
                };
                if found != expected || (found == plain) != switch.is_empty() {
                    wrong.push(format!("{case}\nWith `{switch}`, the result is: {found}"));
                }
                switched.extend(
                    switch
                        .split(';')
                        .filter_map(|rule| Some(rule.split_once('=')?.0.trim())),
                );
            }
        }
        assert!(wrong.is_empty(), "\n{}", wrong.join("\n\n"));
        let missing = |seen: &BTreeSet<&str>| {
            self.family
                .rules
                .iter()
                .map(|rule| rule.name)
                .filter(|name| !seen.contains(name))
                .collect()
        };
        Gaps {
            unswitched: missing(&switched),
            uncited: missing(&cited),
        }
    }
}

fn legal<G: Explain>(game: &G, state: &G::State) -> Vec<(String, G::Action)> {
    let mut actions = Vec::new();
    if !matches!(game.turn(state), Turn::Over(_)) {
        game.actions(state, &mut actions);
    }
    actions
        .into_iter()
        .map(|action| (game.notation(state, action), action))
        .collect()
}

fn result<G: Explain>(game: &G, moves: &str, cited: &mut BTreeSet<&'static str>) -> String {
    let mut state = game.start();
    for notation in moves.split_whitespace() {
        let Some(&(_, action)) = legal(game, &state)
            .iter()
            .find(|(name, _)| name == notation)
        else {
            return format!("no {notation}");
        };
        cited.extend(game.account(&state, action).rules);
        game.apply(&mut state, action);
    }
    let (open, board) = (legal(game, &state), game.board());
    let next = match game.turn(&state) {
        Turn::Over(outcome) => {
            cited.extend(game.ending(&state).rules);
            format!("{outcome:?}")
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
