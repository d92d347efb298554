//! From the values of the rules to a sowing game that can be played, or the reason why not.

use super::clash::without_clashes;
use super::engine::Sowing;
use super::holes::{Counts, Holes};
use super::layout::{Layout, MAX_SIDES};
use super::options::{
    CaptureRules, CountRules, Direction, EndRules, ListedMove, MovementRules, StartRules,
};
use super::plan::Plan;
use crate::game::{Board, Side};
use crate::rule::{Settings, Unplayable, Value, each};

pub fn build(settings: &Settings) -> Result<Sowing, Unplayable> {
    let board = settings.board()?;
    let layout = Layout::new(&board, &Plan::read(settings, &board)?);
    let reader = Reader {
        settings,
        board: &board,
        layout: &layout,
    };
    let (start, count, capture) = (reader.start()?, reader.count()?, reader.capture()?);
    let reserves = layout.sides().map(|_| &start.reserve);
    let counts = start.counters.iter().chain(reserves);
    let total: usize = counts.map(|&count| usize::from(count)).sum();
    let too_many = |_| {
        Unplayable::new(
            "counters",
            format!("that makes {total} counters, and a game may have at most 255"),
        )
    };
    let game = Sowing {
        total: total.try_into().map_err(too_many)?,
        has_claims: !count.claims.is_empty() || !capture.claims.is_empty(),
        movement: reader.movement()?,
        end: reader.end()?,
        names: settings.names.clone(),
        start,
        count,
        capture,
        board,
        layout,
    };
    without_clashes(game, settings)
}

struct Reader<'a> {
    settings: &'a Settings,
    board: &'a Board,
    layout: &'a Layout,
}

