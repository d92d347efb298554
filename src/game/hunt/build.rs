//! From the values of the rules to a game that can be played, or the reason why not.

use super::engine::{Hunt, NOWHERE, Options, State, Way};
use super::{HUNTERS, PREY};
use crate::game::board::PointSet;
use crate::game::{Board, Game, Point, Settings, Turn, Unplayable};

pub fn build(settings: &Settings) -> Result<Hunt, Unplayable> {
    let board = settings.board()?;
    if board.places.len() > usize::from(NOWHERE) {
        return Err(Unplayable::new(
            "board",
            format!("a hunt may have at most {NOWHERE} points"),
        ));
    }
    let start = start(settings, &board)?;
    let all: PointSet = board.points().collect();
    let stack_points = match settings.value("stacking").as_str() {
        Some("start-points") => start.pieces[usize::from(PREY)],
        Some("anywhere") => all,
        _ => PointSet::EMPTY,
    };
    let closed = if settings.flag("hunters-on-prey-start") {
        PointSet::EMPTY
    } else {
        start.pieces[usize::from(PREY)]
    };
    let (ways, stride) = ways(settings, &board, closed);
    let mut steps = Box::new([[PointSet::EMPTY; PointSet::CAPACITY]; 2]);
    for (steps, ways) in steps.iter_mut().zip(&ways) {
        for (steps, ways) in steps.iter_mut().zip(ways.chunks(stride)) {
            *steps = ways
                .iter()
                .map(|way| way.step)
                .filter(|&to| to != NOWHERE)
                .collect();
        }
    }
    let game = Hunt {
        options: options(settings)?,
        joinable: if settings.flag("restacking") {
            stack_points
        } else {
            PointSet::EMPTY
        },
        names: settings.names.clone(),
        board,
        start,
        stack_points,
        closed,
        steps,
        ways,
        stride,
    };
    if matches!(game.turn(&start), Turn::Choice(side) if !game.can_move(&start, side)) {
        return Err(Unplayable::new("first", "the side that begins has no move"));
    }
    Ok(game)
}

fn options(settings: &Settings) -> Result<Options, Unplayable> {
    let prey: u8 = settings.number("prey")?;
    let target = if settings.is("hunters-win", "all") {
        prey
    } else {
        settings.number("hunters-win")?
    };
    if target > prey {
        return Err(Unplayable::new(
            "hunters-win",
            format!("there are only {prey} to capture"),
        ));
    }
    Ok(Options {
        target,
        prey,
        whole_stack: settings.is("stack-capture", "all"),
        forced_capture: settings.flag("forced-capture"),
        chained: settings.flag("chained-captures"),
        hop_back: settings.flag("hop-back"),
        stop_chain: settings.flag("stop-chain"),
        blocked_loses: [
            settings.is("blocked-hunters", "lose"),
            settings.is("blocked-prey", "lose"),
        ],
        failed_block: settings
            .is("second-block", "next-turn")
            .then(|| settings.choice("failed-block"))
            .transpose()?,
        block_lapses: settings.is("freed-block", "lapses"),
        action_limit: settings.number("action-limit")?,
    })
}

fn start(settings: &Settings, board: &Board) -> Result<State, Unplayable> {
    let hunters = settings.points("hunter-start", board)?;
    let wanted: usize = settings.number("hunters")?;
    if hunters.len() != wanted {
        return Err(Unplayable::new(
            "hunter-start",
            format!("{} points are given for {wanted} hunters", hunters.len()),
        ));
    }
    let mut state = State::empty(if settings.is("first", "prey") {
        PREY
    } else {
        HUNTERS
    });
    for &point in &hunters {
        state.put(HUNTERS, point, 1);
    }
    for (point, height) in stacks(settings, board)? {
        if hunters.contains(&point) {
            return Err(Unplayable::new(
                "prey-start",
                format!("both sides start on {}", board.name(point)),
            ));
        }
        state.put(PREY, point, height);
    }
    Ok(state)
}

fn stacks(settings: &Settings, board: &Board) -> Result<Vec<(Point, u8)>, Unplayable> {
    let points = settings.points("prey-start", board)?;
    let mut heights: Vec<u8> = settings.numbers("start-stacks")?;
    if heights.is_empty() {
        heights = vec![1; points.len()];
    }
    if heights.len() != points.len() {
        let message = format!(
            "{} stacks are given for {} points",
            heights.len(),
            points.len()
        );
        return Err(Unplayable::new("start-stacks", message));
    }
    let (placed, wanted): (usize, usize) = (
        heights.iter().copied().map(usize::from).sum(),
        settings.number("prey")?,
    );
    if placed != wanted {
        return Err(Unplayable::new(
            "prey-start",
            format!("{placed} pieces are set out, but there are {wanted}"),
        ));
    }
    if settings.is("stacking", "nowhere") && placed > points.len() {
        return Err(Unplayable::new(
            "stacking",
            "the game starts with stacks, so they must be allowed",
        ));
    }
    if let chosen @ [_, ..] = settings.points("smallest-stack", board)?.as_slice() {
        let place = points.iter().position(|point| [*point] == chosen);
        let smallest = (0..heights.len()).min_by_key(|&index| heights[index]);
        let (place, smallest) = place.zip(smallest).ok_or_else(|| {
            Unplayable::new(
                "smallest-stack",
                "it must be one point, among those of `prey-start`",
            )
        })?;
        heights.swap(place, smallest);
    }
    Ok(points.into_iter().zip(heights).collect())
}

/// For each side, the ways out of every point, padded to the same number for each point.
fn ways(settings: &Settings, board: &Board, closed: PointSet) -> ([Vec<Way>; 2], usize) {
    let rays = board.rays();
    let stride = rays.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let (orthogonal, hops) = (
        settings.is("step", "orthogonal"),
        settings.is("capture", "hop"),
    );
    let of_side = |side| {
        let open = |point: &Point| side == PREY || !closed.contains(*point);
        let mut ways = vec![Way::NONE; PointSet::CAPACITY * stride];
        for ((from, rays), ways) in board.points().zip(&rays).zip(ways.chunks_mut(stride)) {
            for (ray, way) in rays.iter().zip(ways) {
                let ((x, y), (next_x, next_y)) = (board.position(from), board.position(ray.next));
                let allowed = !orthogonal || x == next_x || y == next_y;
                way.step = Some(ray.next)
                    .filter(|point| allowed && open(point))
                    .unwrap_or(NOWHERE);
                if let Some(landing) = ray
                    .beyond
                    .filter(|point| hops && side == HUNTERS && open(point))
                {
                    (way.over, way.landing) = (ray.next, landing);
                }
            }
        }
        ways
    };
    ([of_side(HUNTERS), of_side(PREY)], stride)
}
