//! The findings across the archive, likeliest faults first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, PoisonError};

use itertools::Itertools;

use super::AuditQuery;
use super::copy_finder::CopyFinder;
use super::finding_index::{FindingIndex, Line, Place};
use super::index::stored_findings;
use crate::archive::catalogue::{Catalogue, Facet, Sort};
use crate::archive::{Archive, Result, indexes};
use crate::compare::{FindingKind, Reported, Standing};
use crate::export::comparison::AuditLine;
use crate::store::{self, Db};

pub struct Audit {
    pub catalogue: Arc<Catalogue>,
    /// As asked, but with games given by their keys.
    pub query: AuditQuery,
    /// How many findings each kind has, given the rest of the query.
    pub kinds: BTreeMap<FindingKind, usize>,
    /// The same for each standing.
    pub standings: BTreeMap<Standing, usize>,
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

    /// Where a finding of a reviewed record is listed, counted from 0.
    pub fn place_of(&self, id: &str, key: &str) -> Option<usize> {
        self.lines().position(|line| {
            *self.catalogue.cards()[line.card as usize].id == *id
                && line.finding().is_some_and(|own| own.key() == key)
        })
    }

    /// The first place from this one on that nobody has ruled on.
    pub fn unreviewed_from(&self, place: usize) -> Option<usize> {
        let further = self
            .lines()
            .skip(place)
            .position(|line| line.standing() == Standing::Unreviewed)?;
        Some(place + further)
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        self.listed
            .iter()
            .map(|&place| &self.finding_index.lines[place as usize])
    }
}

impl Archive {
    pub fn audit(&self, query: AuditQuery) -> Result<Audit> {
        let selection = self.select(&query.records)?;
        let catalogue = Arc::clone(&selection.catalogue);
        let finding_index = self.finding_index(&catalogue, query.suggestions_only)?;
        let (mut order, mut unseen) = (
            vec![None; catalogue.cards().len()],
            vec![true; catalogue.cards().len()],
        );
        (0u32..)
            .zip(selection.cards())
            .for_each(|(nth, card)| order[card.position()] = Some(nth));
        let (mut kinds, mut standings, mut listed, mut records) =
            (BTreeMap::new(), BTreeMap::new(), Vec::new(), 0);
        for (place, line) in (0..).zip(&finding_index.lines) {
            let (card, origins) = (line.card as usize, &query.origins);
            if order[card].is_none()
                || !origins.is_empty() && !origins.iter().any(|&own| line.is_from(own))
            {
                continue;
            }
            let has_kind = query.kinds.is_empty() || query.kinds.contains(&line.kind);
            let has_standing = query.admits_standing(line.standing());
            if has_standing {
                *kinds.entry(line.kind).or_default() += 1;
            }
            if has_kind {
                *standings.entry(line.standing()).or_default() += 1;
            }
            if has_kind && has_standing {
                listed.push(place);
                records += usize::from(std::mem::take(&mut unseen[card]));
            }
        }
        if query.records.sort != Sort::Relevance {
            listed.sort_by_key(|&place| order[finding_index.lines[place as usize].card as usize]);
        }
        Ok(Audit {
            catalogue,
            query: AuditQuery {
                records: selection.query,
                ..query
            },
            kinds,
            standings,
            records,
            finding_index,
            listed,
        })
    }

    /// Made at a catalogue's first audit, and once for a crowd of them.
    fn finding_index(
        &self,
        catalogue: &Catalogue,
        suggestions_only: bool,
    ) -> Result<Arc<FindingIndex>> {
        let mut slots = (catalogue.findings.lock()).unwrap_or_else(PoisonError::into_inner);
        let slot = &mut slots[usize::from(suggestions_only)];
        if let Some(finding_index) = &*slot {
            return Ok(Arc::clone(finding_index));
        }
        let finding_index = self.read(|db| {
            FindingIndex::of(
                self,
                db,
                catalogue.cards(),
                catalogue.change.id,
                suggestions_only,
            )
        })?;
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
        let mut copies = CopyFinder::new(catalogue.change.id);
        let batch = move |places: &[u32]| {
            let lines = places
                .iter()
                .map(|&place| &audit.finding_index.lines[place as usize]);
            self.read(|db| {
                lines
                    .map(|line| worded(db, catalogue, &mut copies, line))
                    .collect::<Result<Vec<_>>>()
            })
        };
        places.chunks(indexes::BATCH).map(batch).flatten_ok()
    }
}

fn worded(
    db: &mut Db,
    catalogue: &Catalogue,
    copies: &mut CopyFinder,
    line: &Line,
) -> Result<AuditLine> {
    let card = &catalogue.cards()[line.card as usize];
    let finding = match &line.place {
        Place::Here(finding) => Some(Reported::clone(finding)),
        Place::Copied => copies
            .of_revision(db, card.row)?
            .finding()
            .map(Reported::from),
        Place::Indexed(nth) => (stored_findings(db, card.row)?.into_iter())
            .filter(|own| (own.kind, own.rank) == (line.kind, line.rank))
            .nth(*nth as usize),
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
