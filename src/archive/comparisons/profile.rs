//! What the facets need of a record's texts. It is read once, when a revision is stored.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::archive::{Archive, Result, Revision, rulesets};
use crate::claim::{self, Claim, Claims, Origin};
use crate::compare::{record_claims, suggested_claims, unlisted_works};
use crate::game::Family;
use crate::record::{Field, Record};
use crate::rule::Kind;
use crate::ruleset::{Ruleset, Text};
use crate::store::Db;
use crate::store::comparisons::profiles;
use crate::text::Span;

/// Raise this when the reader or its wordings change, and archives will read their records anew.
pub const VERSION: i32 = 6;

#[derive(Serialize, Deserialize)]
pub struct Profile {
    /// As the record's own texts show it.
    pub family: Option<String>,
    /// Failing that, as the description of its game names it.
    pub game_family: Option<String>,
    pub features: Vec<Feature>,
    /// The short citations of works that the record does not list, folded.
    pub unlisted: Vec<String>,
}

/// A claim that has a key.
#[derive(Serialize, Deserialize)]
pub struct Feature {
    pub key: String,
    is_quoted: bool,
    pub words: Span,
    /// Whether a ruleset says so, and not only the program.
    is_of_ruleset: bool,
    is_model_labelled: bool,
}

impl Feature {
    fn of(claim: &Claim) -> Option<Self> {
        Some(Self {
            key: claim::key::of(claim)?,
            is_quoted: claim.text == Text::Quotation,
            words: claim.words.first()?.span,
            is_of_ruleset: claim.origin == Origin::Ruleset,
            is_model_labelled: Origin::names_a_model(claim.by.as_deref()),
        })
    }

    pub fn reader(&self) -> &'static str {
        match (self.is_of_ruleset, self.is_model_labelled) {
            (true, true) => "a model-labelled ruleset",
            (true, false) => "a ruleset",
            (false, _) => "the program",
        }
    }

    pub fn field(&self) -> Field {
        if self.is_quoted {
            Field::Content
        } else {
            Field::Rules
        }
    }
}

impl Profile {
    /// `named` gives the family that a game's description names.
    fn of(record: &Record, named: impl Fn(&str) -> Option<&'static str>) -> Self {
        let claims = suggested_claims(record, None);
        let description = (record.game_description.as_deref()).filter(|_| claims.family.is_none());
        Self {
            family: claims.family.map(str::to_owned),
            game_family: description.and_then(named).map(str::to_owned),
            features: features(&claims),
            unlisted: unlisted_works(record).map(|(key, _)| key).collect(),
        }
    }

    /// A ruleset that credits no rule to the record's words, such as a mere starter, tells nothing of it.
    fn read_by(&mut self, record: &Record, rulesets: &[Arc<Ruleset>]) {
        let claims = record_claims(record, rulesets);
        let is_read = |claim: &Claim| claim.origin == Origin::Ruleset;
        if !claims.standing.iter().any(is_read) {
            return;
        }
        self.features = features(&claims);
        // No ruleset can state a rule that its engine lacks: a race's direction is there a part of its routes.
        let unplayed = (claims.family.and_then(Family::named)).map_or(&[][..], |own| own.also);
        let is_unplayed = |claim: &&Claim| unplayed.iter().any(|rule| rule.name == claim.rule);
        let kept = claims.outranked.iter().filter(is_unplayed);
        self.features.extend(kept.filter_map(Feature::of));
        self.family = claims.family.map(str::to_owned);
    }

    fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every list knows its length")
    }
}

fn features(claims: &Claims) -> Vec<Feature> {
    // A ruleset may play "from two to four" with 4, which the record is not to be listed under.
    let is_as_stated = |claim: &&Claim| {
        let is_number = claim.declaration.is_some_and(|rule| {
            matches!(
                rule.kind,
                Kind::Number { .. } | Kind::Count { .. } | Kind::Numbers { .. }
            )
        });
        let is_read_alike =
            |own: &Claim| own.text == claim.text && claim::key::of(own) == claim::key::of(claim);
        !(claim.is_reworded && is_number) || claims.outranked.iter().any(is_read_alike)
    };
    let stated = claims.standing.iter().filter(is_as_stated);
    stated.filter_map(Feature::of).collect()
}

/// Each revision's profile, as it is stored.
pub fn derive(stored: &[Revision]) -> Vec<Vec<u8>> {
    // All the records of a game repeat its description.
    let descriptions = stored
        .iter()
        .filter_map(|own| own.record.game_description.as_deref());
    let named: HashMap<&str, _> = (descriptions.unique().collect_vec().into_par_iter())
        .map(|text| (text, claim::named_family(text)))
        .collect();
    let read = |own: &Revision| Profile::of(&own.record, |text| *named.get(text)?).encode();
    stored.par_iter().map(read).collect()
}

pub fn is_indexed(db: &mut Db, revision: &Revision) -> Result<bool> {
    let afresh = Profile::of(&revision.record, claim::named_family).encode();
    Ok(profiles::of_revision(db, revision.id)? == Some(afresh))
}

/// Gives profiles with the rulesets that stood after one change.
pub struct Profiler<'a> {
    archive: &'a Archive,
    as_of: i32,
}

impl<'a> Profiler<'a> {
    pub fn new(archive: &'a Archive, as_of: i32) -> Self {
        Self { archive, as_of }
    }

    pub fn profile(&self, db: &mut Db, row: i32, record: &Record) -> Result<Profile> {
        // A view without quotations sees no stored profile, and reads what is left of the record.
        let stored = profiles::of_revision(db, row)?;
        let mut profile = (stored.and_then(|bytes| postcard::from_bytes(&bytes).ok()))
            .unwrap_or_else(|| Profile::of(record, claim::named_family));
        let listings = rulesets::of_record(db, &record.id, self.as_of)?;
        if !listings.is_empty() && record.notice_of_texts().is_none() {
            profile.read_by(record, &self.archive.all_parsed(db, &listings)?);
        }
        Ok(profile)
    }
}
