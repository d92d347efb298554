//! Binds steps to one engine: its board, its sides and its own parts.

use itertools::Itertools;
use strum::EnumCount;

use super::host::Host;
use super::memory::{MAX_MARKS, MAX_PHASES, MAX_SIDES, MAX_TALLIES};
use super::program::{Compiled, Event, Node, Op, Program, View};
use super::{Place, Places};
use crate::game::{Point, Side, Spot};
use crate::rule::{Names, Part, Rule, Sort, Step, Term, Unplayable, Value, Vocabulary};

struct Compiler<'a> {
    host: &'a dyn Host,
    program: Program,
}

pub fn compile(
    host: &dyn Host,
    rules: &[(&'static Rule, Value)],
    vocabulary: &'static Vocabulary,
    names: &Names,
) -> Result<Program, Unplayable> {
    let first = rules.first().map_or("board", |(rule, _)| rule.name);
    let mut compiler = Compiler {
        program: blank(host, vocabulary, names).map_err(Unplayable::blame(first))?,
        host,
    };
    for (rule, value) in rules {
        let added = rule.steps(value).and_then(|steps| {
            let mut steps = steps.iter().enumerate();
            steps.try_for_each(|(index, step)| compiler.add(rule, index, step))
        });
        added.map_err(Unplayable::blame(rule.name))?;
    }
    Ok(compiler.program)
}

fn blank(
    host: &dyn Host,
    vocabulary: &'static Vocabulary,
    names: &Names,
) -> Result<Program, String> {
    let (board, teams) = (host.own_board(), host.teams());
    let points = board
        .points()
        .map(|point| host.place_of(Spot::Point(point)));
    let places: Option<Places> = points.collect();
    let Some(places) = places.filter(|_| (1..=MAX_SIDES).contains(&teams.len())) else {
        return Err(format!(
            "a game with custom rules may have at most 240 points and {MAX_SIDES} players"
        ));
    };
    let view = |(side, &team): (Side, &Side)| {
        let track = host.track_of(side).into_iter().unique().collect_vec();
        let mut positions = vec![0; 256];
        for (position, &place) in (1..).zip(&track) {
            positions[usize::from(place)] = position;
        }
        View {
            hand: host.place_of(Spot::Hand(side)),
            store: host.place_of(Spot::Store(side)),
            regions: Vec::new(),
            team,
            track,
            positions,
        }
    };
    let mut spots = vec![None; 256];
    let sides = 0..teams.len() as Side;
    let trays = sides.flat_map(|side| [Spot::Hand(side), Spot::Store(side)]);
    for spot in board.points().map(Spot::Point).chain(trays) {
        let name = match spot {
            Spot::Point(point) => board.name(point).to_owned(),
            Spot::Hand(side) => format!("{}'s reserve", names.side(side)),
            Spot::Store(side) => format!("{}'s store", names.side(side)),
        };
        if let Some(place) = host.place_of(spot) {
            spots[usize::from(place)] = Some((spot, name));
        }
    }
    Ok(Program {
        names: names.clone(),
        steps: Vec::new(),
        by_event: Vec::new(),
        views: (0..).zip(&teams).map(view).collect(),
        board: places,
        turned: Vec::new(),
        neighbours: Vec::new(),
        tallies: Vec::new(),
        marks: Vec::new(),
        phases: Vec::new(),
        top_rank: 0,
        allows: false,
        scores: false,
        counts_repeats: false,
        counts_turns: false,
        vocabulary,
        spots,
    })
}

impl Compiler<'_> {
    fn add(&mut self, rule: &'static Rule, index: usize, step: &Step) -> Result<(), String> {
        let name = step.event.name.as_str();
        let own = || Some(Event::COUNT + self.host.index_of(name)?);
        let shared = name.parse::<Event>().ok().map(|event| event as usize);
        let event = shared.or_else(own).ok_or_else(|| unknown(name))?;
        let number = self.program.steps.len();
        if number == u128::BITS as usize {
            return Err("the custom rules have too many steps".to_owned());
        }
        let (mut cost, mut decides) = (0, false);
        step.visit(&mut |term| {
            cost += 1;
            decides |= matches!(term, Term::Part(part, _) if part.decides);
        });
        let compiled = Compiled {
            conditions: self.nodes(&step.conditions)?,
            effects: self.nodes(&step.effects)?,
            otherwise: step.otherwise,
            rule,
            index,
            event,
            decides,
            cost,
        };
        let program = &mut self.program;
        if compiled.effects.iter().any(|node| node.op == Op::Prefer) {
            program.top_rank |= super::choices::rank_of(number as u8);
        }
        program.steps.push(compiled);
        let events = program.by_event.len().max(event + 1);
        program.by_event.resize(events, Vec::new());
        program.by_event[event].push(number as u8);
        Ok(())
    }

    fn nodes(&mut self, terms: &[Term]) -> Result<Vec<Node>, String> {
        terms.iter().map(|term| self.node(term)).collect()
    }

    fn node(&mut self, term: &Term) -> Result<Node, String> {
        let program = &mut self.program;
        let value = match term {
            Term::Part(part, terms) => return self.applied(part, terms),
            Term::Number(number) => *number,
            Term::Name(Sort::Tally, name) => {
                slot(&mut program.tallies, name, MAX_TALLIES, "tallies")?
            }
            Term::Name(Sort::Mark, name) => slot(&mut program.marks, name, MAX_MARKS, "marks")?,
            Term::Name(Sort::Phase, name) => slot(&mut program.phases, name, MAX_PHASES, "phases")?,
            Term::Name(Sort::Point, name) => self.host.own_board().require(name)?.into(),
            Term::Name(_, word) => self.host.number_of(word)?,
        };
        Ok(Node {
            op: Op::Literal,
            sort: Sort::Number,
            arguments: Vec::new(),
            value,
        })
    }

    fn applied(&mut self, part: &Part, terms: &[Term]) -> Result<Node, String> {
        let (op, value) = match self.host.index_of(&part.name) {
            Some(index) => (Op::Family, index as i32),
            None => (part.name.parse().map_err(|_| unknown(&part.name))?, 0),
        };
        let mut node = Node {
            arguments: self.nodes(terms)?,
            sort: part.gives,
            op,
            value,
        };
        let board = self.host.own_board();
        match op {
            Op::At | Op::Seen | Op::Row | Op::Column => {
                (node.value, node.op) = (self.region(&node)?, Op::Region);
            }
            Op::Turned if self.program.turned.is_empty() => {
                self.program.turned = self.table(&|point| Vec::from_iter(board.opposite(point)));
            }
            Op::Neighbours if self.program.neighbours.is_empty() => {
                let rays = board.rays();
                let beside = |point: Point| {
                    let rays = rays[usize::from(point)].iter();
                    rays.map(|ray| ray.next).collect()
                };
                self.program.neighbours = self.table(&beside);
            }
            Op::Allow => self.program.allows = true,
            Op::Score => self.program.scores = true,
            Op::Turn | Op::OwnTurn => self.program.counts_turns = true,
            Op::Repeats => self.program.counts_repeats = true,
            _ => {}
        }
        Ok(node)
    }

    fn place(&self, point: Point) -> Option<Place> {
        self.host.place_of(Spot::Point(point))
    }

    fn table(&self, related: &dyn Fn(Point) -> Vec<Point>) -> Vec<Places> {
        let mut table = vec![Places::NONE; 256];
        for point in self.host.own_board().points() {
            let places = related(point).into_iter();
            let places = places.filter_map(|point| self.place(point)).collect();
            table[usize::from(self.place(point).unwrap_or_default())] = places;
        }
        table
    }

    /// Works out places that never change, for each side, and gives their index.
    fn region(&mut self, node: &Node) -> Result<i32, String> {
        let mut points = Vec::new();
        for number in node.arguments.iter().map(|argument| argument.value) {
            match node.op {
                Op::Row | Op::Column => points.extend(self.line(node.op, number)?),
                _ => points.push(number as Point),
            }
        }
        for side in 0..self.program.sides() {
            let seen = |&point: &Point| match node.op {
                Op::At => self.place(point),
                _ => self.place(self.host.seen_by(side, point)?),
            };
            let region = points.iter().filter_map(seen).collect();
            self.program.views[usize::from(side)].regions.push(region);
        }
        Ok(self.program.view(0).regions.len() as i32 - 1)
    }

    /// A row or a column, counted from 1 as the first player sees them.
    fn line(&self, op: Op, number: i32) -> Result<Vec<Point>, String> {
        let (board, is_row) = (self.host.own_board(), op == Op::Row);
        let level = |point: &Point| {
            let (x, y) = board.position(*point);
            (100.0 * if is_row { y } else { x }).round() as i32
        };
        let points = board.points().sorted_by_key(level).collect_vec();
        let lines = || points.chunk_by(|one, other| level(one) == level(other));
        let line = usize::try_from(number - 1).ok();
        let line = line.and_then(|index| lines().nth(index));
        line.map(<[Point]>::to_vec).ok_or_else(|| {
            let what = if is_row { "row" } else { "column" };
            let last = lines().count();
            format!("there is no {what} {number}; the board's run from 1 to {last}")
        })
    }
}

fn slot(known: &mut Vec<String>, name: &str, most: usize, what: &str) -> Result<i32, String> {
    if let Some(index) = known.iter().position(|other| other == name) {
        return Ok(index as i32);
    }
    if known.len() == most {
        let names = known.join(", ");
        return Err(format!(
            "a game may have at most {most} {what}, and `{name}` comes after {names}"
        ));
    }
    known.push(name.to_owned());
    Ok(known.len() as i32 - 1)
}

fn unknown(part: &str) -> String {
    format!("the engine has no part `{part}`")
}
