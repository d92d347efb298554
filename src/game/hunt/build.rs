//! From the values of the rules to a game that can be played, or the reason why not.

use super::ending::{Endings, Regions};
use super::engine::{Hunt, Options, Wedge};
use super::state::{End, State};
use super::{HUNTERS, PREY, estimate, setup};
use crate::game::board::PointSet;
use crate::game::hopping::{self, Heading, Ways};
use crate::game::{Board, Point, seat};
use crate::rule::{Settings, Unplayable};

pub fn build(settings: &Settings) -> Result<Hunt, Unplayable> {
    let board = hopping::board(settings)?;
    let start = setup::start(settings, &board)?;
    let stack_points = match settings.value("stacking").as_str() {
        Some("start-points") => start.of(PREY),
        Some("anywhere") => board.points().collect(),
        _ => PointSet::EMPTY,
    };
    let ground = ground(settings, &board, &start)?;
    let ways = ways(settings, &board, ground)?;
    let endings = endings(settings, &board)?;
    let game = Hunt {
        options: options(settings)?,
        joinable: if settings.flag("restacking") {
            stack_points
        } else {
            PointSet::EMPTY
        },
        wedges: wedges(settings, &board, &ways[seat(HUNTERS)])?,
        lures: estimate::lures(&ways, &endings.regions.unwrap_or_default()),
        names: settings.names.clone(),
        board,
        endings,
        start,
        stack_points,
        ground,
        ways,
    };
    check_room(&game)?;
    check_start(&game, !settings.is("prey-direction", "any")?)?;
    Ok(game)
}

fn options(settings: &Settings) -> Result<Options, Unplayable> {
    Ok(Options {
        prey: settings.number("prey")?,
        placing: settings.choice("placing")?,
        whole_stack: settings.is("stack-capture", "all")?,
        forced_capture: settings.flag("forced-capture"),
        chained: settings.flag("chained-captures"),
        hop_back: settings.flag("hop-back"),
        stop_chain: settings.flag("stop-chain"),
        action_limit: settings.number("action-limit")?,
    })
}

fn endings(settings: &Settings, board: &Board) -> Result<Endings, Unplayable> {
    let prey: u8 = settings.number("prey")?;
    let target = match settings.value("hunters-win").as_str() {
        Some("all") => prey,
        Some(_) => u8::MAX,
        None => Some(settings.number("hunters-win")?)
            .filter(|&target| target <= prey)
            .ok_or_else(|| {
                Unplayable::new("hunters-win", format!("there are only {prey} to capture"))
            })?,
    };
    let regions = Regions {
        goals: [
            settings.point_set("hunter-goal", board)?,
            settings.point_set("prey-goal", board)?,
        ],
        prison: settings.point_set("prison", board)?,
        entering_confines: settings.is("confinement", "entered")?,
    };
    if regions.goals[seat(PREY)].len() > u32::from(prey) {
        return Err(Unplayable::new(
            "prey-goal",
            format!("there are only {prey} pieces to fill it"),
        ));
    }
    Ok(Endings {
        target,
        blocked_loses: [
            settings.is("blocked-hunters", "lose")?,
            settings.is("blocked-prey", "lose")?,
        ],
        failed_block: settings
            .is("second-block", "next-turn")?
            .then(|| settings.choice("failed-block"))
            .transpose()?,
        block_lapses: settings.is("freed-block", "lapses")?,
        regions: (!(regions.goals[0] | regions.goals[1] | regions.prison).is_empty())
            .then_some(regions),
    })
}

/// Where each side may stand.
fn ground(settings: &Settings, board: &Board, start: &State) -> Result<[PointSet; 2], Unplayable> {
    let all: PointSet = board.points().collect();
    let closed = settings.point_set("hunters-only", board)?;
    if let Some(point) = (closed & start.of(PREY)).next() {
        return Err(Unplayable::new(
            "hunters-only",
            format!("one of the prey starts on {}", board.name(point)),
        ));
    }
    let hunters = if settings.flag("hunters-on-prey-start") {
        all
    } else {
        all & !start.of(PREY)
    };
    Ok([hunters, all & !closed])
}

