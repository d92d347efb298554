//! The findings across the archive, likeliest faults first.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;
use std::sync::{Arc, PoisonError};

use itertools::Itertools;
use strum::VariantArray;

use super::finding_index::{FindingIndex, Line, Place};
use crate::archive::catalogue::{Catalogue, Facet, Query};
use crate::archive::{Archive, Error, Result, indexes};
use crate::compare::{FindingKind, Origin, Reported, Standing, copied};
use crate::export::comparison::AuditLine;
use crate::store::comparisons::{findings, fingerprints};
use crate::store::{self, Db};

/// An empty list lets everything through, except that dismissed findings must be asked for.
#[derive(Clone, Default)]
pub struct AuditQuery {
    pub kinds: Vec<FindingKind>,
    pub origins: Vec<Origin>,
    pub standings: Vec<Standing>,
    pub records: Query,
}

impl AuditQuery {
    /// Takes `kind`, `origin`, `standing` and any parameter of the list of records. Others are passed over.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, value.trim()) {
            ("kind" | "origin" | "standing", "") => {}
            ("kind", kind) => self.kinds.push(one_of(name, kind)?),
            ("origin", origin) => self.origins.push(one_of(name, origin)?),
            ("standing", standing) => self.standings.push(one_of(name, standing)?),
            _ => drop(self.records.set(name, value)?),
        }
        Ok(())
    }

    pub fn at(&self, path: &str) -> String {
        let own = self
            .kinds
            .iter()
            .map(|kind| format!("kind={kind}"))
            .chain(self.origins.iter().map(|origin| format!("origin={origin}")))
            .chain(
                self.standings
                    .iter()
                    .map(|standing| format!("standing={standing}")),
            );
        own.fold(self.records.at(path), |address, part| {
            format!(
                "{address}{}{part}",
                if address.contains('?') { '&' } else { '?' }
            )
        })
    }

    fn admits(&self, (origin, standing): (Origin, Standing)) -> bool {
        (self.origins.is_empty() || self.origins.contains(&origin))
            && (self.standings.contains(&standing)
                || self.standings.is_empty() && standing != Standing::Dismissed)
    }
}

fn one_of<T: FromStr + Display + VariantArray>(name: &str, value: &str) -> Result<T> {
    let unknown = |_| {
        Error::Invalid(format!(
            "A finding's {name} cannot be “{value}”. Choose from: {}.",
            T::VARIANTS.iter().join(", ")
        ))
    };
    value.to_lowercase().parse().map_err(unknown)
}

pub struct Audit {
    pub catalogue: Arc<Catalogue>,
    /// As asked, but with games given by their keys.
    pub query: AuditQuery,
    /// How many findings each kind has, given the rest of the query.
    pub kinds: BTreeMap<FindingKind, usize>,
    /// How many records have a finding that is listed.
    pub records: usize,
    finding_index: Arc<FindingIndex>,
    /// Places in the index.
    listed: Vec<u32>,
}

impl Audit {
    pub fn total(&self) -> usize {
        self.listed.len()
    }
}

impl Archive {
    pub fn audit(&self, query: AuditQuery) -> Result<Audit> {
        let selection = self.select(&query.records)?;
        let catalogue = Arc::clone(&selection.catalogue);
        let finding_index = self.finding_index(&catalogue)?;
        let (mut selected, mut unseen) = (
            vec![false; catalogue.cards().len()],
            vec![true; catalogue.cards().len()],
        );
        selection
            .cards()
            .for_each(|card| selected[card.position()] = true);
        let (mut kinds, mut listed, mut records) = (BTreeMap::new(), Vec::new(), 0);
        for (place, line) in (0..).zip(&finding_index.lines) {
            let card = line.card as usize;
            if selected[card] && query.admits(line.whose()) {
                *kinds.entry(line.kind).or_default() += 1;
                if query.kinds.is_empty() || query.kinds.contains(&line.kind) {
                    listed.push(place);
                    records += usize::from(std::mem::take(&mut unseen[card]));
                }
            }
        }
        Ok(Audit {
            catalogue,
            query: AuditQuery {
                records: selection.query,
                ..query
            },
            kinds,
            records,
            finding_index,
            listed,
        })
    }

    /// Made at a catalogue's first audit, and once for a crowd of them.
    fn finding_index(&self, catalogue: &Catalogue) -> Result<Arc<FindingIndex>> {
        let mut slot = (catalogue.findings.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some(finding_index) = &*slot {
            return Ok(Arc::clone(finding_index));
        }
        let finding_index =
            self.read(|db| FindingIndex::of(self, db, catalogue.cards(), catalogue.change.id))?;
        Ok(Arc::clone(slot.insert(finding_index.into())))
    }

    /// A stretch of an audit with its words, in constant memory.
    pub fn audit_lines(
        &self,
        audit: &Audit,
        stretch: Range<usize>,
    ) -> impl Iterator<Item = Result<AuditLine>> {
        let places = audit
            .listed
            .get(stretch.start..stretch.end.min(audit.total()))
            .unwrap_or_default();
        let catalogue = &audit.catalogue;
        let batch = move |places: &[u32]| {
            let lines = places
                .iter()
                .map(|&place| &audit.finding_index.lines[place as usize]);
            self.read(|db| {
                lines
                    .map(|line| worded(db, catalogue, line))
                    .collect::<Result<Vec<_>>>()
            })
        };
        places.chunks(indexes::BATCH).map(batch).flatten_ok()
    }
}

fn worded(db: &mut Db, catalogue: &Catalogue, line: &Line) -> Result<AuditLine> {
    let card = &catalogue.cards()[line.card as usize];
    let finding = match &line.place {
        Place::Here(finding) => Some(Reported::clone(finding)),
        Place::Copied => {
            let others = fingerprints::copies(db, card.row, catalogue.change.id)?;
            copied(&others.iter().map(String::as_str).collect_vec()).map(Reported::from)
        }
        Place::Indexed(nth) => {
            let kind: &str = line.kind.into();
            let mut alike = findings::of_revision(db, card.row)?
                .into_iter()
                .filter(|row| row.kind == kind && row.rank == i32::from(line.rank));
            alike.nth(*nth as usize).map(|row| {
                Reported::suggested(line.kind, line.rank, row.quoted, row.text, row.message)
            })
        }
    };
    let changed = || {
        store::Error::Damaged(
            "the index of findings changed while it was read; start the program again".to_owned(),
        )
    };
    Ok(AuditLine {
        id: card.id.to_string(),
        game: catalogue
            .values_of(card, Facet::Game)
            .map(|game| &game.text)
            .join(", "),
        finding: finding.ok_or_else(changed)?,
    })
}
