//! A game with custom rules as search and simulation see it.

use super::Run;
use super::answers::Answer;
use super::choices::Choices;
use super::compile::compile;
use super::host::{Host, OwnAction, Position, host};
use super::memory::Memory;
use super::program::Program;
use super::run::{FUEL, Log};
use super::values::Fuel;
use super::world::World;
use crate::game::{AnyGame, Game, Random, Side, Turn};
use crate::rule::{Names, Rule, Unplayable, Value, Vocabulary};

pub struct Custom {
    pub(super) host: Box<dyn Host>,
    pub(super) program: Program,
    flaw: Option<Unplayable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) position: Position,
    pub(super) memory: Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Own(OwnAction),
    Answer(Answer),
    /// The steps have forbidden all that the engine offers.
    Pass,
}

impl Custom {
    /// Each rule comes with its steps, in the order in which they are to be tried.
    pub fn around(
        game: AnyGame,
        rules: &[(&'static Rule, Value)],
        vocabulary: &'static Vocabulary,
        names: &Names,
    ) -> Result<AnyGame, Unplayable> {
        let (flaw, first) = (game.flaw(), rules.first().map_or("board", |own| own.0.name));
        let host =
            host(game).ok_or_else(|| Unplayable::new(first, "this family has no custom rules"))?;
        let program = compile(&*host, rules, vocabulary, names)?;
        let custom = Custom {
            host,
            program,
            flaw,
        };
        Ok(AnyGame::Custom(Box::new(custom)))
    }

    pub fn flaw(&self) -> Option<Unplayable> {
        self.flaw.clone()
    }

    /// Looks at a copy of the engine's position.
    pub(super) fn within<T>(&self, state: &State, look: impl FnOnce(&dyn World) -> T) -> T {
        let (mut look, mut seen) = (Some(look), None);
        self.host.enter(&mut { state.position }, &mut |world| {
            seen = look.take().map(|look| look(world));
        });
        seen.expect("an engine does the work that it is given")
    }

    pub(super) fn choices<T>(&self, state: &State, look: impl FnOnce(Choices) -> T) -> T {
        self.within(state, |world| {
            look(Choices::new(&self.program, &state.memory, world))
        })
    }

    /// Plays an action, or without one the start of the game. Gives a bit for each step that fired.
    pub(super) fn run(
        &self,
        state: &mut State,
        action: Option<Action>,
        mut log: Option<&mut Log>,
        fuel: &Fuel,
    ) -> u128 {
        let may_lock =
            self.host.draws_deadlock() && action.is_some_and(|own| self.is_pass(state, own));
        let fired = self.work(state, action, log.as_deref_mut(), fuel);
        if may_lock {
            return fired | self.end_if_locked(state, log);
        }
        fired
    }

    /// The same, without looking for a deadlock.
    pub(super) fn work(
        &self,
        state: &mut State,
        action: Option<Action>,
        log: Option<&mut Log>,
        fuel: &Fuel,
    ) -> u128 {
        let mut run = Run::new(&self.program, &mut state.memory, fuel);
        run.log = log;
        self.host.enter(&mut state.position, &mut |world| {
            match action {
                Some(Action::Own(action)) => run.play(world, action),
                Some(Action::Answer(answer)) => run.answer(world, answer),
                Some(Action::Pass) => run.pass(),
                None => {}
            }
            run.proceed(world);
        });
        run.fired
    }

    /// Before any step has run.
    pub(super) fn blank(&self) -> State {
        State {
            position: self.host.first_position(),
            memory: Memory::default(),
        }
    }

    fn total(&self, state: &State, index: usize) -> u32 {
        let earlier = state.memory.earlier_totals[index];
        earlier.saturating_add(self.host.totals(&state.position)[index])
    }
}

impl Game for Custom {
    type State = State;
    type Action = Action;

    fn sides(&self) -> Side {
        self.program.sides()
    }

    fn team(&self, side: Side) -> Side {
        self.program.view(side).team
    }

    fn action_limit(&self) -> u32 {
        self.host.limit()
    }

    fn start(&self) -> State {
        let mut state = self.blank();
        self.run(&mut state, None, None, &Fuel::new(FUEL));
        state
    }

    fn turn(&self, state: &State) -> Turn {
        match (&state.memory.question, state.memory.ending) {
            (Some(question), _) if question.is_chance() => Turn::Chance(question.side),
            (Some(question), _) => Turn::Choice(question.side),
            (None, Some((outcome, _))) => Turn::Over(outcome),
            (None, None) => self.host.turn_in(&state.position),
        }
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        if let Some(question) = &state.memory.question {
            return actions.extend(question.answers(&self.program).map(Action::Answer));
        }
        let before = actions.len();
        self.choices(state, |choices| choices.legal(actions));
        if actions.len() == before {
            actions.push(Action::Pass);
        }
    }

    fn probability(&self, state: &State, throw: Action) -> f64 {
        match (throw, &state.memory.question) {
            (Action::Own(throw), _) => self.within(state, |world| world.probability(throw)),
            (_, Some(question)) if question.is_chance() => {
                1.0 / question.answers(&self.program).count() as f64
            }
            _ => 1.0,
        }
    }

    fn apply(&self, state: &mut State, action: Action) {
        self.run(state, Some(action), None, &Fuel::new(FUEL));
    }

    fn random_action(
        &self,
        state: &State,
        random: &mut Random,
        scratch: &mut Vec<Action>,
    ) -> Option<Action> {
        if state.memory.question.is_some() {
            return self.random_listed_action(state, random, scratch);
        }
        if matches!(self.turn(state), Turn::Chance(_)) {
            return self
                .choices(state, |choices| choices.thrown(random))
                .map(Action::Own);
        }
        let is_judged = self.program.judges_moves();
        let chosen = self.within(state, |world| {
            let drawn = if is_judged { None } else { world.drawn(random) };
            drawn.or_else(|| Choices::new(&self.program, &state.memory, world).random(random))
        });
        Some(chosen.map_or(Action::Pass, Action::Own))
    }

    fn evaluate(&self, state: &State, side: Side) -> f32 {
        let estimate = self.host.estimate(&state.position, side);
        if !self.program.scores {
            return estimate;
        }
        let points = |side| f32::from(state.memory.of(side).points);
        let rivals = (0..self.sides()).filter(|&other| self.team(other) != self.team(side));
        let lead = points(side) - rivals.map(points).reduce(f32::max).unwrap_or(0.0);
        // Any lead in points outweighs the round in hand, or nobody would finish a round that they are winning.
        (estimate + 2.0 * lead.signum() * f32::from(lead != 0.0) + lead / (lead.abs() + 10.0)) / 4.0
    }

    fn captures(&self, state: &State) -> u32 {
        self.total(state, 0)
    }

    fn relay_laps(&self, state: &State) -> u32 {
        self.total(state, 1)
    }
}