fn ways(
    settings: &Settings,
    board: &Board,
    [hunters, prey]: [PointSet; 2],
) -> Result<[Ways; 2], Unplayable> {
    let (step, direction): (Heading, Heading) =
        (settings.choice("step")?, settings.choice("prey-direction")?);
    let hops = settings.is("capture", "hop")?;
    let steps = |from, to| step.allows(board, from, to, true);
    Ok([
        Ways::new(
            board,
            &|from, to| steps(from, to) && hunters.contains(to),
            &|_, _, to| hops && hunters.contains(to),
        ),
        Ways::new(
            board,
            &|from, to| {
                steps(from, to) && prey.contains(to) && direction.allows(board, from, to, true)
            },
            &|_, _, _| false,
        ),
    ])
}

fn wedges(settings: &Settings, board: &Board, ways: &Ways) -> Result<Vec<Vec<Wedge>>, Unplayable> {
    let across = settings.is("capture", "between-across")?;
    if !across && !settings.is("capture", "between")? {
        return Ok(Vec::new());
    }
    let rays = board.rays();
    let pairs = |to: Point| {
        let round = rays[usize::from(to)].iter().map(|ray| ray.next);
        let pairs = round.filter_map(|flank| {
            Some([
                flank,
                rays[usize::from(flank)]
                    .iter()
                    .find(|ray| ray.next == to)?
                    .beyond?,
            ])
        });
        pairs
            .filter(|[flank, other]| flank < other)
            .map(|flanks| Wedge { to, flanks })
            .collect::<Vec<_>>()
    };
    let is_across = |from, wedge: &Wedge| {
        let [from, to, left, right] =
            [from, wedge.to, wedge.flanks[0], wedge.flanks[1]].map(|point| board.position(point));
        ((to.0 - from.0) * (right.0 - left.0) + (to.1 - from.1) * (right.1 - left.1)).abs() < 0.01
    };
    let pairs: Vec<Vec<Wedge>> = board.points().map(pairs).collect();
    let from_point = |from| {
        let all = ways.steps(from).flat_map(|to| &pairs[usize::from(to)]);
        all.filter(|wedge| !across || is_across(from, wedge))
            .copied()
            .collect()
    };
    Ok(board.points().map(from_point).collect())
}

/// Pieces in hand must find a point, wherever the other side has gone.
fn check_room(game: &Hunt) -> Result<(), Unplayable> {
    let pieces = |side| game.start.of(side).len() + u32::from(game.start.hand(side));
    let needed = pieces(HUNTERS) + pieces(PREY);
    for (side, rule) in [(HUNTERS, "hunters"), (PREY, "prey")] {
        let room = game.ground[seat(side)].len();
        if game.start.hand(side) > 0
            && game.joinable.is_empty()
            && (needed > game.board.places.len() as u32 || pieces(side) > room)
        {
            return Err(Unplayable::new(
                rule,
                format!(
                    "the board has no room to place all {needed} pieces, since none may be placed on another (that takes both `stacking` and `restacking`)"
                ),
            ));
        }
    }
    Ok(())
}

fn check_start(game: &Hunt, has_direction: bool) -> Result<(), Unplayable> {
    let start = &game.start;
    if !game.can_act(start, start.mover) {
        if has_direction && start.mover == PREY {
            let message = "the prey have no move forward, which is towards the higher rows. Set them out on the lower rows, and have the board `turned` if the source draws it the other way up";
            return Err(Unplayable::new("prey-direction", message));
        }
        return Err(Unplayable::new("first", "the side that begins has no move"));
    }
    let rule = match game
        .endings
        .regions
        .and_then(|regions| game.decided_by(&regions, start))
    {
        None => return Ok(()),
        Some(End::Goal(HUNTERS)) => "hunter-goal",
        Some(End::Goal(_)) => "prey-goal",
        Some(_) => "prison",
    };
    Err(Unplayable::new(rule, "the game is won before it begins"))
}
