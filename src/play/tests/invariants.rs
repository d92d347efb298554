//! What must hold in every game that any ruleset of the repository can make.

use std::sync::LazyLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::rulesets;
use super::walk::Walk;
use crate::game::{Game, Random, Turn, with_game};
use crate::play::{Replay, switches};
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

fn distinct_readings(ruleset: &Ruleset) -> impl Iterator<Item = Reading> {
    Reading::ALL.into_iter().unique_by(|&reading| {
        let entries = ruleset.entries().iter();
        let rulings = entries.filter_map(|entry| entry.ruling(&reading.into()));
        rulings.map(|ruling| ruling.value.to_string()).collect_vec()
    })
}

#[test]
fn every_reading_plays_by_the_interface_and_replays_from_its_notation() {
    for_every_ruleset(|ruleset| {
        (0..).zip(distinct_readings(ruleset)).try_for_each(|(seed, reading)| {
            let any = ruleset.game(&reading.into()).map_err(|error| error.to_string())?;
            let played = with_game!(&any, game => Walk::run(ruleset, game, seed, 600, ruleset.evidence().is_some())).map_err(|fault| format!("{reading}: {fault}"))?;
            Replay::new(&any, 0).follow(&played).map_err(|refusal| format!("{reading}: {}", refusal.text))
        })
    });
}

#[test]
fn every_offered_switch_makes_a_game_that_can_be_played() {
    for_every_ruleset(|ruleset| {
        for reading in distinct_readings(ruleset) {
            for entry in ruleset.entries() {
                for value in switches::offered(ruleset, &reading.into(), &entry.name) {
                    let switch = format!("{}={}", entry.name, ruleset.written(&entry.name, &value));
                    can_be_played(ruleset, reading, &switch)
                        .map_err(|fault| format!("{reading}, {switch}: {fault}"))?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn a_switch_that_fails_to_build_is_not_offered_and_would_fail_the_check() {
    let oware = Ruleset::parse(include_str!("../../../tests/rulesets/oware.toml")).unwrap();
    let offered = |rule| switches::offered(&oware, &Variant::default(), rule);
    assert!(offered("circuit").is_empty() && !offered("direction").is_empty());
    let fault = can_be_played(&oware, Reading::Described, "circuit=own-rows").unwrap_err();
    assert!(fault.contains("two rows are sown with"), "{fault}");
}

/// By way of the switch's text, as from a page. The first moves are checked in full, and later ones only made.
fn can_be_played(ruleset: &Ruleset, reading: Reading, switch: &str) -> Result<(), String> {
    let variant = ruleset
        .variant(Some(&reading.to_string()), &[switch])
        .map_err(|error| error.to_string())?;
    let any = ruleset.game(&variant).map_err(|error| error.to_string())?;
    let (checked, made) = if reading == Reading::Described {
        (12, 150)
    } else {
        (2, 12)
    };
    with_game!(&any, game => {
        Walk::run(ruleset, game, 1, checked, false)?;
        let (mut state, mut random, mut scratch) = (game.start(), Random::new(2, 0), Vec::new());
        for _ in 0..made {
            if matches!(game.turn(&state), Turn::Over(_)) {
                break;
            }
            let action = game.random_action(&state, &mut random, &mut scratch);
            game.apply(&mut state, action.ok_or("the game goes on without an action")?);
        }
        Ok(())
    })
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
        let draws = if played % 29 == 0 {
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
