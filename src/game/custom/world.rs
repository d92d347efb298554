//! An engine with a position, as steps see it. This thin layer is all that is compiled for each family.

use strum::VariantArray;

use super::host::{Hosted, OwnAction};
use super::{Arguments, At, Call, Place, Places, Run};
use crate::game::{Account, Gesture, Random, Scene, Side, Spot, Turn};

/// The methods are those of [`Offers`](super::Offers), `Game` and `Explain`.
pub trait World {
    fn turn(&self) -> Turn;
    fn mover(&self) -> Option<Side>;
    /// Captures and relay laps.
    fn totals(&self) -> [u32; 2];
    fn step(&self, at: At, place: Place, on: bool) -> Option<Place>;
    fn held(&self, side: Side) -> Places;
    fn contents(&self, places: Places, side: Option<Side>) -> i32;
    fn fingerprint(&self) -> u64;
    fn number(&self, part: usize, call: &Call) -> i32;
    fn places(&self, part: usize, call: &Call) -> Places;
    /// Appends them, and says how many the named rules offer. Any further ones follow those.
    fn actions(&self, further: bool, actions: &mut Vec<OwnAction>) -> usize;
    fn describe(&self, mover: Side, action: OwnAction) -> Option<At>;
    fn probability(&self, action: OwnAction) -> f64;
    fn surely_moves(&self) -> bool;
    fn is_midway(&self) -> bool;
    fn drawn(&self, random: &mut Random) -> Option<OwnAction>;
    /// Works on a copy of the position.
    fn on_trial(&self, work: &mut dyn FnMut(&mut dyn World));

    fn transfer(&mut self, from: Place, to: Place, most: i32) -> i32;
    fn count_capture(&mut self, captor: Side, count: i32);
    fn give_turn(&mut self, side: Side);
    fn effect(&mut self, part: usize, arguments: &Arguments, run: &mut Run);
    fn play(&mut self, action: OwnAction, run: &mut Run);
    fn resume(&mut self, run: &mut Run) -> bool;
    fn prepare(&mut self);
    fn block(&mut self);
    fn next_round(&mut self, run: &mut Run) -> bool;
    fn restart(&mut self);
    #[cfg(test)]
    fn set_up(&mut self, position: &str);

    fn scene(&self) -> Scene;
    fn gesture(&self, action: OwnAction) -> Gesture;
    fn notation(&self, action: OwnAction) -> String;
    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account;
    fn notice(&self) -> Option<Account>;
    fn ending(&self) -> Account;
}

pub struct Seat<'a, G: Hosted>(pub &'a G, pub &'a mut G::State);

impl<G: Hosted> World for Seat<'_, G> {
    fn turn(&self) -> Turn {
        self.0.turn(self.1)
    }

    fn mover(&self) -> Option<Side> {
        self.0.mover(self.1)
    }

    fn totals(&self) -> [u32; 2] {
        [self.0.captures(self.1), self.0.relay_laps(self.1)]
    }

    fn step(&self, at: At, place: Place, on: bool) -> Option<Place> {
        self.0.step(self.1, at, place, on)
    }

    fn held(&self, side: Side) -> Places {
        self.0.held(self.1, side)
    }

    fn contents(&self, places: Places, side: Option<Side>) -> i32 {
        self.0.contents(self.1, places, side)
    }

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint(self.1)
    }

    fn number(&self, part: usize, call: &Call) -> i32 {
        self.0.number(self.1, G::Part::VARIANTS[part], call)
    }

    fn places(&self, part: usize, call: &Call) -> Places {
        self.0.places(self.1, G::Part::VARIANTS[part], call)
    }

    fn actions(&self, further: bool, actions: &mut Vec<OwnAction>) -> usize {
        let mut own = G::room();
        self.0.actions(self.1, &mut own);
        let offered = own.len();
        if further {
            self.0.further_actions(self.1, &mut own);
        }
        actions.extend(own.iter().map(|&action| G::ACTION(action)));
        offered
    }

    fn describe(&self, mover: Side, action: OwnAction) -> Option<At> {
        self.0.describe(self.1, mover, G::action(action))
    }

    fn probability(&self, action: OwnAction) -> f64 {
        self.0.probability(self.1, G::action(action))
    }

    fn is_midway(&self) -> bool {
        self.0.is_midway(self.1)
    }

    fn surely_moves(&self) -> bool {
        self.0.surely_moves(self.1)
    }

    fn drawn(&self, random: &mut Random) -> Option<OwnAction> {
        self.0.drawn(self.1, random).map(G::ACTION)
    }

    fn on_trial(&self, work: &mut dyn FnMut(&mut dyn World)) {
        work(&mut Seat(self.0, &mut { *self.1 }));
    }

    fn transfer(&mut self, from: Place, to: Place, most: i32) -> i32 {
        self.0.transfer(self.1, from, to, most)
    }

    fn count_capture(&mut self, captor: Side, count: i32) {
        self.0.count_capture(self.1, captor, count);
    }

    fn give_turn(&mut self, side: Side) {
        if self.mover().is_some() {
            self.0.give_turn(self.1, side);
        }
    }

    fn effect(&mut self, part: usize, arguments: &Arguments, run: &mut Run) {
        self.0
            .effect(self.1, G::Part::VARIANTS[part], arguments, run);
    }

    fn play(&mut self, action: OwnAction, run: &mut Run) {
        self.0.play(self.1, G::action(action), run);
    }

    fn resume(&mut self, run: &mut Run) -> bool {
        self.0.resume(self.1, run)
    }

    fn prepare(&mut self) {
        self.0.prepare(self.1);
    }

    fn block(&mut self) {
        self.0.block(self.1);
    }

    fn next_round(&mut self, run: &mut Run) -> bool {
        self.0.next_round(self.1, run)
    }

    fn restart(&mut self) {
        *self.1 = self.0.start();
    }

    #[cfg(test)]
    fn set_up(&mut self, position: &str) {
        self.0.set_up(self.1, position);
    }

    fn scene(&self) -> Scene {
        self.0.scene(self.1)
    }

    fn gesture(&self, action: OwnAction) -> Gesture {
        self.0.gesture(self.1, G::action(action))
    }

    fn notation(&self, action: OwnAction) -> String {
        self.0.notation(self.1, G::action(action))
    }

    fn refusal(&self, from: Spot, to: Option<Spot>) -> Account {
        self.0.refusal(self.1, from, to)
    }

    fn notice(&self) -> Option<Account> {
        self.0.notice(self.1)
    }

    fn ending(&self) -> Account {
        self.0.ending(self.1)
    }
}
