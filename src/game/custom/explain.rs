//! A game with custom rules in words and as a scene.

use itertools::Itertools;

use super::Places;
use super::answers::Answer;
use super::choices::Ruling;
use super::engine::{Action, Custom, State};
use super::memory::{Asks, Question};
use super::program::Op;
use super::run::{FUEL, Log};
use super::values::Fuel;
use crate::game::board::Style;
use crate::game::{
    Account, Board, Explain, Fact, Game, Gesture, Mark, Outcome, Scene, Spot, Stage, Turn,
};
use crate::rule::{capitalised, listed};

impl Custom {
    fn by(&self, step: u8, text: String) -> Account {
        Account::new(capitalised(&text), &[self.program.rule(step).name])
    }

    fn told(&self, state: &State, action: Action, with_stages: bool) -> Log {
        let mut log = Log::new(with_stages);
        self.run(
            &mut { *state },
            Some(action),
            Some(&mut log),
            &Fuel::new(FUEL),
        );
        log
    }

    fn question(&self, question: &Question) -> Account {
        let program = &self.program;
        let (side, rule) = (
            program.names.side(question.side),
            program.title(question.step),
        );
        let places = || listed(question.places.iter().map(|at| program.name(at)), "or");
        let text = match question.asks {
            Asks::Whether => format!("{side} chooses whether to make use of {rule}."),
            Asks::Place { optional: true, .. } => {
                format!("By {rule}, {side} may choose {}, or decline.", places())
            }
            Asks::Place { .. } => format!("By {rule}, {side} chooses {}.", places()),
            Asks::Number { least, most } => {
                format!("By {rule}, {side} chooses a number from {least} to {most}.")
            }
            Asks::Lots => format!("By {rule}, lots are drawn."),
            Asks::Die { .. } => format!("By {rule}, {side} throws a die."),
            Asks::Share { .. } => format!(
                "By {rule}, {side} chooses how many {}s go into {}.",
                program.vocabulary.piece,
                program.list(question.target(program).into())
            ),
        };
        self.by(question.step, text)
    }

    /// The step that shuts a move out, if one does.
    fn bar(ruling: &Ruling, best: Option<(bool, u128)>) -> Option<(u8, &'static str)> {
        let missed = best.map_or(0, |(_, rank)| rank & !ruling.rank);
        let outranked = ruling.is_open && best.is_some_and(|(_, rank)| rank > ruling.rank);
        let preferred = outranked.then(|| (missed.leading_zeros() as u8, "calls for another move"));
        let forbidden = ruling.forbidden_by.map(|step| (step, "forbids that move"));
        forbidden.or(preferred)
    }

    /// The rules that narrow the mover's choice now.
    fn narrowing(&self, state: &State) -> Option<Account> {
        let (judged, best) = self.choices(state, |choices| choices.judged());
        let bars = judged.iter().filter(|(_, ruling)| ruling.is_offered);
        let bars = bars.filter_map(|(_, ruling)| Self::bar(ruling, best));
        let steps = bars.map(|(step, _)| step).sorted();
        let steps = steps
            .unique_by(|&step| self.program.rule(step).name)
            .collect_vec();
        let titles = listed(steps.iter().map(|&step| self.program.title(step)), "and");
        let rules = steps.iter().map(|&step| self.program.rule(step).name);
        let text = format!("Some moves are ruled out by {titles}.");
        (!steps.is_empty()).then(|| Account::new(text, &rules.collect_vec()))
    }

    /// The score, the tallies and the marks, which a picture of the board does not name.
    fn standing(&self, state: &State) -> Account {
        let (program, mut account) = (&self.program, Account::default());
        let rule_with = |op: Op, mark: usize| {
            let mut steps = (0..).zip(&program.steps);
            let found = steps.find(|(_, step)| step.effects.iter().any(|own| own.has(op, mark)));
            found.map(|(step, _)| step)
        };
        if let Some(step) = rule_with(Op::Score, 0) {
            let points = |side| {
                let name = program.names.side(side);
                format!("{name} {}", state.memory.of(side).points)
            };
            let points = (0..self.sides()).map(points).join(", ");
            account.join(self.by(step, format!("Points: {points}.")));
        }
        for (tally, name) in program.tallies.iter().enumerate() {
            let counts = (0..self.sides()).map(|side| (side, state.memory.of(side).tallies[tally]));
            let counts = counts.filter(|&(_, count)| count != 0);
            let counts = counts
                .map(|(side, count)| format!("{} {count}", program.names.side(side)))
                .join(", ");
            let step = rule_with(Op::Add, tally).or(rule_with(Op::Set, tally));
            if let Some(step) = step.filter(|_| !counts.is_empty()) {
                account.join(self.by(step, format!("Tally “{name}”: {counts}.")));
            }
        }
        for (mark, (name, places)) in program.marks.iter().zip(state.memory.marks).enumerate() {
            if let Some(step) = rule_with(Op::Mark, mark).filter(|_| !places.is_empty()) {
                let (rule, places) = (program.title(step), program.list(places));
                let text = format!("By {rule}, a ring stands for “{name}” on {places}.");
                account.join(self.by(step, text));
            }
        }
        account
    }
}

impl Explain for Custom {
    fn board(&self) -> &Board {
        self.host.own_board()
    }

    fn scene(&self, state: &State) -> Scene {
        let mut scene = self.within(state, |world| world.scene());
        if self.program.bypasses_stores() {
            (scene.trays).retain(|tray| tray.count > 0 || !matches!(tray.spot, Spot::Store(_)));
        }
        let marks = state.memory.marks.into_iter();
        for point in (self.program).points(marks.fold(Places::NONE, |all, one| all | one)) {
            if !scene.marks.contains(&(point, Mark::Ring)) {
                scene.marks.push((point, Mark::Ring));
            }
        }
        scene
    }

