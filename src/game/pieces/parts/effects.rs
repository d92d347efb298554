//! The family's own effects.

use super::Part;
use crate::game::custom::{Arguments, Offers, Places, Run};
use crate::game::pieces::Pieces;
use crate::game::pieces::squares::Squares;
use crate::game::pieces::state::{End, Kind, Kinds, Phase, Piece, State};
use crate::game::{Account, Game, Point, Side, Spot};
use crate::rule::capitalised;

impl Pieces {
    pub(super) fn carry_out(
        &self,
        state: &mut State,
        part: Part,
        given: &Arguments,
        run: &mut Run,
    ) {
        let (before, mover) = (*state, given.at.mover);
        let pieces = |index: usize| self.squares(given.places[index]) & before.occupied;
        let whose = |point| capitalised(&self.whose(&before, point));
        let name = |side| self.names.side(side);
        run.spend(20 + before.occupied.size());
        match (part, given.player(0), given.player(1)) {
            (Part::Take, Some(captor), _) => {
                for point in pieces(1) {
                    self.take(state, point, captor);
                    if run.is_told() {
                        let text =
                            format!("{} captures {}.", name(captor), self.whose(&before, point));
                        run.note(Account::new(text, &[run.rule()]).capturing(vec![point]));
                    }
                }
            }
            (Part::Remove, ..) => pieces(0).for_each(|point| {
                state.lift(point);
                run.tell(|| format!("{} leaves the board.", whose(point)));
            }),
            (Part::Send, ..) => self.send(state, given, run),
            (Part::Swap, ..) => {
                let first = |squares| self.in_order(squares, mover).first().copied();
                if let (Some(one), Some(other)) = (first(pieces(0)), first(pieces(1) - pieces(0))) {
                    for (to, piece) in [(other, state.lift(one)), (one, state.lift(other))] {
                        state.put(to, piece.marked(Piece::MOVED), self.royal);
                    }
                    run.tell(|| {
                        format!(
                            "{} changes places with {}.",
                            whose(one),
                            self.whose(&before, other)
                        )
                    });
                }
            }
            (Part::Become, ..) => {
                let kind = given.numbers[1] as Kind;
                for point in self.alter(state, pieces(0), &|piece| piece.promoted(kind)) {
                    let kind = || self.kind_words(before.piece(point).side(), 1 << kind);
                    run.tell(|| format!("{} becomes {}.", whose(point), kind()));
                }
            }
            (Part::ChangeSides, _, Some(side)) => {
                let turned = |piece: Piece| self.fresh(side, piece.kind()).marked(Piece::MOVED);
                for point in self.alter(state, pieces(0) - before.of(side), &turned) {
                    run.tell(|| format!("{} passes to {}.", whose(point), name(side)));
                }
            }
            (Part::TurnRound, ..) => {
                for point in self.alter(state, pieces(0), &Piece::turned_round) {
                    run.tell(|| format!("{} turns to face the other way.", whose(point)));
                }
            }
            (Part::Put, Some(side), _) => self.put_new(state, side, given, run),
            (Part::GoOn | Part::MayGoOn, ..) => {
                if let Some(point) = pieces(0).next() {
                    self.go_on(state, point, part == Part::MayGoOn, run);
                }
            }
            (Part::PutOut, Some(side), _) if !state.is_out(side) => {
                let victor = Some(mover).filter(|&mover| mover != side);
                self.beat(state, side, End::PutOut(side), victor);
                run.tell(String::new);
            }
            _ => {}
        }
        if *state != before {
            state.changed_by = Some(mover);
        }
    }

    fn send(&self, state: &mut State, given: &Arguments, run: &mut Run) {
        let (before, mover) = (*state, given.at.mover);
        let whose = |point| capitalised(&self.whose(&before, point));
        let pieces = self.squares(given.places[0]) & before.occupied;
        let mut room = self
            .in_order(self.squares(given.places[1]) - before.occupied, mover)
            .into_iter();
        for point in self.in_order(pieces, mover) {
            if let Some(to) = room.next() {
                let piece = state.lift(point).marked(Piece::MOVED);
                state.put(to, piece, self.royal);
                run.tell(|| format!("{} goes to {}.", whose(point), self.board.name(to)));
            } else if let Some(side) = self.hand_among(given.places[1]) {
                let kind = state.lift(point).kind();
                state.add_to_hand(side, kind, 1);
                run.tell(|| {
                    format!(
                        "{} goes into the hand of {}.",
                        whose(point),
                        self.names.side(side)
                    )
                });
            }
        }
        let Some(side) = self.hand_among(given.places[0]) else {
            return;
        };
        let own = usize::from(side);
        let waiting = before.hands[own].into_iter().enumerate();
        let kinds = waiting.flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()));
        for (kind, to) in kinds.zip(room) {
            state.hands[own][kind] -= 1;
            state.in_hand[own] -= 1;
            let piece = self.fresh(side, kind as Kind).marked(Piece::MOVED);
            state.put(to, piece, self.royal);
            run.tell(|| {
                let (name, what) = (self.names.side(side), self.kind_words(side, 1 << kind));
                format!(
                    "From the hand of {name}, {what} goes to {}.",
                    self.board.name(to)
                )
            });
        }
    }

    fn put_new(&self, state: &mut State, side: Side, given: &Arguments, run: &mut Run) {
        let kind = given.numbers[1] as Kind;
        let gets = |at: &str| {
            format!(
                "{} gets {} {at}.",
                self.names.side(side),
                self.kind_words(side, 1 << kind)
            )
        };
        for point in self.squares(given.places[2]) - state.occupied {
            state.put(point, self.fresh(side, kind), self.royal);
            run.tell(|| gets(&format!("on {}", self.board.name(point))));
        }
        if self.hand_among(given.places[2]).is_some() {
            state.add_to_hand(side, kind, 1);
            run.tell(|| gets("in hand"));
        }
    }

    fn hand_among(&self, places: Places) -> Option<Side> {
        (0..self.sides()).find(|&side| {
            self.place(Spot::Hand(side))
                .is_some_and(|hand| places.has(hand))
        })
    }

    fn alter(
        &self,
        state: &mut State,
        points: Squares,
        altered: &dyn Fn(Piece) -> Piece,
    ) -> Squares {
        for point in points {
            let piece = altered(state.lift(point));
            state.put(point, piece, self.royal);
        }
        points
    }

    fn go_on(&self, state: &mut State, point: Point, optional: bool, run: &mut Run) {
        let (mut next, capturing) = (*state, false);
        (next.mover, next.last) = (state.piece(point).side(), point);
        next.phase = Phase::Sequel {
            optional,
            capturing,
        };
        if state.phase != Phase::Placing
            && !next.is_out(next.mover)
            && self.can_act(&next, Kinds::MAX)
        {
            *state = next;
            let must = if optional { "may" } else { "must" };
            run.tell(|| {
                format!(
                    "{} {must} move again.",
                    capitalised(&self.the(&next, point))
                )
            });
        }
    }
}
