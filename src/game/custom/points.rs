//! Custom rules in hunts, leaping games and alignment games, whose pieces stand on points and belong to one of two sides.
//!
//! Their parts are declared in `rules/points.toml`.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Arguments, Call, Offers, Place, Places, Run};
use crate::game::board::PointSet;
use crate::game::{Board, Explain, Gesture, Point, Side, Spot};

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Distance,
    Between,
    Beyond,
    Swap,
    Kings,
    Crown,
    Lined,
}

/// Here a side's hand or store holds its own pieces: those that wait, and those that it has lost.
pub trait PointEngine: Explain + Sized {
    fn points_of(state: &Self::State, side: Side) -> PointSet;
    fn count(&self, state: &Self::State, side: Side, spot: Spot) -> u8;
    fn lift(&self, state: &mut Self::State, side: Side, spot: Spot);
    fn put(&self, state: &mut Self::State, side: Side, spot: Spot);
    /// Kings, or pieces that stand in lines.
    fn singled_out(&self, _state: &Self::State) -> PointSet {
        PointSet::EMPTY
    }
    fn crown(&self, _state: &mut Self::State, _points: PointSet) {}
    /// A move without a capture, unless the mover is in the middle of something else.
    fn plain_move(&self, state: &Self::State, from: Point, to: Point) -> Option<Self::Action>;
    fn hand_to(&self, state: &mut Self::State, side: Side);
    /// Ends the game if enough has been captured, and works out again what the engine keeps of the position.
    fn review(&self, state: &mut Self::State);
    /// Takes back an ending for want of a move, since steps may yet give one.
    fn unblock(&self, state: &mut Self::State);
    fn rule_blocked(&self, state: &mut Self::State);
    /// Whether a piece has hopped and can hop again.
    fn is_hopping(_state: &Self::State) -> bool {
        false
    }
    /// Draws a game in which the steps leave nobody a move, in a family that has such a rule.
    const DRAW_LOCKED: Option<fn(&mut Self::State)> = None;
}

/// The points of one line from `from` to `to`, without `from`, by the shortest way; and the point after them.
fn stretch(board: &Board, from: Point, to: Point) -> Option<(PointSet, Option<Point>)> {
    let mut best: Option<(PointSet, Option<Point>)> = None;
    for line in board
        .lines
        .iter()
        .filter(|line| from != to && line.points.contains(&to))
    {
        let Some(start) = line.points.iter().position(|&point| point == from) else {
            continue;
        };
        let length = line.points.len() as isize;
        for sign in [1, -1] {
            let mut on = (1..length).map_while(|steps| {
                let index = start as isize + sign * steps;
                let index = if line.closed {
                    index.rem_euclid(length)
                } else {
                    index
                };
                line.points.get(usize::try_from(index).ok()?).copied()
            });
            let mut passed = PointSet::EMPTY;
            let arrives = on.any(|point| {
                passed.insert(point);
                point == to
            });
            if arrives && best.is_none_or(|(known, _)| passed.len() < known.len()) {
                best = Some((passed, on.next()));
            }
        }
    }
    best
}

fn stretch_of(game: &impl PointEngine, call: &Call) -> Option<(PointSet, Option<Point>)> {
    stretch(
        game.board(),
        call.places(0).first()?,
        call.places(1).first()?,
    )
}

/// A place as a spot, with whose pieces may lie there.
fn spot<G: PointEngine>(game: &G, state: &G::State, place: Place) -> Option<(Spot, Option<Side>)> {
    if usize::from(place) < game.board().places.len() {
        let owner = (0..2).find(|&side| G::points_of(state, side).contains(place));
        return Some((Spot::Point(place), owner));
    }
    let mut trays = (0..2).flat_map(|side| {
        [
            (Spot::Hand(side), Some(side)),
            (Spot::Store(side), Some(side ^ 1)),
        ]
    });
    trays.find(|own| game.place(own.0) == Some(place))
}

impl<G: PointEngine> Offers for G {
    type Part = Part;

    fn held(&self, state: &G::State, side: Side) -> Places {
        G::points_of(state, side).collect()
    }

    fn contents(&self, state: &G::State, places: Places, side: Option<Side>) -> i32 {
        let spots = places.iter().filter_map(|place| spot(self, state, place));
        let counts = spots.filter_map(|(spot, owner)| {
            let owner = owner.filter(|&owner| side.is_none_or(|side| side == owner))?;
            Some(i32::from(self.count(state, owner, spot)))
        });
        counts.sum()
    }

    fn fingerprint(&self, state: &G::State) -> u64 {
        let mut hasher = DefaultHasher::new();
        for side in 0..2 {
            let points = G::points_of(state, side);
            let spots = points.map(Spot::Point).chain([Spot::Hand(side)]);
            spots.for_each(|spot| (spot, self.count(state, side, spot)).hash(&mut hasher));
        }
        self.singled_out(state).hash(&mut hasher);
        hasher.finish()
    }

