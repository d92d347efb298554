//! Why a move cannot be made, in words. The reasons are those that `legality` gives.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use super::Pieces;
use super::legality::Obstacle;
use super::options::Origin;
use super::state::{Action, Phase, Piece, Shift, State, each_kind};
use crate::game::{Account, Point, Spot};
use crate::rule::capitalised;

impl Pieces {
    pub(super) fn refusal_account(&self, state: &State, from: Spot, to: Option<Spot>) -> Account {
        let refuse = |text: &str, rule| Account::new(text, &[rule]);
        let (side, held) = (state.mover, self.placeable(state));
        let own = match from {
            Spot::Point(point) if state.of(side).contains(point) => Some(point),
            _ => None,
        };
        match (state.phase, from, own) {
            (Phase::Over(..), ..) => self.ending_account(state),
            (Phase::Throwing, ..) => refuse("The dice must be thrown first.", "dice"),
            (Phase::Stuck, ..) => refuse("No move is open in this turn.", "stalemate"),
            (Phase::Sequel { .. }, ..) if own != Some(state.last) => refuse(
                &format!("Only {} may go on.", self.the(state, state.last)),
                self.sequel_rule(state),
            ),
            (Phase::Placing, _, Some(_)) => {
                refuse("No piece moves until all have been placed.", "placing")
            }
            (_, _, Some(point)) => match to {
                _ if !state.piece(point).is_among(self.thrown(state)) => refuse(
                    &format!(
                        "This throw moves only {}.",
                        self.kind_words(side, self.thrown(state))
                    ),
                    "throws",
                ),
                Some(Spot::Point(to)) => self.refuse_move(state, point, to),
                Some(_) => refuse(
                    "A piece cannot be moved off the board.",
                    self.kind(state.piece(point)).rules.moves,
                ),
                None => self.refuse_piece(state, point),
            },
            (_, Spot::Point(point), _) if state.occupied.contains(point) => {
                let owner = self.names.side(state.piece(point).side());
                let text = format!(
                    "{} belongs to {owner}, and it is the turn of {}.",
                    capitalised(&self.the(state, point)),
                    self.names.side(side)
                );
                refuse(&text, "first")
            }
            (_, Spot::Point(point), _) => match each_kind(held).next().filter(|_| to.is_none()) {
                Some(kind) => {
                    let obstacle = self
                        .drop_obstacle(state, kind, point)
                        .or_else(|| self.objection(state, Action::Place(kind, point)));
                    let piece = self.fresh(side, kind);
                    self.obstacle_words(
                        state,
                        obstacle.unwrap_or(Obstacle::NotHere),
                        (piece, point),
                        None,
                    )
                }
                None => refuse(
                    &format!("No piece stands on {}.", self.board.name(point)),
                    "start",
                ),
            },
            _ if held != 0 => refuse(
                "To place a piece from the hand, choose an empty square.",
                "pieces",
            ),
            _ => refuse("No piece off the board can be played.", "pieces"),
        }
    }

    /// All that [`Pieces::list_choices`] holds against a candidate.
    fn objection(&self, state: &State, action: Action) -> Option<Obstacle> {
        let owes_capture = || match state.phase {
            Phase::Sequel {
                capturing: true, ..
            } => true,
            _ => {
                self.options.forced_capture
                    && self.lists(state, |other| self.is_capture(state, other))
            }
        };
        self.obstacle(state, action)
            .or_else(|| {
                (!self.is_capture(state, action) && owes_capture()).then_some(Obstacle::MustCapture)
            })
            .or_else(|| self.soft_obstacle(state, action))
    }

    fn own_candidates(&self, state: &State, from: Point) -> Vec<(Point, Action)> {
        let mut found = Vec::new();
        let mut note = |action| {
            if let Action::Move(Shift { to, .. }) | Action::Castle { king: [_, to], .. } = action {
                found.push((to, action));
            }
            Continue(())
        };
        let _ = (
            self.moves_from(state, from, &mut note),
            self.in_place(state, from, &mut note),
        );
        found
    }

    fn refuse_piece(&self, state: &State, from: Point) -> Account {
        let piece = state.piece(from);
        let mut account = Account::new(
            format!("{} has no move.", capitalised(&self.the(state, from))),
            &[],
        );
        let candidates = self.own_candidates(state, from);
        let reason = match candidates
            .iter()
            .find_map(|&(to, action)| Some((to, self.objection(state, action)?)))
        {
            Some((to, obstacle)) => self.obstacle_words(state, obstacle, (piece, to), None),
            None => self.how_it_moves(piece),
        };
        account.add(&reason.text, &reason.rules);
        account
    }

    fn how_it_moves(&self, piece: Piece) -> Account {
        let rules = self.kind(piece);
        let ordinary = rules
            .gaits
            .iter()
            .filter(|gait| gait.origin == Origin::Ordinary);
        let text = match ordinary.map(|gait| &gait.written).join("; or ").as_str() {
            "" => "It has no ordinary move.".to_owned(),
            moves => self.names.fill(&format!("Its move is {moves}.")),
        };
        Account::new(text, &[rules.rules.moves])
    }

    fn refuse_move(&self, state: &State, from: Point, to: Point) -> Account {
        let piece = state.piece(from);
        let candidates = self
            .own_candidates(state, from)
            .into_iter()
            .filter(|&(end, _)| end == to);
        if let Some(obstacle) = candidates
            .filter_map(|(_, action)| self.objection(state, action))
            .max()
        {
            return self.obstacle_words(state, obstacle, (piece, to), None);
        }
        let targets = self.reach(piece, from).to(to).iter();
        let failed = targets
            .filter_map(|target| Some((self.landing(state, from, target).err()?, target.gait)));
        if let Some((obstacle, gait)) =
            failed.max_by_key(|&(obstacle, gait)| (obstacle, std::cmp::Reverse(gait)))
        {
            return self.obstacle_words(
                state,
                obstacle,
                (piece, to),
                self.kind(piece).gaits.get(usize::from(gait)),
            );
        }
        let (here, there) = (
            self.grid.seen(from, piece.facing()),
            self.grid.seen(to, piece.facing()),
        );
        if state.kings.contains(from) && here.1 == there.1 && self.options.castling.is_some() {
            let text = "Castling needs both pieces unmoved, nothing between them, no check, and the right number of steps.";
            return Account::new(text, &["castling"]);
        }
        let text = format!(
            "{} cannot reach {}.",
            capitalised(&self.the(state, from)),
            self.board.name(to)
        );
        let (mut account, moves) = (Account::new(text, &[]), self.how_it_moves(piece));
        account.add(&moves.text, &moves.rules);
        account
    }
}