impl Reader<'_> {
    fn counts(&self, rule: &'static str) -> Result<Counts, Unplayable> {
        Ok(self.settings.numbers(rule)?.into_iter().collect())
    }

    /// The holes that a rule names for South, and those that match them for the others.
    fn holes(&self, rule: &'static str) -> Result<[Holes; MAX_SIDES], Unplayable> {
        let points = self.settings.points(rule, self.board)?;
        let holes = || points.iter().filter_map(|&point| self.layout.hole(point));
        Ok([0, 1, 2, 3].map(|side| {
            holes()
                .map(|hole| self.layout.seen_by(side, hole))
                .collect()
        }))
    }

    fn counters(&self) -> Result<Vec<u8>, Unplayable> {
        let (settings, holes) = (self.settings, usize::from(self.layout.per_side));
        let pattern: Vec<u8> = settings
            .number("counters")
            .map(|count| vec![count])
            .or_else(|_| settings.numbers("counters"))?;
        if pattern.len() == self.layout.all.len() {
            return Ok(pattern);
        }
        let filled = if settings.is("filled-holes", "all")? {
            holes
        } else {
            settings.number("filled-holes")?
        };
        for (rule, length) in [("counters", pattern.len()), ("filled-holes", filled)] {
            if length > holes {
                return Err(Unplayable::new(
                    rule,
                    format!("each player has only {holes} holes"),
                ));
            }
        }
        let layout = self.layout;
        let count = |hole| match (layout.first_owner(hole), pattern.as_slice()) {
            (Some(side), _) => {
                let place = usize::from(hole - layout.home(side).start);
                pattern[place % pattern.len()] * u8::from(place < filled)
            }
            (None, &[count]) if layout.on_track.has(hole) => count,
            (None, _) => 0,
        };
        Ok(layout.all.iter().map(count).collect())
    }

    fn listed(&self) -> Result<Vec<ListedMove>, Unplayable> {
        let listed = |names: Vec<&str>| {
            let points = names
                .iter()
                .map(|name| self.board.require(name))
                .collect::<Result<Vec<_>, _>>()?;
            let mut holes = points
                .into_iter()
                .filter_map(|point| self.layout.hole(point));
            Ok(ListedMove {
                from: holes.next().unwrap_or_default(),
                into: holes.collect(),
            })
        };
        let openings = each(self.settings.value("opening-moves"), |opening| {
            each(opening, Value::as_str)
        });
        let moves: Result<_, String> = openings.into_iter().flatten().map(listed).collect();
        moves.map_err(Unplayable::blame("opening-moves"))
    }

    fn start(&self) -> Result<StartRules, Unplayable> {
        let settings = self.settings;
        Ok(StartRules {
            counters: self.counters()?,
            reserve: settings.number("reserve")?,
            first: Side::from(settings.is("first", "north")?),
            opening: settings.choice("opening")?,
            listed: self.listed()?,
            holes: self.holes("opening-holes")?,
            reply: settings.choice("opening-reply")?,
            captures: settings.flag("opening-captures"),
            each_hole_first: settings.flag("each-hole-first"),
        })
    }

    fn movement(&self) -> Result<MovementRules, Unplayable> {
        let (settings, layout) = (self.settings, self.layout);
        let single_counters = settings.flag("single-counters");
        let mut barred = settings.numbers("barred-counts")?;
        barred.extend([0, u8::from(!single_counters)]);
        Ok(MovementRules {
            ways: match settings.choice("direction")? {
                Direction::Anticlockwise | Direction::AlongTrack => [layout.all, Holes::NONE],
                Direction::Clockwise => [Holes::NONE, layout.all],
                Direction::Either => [layout.all; 2],
                Direction::ByHalf => [layout.right, layout.left],
            },
            along_track: settings.is("direction", "along-track")?,
            leave_one: settings.flag("leave-one"),
            barred: barred.into_iter().collect(),
            skip_origin: settings.flag("skip-origin"),
            skipped: self.counts("skipped-counts")?,
            store_ending: settings.choice("store-ending")?,
            relay: settings.choice("relay")?,
            feeding: settings.choice("feeding")?,
            single_counters,
        })
    }

    fn count(&self) -> Result<CountRules, Unplayable> {
        let settings = self.settings;
        let (counts, first) = (
            self.counts("capture-counts")?,
            settings.numbers("first-captures")?,
        );
        if let Some(count) = first.iter().find(|&&count| !counts.has(count)) {
            return Err(Unplayable::new(
                "first-captures",
                format!("{count} is not among the `capture-counts`"),
            ));
        }
        Ok(CountRules {
            next_hole: settings.is("capture-place", "next-hole")?,
            ground: settings.choice("capture-side")?,
            chain: settings.choice("capture-chain")?,
            first_shared: settings.is("first-captures-by", "game")?,
            grand_slam: settings.flag("grand-slam"),
            passing: self.counts("passing-counts")?,
            passing_captor: settings.choice("passing-captor")?,
            passing_at_end: settings.is("passing-time", "move-end")?,
            claims: self.counts("claim-counts")?,
            claim_holes: self.holes("claim-holes")?,
            take_two: settings.is("claimed-ending", "take-two")?,
            counts,
            first,
        })
    }

    fn capture(&self) -> Result<CaptureRules, Unplayable> {
        let settings = self.settings;
        Ok(CaptureRules {
            across: settings.choice("opposite-capture")?,
            from_outer_row: settings.is("capturing-row", "either")?,
            column: settings.choice("opposite-holes")?,
            counts: self.counts("opposite-counts")?,
            sweep: settings.flag("opposite-sweep"),
            claims: self.counts("opposite-claim")?,
            take_last: settings.flag("take-last-counter"),
            extra_holes: settings.number("extra-holes")?,
            following: settings.choice("following-capture")?,
            resown: settings.is("captured-counters", "resown")?,
            sequel: settings.choice("after-capture")?,
        })
    }

    fn end(&self) -> Result<EndRules, Unplayable> {
        let settings = self.settings;
        Ok(EndRules {
            no_move: settings.choice("no-move")?,
            few_left: settings.number("few-left")?,
            remainder: settings.choice("remainder")?,
            most_wins: settings.is("win", "most")?,
            saving_store: settings.number("saving-store")?,
            rounds: settings.choice("rounds")?,
            loser_begins: settings.is("next-round", "loser")?,
            round_limit: settings.number("round-limit")?,
            relay_limit: settings.number("relay-limit")?,
            play_on_after_limit: settings.is("endless-relay", "turn-ends")?,
            idle_limit: settings.number("idle-limit")?,
            action_limit: settings.number("action-limit")?,
        })
    }
}
