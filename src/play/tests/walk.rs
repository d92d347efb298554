//! A random game in which every position is checked against the promises of the game interface.

use itertools::Itertools;

use crate::game::{Account, Explain, Gesture, Random, Spot, Turn};
use crate::play::SEEDED_THROW;
use crate::ruleset::Ruleset;

pub struct Walk<'a, G: Explain> {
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
    pub fn run(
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
