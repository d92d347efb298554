//! From the values of the rules to a tables game that can be played, or the reason why not.

use itertools::Itertools;

use super::engine::Tables;
use super::estimate::{self, Shots};
use super::layout::{self, Course};
use super::options::{Capture, Opener, Options};
use super::state::{Force, Phase, State};
use crate::game::dice::{Dice, Kit};
use crate::game::purse::Purse;
use crate::game::{Board, Side};
use crate::rule::{Settings, Unplayable};

pub fn build(settings: &Settings) -> Result<Tables, Unplayable> {
    let (board, options) = (settings.board()?, Options::read(settings)?);
    let (dice, die) = dice(settings).map_err(Unplayable::blame("dice"))?;
    let courses = layout::courses(settings, &board)?;
    let forces =
        forces(settings, &options, &board, &courses).map_err(Unplayable::blame("start"))?;
    let game = Tables {
        start: start(&options, forces),
        shots: Shots::new(&options, &dice),
        numbers: estimate::numbers(&options, &dice, &die),
        names: settings.names.clone(),
        board,
        options,
        dice,
        die,
        courses,
    };
    clashes! {
        "moving-numbers" if game.numbers.is_empty() => "the dice show none of these numbers";
        "start" if (0..2).any(|side| game.has_won(&game.start, side))
            => "a player has won before the first throw";
    }
    Ok(game)
}

fn dice(settings: &Settings) -> Result<(Dice, Vec<u8>), String> {
    let kit = Kit::read(settings.value("dice"))?;
    let Kit::Numbered { faces, .. } = &kit else {
        return Err(
            "tables games take numbered dice that are all alike; one with any others is a race"
                .to_owned(),
        );
    };
    let die = faces.iter().copied().sorted().dedup().collect_vec();
    if die.len() < 2 {
        return Err("a die needs two different faces".to_owned());
    }
    Ok((Dice::new(kit, 50, &[])?, die))
}

fn forces(
    settings: &Settings,
    options: &Options,
    board: &Board,
    courses: &[Course; 2],
) -> Result<[Force; 2], String> {
    let force = |side: usize| {
        let mut force = layout::force(settings, board, &courses[side], side, options.pieces)?;
        force.led = force.front() >= options.lead;
        Ok::<_, String>(force)
    };
    let [first, second] = [force(0)?, force(1)?];
    let shared = first
        .places()
        .find(|&place| second.on(courses[0].facing(place)) > 0);
    match shared.and_then(|place| courses[0].point(place)) {
        // Where both sides start on one point, it stays theirs in common until one of them lands on it.
        Some(point) if options.capture == Capture::Pinning => Err(format!(
            "both sides start on {}, and it is not said which pins the other",
            board.name(point)
        )),
        _ => Ok([first, second]),
    }
}

fn start(options: &Options, forces: [Force; 2]) -> State {
    let seat = Side::from(options.first == Opener::SecondSide);
    State {
        forces,
        purse: Purse::EMPTY,
        phase: match options.first {
            Opener::FirstSide | Opener::SecondSide => Phase::Throw,
            Opener::HigherDie | Opener::HigherDieThrowsAnew => Phase::Contest,
        },
        seat,
        mover: seat,
        faces: Default::default(),
        sequel: 0,
        again: false,
        scores: [0; 2],
        captures: 0,
    }
}
