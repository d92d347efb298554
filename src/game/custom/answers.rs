//! Effects that ask a player or draw lots, and what follows their answers.

use super::memory::{Asks, Question, short};
use super::program::{Op, Program};
use super::world::World;
use super::{Arguments, Place, Places, Run};
use crate::game::Side;

/// The most numbers that are offered at once.
const MAX_NUMBERS: i16 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Place(Place),
    Number(i16),
    Lot(Side),
}

impl Question {
    pub fn is_chance(&self) -> bool {
        matches!(self.asks, Asks::Lots | Asks::Die { .. })
    }

    pub fn answers(&self, program: &Program) -> impl Iterator<Item = Answer> {
        let (places, optional) = match self.asks {
            Asks::Place { optional, .. } => (self.places, optional),
            _ => (Places::NONE, self.asks == Asks::Whether),
        };
        let (least, most) = match self.asks {
            Asks::Number { least, most } | Asks::Share { least, most, .. } => (least, most),
            Asks::Die { faces } => (1, faces),
            _ => (1, 0),
        };
        let lots = program.sides() * Side::from(self.asks == Asks::Lots);
        let yes = (self.asks == Asks::Whether).then_some(Answer::Yes);
        (yes.into_iter().chain(places.iter().map(Answer::Place)))
            .chain(optional.then_some(Answer::No))
            .chain((least..=most).map(Answer::Number))
            .chain((0..lots).map(Answer::Lot))
    }

    /// The place that is being filled.
    pub fn target(&self, program: &Program) -> Option<Place> {
        program.in_order(self.side, self.places).next()
    }
}

impl Run<'_> {
    /// False if there is nothing to choose from.
    pub(super) fn ask(&mut self, world: &mut dyn World, op: Op, given: &Arguments) -> bool {
        let [first, second, third, fourth] = given.numbers.map(short);
        let side = match op {
            Op::DrawLots | Op::ThrowDie => Some(given.at.mover),
            _ => given.player(0),
        };
        let Some(side) = side else { return false };
        let place = |left: i16, optional| Asks::Place {
            left: left.clamp(0, 255) as u8,
            optional,
        };
        let (asks, places) = match op {
            Op::May => (Asks::Whether, Places::NONE),
            Op::Choose | Op::MayChoose => (place(1, op == Op::MayChoose), given.places[1]),
            Op::ChooseSome => (place(second, false), given.places[2]),
            Op::ChooseNumber if second <= third => {
                let (least, most) = (second, third.min(second.saturating_add(MAX_NUMBERS - 1)));
                (Asks::Number { least, most }, Places::NONE)
            }
            Op::DrawLots => (Asks::Lots, Places::NONE),
            Op::ThrowDie if first > 0 => {
                let faces = first.min(MAX_NUMBERS);
                (Asks::Die { faces }, Places::NONE)
            }
            Op::Arrange if let Some(source) = self.heap(world, side, given) => {
                let least = fourth.clamp(0, MAX_NUMBERS);
                let share = Asks::Share {
                    source,
                    least,
                    most: least,
                };
                (share, given.places[2] - Places::only(source))
            }
            _ => return false,
        };
        let mut question = Question {
            step: self.step,
            effect: 0,
            at: given.at,
            asks,
            side,
            places,
        };
        if let Asks::Place { left, .. } = asks {
            let on_the_page = |&place: &Place| self.program.spot(place).is_some();
            question.places = places.iter().filter(on_the_page).collect();
            self.memory.chosen = Places::NONE;
            if left == 0 || question.places.is_empty() {
                return left == 0;
            }
        }
        self.memory.question = self.share_plainly(world, question);
        true
    }

    /// Where pieces lie while they are shared out: where they are, or else in the player's reserve.
    fn heap(&mut self, world: &mut dyn World, side: Side, given: &Arguments) -> Option<Place> {
        let (from, among) = (given.places[1], given.places[2]);
        if from.len() < 2 && (from & among).is_empty() {
            return from.first();
        }
        let hand = self.program.view(side).hand?;
        for place in from.iter().filter(|&place| place != hand) {
            world.transfer(place, hand, i32::MAX);
        }
        Some(hand)
    }

    /// Fills places as far as there is no choice. `None` once all have their share.
    fn share_plainly(&mut self, world: &mut dyn World, mut question: Question) -> Option<Question> {
        let Asks::Share { source, least, .. } = question.asks else {
            return Some(question);
        };
        loop {
            question.target(self.program)?;
            let left = short(world.contents(Places::only(source), None));
            let later = question.places.len() as i16 - 1;
            let most = left.saturating_sub(least.saturating_mul(later));
            if later > 0 && most > least {
                let most = most.min(least + MAX_NUMBERS - 1);
                question.asks = Asks::Share {
                    source,
                    least,
                    most,
                };
                return Some(question);
            }
            self.share(world, &mut question, source, most.max(least));
        }
    }

    fn share(&mut self, world: &mut dyn World, question: &mut Question, source: Place, count: i16) {
        let (program, side) = (self.program, question.side);
        let Some(place) = question.target(program) else {
            return;
        };
        question.places = question.places - Places::only(place);
        let moved = world.transfer(source, place, count.into());
        self.tell(|| {
            let (side, count) = (program.names.side(side), program.count(moved));
            format!("{side} puts {count} into {}.", program.name(place))
        });
    }

    /// Takes the answer to the open question, and goes on with its step and those that follow.
    pub(super) fn answer(&mut self, world: &mut dyn World, answer: Answer) {
        let Some(mut question) = self.memory.question.take() else {
            return;
        };
        let (program, asked) = (self.program, question.side);
        let (step, side) = (&program.steps[usize::from(question.step)], || {
            program.names.side(asked)
        });
        self.step = question.step;
        self.fuel.price.set(step.cost);
        match (answer, question.asks) {
            (Answer::Yes, _) => {
                self.tell(|| format!("{} makes use of {}.", side(), program.title(question.step)));
            }
            (Answer::No, _) => self.tell(|| {
                format!(
                    "{} makes no use of {}.",
                    side(),
                    program.title(question.step)
                )
            }),
            (Answer::Lot(drawn), _) => {
                self.memory.drawn = Some(drawn);
                self.tell(|| format!("The lot falls to {}.", program.names.side(drawn)));
            }
            (Answer::Number(count), Asks::Share { source, .. }) => {
                self.share(world, &mut question, source, count);
                self.memory.question = self.share_plainly(world, question);
            }
            (Answer::Number(number), _) => {
                self.memory.answer = number;
                let verb = if question.is_chance() {
                    "throws"
                } else {
                    "chooses"
                };
                self.tell(|| format!("{} {verb} {number}.", side()));
            }
            (Answer::Place(place), asks) => {
                self.memory.chosen = self.memory.chosen | Places::only(place);
                self.tell(|| format!("{} chooses {}.", side(), program.name(place)));
                question.places = question.places - Places::only(place);
                if let Asks::Place { left, optional } = asks
                    && left > 1
                    && !question.places.is_empty()
                {
                    let left = left - 1;
                    question.asks = Asks::Place { left, optional };
                    self.memory.question = Some(question);
                }
            }
        }
        if self.memory.question.is_some() {
            return;
        }
        let has_fired =
            answer != Answer::No && self.run_effects(world, question.effect, question.at);
        if !(has_fired && step.decides) {
            let steps = program.steps_at(step.event);
            let later = steps.partition_point(|&other| other <= question.step);
            self.run_steps(world, &steps[later..], question.at, has_fired);
        }
    }
}
