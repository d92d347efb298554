//! One action under way: fires the steps of each event, and keeps the account of what they do.

use strum::{EnumCount, VariantArray};

use super::host::Hosted;
use super::memory::{Agenda, Memory};
use super::program::{Event, Op, Program};
use super::values::{Fuel, Scope};
use super::world::{Seat, World};
use super::{At, Place};
use crate::game::{Account, Explain, Outcome, Stage};

/// Parts that may be worked out for one action, and for one list of actions.
pub const FUEL: u32 = 200_000;

pub struct Run<'a> {
    pub(super) program: &'a Program,
    pub(super) memory: &'a mut Memory,
    pub(super) fuel: &'a Fuel,
    pub(super) log: Option<&'a mut Log>,
    /// The step that is being run, or was run last.
    pub(super) step: u8,
    /// A bit for each step that has fired.
    pub(super) fired: u128,
}

#[derive(Default)]
pub struct Log {
    pub account: Account,
    /// `None` where nobody wants them.
    pub stages: Option<Vec<Stage>>,
    /// What effects have told, which is not yet in the account.
    notes: Vec<Account>,
}

impl Log {
    pub fn new(with_stages: bool) -> Log {
        Log {
            stages: with_stages.then(Vec::new),
            ..Log::default()
        }
    }
}

impl<'a> Run<'a> {
    pub(super) fn new(program: &'a Program, memory: &'a mut Memory, fuel: &'a Fuel) -> Run<'a> {
        Run {
            program,
            memory,
            fuel,
            log: None,
            step: 0,
            fired: 0,
        }
    }

    /// Whether any step waits for one of the family's own events.
    #[inline]
    pub fn listens<P: PartialEq + VariantArray>(&self, event: P) -> bool {
        !self.program.steps_at(number(&event)).is_empty()
    }

    /// Whether any step can open a move that the named rules do not.
    pub fn allows(&self) -> bool {
        self.program.allows
    }

    /// Whether any step begins another round, by `play-again` or by this effect of the family's own.
    pub fn has_rounds<P: PartialEq + VariantArray>(&self, own: P) -> bool {
        let own = (Op::Family, (number(&own) - Event::COUNT) as i32);
        let mut effects = self.program.steps.iter().flat_map(|step| &step.effects);
        effects.any(|node| node.op == Op::PlayAgain || (node.op, node.value) == own)
    }

    /// Runs the steps of one of the family's own events.
    #[inline]
    pub fn fire<G: Hosted>(&mut self, game: &G, state: &mut G::State, event: G::Part, at: At) {
        let steps = self.program.steps_at(number(&event));
        if !steps.is_empty() {
            self.run_steps(&mut Seat(game, state), steps, at, false);
        }
    }

    /// Whether a question is open or the game is over, so that the move must go no further for now.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.memory.question.is_some() || self.memory.ending.is_some() || self.fuel.is_spent()
    }

    /// Counts work of the family's own against the limit for one action.
    #[inline]
    pub fn spend(&self, parts: u32) {
        self.fuel.spend(parts);
    }

    /// Says that a move is over, for a family that knows better than `describe` where it began and ended.
    pub fn moved(&mut self, at: At) {
        (self.memory.last_move, self.memory.agenda) = (at, Agenda::Moved);
    }

    #[inline]
    pub fn is_told(&self) -> bool {
        self.log.is_some()
    }