    fn gesture(&self, state: &State, action: Action) -> Gesture {
        let (program, question) = (&self.program, state.memory.question);
        Gesture::Button(match action {
            Action::Own(action) => return self.within(state, |world| world.gesture(action)),
            Action::Pass => "Pass".to_owned(),
            Action::Answer(Answer::Yes) => "Yes".to_owned(),
            Action::Answer(Answer::No) => "No".to_owned(),
            Action::Answer(Answer::Lot(side)) => format!("Lot for {}", program.names.side(side)),
            Action::Answer(Answer::Place(place)) => match program.spot(place) {
                Some(spot @ Spot::Point(_)) => return Gesture::Touch(spot),
                _ => capitalised(program.name(place)),
            },
            Action::Answer(Answer::Number(number)) => {
                match question.and_then(|question| question.target(program)) {
                    Some(place) => format!("{number} into {}", program.name(place)),
                    None => number.to_string(),
                }
            }
        })
    }

    fn notation(&self, state: &State, action: Action) -> String {
        match action {
            Action::Own(action) => self.within(state, |world| world.notation(action)),
            Action::Pass => "pass".to_owned(),
            Action::Answer(Answer::Yes) => "yes".to_owned(),
            Action::Answer(Answer::No) => "no".to_owned(),
            Action::Answer(Answer::Lot(side)) => format!("lot-{}", side + 1),
            Action::Answer(Answer::Number(number)) => format!("number-{number}"),
            Action::Answer(Answer::Place(place)) => match self.program.spot(place) {
                Some(Spot::Hand(side)) => format!("choose-hand-{}", side + 1),
                Some(Spot::Store(side)) => format!("choose-store-{}", side + 1),
                _ => format!("choose-{}", self.program.name(place)),
            },
        }
    }

    fn account(&self, state: &State, action: Action) -> Account {
        let (program, mut account) = (&self.program, Account::default());
        let is_judged = program.judges_moves();
        let ruling = match action {
            Action::Own(action) if is_judged => self.choices(state, |choices| {
                let index = choices.actions.iter().position(|&own| own == action);
                index.map(|index| choices.ruling(index))
            }),
            _ => None,
        };
        if let Some(ruling) = ruling {
            if let Some(step) = ruling.allowed_by {
                account.join(self.by(step, format!("{} allows this.", program.title(step))));
            }
            if ruling.rank > 0 && self.narrowing(state).is_some() {
                let step = ruling.rank.leading_zeros() as u8;
                let text = format!("{} calls for such a move.", program.title(step));
                account.join(self.by(step, text));
            }
        }
        if ruling.is_some_and(|own| own.is_pass) {
            account.join(self.narrowing(state).unwrap_or_default());
        }
        if action == Action::Pass {
            let side = program.names.side(state.memory.mover);
            account.join(self.narrowing(state).unwrap_or_default());
            account.join(Account::new(format!("{side} passes."), &[]));
        }
        account.join(self.told(state, action, false).account);
        account
    }

    fn stages(&self, state: &State, action: Action) -> Vec<Stage> {
        let stages = self.told(state, action, true).stages;
        // Even a single lap has a path to show.
        let least = if self.board().style == Style::Holes {
            1
        } else {
            2
        };
        stages.filter(|all| all.len() >= least).unwrap_or_default()
    }

    fn refusal(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        if let Some(question) = &state.memory.question {
            return self.question(question);
        }
        let (judged, best) = self.choices(state, |choices| choices.judged());
        self.within(state, |world| {
            let is_meant = |action| match world.gesture(action) {
                Gesture::Move(start, end) => start == from && to.is_none_or(|to| to == end),
                Gesture::Touch(spot) => spot == from && to.is_none(),
                Gesture::Button(_) => false,
            };
            let meant = judged.iter().filter(|(action, ruling)| {
                (ruling.is_offered || ruling.allowed_by.is_some()) && is_meant(*action)
            });
            let bars: Option<Vec<_>> = meant.map(|(_, own)| Self::bar(own, best)).collect();
            match bars.as_deref() {
                Some(&[(step, words), ..]) => {
                    self.by(step, format!("{} {words}.", self.program.title(step)))
                }
                _ => world.refusal(from, to),
            }
        })
    }

    fn notice(&self, state: &State) -> Option<Account> {
        let mut notice = match (&state.memory.question, self.turn(state)) {
            (Some(question), _) => self.question(question),
            (None, Turn::Over(_)) => return None,
            (None, _) => {
                let own = self.within(state, |world| world.notice());
                let mut notice = own.unwrap_or_default();
                notice.join(self.narrowing(state).unwrap_or_default());
                notice
            }
        };
        notice.join(self.standing(state));
        Some(notice).filter(|notice| !notice.text.is_empty())
    }

    fn ending(&self, state: &State) -> Account {
        let Some((outcome, step)) = state.memory.ending else {
            return self.within(state, |world| world.ending());
        };
        if self.program.steps.is_empty() {
            let text = "One move went on for too long, so the game is left unfinished.";
            return Account::new(text, &[crate::rule::ACTION_LIMIT]);
        }
        let (program, rule) = (&self.program, self.program.title(step));
        let mut ending = self.by(
            step,
            match outcome {
                Outcome::Win(side) => {
                    format!("{rule} gives the game to {}.", program.names.side(side))
                }
                Outcome::Draw => format!("{rule} makes the game a draw."),
                Outcome::Unfinished => {
                    format!("{rule} took too long to work out, so the game is left unfinished.")
                }
            },
        );
        ending.join(self.standing(state));
        ending
    }

    fn facts(&self) -> Vec<Fact> {
        self.host.own_facts()
    }
}
