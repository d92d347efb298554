//! What must hold in every game that any ruleset of the repository can make.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use crate::game::{
    ACTION_LIMIT, Account, Explain, FAMILIES, Game, Gesture, Kind, Names, Random, Spot, Turn,
    Value, with_game,
};
use crate::play::{Player, Playouts, Replay, SEEDED_THROW};
use crate::ruleset::{Anchor, Reading, Ruleset, Variant};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        })
        .sorted()
        .collect()
}

fn rulesets(folder: &str) -> Vec<Ruleset> {
    let parse = |path: PathBuf| {
        Ruleset::parse(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|faults| panic!("{path:?}: {faults:?}"))
    };
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .into_par_iter()
        .map(parse)
        .collect()
}

/// Checks every ruleset, and reports all that fail and not just the first.
fn for_every_ruleset(check: impl Fn(&Ruleset) -> Result<(), String> + Sync) {
    let all = [rulesets("evidence"), rulesets("tests")];
    let faults: Vec<String> = all
        .par_iter()
        .flatten()
        .filter_map(|ruleset| Some(format!("{}: {}", ruleset.id(), check(ruleset).err()?)))
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        if $holds { Ok(()) } else { Err(format!($($fault)*)) }?
    };
}

struct Walk<'a, G: Explain> {
    ruleset: &'a Ruleset,
    game: &'a G,
    state: G::State,
    random: Random,
    played: Vec<String>,
    /// A switch may bring in rules that the ruleset has no reason to name.
    must_trace: bool,
}

impl<'a, G: Explain> Walk<'a, G> {
    /// Plays at random for at most so many actions, and returns their notation.
    fn run(
        ruleset: &'a Ruleset,
        game: &'a G,
        seed: u64,
        most: usize,
        must_trace: bool,
    ) -> Result<Vec<String>, String> {
        let mut walk = Walk {
            ruleset,
            game,
            state: game.start(),
            random: Random::new(seed, 0),
            played: Vec::new(),
            must_trace,
        };
        while walk.played.len() < most.min(game.action_limit() as usize) {
            if !walk
                .step()
                .map_err(|fault| format!("{fault}, after {}", walk.played.join(".")))?
            {
                break;
            }
        }
        Ok(walk.played)
    }

    fn step(&mut self) -> Result<bool, String> {
        let (game, state) = (self.game, self.state);
        self.check_position()?;
        let (Turn::Choice(side) | Turn::Chance(side)) = game.turn(&state) else {
            return self.check_account(&game.ending(&state)).map(|()| false);
        };
        ensure!(side < game.sides(), "side {side} does not exist");
        let actions = self.checked_actions()?;
        let action = game
            .random_action(&state, &mut self.random, &mut Vec::new())
            .ok_or("no random action")?;
        ensure!(
            actions.contains(&action),
            "the random action {action:?} is not legal"
        );
        self.check_account(&game.account(&state, action))?;
        game.notice(&state)
            .iter()
            .try_for_each(|notice| self.check_account(notice))?;
        self.check_refusal(side, &actions)?;
        self.played.push(game.notation(&state, action));
        game.apply(&mut self.state, action);
        ensure!(
            game.captures(&self.state) >= game.captures(&state),
            "a capture was undone"
        );
        Ok(true)
    }

    fn check_position(&self) -> Result<(), String> {
        let (scene, points) = (self.game.scene(&self.state), self.game.board().places.len());
        let mut shown = scene
            .stacks
            .iter()
            .map(|stack| stack.point)
            .chain(scene.marks.iter().map(|mark| mark.0));
        ensure!(
            shown.all(|point| usize::from(point) < points),
            "something stands off the board"
        );
        ensure!(
            scene
                .stacks
                .iter()
                .map(|stack| (stack.point, stack.side))
                .all_unique(),
            "a side has two stacks on one point"
        );
        let over = matches!(self.game.turn(&self.state), Turn::Over(_));
        let mut guesses = (0..self.game.sides()).map(|side| self.game.evaluate(&self.state, side));
        ensure!(
            over || guesses.all(|guess| (-1.0..=1.0).contains(&guess)),
            "an evaluation is out of range"
        );
        Ok(())
    }

