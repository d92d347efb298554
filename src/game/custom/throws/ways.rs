//! The moves that steps at `reach` add to those of the named rules, or put in their place.

use super::steered::{Action, State, Steered};
use super::{DiceEngine, HOME, Part, Progress};
use crate::game::Side;
use crate::game::custom::run::FUEL;
use crate::game::custom::{Arguments, Run};

const MAX_WAYS: usize = 56;
const MAX_RULES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Way {
    pub from: Progress,
    pub to: Progress,
    pub number: u8,
    /// What is left of the number, and stays in hand.
    pub rest: u8,
    /// With none, it is no move.
    pub pieces: u8,
    /// Negative for backwards, and 0 for a jump.
    pub distance: i8,
    /// The named rules' move of that piece by that number is withdrawn.
    pub is_instead: bool,
    /// An index into [`Ways::rules`].
    pub rule: u8,
}

impl Way {
    pub fn new(from: Progress, to: Progress, number: u8, pieces: u8, distance: i32) -> Way {
        Way {
            distance: distance.clamp(-127, 127) as i8,
            from,
            to,
            number,
            pieces,
            ..Way::default()
        }
    }

    fn is_like(self, other: Way) -> bool {
        let key = |way: Way| (way.from, way.to, way.number, way.rest, way.pieces);
        key(self) == key(other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ways {
    all: [Way; MAX_WAYS],
    len: u8,
    rules: [&'static str; MAX_RULES],
    /// For the piece and number in hand: how many go together, whether they must, and by which rule.
    group: Option<(u8, bool, u8)>,
}

impl Default for Ways {
    fn default() -> Ways {
        Ways {
            all: [Way::default(); MAX_WAYS],
            len: 0,
            rules: [""; MAX_RULES],
            group: None,
        }
    }
}

impl Ways {
    pub fn all(&self) -> &[Way] {
        &self.all[..usize::from(self.len)]
    }

    pub fn rule(&self, way: Way) -> &'static str {
        self.rules[usize::from(way.rule)]
    }

    #[inline]
    pub fn clear(&mut self) {
        if !self.rules[0].is_empty() {
            *self = Ways::default();
        }
    }

    /// Too many rules or ways use up the fuel, so that none is dropped in silence.
    fn index_of_rule(&mut self, run: &Run) -> u8 {
        let fits = |own: &&str| own.is_empty() || *own == run.rule();
        let Some(index) = self.rules.iter().position(fits) else {
            run.spend(FUEL);
            return 0;
        };
        self.rules[index] = run.rule();
        index as u8
    }

    fn add(&mut self, way: Way, run: &Run) {
        let len = usize::from(self.len);
        match self.all[..len].iter().position(|own| own.is_like(way)) {
            Some(index) => self.all[index].is_instead |= way.is_instead,
            None if len == MAX_WAYS => run.spend(FUEL),
            None => (self.all[len], self.len) = (way, self.len + 1),
        }
    }

    /// Takes away the named rules' move, and gives none for it.
    fn withdraw(&mut self, mut way: Way, rule: u8, run: &Run) {
        (way.pieces, way.is_instead, way.rule) = (0, true, rule);
        self.add(way, run);
    }

    fn withdraws(&self, own: Way) -> bool {
        let is_meant = |way: &Way| (way.from, way.number, 1) == (own.from, own.number, own.pieces);
        self.all().iter().any(|way| way.is_instead && is_meant(way))
    }
}

impl<G: DiceEngine> Steered<G> {
    /// The engine's moves that still stand, then those of the steps, and a pass if there may or must be one.
    pub(super) fn list(&self, state: &State<G::State>, actions: &mut Vec<Action<G::Action>>) {
        let (mut own, before) = (Vec::with_capacity(32), actions.len());
        self.0.actions(&state.own, &mut own);
        if !self.is_choosing(state) {
            return actions.extend(own.into_iter().map(Action::Own));
        }
        let stands = |way| !state.ways.withdraws(way);
        own.retain(|&action| self.0.way(action).is_some_and(stands));
        let is_known = |way: Way| {
            let mut known = own.iter().filter_map(|&action| self.0.way(action));
            known.any(|own| own.is_like(way))
        };
        let more = state.ways.all().iter().copied();
        actions.extend(own.iter().copied().map(Action::Own));
        actions.extend(
            more.filter(|&way| way.pieces > 0 && !is_known(way))
                .map(Action::Way),
        );
        if actions.len() == before || state.is_blocked || self.0.may_decline() {
            actions.push(Action::Own(G::PASS));
        }
    }

    /// Fires `reach` for each of the mover's pieces with each number in hand.
    pub(super) fn find_ways(&self, state: &mut State<G::State>, mover: Side, run: &mut Run) {
        let own = state.own;
        for equal in G::purse(&own).values().chunk_by(u8::eq) {
            for (from, _) in self.0.stands(&own, mover).filter(|own| own.0 != HOME) {
                let (number, first) = (equal[0], usize::from(state.ways.len));
                let to = self.along(mover, from, number.into()).unwrap_or(from);
                let way = Way::new(from, to, number, 1, number.into());
                G::fire(self, state, run, Part::Reach, self.at(&own, mover, way));
                if let Some(group) = state.ways.group.take() {
                    self.form_groups(state, way, first, group, run);
                }
            }
        }
    }

    /// Lets several pieces make each move that one could: the named rules', and those from `first` on.
    fn form_groups(
        &self,
        state: &mut State<G::State>,
        plain: Way,
        first: usize,
        (pieces, is_instead, rule): (u8, bool, u8),
        run: &Run,
    ) {
        let (ways, mut own) = (&mut state.ways, Vec::new());
        self.0.actions(&state.own, &mut own);
        let named = own.into_iter().filter_map(|action| self.0.way(action));
        let named =
            named.filter(|way| (way.from, way.number, way.pieces) == (plain.from, plain.number, 1));
        let named = named.filter(|&way| !ways.withdraws(way));
        let singles: Vec<Way> = named.chain(ways.all()[first..].iter().copied()).collect();
        if is_instead {
            ways.all[first..].fill(Way::default());
            ways.len = first as u8;
            ways.withdraw(plain, rule, run);
        }
        for way in singles.into_iter().filter(|way| way.pieces > 0) {
            ways.add(
                Way {
                    pieces,
                    rule,
                    ..way
                },
                run,
            );
        }
    }

    /// The effects of `reach`.
    pub(super) fn offer(
        &self,
        state: &mut State<G::State>,
        part: Part,
        given: &Arguments,
        run: &Run,
    ) {
        let (own, ways, mover) = (&state.own, &mut state.ways, given.at.mover);
        let (plain, [first, second, ..]) = (Way::of(given.at), given.numbers);
        let (from, rule) = (plain.from, ways.index_of_rule(run));
        let is_instead = matches!(
            part,
            Part::Stay | Part::Go | Part::GoTo | Part::GoToStep | Part::GoBy
        );
        let mut is_left = is_instead;
        let mut add = |to: Option<Progress>, distance: i32, rest: u8| {
            if let Some(to) = to.filter(|&to| to != from) {
                let way = Way::new(from, to, plain.number, 1, distance);
                ways.add(
                    Way {
                        rest,
                        is_instead,
                        rule,
                        ..way
                    },
                    run,
                );
                is_left = false;
            }
        };
        let admitted = |to: Option<Progress>| to.filter(|&to| self.0.admits(own, from, to));
        let by = |distance: i32| match distance {
            1..=127 => self.0.goes(own, from, distance as u8),
            -127..=-1 => admitted(self.along(mover, from, distance)),
            _ => None,
        };
        let onto = |distance, index: usize| {
            by(distance).filter(|&to| given.places[index].has(self.place_of(own, mover, to)))
        };
        match part {
            Part::Go | Part::MayGo => add(by(first), first, 0),
            Part::GoTo | Part::MayGoTo => given.places[0].iter().for_each(|place| {
                add(admitted(self.locate(own, mover, from, place, true)), 0, 0);
            }),
            Part::GoToStep | Part::MayGoToStep => {
                add(admitted(self.at_step(mover, from, first)), 0, 0);
            }
            Part::GoBy | Part::MayGoBy => {
                let start = self.on_route(own, mover, from, first);
                let to = start.and_then(|start| self.0.goes(own, start, plain.number));
                add(to, plain.number.into(), 0);
            }
            Part::MayGoAny => {
                (first.max(-127)..=second.min(127))
                    .for_each(|distance| add(onto(distance, 2), distance, 0));
            }
            Part::MayDivide => {
                (1..plain.number)
                    .for_each(|part| add(onto(part.into(), 0), part.into(), plain.number - part));
            }
            Part::Together | Part::MayTogether => {
                let there = self.beside(own, mover, from).map(|own| i32::from(own.1));
                let pieces = first.min(there.sum());
                ways.group = (pieces > 1).then_some((pieces as u8, part == Part::Together, rule));
            }
            _ => {}
        }
        if is_left {
            ways.withdraw(plain, rule, run);
        }
    }
}
