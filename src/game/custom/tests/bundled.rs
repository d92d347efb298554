//! The position tests of the bundled rulesets' custom rules. `tests/positions/README.md` gives their form.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Custom, State, files, game, next, played};
use crate::game::custom::Places;
use crate::game::{Explain, Game};
use crate::ruleset::Ruleset;

fn with_custom_rules() -> Vec<Ruleset> {
    let texts = files("evidence/rulesets", "toml").into_iter();
    let custom = texts.filter(|text| text.contains("[custom"));
    custom.map(|text| Ruleset::stored(&text).unwrap()).collect()
}

/// The pieces or counters, what lies beside the board, any points, and what comes next.
pub(super) fn summary(game: &Custom, state: &State) -> String {
    let (program, scene) = (&game.program, game.scene(state));
    let board = if game.board().style == crate::game::board::Style::Holes {
        let count = |&place| game.within(state, |own| own.contents(Places::only(place), None));
        program.view(0).track.iter().map(count).join(" ")
    } else {
        let side = |side| {
            let own = scene.stacks.iter().filter(|own| own.side == Some(side));
            let names = own.map(|own| match own.count {
                1 => game.board().name(own.point).to_owned(),
                count => format!("{}*{count}", game.board().name(own.point)),
            });
            names.sorted().join(" ")
        };
        (0..game.sides()).map(side).join(",")
    };
    let mut trays = scene.trays.iter().map(|tray| tray.count).join(" ");
    if program.scores {
        let mut points = (0..game.sides()).map(|side| state.memory.of(side).points);
        trays += &format!("|{}", points.join("-"));
    }
    format!("{board}|{trays}|{}", next(game, state))
}

fn result(ruleset: &Ruleset, options: &str, position: &str, moves: &str) -> String {
    let (mut reading, mut switches, mut given) = (None, Vec::new(), Vec::new());
    let (mut round, mut turn) = (1, 9);
    for option in options.split(';').map(str::trim) {
        match option.split_once(' ').unwrap_or((option, "")) {
            ("", _) => {}
            ("quoted" | "emended", "") => reading = Some(option),
            ("round", number) => round = number.parse().unwrap(),
            ("turn", number) => turn = number.parse().unwrap(),
            ("given", effect) => given.push(effect),
            _ => switches.push(option),
        }
    }
    let head = "[custom.given]\ntitle = 'Given'\ntopic = 'start'\nassumed.why = 'A test'";
    let text = format!(
        "{}\n{head}\nassumed.steps = {{ when = 'round-start', then = {given:?} }}",
        ruleset.text()
    );
    let extended = (!given.is_empty()).then(|| Ruleset::stored(&text).unwrap());
    let game = game(extended.as_ref().unwrap_or(ruleset), reading, &switches);
    let state = match position {
        "" => game.start(),
        _ => game.set_up(position, round, turn),
    };
    played(&game, state, moves).map_or_else(|refused| refused, |state| summary(&game, &state))
}

#[test]
fn each_custom_rule_of_a_bundled_ruleset_changes_a_position_as_it_says() {
    let (rulesets, mut tested, mut wrong) = (with_custom_rules(), BTreeSet::new(), Vec::new());
    let cases = files("tests/positions", "txt");
    for case in cases.iter().flat_map(|file| file.split("\n\n")) {
        let mut lines = case.lines().filter(|line| !line.starts_with('#'));
        let Some(head) = lines.next() else { continue };
        let (rule, options, position, moves) =
            head.split(" /").map(str::trim).collect_tuple().expect(head);
        let (ids, rule) = rule.split_once(' ').expect(head);
        let expected = lines.collect_vec();
        for id in ids.split(',') {
            let is_it = |own: &&Ruleset| own.id().trim_start_matches("DLP.Evidence.") == id;
            let ruleset = rulesets.iter().find(is_it).expect(head);
            let with = result(ruleset, options, position, moves);
            let without = result(ruleset, &format!("{options}; {rule}=off"), position, moves);
            if expected != [with.as_str(), &format!("off: {without}")] || with == without {
                wrong.push(format!("{head}\n{with}\noff: {without}"));
            }
            tested.insert(format!("{} {rule}", ruleset.id()));
        }
    }
    let rules = rulesets.iter().flat_map(|ruleset| {
        let custom = ruleset.entries().iter().filter(|entry| entry.is_custom());
        custom.map(|entry| format!("{} {}", ruleset.id(), entry.name))
    });
    let untested = rules.filter(|rule| !tested.contains(rule)).collect_vec();
    assert!(
        wrong.is_empty(),
        "These are the results:\n{}",
        wrong.iter().dedup().join("\n\n")
    );
    assert!(
        untested.is_empty(),
        "Add a case to tests/positions for {untested:?}"
    );
}