    fn further_actions(&self, state: &G::State, actions: &mut Vec<G::Action>) {
        let Some(mover) = self.mover(state) else {
            return;
        };
        let occupied = G::points_of(state, 0) | G::points_of(state, 1);
        let mut reached = [occupied; PointSet::CAPACITY];
        for &action in actions.iter() {
            if let Gesture::Move(Spot::Point(from), Spot::Point(to)) = self.gesture(state, action) {
                reached[usize::from(from)].insert(to);
            }
        }
        for from in G::points_of(state, mover) {
            let others = self
                .board()
                .points()
                .filter(|&to| !reached[usize::from(from)].contains(to));
            actions.extend(others.filter_map(|to| self.plain_move(state, from, to)));
        }
    }

    /// A point takes a piece only if it is empty.
    fn transfer(&self, state: &mut G::State, from: Place, to: Place, most: i32) -> i32 {
        let (Some((start, Some(side))), Some((end, held))) =
            (spot(self, state, from), spot(self, state, to))
        else {
            return 0;
        };
        let room = match end {
            Spot::Point(_) => held.is_none().into(),
            _ => most,
        };
        let (count, singled_out) = (
            room.clamp(0, most.max(0))
                .min(self.count(state, side, start).into()),
            self.singled_out(state),
        );
        for _ in 0..count {
            self.lift(state, side, start);
            self.put(state, side, end);
            if let (Spot::Point(from), Spot::Point(to)) = (start, end)
                && singled_out.contains(from)
            {
                self.crown(state, PointSet::only(to));
            }
        }
        count
    }

    fn give_turn(&self, state: &mut G::State, side: Side) {
        self.hand_to(state, side);
    }

    fn number(&self, _state: &G::State, _part: Part, call: &Call) -> i32 {
        stretch_of(self, call).map_or(0, |(points, _)| points.len() as i32)
    }

    fn places(&self, state: &G::State, part: Part, call: &Call) -> Places {
        match part {
            Part::Between => {
                let points = stretch_of(self, call).into_iter().flat_map(|own| own.0);
                points.collect::<Places>() - Places::from(call.places(1).first())
            }
            Part::Beyond => stretch_of(self, call).and_then(|own| own.1).into(),
            _ => self.singled_out(state).collect(),
        }
    }

    fn effect(&self, state: &mut G::State, part: Part, given: &Arguments, run: &mut Run) {
        let (board, singled_out) = (self.board(), self.singled_out(state));
        let points = |index: usize| {
            board
                .points()
                .filter(move |&point| given.places[index].has(point))
        };
        if part == Part::Crown {
            let pieces = (G::points_of(state, 0) | G::points_of(state, 1)) & !singled_out;
            for point in points(0).filter(|&point| pieces.contains(point)) {
                self.crown(state, PointSet::only(point));
                run.tell(|| format!("The piece on {} becomes a king.", board.name(point)));
            }
            return;
        }
        let Some((one, other)) = points(0).zip(points(1)).find(|(one, other)| one != other) else {
            return;
        };
        let lifted = [(one, other), (other, one)].map(|(from, to)| {
            let side = spot(self, state, from)?.1?;
            let count = self.count(state, side, Spot::Point(from));
            (0..count).for_each(|_| self.lift(state, side, Spot::Point(from)));
            Some((side, count, from, to))
        });
        for (side, count, from, to) in lifted.into_iter().flatten() {
            (0..count).for_each(|_| self.put(state, side, Spot::Point(to)));
            if singled_out.contains(from) {
                self.crown(state, PointSet::only(to));
            }
        }
        run.tell(|| {
            format!(
                "What stands on {} and on {} changes places.",
                board.name(one),
                board.name(other)
            )
        });
    }

    fn play(&self, state: &mut G::State, action: G::Action, run: &mut Run) {
        run.narrate(self, state, action);
        self.apply(state, action);
        self.unblock(state);
    }

    fn prepare(&self, state: &mut G::State) {
        self.review(state);
    }

    fn block(&self, state: &mut G::State) {
        self.rule_blocked(state);
    }

    fn is_midway(&self, state: &G::State) -> bool {
        G::is_hopping(state)
    }

    fn has_deadlock_rule(&self) -> bool {
        G::DRAW_LOCKED.is_some()
    }

    /// `block` has already seen to a deadlock by the named rules.
    fn deadlock(&self, state: &mut G::State, by_named_rules: bool) {
        if let Some(draw) = G::DRAW_LOCKED.filter(|_| !by_named_rules) {
            draw(state);
        }
    }

    /// Each side's points, as in `a1 b2*3 hand*2,c3`. Other pieces have been captured.
    #[cfg(test)]
    fn set_up(&self, state: &mut G::State, position: &str) {
        for side in 0..2 {
            for spot in G::points_of(state, side)
                .map(Spot::Point)
                .chain([Spot::Hand(side)])
            {
                for _ in 0..self.count(state, side, spot) {
                    self.lift(state, side, spot);
                    self.put(state, side, Spot::Store(side));
                }
            }
        }
        for (side, pieces) in (0..).zip(position.split(',')) {
            for piece in pieces.split_whitespace() {
                let (name, count) = piece.split_once('*').unwrap_or((piece, "1"));
                for _ in 0..count.parse::<u8>().unwrap() {
                    self.lift(state, side, Spot::Store(side));
                    self.put(state, side, Spot::named(name, self.board(), side).unwrap());
                }
            }
        }
        self.hand_to(state, 0);
    }
}
