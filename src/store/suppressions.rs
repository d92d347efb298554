//! Which parts of which records may not be shown.

use std::collections::BTreeMap;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use super::changes::{self, Change};
use super::schema::{
    corrections, figure_removals, figures, masked_reasons, reviews, revisions, rulesets,
    suppressions,
};
use super::{Db, Error, Result};
use crate::record::{Field, notice};

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Every field but the id, and the figures.
    Record,
    Figures,
    Field(Field),
}

impl Part {
    /// As it is stored. A column of the scholar's own may be called `figures` too.
    pub fn key(&self) -> String {
        match self {
            Self::Field(field) => format!("field:{}", field.name()),
            part => part.name().to_owned(),
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        let field = key.strip_prefix("field:").map(Field::from_name);
        let other = [Self::Record, Self::Figures]
            .into_iter()
            .find(|own| own.name() == key);
        field.map(Self::Field).or(other)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Record => "record",
            Self::Figures => "figures",
            Self::Field(field) => field.name(),
        }
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Record => "The whole record",
            Self::Figures => "Figures",
            Self::Field(field) => field.label(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Suppression {
    pub id: i32,
    pub record: String,
    pub part: Part,
    /// The number of the last revision that it covers. Without one it covers all, later ones too.
    pub until: Option<i32>,
    pub change: Change,
    /// In a lifting: the suppression that it ends.
    pub lifts: Option<i32>,
}

impl Suppression {
    pub fn covers(&self, revision: i32) -> bool {
        self.until.is_none_or(|until| revision <= until)
    }

    /// A source's link would name the source, and an import keeps what it could not use of a date or a place beside it.
    pub fn hides(&self, field: &Field) -> bool {
        match &self.part {
            Part::Record => *field != Field::Id,
            Part::Figures => false,
            Part::Field(own) => {
                own == field
                    || match own {
                        Field::Source => *field == Field::SourceUrls,
                        Field::Date => {
                            ["date in words", "start date", "end date"].contains(&field.name())
                        }
                        Field::Location => ["latitude", "longitude"].contains(&field.name()),
                        _ => false,
                    }
            }
        }
    }

    /// A figure is part of what is quoted from a source, but stays when the quotation is only corrected.
    pub fn hides_figures(&self) -> bool {
        self.part == Part::Figures || self.until.is_none() && self.hides(&Field::Content)
    }

    pub fn notice(&self) -> String {
        let Change { by, at, why, .. } = &self.change;
        let [by, why] = [by, why].map(|text| text.as_deref().unwrap_or_default());
        notice::signed(by, at.get(..10).unwrap_or(at), why)
    }
}

type Row = (i32, i32, String, String, Option<i32>, Option<i32>);

fn read(db: &mut Db, rows: Vec<Row>) -> Result<Vec<Suppression>> {
    let read = |(id, change, record, part, until, lifts): Row| {
        let lost = || Error::Damaged(format!("a suppression in {record} has lost its change"));
        Ok(Suppression {
            change: changes::find(db, change)?.ok_or_else(lost)?,
            // What cannot be read hides the most.
            part: Part::from_key(&part).unwrap_or(Part::Record),
            id,
            record,
            until,
            lifts,
        })
    };
    rows.into_iter().map(read).collect()
}

pub fn append(db: &mut Db, suppression: &Suppression) -> Result<()> {
    diesel::insert_into(suppressions::table)
        .values((
            suppressions::change_id.eq(suppression.change.id),
            suppressions::record.eq(&suppression.record),
            suppressions::part.eq(suppression.part.key()),
            suppressions::until.eq(suppression.until),
            suppressions::lifts.eq(suppression.lifts),
        ))
        .execute(db)?;
    Ok(())
}

/// Whether anything was ever suppressed. In most archives this one look is all that suppression costs.
pub fn any(db: &mut Db) -> Result<bool> {
    Ok(diesel::select(exists(suppressions::table.select(suppressions::id))).get_result(db)?)
}

/// A record's suppressions and liftings, oldest first.
pub fn of_record(db: &mut Db, record: &str) -> Result<Vec<Suppression>> {
    let own = suppressions::table.filter(suppressions::record.eq(record));
    let rows = own.order(suppressions::id).load(db)?;
    read(db, rows)
}

/// Those of a record that have not been lifted, oldest first.
pub fn in_force(db: &mut Db, record: &str) -> Result<Vec<Suppression>> {
    let mut all = of_record(db, record)?;
    let lifted: Vec<i32> = all.iter().filter_map(|own| own.lifts).collect();
    all.retain(|own| own.lifts.is_none() && !lifted.contains(&own.id));
    Ok(all)
}

/// The ids of the records in which something is suppressed.
pub fn records(db: &mut Db) -> Result<Vec<String>> {
    let liftings = diesel::alias!(suppressions as liftings);
    let own_lifting = liftings
        .field(suppressions::lifts)
        .eq(suppressions::id.nullable());
    Ok(suppressions::table
        .filter(suppressions::lifts.is_null())
        .filter(not(exists(liftings.filter(own_lifting))))
        .select(suppressions::record)
        .distinct()
        .order(suppressions::record)
        .load(db)?)
}

/// The suppressions and liftings after one change and up to another.
pub fn between(db: &mut Db, after: i32, until: i32) -> Result<Vec<Suppression>> {
    let rows = suppressions::table
        .filter(suppressions::change_id.gt(after))
        .filter(suppressions::change_id.le(until))
        .order(suppressions::id)
        .load(db)?;
    read(db, rows)
}

/// The numbers of the changes that touched a record, and whose reasons may so repeat its words.
pub fn changes_about(db: &mut Db, record: &str) -> Result<Vec<i32>> {
    let own_figures = figures::table.filter(figures::record.eq(record));
    let mut numbers: Vec<i32> = revisions::table
        .filter(revisions::record.eq(record))
        .select(revisions::change_id)
        .union(
            corrections::table
                .filter(corrections::record.eq(record))
                .select(corrections::change_id),
        )
        .union(
            reviews::table
                .filter(reviews::record.eq(record))
                .select(reviews::change_id),
        )
        .union(
            // A reconstruction has no `evidence`, and may name any record.
            rulesets::table
                .filter(
                    rulesets::evidence
                        .eq(record)
                        .or(rulesets::evidence.is_null()),
                )
                .select(rulesets::change_id),
        )
        .union(own_figures.select(figures::change_id))
        .union(
            own_figures
                .inner_join(figure_removals::table)
                .select(figure_removals::change_id),
        )
        .load(db)?;
    numbers.extend(super::arrivals::changes_about(db, record)?);
    Ok(numbers)
}

/// What is shown in place of some changes' reasons, by their numbers.
pub fn masked_reasons(db: &mut Db) -> Result<BTreeMap<i32, String>> {
    Ok(BTreeMap::from_iter(
        masked_reasons::table.load::<(i32, String)>(db)?,
    ))
}

pub fn set_masked_reasons(db: &mut Db, reasons: &BTreeMap<i32, String>) -> Result<()> {
    diesel::delete(masked_reasons::table).execute(db)?;
    for (change, shown) in reasons {
        diesel::insert_into(masked_reasons::table)
            .values((
                masked_reasons::change.eq(change),
                masked_reasons::shown.eq(shown),
            ))
            .execute(db)?;
    }
    Ok(())
}
