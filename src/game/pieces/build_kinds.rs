//! From settings to the rules of each kind of piece.

use itertools::Itertools;

use super::build::Builder;
use super::options::{Gait, KindRules, Origin, Promotion, RuleNames, Screen};
use super::state::{Kind, State};
use super::written::{self, Move};
use super::{estimate, setup};
use crate::game::Side;
use crate::rule::Unplayable;

/// Bounds the tables of where a piece can go.
const MOST_COURSES: usize = 96;

impl Builder<'_> {
    pub(super) fn kind_rules(&self, kind: Kind, start: &State) -> Result<KindRules, Unplayable> {
        let (names, index) = (&self.settings.names, usize::from(kind));
        let rule = |template| self.settings.of_kind(template, &names.kinds()[index].id);
        let rules = RuleNames {
            moves: rule("KIND-move")?,
            region: rule("KIND-region")?,
            spares: rule("KIND-spares")?,
            promotion: rule("KIND-promotion")?,
            drop: rule("KIND-drop")?,
            surrounded: rule("KIND-surrounded")?,
        };
        let mut gaits = Vec::new();
        for (rule, origin) in [
            (rules.moves, Origin::Ordinary),
            (rule("KIND-first-move")?, Origin::First),
            (rule("KIND-special-move")?, Origin::Special),
        ] {
            for written in self.read(rule, Move::read)? {
                gaits.push(
                    self.gait(written, rule, origin)
                        .map_err(Unplayable::blame(rule))?,
                );
            }
            if gaits.iter().map(|gait| gait.courses.len()).sum::<usize>() > MOST_COURSES {
                let message =
                    format!("a piece may move in at most {MOST_COURSES} different courses");
                return Err(Unplayable::new(rule, message));
            }
        }
        let army = |side: Side| {
            (start.count(side, kind) as u8).saturating_add(start.hands[usize::from(side)][index])
        };
        Ok(KindRules {
            region: self.zone(rules.region)?,
            spares: self.read(rules.spares, |value| self.kinds(&written::names(value)?))?,
            promotions: self.read(rules.promotion, |value| {
                written::Promotion::read(value)?
                    .into_iter()
                    .map(|written| self.promotion(written))
                    .collect()
            })?,
            drop: self.read(rules.drop, |value| {
                let drop = written::Drop::read(value)?;
                self.survey.zone(&drop.on).map(|zone| (drop, zone))
            })?,
            surrounded: self.read(rules.surrounded, |value| {
                let all = written::Surrounded::read(value)?.into_iter();
                all.map(|one| self.survey.zone(&one.on).map(|zone| (one, zone)))
                    .collect()
            })?,
            points: self.read("points", |value| {
                Ok(setup::by_kind(&written::points(value)?, names, 1)?[index])
            })?,
            worth: estimate::worth(&gaits),
            army: [0, 1, 2, 3].map(army),
            was: kind,
            gaits,
            rules,
        })
    }

    fn gait(&self, written: Move, rule: &'static str, origin: Origin) -> Result<Gait, String> {
        let screen = match &written.gait {
            written::Gait::Hop { over, lands_next } => {
                let [own, enemy] =
                    ["own", "enemy"].map(|whose| over.iter().any(|word| word == whose));
                let kinds = over
                    .iter()
                    .filter(|word| !["own", "enemy"].contains(&word.as_str()));
                Some(Screen {
                    kinds: self.kinds_or_all(&kinds.cloned().collect_vec())?,
                    own: own || !enemy,
                    enemy: enemy || !own,
                    lands_next: *lands_next,
                })
            }
            _ => None,
        };
        if written.gait != written::Gait::Fly {
            self.ways(written.ways)?;
        }
        Ok(Gait {
            courses: written.courses(),
            from: self.survey.zone(&written.from)?,
            to: self.survey.zone(&written.to)?,
            takes: self.kinds_or_all(&written.takes)?,
            written,
            rule,
            origin,
            screen,
        })
    }

    fn promotion(&self, written: written::Promotion) -> Result<Promotion, String> {
        Ok(Promotion {
            on: self.survey.zone(&written.on)?,
            to: self.kinds(&written.to)?,
            kings_file: self.kinds(written.kings_file.as_slice())?,
            written,
        })
    }
}
