//! What must hold in every game that any ruleset of the repository can make.

use std::sync::LazyLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::rulesets;
use super::walk::Walk;
use crate::game::{FAMILIES, Game, Random, Turn, with_game};
use crate::play::{Player, Playouts, Replay};
use crate::rule::{ACTION_LIMIT, Names, Value};
use crate::ruleset::{Reading, Ruleset, Variant};

static BUNDLED: LazyLock<Vec<Ruleset>> = LazyLock::new(|| rulesets("evidence/rulesets"));

/// Checks every ruleset, and reports all that fail and not just the first.
fn for_every_ruleset(check: impl Fn(&Ruleset) -> Result<(), String> + Sync) {
    let for_tests = rulesets("tests/rulesets");
    let faults: Vec<String> = BUNDLED
        .par_iter()
        .chain(&for_tests)
        .filter_map(|ruleset| Some(format!("{}: {}", ruleset.id(), check(ruleset).err()?)))
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_reading_plays_by_the_interface_and_replays_from_its_notation() {
    for_every_ruleset(|ruleset| {
        let values = |reading: Reading| {
            let rulings = ruleset
                .entries()
                .iter()
                .filter_map(|entry| entry.ruling(&reading.into()));
            rulings.map(|ruling| ruling.value.to_string()).collect_vec()
        };
        let distinct = Reading::ALL
            .into_iter()
            .unique_by(|&reading| values(reading));
        (0..).zip(distinct).try_for_each(|(seed, reading)| {
            let any = ruleset.game(&reading.into()).map_err(|error| error.to_string())?;
            let played = with_game!(&any, game => Walk::run(ruleset, game, seed, 600, ruleset.evidence().is_some())).map_err(|fault| format!("{reading}: {fault}"))?;
            Replay::new(&any, 0).follow(&played).map_err(|refusal| format!("{reading}: {}", refusal.text))
        })
    });
}

/// Every value that the play page offers.
fn switches(ruleset: &Ruleset) -> Vec<(&str, Value)> {
    let played = ruleset
        .entries()
        .iter()
        .filter_map(|entry| Some((entry, entry.rule?)));
    played
        .flat_map(|(entry, rule)| {
            rule.with_all_choices(entry.values())
                .into_iter()
                .map(move |value| (rule.name, value))
        })
        .collect()
}

#[test]
fn every_single_switch_is_refused_or_plays_to_an_end() {
    for_every_ruleset(|ruleset| {
        switches(ruleset).into_iter().try_for_each(|(rule, value)| {
            let variant = ruleset.switch(&Variant::default(), rule, value.clone()).map_err(|error| error.to_string())?;
            let Some(any) = ruleset.game(&variant).ok().filter(|_| !variant.switches().is_empty()) else { return Ok(()) };
            with_game!(&any, game => {
                Walk::run(ruleset, game, 1, 30, false).map_err(|fault| format!("{rule}={value}: {fault}"))?;
                let playout = Playouts::new(game).play(&[Player::Random], 1, 0);
                ensure!(playout.actions <= game.action_limit(), "{rule}={value} outran its limit");
                Ok(())
            })
        })
    });
}

/// Draws 40 times as often as there are actions, at positions along one game.
fn check_odds<G: Game>(game: &G) -> Result<(), String> {
    let (mut state, mut random, mut scratch) = (game.start(), Random::new(7, 0), Vec::new());
    for played in 0..120 {
        let (turn, mut actions) = (game.turn(&state), Vec::new());
        if matches!(turn, Turn::Over(_)) {
            break;
        }
        game.actions(&state, &mut actions);
        let draws = if played % 17 == 0 {
            40 * actions.len()
        } else {
            1
        };
        let drawn = (0..draws)
            .filter_map(|_| game.random_action(&state, &mut random, &mut scratch))
            .collect_vec();
        for action in actions.iter().filter(|_| draws > 1) {
            let chance = if matches!(turn, Turn::Chance(_)) {
                game.probability(&state, *action)
            } else {
                1.0 / actions.len() as f64
            };
            let (expected, seen) = (
                chance * draws as f64,
                drawn.iter().filter(|&other| other == action).count(),
            );
            ensure!(
                (seen as f64 - expected).abs() <= 5.0 * expected.sqrt() + 3.0,
                "{action:?} came {seen} times, not about {expected:.0}"
            );
        }
        game.apply(&mut state, drawn[0]);
    }
    Ok(())
}

#[test]
fn a_random_action_is_drawn_with_its_right_chance() {
    for_every_ruleset(
        |ruleset| with_game!(&ruleset.game(&Variant::default()).unwrap(), game => check_odds(game)),
    );
}

#[test]
fn bundled_rulesets_are_distinct_say_who_made_them_and_copy_no_other_records() {
    assert!(BUNDLED.iter().map(Ruleset::id).all_unique());
    for ruleset in BUNDLED.iter() {
        assert!(
            ruleset
                .labelled()
                .is_some_and(|words| words.to_lowercase().contains("model-labelled")),
            "{}",
            ruleset.id()
        );
        let mut anchors = ruleset.anchored().into_iter().flat_map(|own| own.anchors);
        let has_its_record = [super::PANCHI, super::SHER_BAKAR].contains(&ruleset.text());
        assert!(
            has_its_record || anchors.all(|anchor| anchor.copy().is_none()),
            "{}",
            ruleset.id()
        );
    }
}

#[test]
fn each_family_has_distinct_rules_whose_defaults_are_values() {
    for family in FAMILIES {
        assert!(
            family.rules.iter().map(|rule| rule.name).all_unique(),
            "{}",
            family.name
        );
        assert!(family.rule(ACTION_LIMIT).is_some(), "{}", family.name);
        for (rule, default) in family
            .rules
            .iter()
            .filter_map(|rule| Some((rule, rule.default()?)))
        {
            assert!(
                rule.words(&default, &Names::default()).is_ok(),
                "{} of {}",
                rule.name,
                family.name
            );
        }
    }
}
