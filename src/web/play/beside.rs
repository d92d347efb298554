//! What lies beside the board: each side's hand and store, and the dice.

use itertools::Itertools;

use crate::game::{Die, Random, Scene, Side, Spot};
use crate::play::diagram::{Control, Controls, Look, Role, tray_in_words};
use crate::play::{PlaySession, Step};
use crate::rule::listed;

/// A side, with what it has off the board.
pub struct Seat {
    pub name: String,
    pub look: Look,
    pub to_move: bool,
    /// Against the computer.
    pub is_yours: bool,
    /// "partner of Red".
    pub partners: Option<String>,
    /// The words for each, and what touching it does.
    pub trays: Vec<(String, Option<Control>)>,
}

pub fn seat(session: &PlaySession, scene: &Scene, controls: Option<&Controls>, side: Side) -> Seat {
    let (names, to_move) = (
        session.ruleset.names(),
        session.replay.mover() == Some(side),
    );
    let own = scene
        .trays
        .iter()
        .filter(|tray| [Spot::Hand(side), Spot::Store(side)].contains(&tray.spot));
    let trays = own.map(|tray| {
        let control = controls
            .filter(|_| to_move)
            .map(|controls| controls.at(tray.spot, true));
        let control = control.filter(|control| control.role != Role::Refused);
        (tray_in_words(names, tray), control)
    });
    let mut partners = session.replay.team(side);
    partners.retain(|&other| other != side);
    let partners = listed(partners.into_iter().map(|other| names.side(other)), "and");
    let partners = (!partners.is_empty()).then(|| format!("partner of {partners}"));
    Seat {
        name: names.side(side),
        look: Look::of(names, side),
        trays: trays.collect(),
        to_move,
        is_yours: session.link.human == Some(side),
        partners,
    }
}

/// Only the count of a throw is part of the game. How its lots lie is for the eye, and the same each time.
pub fn scattered(dice: Vec<Die>, seed: u64, steps: &[Step]) -> Vec<(Die, i32)> {
    let mut random = Random::new(
        !seed,
        steps.iter().filter(|step| step.is_throw()).count() as u64,
    );
    let fallen = dice
        .into_iter()
        .map(|die| (random.bits(), die, random.below(61) as i32 - 30));
    fallen
        .sorted_by_key(|&(place, ..)| place)
        .map(|(_, die, angle)| (die, angle))
        .collect()
}
