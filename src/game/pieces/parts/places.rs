//! The family's own selections of squares.

use std::ops::ControlFlow::{Break, Continue};

use itertools::{Itertools, iproduct};

use super::{Part, kinds};
use crate::game::custom::Call;
use crate::game::pieces::Pieces;
use crate::game::pieces::squares::Squares;
use crate::game::pieces::state::{Action, Piece, State};
use crate::game::pieces::written::Ways;
use crate::game::{Point, Side};

/// What it costs to follow the lines or the moves from one square, in parts.
const PER_SQUARE: u32 = 20;

/// None once the steps have run out of fuel.
fn paid(squares: Squares, call: &Call) -> Squares {
    if call.spend(PER_SQUARE * squares.size()) {
        squares
    } else {
        Squares::NONE
    }
}

impl Pieces {
    pub(super) fn selection(&self, state: &State, part: Part, call: &Call) -> Squares {
        let pieces = |is_meant: &dyn Fn(Piece) -> bool| {
            let all = state.occupied;
            all.filter(|&point| is_meant(state.piece(point))).collect()
        };
        let region = |index: usize| {
            let zone = self.regions[index].as_ref();
            zone.map_or(Squares::NONE, |zone| {
                *zone.of(self.fresh(call.at().mover, 0))
            })
        };
        match part {
            Part::Kind => {
                let kinds = kinds(call, 0);
                pieces(&|piece| piece.is_among(kinds))
            }
            Part::Vacant => self.all - state.occupied,
            Part::Unmoved => pieces(&|piece| !piece.has(Piece::MOVED | Piece::PROMOTED)),
            Part::Promoted => pieces(&|piece| piece.has(Piece::PROMOTED)),
            Part::JustPromoted => {
                pieces(&|piece| piece.has(Piece::PROMOTED) && !piece.has(Piece::MOVED))
            }
            Part::Beside
            | Part::Line
            | Part::Between
            | Part::Beyond
            | Part::Joined
            | Part::FlankedBy
            | Part::FaceToFace => self.by_lines(state, part, call),
            Part::AttackedBy | Part::Attackers | Part::Reach | Part::AbleToMove => {
                self.by_moves(state, part, call)
            }
            // The regions are in the order of their parts.
            _ => region(part as usize - Part::Edge as usize),
        }
    }

    fn by_lines(&self, state: &State, part: Part, call: &Call) -> Squares {
        let squares = |index| self.squares(call.places(index));
        let each = || paid(squares(0), call);
        let rays = |point, most, ways| self.rays_from(state, call, point, ways, most);
        match part {
            Part::Beside => {
                let ways = call.number(1);
                each()
                    .flat_map(|point| rays(point, 1, ways))
                    .flatten()
                    .collect()
            }
            Part::Line => {
                let ways = call.number(1);
                let is_open = |&point: &Point| !state.occupied.contains(point);
                let all = each().flat_map(|point| rays(point, u8::MAX, ways));
                all.flat_map(|ray| ray.into_iter().take_while_inclusive(is_open))
                    .collect()
            }
            Part::Between | Part::Beyond => {
                let (ends, mut found) = (squares(1), Squares::NONE);
                for ray in each().flat_map(|point| rays(point, u8::MAX, Ways::ANY.0.into())) {
                    for end in ray.iter().positions(|&point| ends.contains(point)) {
                        let range = if part == Part::Between {
                            0..end
                        } else {
                            end + 1..end + 2
                        };
                        ray.get(range)
                            .into_iter()
                            .flatten()
                            .for_each(|&point| found.insert(point));
                    }
                }
                found
            }
            Part::Joined => {
                let (among, ways) = (squares(1), call.number(2));
                let (mut found, mut new) = (squares(0) & among, squares(0));
                while !new.is_empty() {
                    let next = paid(new, call).flat_map(|point| rays(point, 1, ways));
                    new = (next.flatten().collect::<Squares>() & among) - found;
                    found = found | new;
                }
                found
            }
            Part::FlankedBy => {
                let (flanks, ways) = (each(), call.number(1));
                let all = flanks.flat_map(|point| rays(point, 2, ways));
                all.filter(|ray| ray.len() == 2 && flanks.contains(ray[1]))
                    .map(|ray| ray[0])
                    .collect()
            }
            Part::FaceToFace => {
                let all = squares(0) & state.occupied;
                let ahead = |point| {
                    let next = self
                        .grid
                        .neighbour(point, state.piece(point).facing(), (0, 1));
                    next.filter(|&next| all.contains(next))
                };
                all.filter(|&point| ahead(point).and_then(ahead) == Some(point))
                    .collect()
            }
            _ => Squares::NONE,
        }
    }

