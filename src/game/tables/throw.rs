//! From the faces of the dice to the numbers that a player has to play.

use itertools::Itertools;

use super::engine::Tables;
use super::options::{Doubles, Sum};
use super::state::{Phase, State};
use crate::game::dice::{Fall, MAX_DICE, is_doubles};
use crate::game::purse::Purse;

impl Tables {
    #[inline]
    pub(super) fn faces(&self, fall: u8) -> &[u8] {
        match self.dice.fall(fall) {
            Fall::Faces(faces) => faces,
            _ => &[],
        }
    }

    /// The throws of one die each that settle who begins: a tie is thrown again, and so is left out.
    pub(super) fn contests(&self) -> impl Iterator<Item = [u8; 2]> + '_ {
        let pairs = self.die.iter().cartesian_product(&self.die);
        pairs
            .map(|(&one, &other)| [one, other])
            .filter(|[one, other]| one != other)
    }

    #[inline]
    pub(super) fn receive(&self, state: &mut State, faces: &[u8]) {
        let options = &self.options;
        state.show(faces);
        state.phase = Phase::Play;
        let doubles = is_doubles(faces);
        let times = if doubles && options.doubles != Doubles::Once {
            2
        } else {
            1
        };
        for _ in 0..times {
            self.fill(&mut state.purse, faces);
        }
        if options.added > 0 {
            state.purse.add(options.added);
        }
        if doubles {
            state.again = options.again_on_doubles;
            state.sequel = match options.doubles {
                Doubles::AndOpposite => self.opposite_face(faces[0]),
                Doubles::AndHigher => self.higher_face(faces[0]),
                Doubles::Once | Doubles::Twice => 0,
            };
        }
    }

    #[inline]
    fn fill(&self, purse: &mut Purse, faces: &[u8]) {
        let moving = faces
            .iter()
            .copied()
            .filter(|&face| face > 0 && self.options.moving.allows(face));
        if self.options.sum == Sum::Only {
            Some(moving.sum())
                .into_iter()
                .filter(|&sum| sum > 0)
                .for_each(|sum| purse.add(sum));
        } else {
            moving.for_each(|face| purse.add(face));
        }
    }

    /// Takes up the doublet that follows one that has been played in full.
    pub(super) fn receive_sequel(&self, state: &mut State) {
        while state.purse.is_empty() && state.sequel > 0 {
            let face = std::mem::take(&mut state.sequel);
            let faces = [face; MAX_DICE as usize];
            for _ in 0..2 {
                self.fill(&mut state.purse, &faces[..usize::from(state.faces.1)]);
            }
            if self.options.doubles == Doubles::AndHigher {
                state.sequel = self.higher_face(face);
            }
        }
    }

    /// The lowest lies opposite the highest, and so on inwards.
    fn opposite_face(&self, face: u8) -> u8 {
        let pair = self
            .die
            .iter()
            .zip(self.die.iter().rev())
            .find(|(own, _)| **own == face);
        pair.map_or(0, |(_, &opposite)| opposite)
    }

    fn higher_face(&self, face: u8) -> u8 {
        self.die
            .iter()
            .copied()
            .find(|&higher| higher > face)
            .unwrap_or(0)
    }
}