    /// The name of the rule whose effect this is.
    pub fn rule(&self) -> &'static str {
        self.program.rule(self.step).name
    }

    /// Says what an effect did, in a whole sentence.
    #[inline]
    pub fn tell(&mut self, sentence: impl FnOnce() -> String) {
        if self.is_told() {
            self.note(Account::new(sentence(), &[self.rule()]));
        }
    }

    /// The same with a whole account, such as one that shows a capture.
    pub fn note(&mut self, note: Account) {
        if let Some(log) = &mut self.log {
            log.notes.push(note);
        }
    }

    /// Hands over what effects have told, to a family that weaves it into its own account.
    pub fn take_notes(&mut self) -> Vec<Account> {
        let notes = self.log.as_mut().map(|log| std::mem::take(&mut log.notes));
        notes.unwrap_or_default()
    }

    /// Tells an action as the engine does without custom rules.
    pub fn narrate<G: Explain>(&mut self, game: &G, state: &G::State, action: G::Action) {
        if self.is_told() {
            self.record(game.account(state, action), &|| game.stages(state, action));
        }
    }

    /// Adds to the action's account and to its stages.
    pub fn record(&mut self, account: Account, stages: &dyn Fn() -> Vec<Stage>) {
        if let Some(log) = &mut self.log {
            log.account.join(account);
            log.stages.iter_mut().for_each(|all| all.extend(stages()));
        }
    }

    /// Moves the notes into the account, as a stage of their own.
    #[inline]
    pub(super) fn flush(&mut self, world: &dyn World) {
        if self.log.as_ref().is_some_and(|log| !log.notes.is_empty()) {
            let mut account = Account::default();
            for note in self.take_notes() {
                account.join(note);
            }
            self.record(account.clone(), &|| {
                let told = Some(account.clone()).filter(|account| !account.text.is_empty());
                let stage = told.map(|account| Stage {
                    account,
                    scene: world.scene(),
                    counts: Vec::new(),
                });
                Vec::from_iter(stage)
            });
        }
    }

    pub(super) fn scope<'b>(
        &'b self,
        world: &'b dyn World,
        at: At,
        it: Option<Place>,
    ) -> Scope<'b> {
        Scope {
            program: self.program,
            memory: self.memory,
            fuel: self.fuel,
            action: None,
            world,
            at,
            it,
        }
    }

    #[inline]
    pub(super) fn raise(&mut self, world: &mut dyn World, event: Event, at: At) {
        let steps = self.program.steps_at(event as usize);
        if !steps.is_empty() {
            self.run_steps(world, steps, at, false);
        }
    }

    /// `has_fired` says whether the step before the first of these has.
    pub(super) fn run_steps(
        &mut self,
        world: &mut dyn World,
        steps: &[u8],
        at: At,
        mut has_fired: bool,
    ) {
        let program = self.program;
        for &number in steps {
            let step = &program.steps[usize::from(number)];
            if self.memory.question.is_some() || self.fuel.is_spent() {
                return;
            }
            if step.otherwise && has_fired {
                continue;
            }
            self.step = number;
            self.fuel.price.set(step.cost);
            let scope = self.scope(world, at, None);
            has_fired = self.fuel.repeat()
                && step.conditions.iter().all(|node| scope.holds(node))
                && !self.fuel.is_spent()
                && self.run_effects(world, 0, at);
            if has_fired && step.decides {
                return;
            }
        }
    }

    /// Those of the present step, from one on. False if the step came to nothing for want of anything to choose.
    pub(super) fn run_effects(&mut self, world: &mut dyn World, first: u8, at: At) -> bool {
        let step = &self.program.steps[usize::from(self.step)];
        for (next, node) in (1..).zip(&step.effects).skip(first.into()) {
            if !self.effect(world, node, at, None) {
                return false;
            }
            if let Some(question) = &mut self.memory.question {
                question.effect = next;
                break;
            }
        }
        self.fired |= 1 << self.step;
        true
    }

    /// Stops a game whose steps have used up their fuel.
    pub(super) fn give_up(&mut self) {
        self.memory.question = None;
        self.memory.ending = Some((Outcome::Unfinished, self.step));
        self.memory.agenda = Agenda::Wait;
    }
}

#[inline]
fn number<P: PartialEq + VariantArray>(event: &P) -> usize {
    let index = P::VARIANTS.iter().position(|part| part == event);
    index.map_or(usize::MAX, |index| Event::COUNT + index)
}