    fn checked_actions(&self) -> Result<Vec<G::Action>, String> {
        let (game, state, mut actions) = (self.game, &self.state, Vec::new());
        game.actions(state, &mut actions);
        ensure!(!actions.is_empty(), "the game goes on without an action");
        let mut twice = actions.clone();
        game.actions(state, &mut twice);
        ensure!(twice == actions.repeat(2), "actions are not appended");
        let notations = actions
            .iter()
            .map(|&action| game.notation(state, action))
            .collect_vec();
        let plain = |text: &String| {
            text != SEEDED_THROW
                && text
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        };
        ensure!(
            notations.iter().all_unique() && notations.iter().all(plain),
            "bad notation among {notations:?}"
        );
        if matches!(game.turn(state), Turn::Chance(_)) {
            let sum: f64 = actions
                .iter()
                .map(|&throw| game.probability(state, throw))
                .sum();
            ensure!(
                (sum - 1.0).abs() < 1e-9,
                "the throws' probabilities sum to {sum}"
            );
        }
        Ok(actions)
    }

    fn check_refusal(&mut self, side: u8, actions: &[G::Action]) -> Result<(), String> {
        let spots = self
            .game
            .board()
            .points()
            .map(Spot::Point)
            .chain([Spot::Hand(side), Spot::Store(side)])
            .collect_vec();
        let (from, to) = (
            spots[self.random.below(spots.len())],
            spots[self.random.below(spots.len())],
        );
        let is_open = |gesture: Gesture| {
            actions
                .iter()
                .any(|&action| self.game.gesture(&self.state, action) == gesture)
        };
        if from == to || is_open(Gesture::Move(from, to)) || is_open(Gesture::Touch(from)) {
            return Ok(());
        }
        self.check_words(&self.game.refusal(&self.state, from, None))?;
        self.check_words(&self.game.refusal(&self.state, from, Some(to)))
    }

    fn check_words(&self, account: &Account) -> Result<(), String> {
        let text = &account.text;
        ensure!(
            text.ends_with('.') && !text.contains(['{', '?']) && !text.contains("  "),
            "“{text}” is no sentence"
        );
        ensure!(!account.rules.is_empty(), "“{text}” names no rule");
        ensure!(
            account
                .rules
                .iter()
                .all(|name| self.ruleset.rule(name).is_some()),
            "“{text}” names an unknown rule in {:?}",
            account.rules
        );
        Ok(())
    }

    /// The page can show words only for the rules that a ruleset has.
    fn check_account(&self, account: &Account) -> Result<(), String> {
        let traced = !self.must_trace
            || account
                .rules
                .iter()
                .any(|name| self.ruleset.entry(name).is_some());
        ensure!(
            traced,
            "“{}” rests on {:?}, which the ruleset leaves out",
            account.text,
            account.rules
        );
        self.check_words(account)
    }
}

#[test]
fn every_reading_plays_by_the_interface_and_replays_from_its_notation() {
    for_every_ruleset(|ruleset| {
        (0..).zip(Reading::ALL).try_for_each(|(seed, reading)| {
            let any = ruleset.game(&reading.into()).map_err(|error| error.to_string())?;
            let played = with_game!(&any, game => Walk::run(ruleset, game, seed, 600, ruleset.evidence().is_some())).map_err(|fault| format!("{reading}: {fault}"))?;
            Replay::new(&any, 0).follow(&played).map_err(|refusal| format!("{reading}: {}", refusal.text))
        })
    });
}

/// Every value that the play page offers.
fn switches(ruleset: &Ruleset) -> Vec<(&str, Value)> {
    let of_entry = ruleset
        .entries()
        .iter()
        .filter_map(|entry| Some((entry, entry.rule?)))
        .flat_map(|(entry, rule)| {
            let possible: Vec<Value> = match rule.kind {
                Kind::Flag { .. } => vec![true.into(), false.into()],
                Kind::Choice(choices) => choices.iter().map(|&(name, _)| name.into()).collect(),
                _ => entry.values(),
            };
            possible.into_iter().map(move |value| (rule.name, value))
        });
    of_entry.collect()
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
    let bundled = rulesets("evidence");
    assert!(bundled.iter().map(Ruleset::id).all_unique());
    for ruleset in &bundled {
        assert!(
            ruleset
                .labelled()
                .is_some_and(|words| words.to_lowercase().contains("model-labelled")),
            "{}",
            ruleset.id()
        );
        let statements = ruleset
            .entries()
            .iter()
            .flat_map(|entry| [&entry.described, &entry.quoted])
            .flatten();
        let notes = ruleset
            .entries()
            .iter()
            .flat_map(|entry| &entry.notes)
            .chain(ruleset.notes());
        let mut anchors = statements
            .flat_map(|statement| &statement.anchors)
            .chain(notes.flat_map(|note| note.anchors.iter().map(|(_, anchor)| anchor)));
        let has_its_record = [super::PANCHI, super::SHER_BAKAR].contains(&ruleset.text());
        assert!(
            has_its_record || !anchors.any(|anchor| matches!(anchor, Anchor::Words(_))),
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
        assert!(family.rule(ACTION_LIMIT.name).is_some(), "{}", family.name);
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
