//! From the values of the rules to a race that can be run, or the reason why not.

use super::course::{Course, HAND, NOWHERE, Progress, RESTING};
use super::engine::Race;
use super::estimate::{Estimate, waits};
use super::options::{Finish, Options, Win};
use super::state::{MAX_SIDES, Runner, State};
use super::{route, throw};
use crate::game::Point;
use crate::game::purse::Purse;
use crate::rule::{Settings, Unplayable};

pub fn build(settings: &Settings) -> Result<Race, Unplayable> {
    let (board, options) = (settings.board()?, Options::read(settings)?);
    let dice = throw::dice(settings)?;
    let throws = throw::throws(settings, &dice)?;
    let routes = route::routes(settings, &board, options.sides.into())?;
    let starts = route::starts(settings, &board, &routes, options.pieces.into())?;
    let others = route::others(settings, &board, &routes)?;
    let courses: Vec<[Course; 2]> = itertools::izip!(routes, &others, &starts)
        .map(|(route, others, starts)| courses(&options, route, others, starts))
        .collect();
    let marks = settings.points("marks", &board)?;
    let safe = table(if settings.flag("safe-marks") {
        &marks
    } else {
        &[]
    });
    let race = Race {
        opponents: [0, 1, 2, 3].map(|side| options.opponents(side)),
        start: start(&options, &courses, &starts),
        estimate: Estimate::new(&options, &courses, throw::step_odds(&throws)),
        hindered: options.entry_clearance > 0
            || options.gate > 0
            || options.blockades
            || !options.overtaking,
        contested: safe.map(|safe| {
            !options.share_squares
                || if safe {
                    !options.safe_shared
                } else {
                    options.pairs_protected
                }
        }),
        lucky: table(&settings.points("extra-throw-squares", &board)?),
        traps: table(&settings.points("trap-squares", &board)?),
        names: settings.names.clone(),
        board,
        options,
        dice,
        throws,
        courses,
        marks,
        safe,
    };
    check_start(settings, &race)?;
    check_throws(&race)?;
    Ok(race)
}

fn table(points: &[Point]) -> [bool; 256] {
    let mut table = [false; 256];
    for &point in points {
        table[usize::from(point)] = true;
    }
    table
}

fn courses(
    options: &Options,
    route: Vec<Point>,
    others: &[Vec<Point>],
    starts: &[Progress],
) -> [Course; 2] {
    let mut turned = route.clone();
    let fork = route::circuit(&route).map_or(0, |circuit| {
        turned[circuit.clone()].reverse();
        *circuit.start() as u8 + 1
    });
    [route, turned].map(|route| Course::new(route, others, fork, starts, options.finish))
}

fn start(options: &Options, courses: &[[Course; 2]], starts: &[Vec<Progress>]) -> State {
    let mut runners = [Runner::ABSENT; MAX_SIDES];
    for ((runner, [course, _]), starts) in runners.iter_mut().zip(courses).zip(starts) {
        let resting = |&place: &Progress| match starts.iter().position(|&start| start == place) {
            Some(index) if place != HAND && !options.first_move.is_empty() => {
                RESTING + index as Progress
            }
            _ => place,
        };
        runner.arrange(course, &mut starts.iter().map(resting).collect::<Vec<_>>());
        runner.begun = options.opening.is_empty();
        runner.turned = (!options.chosen_direction).then_some(false);
    }
    State {
        runners,
        purse: Purse::EMPTY,
        seat: options.first,
        mover: options.first,
        fall: None,
        streak: [None; 2],
        saved: 0,
        thrown: false,
        again: false,
        won: false,
        captures: 0,
    }
}

fn check_start(settings: &Settings, race: &Race) -> Result<(), Unplayable> {
    if race.uses_hand() && settings.is("entry-square", "none")? {
        let message =
            "pieces wait off the board, so say where they enter: \"first\" or \"by-throw\"";
        return Err(Unplayable::new("entry-square", message));
    }
    for (side, [course, _]) in (0..).zip(&race.courses) {
        for &piece in race
            .pieces(&race.start, side)
            .iter()
            .filter(|&&piece| course.point(piece) != NOWHERE)
        {
            let (point, place) = (course.point(piece), course.place(piece));
            let fault = if place >= course.goal {
                "is already home"
            } else if race.options.chosen_direction && place > course.fork {
                "lies on the loop, whose direction is still to be chosen"
            } else if !race.options.share_squares && race.start.runner(side).count_on(point) > 1 {
                "holds two pieces, which may not share a square"
            } else {
                continue;
            };
            return Err(Unplayable::new(
                "start",
                format!("{} {fault}", race.board.name(point)),
            ));
        }
    }
    Ok(())
}

fn check_throws(race: &Race) -> Result<(), Unplayable> {
    let (options, odds) = (&race.options, throw::step_odds(&race.throws));
    clashes! {
        "opening-throws" if !race.throws.iter().any(|throw| options.opening.allows(throw.value))
            => "the dice give no throw that lets a player begin";
        "first-move-throws" if !odds.iter().any(|&(value, _)| options.first_move.allows(value))
            => "the dice give no throw that frees a piece";
        "entry-throws"
            if race.uses_hand() && !odds.iter().any(|&(value, _)| options.entering.allows(value))
            => "the dice give no throw that enters a piece";
    }
    for (side, [course, _]) in (0..)
        .zip(&race.courses)
        .filter(|_| options.finish != Finish::RoundAgain && options.win != Win::Other)
    {
        let waits = waits(options, course, &odds);
        if race
            .pieces(&race.start, side)
            .iter()
            .any(|&piece| waits[usize::from(piece)].is_infinite())
        {
            let rule = if options.exact_finish {
                "exact-finish"
            } else {
                "last-step-throws"
            };
            return Err(Unplayable::new(
                rule,
                format!("no run of throws brings a piece home on route {}", side + 1),
            ));
        }
    }
    Ok(())
}
