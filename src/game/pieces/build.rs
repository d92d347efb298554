//! From settings to a game.

use itertools::Itertools;

use super::grid::{Grid, Survey, Zone};
use super::options::KindRules;
use super::reach::Reaches;
use super::squares::Squares;
use super::state::{Kind, Kinds};
use super::written::{Region, Ways};
use super::{Pieces, setup};
use crate::rule::{Names, Settings, Unplayable, Value, listed};

pub fn kind(names: &Names, id: &str) -> Result<Kind, String> {
    let ids = || names.kinds().iter().map(|kind| kind.id.as_str());
    let unknown = || {
        format!(
            "\"{id}\" is not under [kinds], which has {}",
            listed(ids(), "and")
        )
    };
    Ok(ids().position(|known| known == id).ok_or_else(unknown)? as Kind)
}

pub fn build(settings: &Settings) -> Result<Pieces, Unplayable> {
    let (board, seats, names) = (settings.board()?, setup::seats(settings)?, &settings.names);
    let grid = Grid::of(&board);
    let royal = (0..)
        .zip(names.kinds())
        .map(|(bit, kind)| Kinds::from(kind.royal) << bit)
        .sum();
    let marks = settings.points("marks", &board)?;
    let mut survey = Survey {
        named: board
            .points()
            .map(|point| (board.name(point), point))
            .collect(),
        all: board.points().collect(),
        marked: marks.iter().copied().collect(),
        starts: [Squares::NONE; 4],
        facings: 0,
        board: &board,
        grid: &grid,
        seats: &seats,
    };
    let start = setup::start(settings, &mut survey, royal)?;
    let builder = Builder { settings, survey };
    let mut kinds: Vec<KindRules> = (0..names.kinds().len() as Kind)
        .map(|kind| builder.kind_rules(kind, &start))
        .try_collect()?;
    for kind in (0..kinds.len()).rev() {
        let made = kinds[kind]
            .promotions
            .iter()
            .fold(0, |all, promotion| all | promotion.to);
        for (_, promoted) in (0..)
            .zip(&mut kinds)
            .filter(|(bit, _)| made >> bit & 1 == 1)
        {
            promoted.was = kind as Kind;
        }
    }
    let (options, all) = (builder.options()?, builder.survey.all);
    let regions = [
        Region::Edge,
        Region::Corners,
        Region::Centre,
        Region::OwnHalf,
        Region::LastRank,
        Region::OwnStart,
        Region::Marked,
    ];
    let regions = regions.map(|region| builder.survey.zone(&region).ok());
    let mut game = Pieces {
        regions,
        names: names.clone(),
        reaches: Reaches::new(),
        axes: Vec::new(),
        foes: [[0; 4]; 16],
        crowned: 0,
        has_soft_obstacles: false,
        promotes_later: false,
        setup: start,
        board,
        grid,
        seats,
        marks,
        all,
        royal,
        kinds,
        options,
    };
    game.derive();
    Ok(game)
}

pub struct Builder<'a> {
    pub settings: &'a Settings,
    pub survey: Survey<'a>,
}

impl Builder<'_> {
    pub fn read<T>(
        &self,
        rule: &'static str,
        read: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<T, Unplayable> {
        read(self.settings.value(rule)).map_err(Unplayable::blame(rule))
    }

    pub fn zone(&self, rule: &'static str) -> Result<Zone, Unplayable> {
        self.read(rule, |value| self.survey.zone(&Region::read(value)?))
    }

    pub fn kinds(&self, ids: &[String]) -> Result<Kinds, String> {
        let names = &self.settings.names;
        ids.iter()
            .try_fold(0, |all, id| Ok(all | 1 << kind(names, id)?))
    }

    pub fn kinds_or_all(&self, ids: &[String]) -> Result<Kinds, String> {
        if ids.is_empty() {
            Ok(Kinds::MAX)
        } else {
            self.kinds(ids)
        }
    }

    pub fn ways(&self, ways: Ways) -> Result<Ways, String> {
        if ways.steps().next().is_some() && !self.survey.grid.has_ranks() {
            return Err(
                "this board has no ranks and files, so its only direction is \"lines\"".to_owned(),
            );
        }
        Ok(ways)
    }
}