    fn by_moves(&self, state: &State, part: Part, call: &Call) -> Squares {
        let pieces = paid(self.squares(call.places(0)) & state.occupied, call);
        match part {
            Part::AttackedBy => pieces.flat_map(|from| self.attacks(state, from)).collect(),
            Part::Attackers => {
                let attacks = |&from: &Point| {
                    let mut within = self.reach(state.piece(from), from).all & pieces;
                    within.any(|point| {
                        self.attacker_among(state, point, Squares::only(from))
                            .is_some()
                    })
                };
                paid(state.occupied - state.of_sides(state.out), call)
                    .filter(attacks)
                    .collect()
            }
            Part::Reach => {
                let mut found = Squares::NONE;
                for from in pieces {
                    let _ = self.moves_from(state, from, &mut |action| {
                        if let Action::Move(shift) = action {
                            found.insert(shift.to);
                        }
                        Continue(())
                    });
                }
                found
            }
            Part::AbleToMove => {
                let can_move =
                    |&from: &Point| self.moves_from(state, from, &mut |_| Break(())).is_break();
                pieces.filter(can_move).collect()
            }
            _ => Squares::NONE,
        }
    }

    /// As the piece on the point faces, or else the mover.
    fn rays_from(
        &self,
        state: &State,
        call: &Call,
        point: Point,
        ways: i32,
        most: u8,
    ) -> Vec<Vec<Point>> {
        let (ways, seat) = (Ways(ways as u16), self.seats[usize::from(call.at().mover)]);
        let facing = state.at(point).map_or(seat, Piece::facing);
        let straight = iproduct!(self.grid.cells(point), ways.steps().collect_vec());
        let mut rays = straight
            .map(|(&cell, step)| self.ray(cell, facing, &[step], most))
            .collect_vec();
        if ways.follows_lines() {
            rays.extend(self.lines_through(point).into_iter().flatten());
            rays.iter_mut().for_each(|ray| ray.truncate(most.into()));
        }
        rays
    }

    /// Where a piece could land on an enemy. Where none stands, a king is imagined, or else a piece of its own kind.
    fn attacks(&self, state: &State, from: Point) -> Squares {
        let (piece, mut trial) = (state.piece(from), *state);
        let foes = self.foes(state, piece.side()) & !state.out;
        if foes == 0 {
            return Squares::NONE;
        }
        let kind = if self.royal == 0 {
            piece.kind()
        } else {
            self.royal.trailing_zeros() as u8
        };
        let imagined = self.fresh(foes.trailing_zeros() as Side, kind);
        let is_attacked = |&point: &Point| {
            let real = trial.at(point).map(|_| trial.lift(point));
            let enemy = real.filter(|real| foes >> real.side() & 1 == 1);
            trial.put(point, enemy.unwrap_or(imagined), self.royal);
            let attacker = self.attacker_among(&trial, point, Squares::only(from));
            trial.lift(point);
            real.into_iter()
                .for_each(|real| trial.put(point, real, self.royal));
            attacker.is_some()
        };
        self.reach(piece, from).all.filter(is_attacked).collect()
    }

    pub(super) fn nearest(&self, one: Squares, other: Squares, call: &Call) -> i32 {
        let pairs = iproduct!(paid(one, call), other);
        pairs
            .map(|(one, other)| self.grid.distance(one, other))
            .min()
            .unwrap_or(0)
            .into()
    }

    pub(super) fn longest_row(&self, state: &State, all: Squares, call: &Call) -> i32 {
        let (all, ways) = (paid(all, call), call.number(1));
        let rays = all.flat_map(|point| self.rays_from(state, call, point, ways, u8::MAX));
        let rows = rays.map(|ray| {
            1 + ray
                .into_iter()
                .take_while(|&point| all.contains(point))
                .count()
        });
        rows.max().unwrap_or(0) as i32
    }

    /// Rank by rank from a side's own left corner.
    pub(super) fn in_order(&self, squares: Squares, side: Side) -> Vec<Point> {
        let order = |&point: &Point| {
            let (file, rank) = self.grid.seen(point, self.seats[usize::from(side)]);
            (rank, file)
        };
        squares.sorted_by_key(order).collect()
    }
}
