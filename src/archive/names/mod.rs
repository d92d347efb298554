//! Joins two spellings of a game or a source, and parts two games of one name.

mod lookalikes;

use itertools::Itertools;

pub use lookalikes::lookalikes;

use super::catalogue::{Catalogue, Facet, Query, Value};
use super::importing::count;
use super::{Archive, Change, Error, Result, Signature, curation, suppression};
use crate::record::{Field, Fields, one_line};
use crate::store::joins::{self, Join};

/// The facets whose spellings can be joined.
pub const KINDS: [Facet; 2] = [Facet::Game, Facet::Source];

pub fn kind(name: &str) -> Result<Facet> {
    let found = KINDS.into_iter().find(|kind| kind.name() == name);
    found.ok_or_else(|| {
        Error::Invalid(format!(
            "Only a game or a source can be joined, not “{name}”."
        ))
    })
}

impl Archive {
    /// Lists the records of one spelling under another. They keep their own words.
    pub fn join(
        &self,
        kind: Facet,
        [spelling, name]: [&str; 2],
        signature: &Signature,
    ) -> Result<(Change, Value)> {
        let catalogue = self.catalogue()?;
        let (spelling, name) = (
            self.spelt(&catalogue, kind, spelling)?,
            self.spelt(&catalogue, kind, name)?,
        );
        if spelling.key == name.key {
            return Err(Error::Invalid(format!(
                "These are one {} already: “{}”.",
                kind.name(),
                name.text
            )));
        }
        // The log names records, since a name in it could not be suppressed.
        let example = |value: &Value| {
            let mut cards = catalogue.cards().iter();
            let found = cards
                .find(|card| (catalogue.values_of(card, kind)).any(|own| own.key == value.key));
            found.map(|card| card.id.to_string()).unwrap_or_default()
        };
        let summary = format!(
            "Joined the spelling of a {} in {} to that in {}",
            kind.name(),
            example(&spelling),
            example(&name)
        );
        self.write(|db| {
            let change = signature.sign(db, &summary)?;
            let join = Join {
                change_id: change.id,
                kind: kind.name().to_owned(),
                spelling: spelling.text.clone(),
                name: name.text.clone(),
            };
            joins::append(db, &join)?;
            Ok((change, name))
        })
    }

    /// The one game or source that is meant. Its very text comes first, since “senet” is also the address of “Senet”.
    fn spelt(&self, catalogue: &Catalogue, kind: Facet, given: &str) -> Result<Value> {
        let given = one_line(given);
        if let Some(exact) = catalogue.values(kind).iter().find(|own| own.text == given) {
            return Ok(exact.clone());
        }
        let matches = self.select(&Query::of(kind, &given))?;
        let keys = (matches.query.choices.iter()).map(|(_, choice)| choice.parameter(kind).1);
        let meant = keys
            .filter_map(|key| catalogue.value(kind, key))
            .collect_vec();
        let noun = kind.name();
        match meant[..] {
            [only] => Ok(only.clone()),
            [] => {
                let near = matches.nearest_choice();
                let near = near.map(|(name, _)| format!(" Did you mean “{name}”?"));
                Err(Error::Invalid(format!(
                    "The archive has no {noun} “{given}”.{}",
                    near.unwrap_or_default()
                )))
            }
            _ => Err(Error::Invalid(format!(
                "“{given}” fits more than one {noun}. Give its whole text, or one of: {}.",
                meant.iter().map(|own| &own.key).join(", ")
            ))),
        }
    }

    /// Gives some records of a game another name, in one change. Each is a correction, which later imports keep.
    pub fn part(&self, ids: &[String], name: &str, signature: &Signature) -> Result<Change> {
        let (catalogue, name) = (self.catalogue()?, one_line(name));
        let ids = ids.iter().unique().collect_vec();
        let mut games = Vec::new();
        for id in &ids {
            let card = catalogue.card(id).ok_or_else(|| Error::no_record(id))?;
            games.extend(catalogue.values_of(card, Facet::Game).map(|own| &own.text));
        }
        let invalid = |message: String| Err(Error::Invalid(message));
        let game = match games.into_iter().unique().collect_vec()[..] {
            [] => return invalid("Choose the records that are of the other game.".into()),
            [only] => only,
            _ => return invalid("These records are not all of one game.".into()),
        };
        let mut spellings = catalogue.spellings(Facet::Game).iter();
        if name.is_empty()
            || name == *game
            || spellings.any(|own| own.value.text == name && own.name.text == *game)
        {
            return invalid(format!(
                "Give the other game a name of its own, such as “{game} (its place)”."
            ));
        }
        let fields = Fields::from([(Field::Game, name)]);
        suppression::refuse_notices(&fields)?;
        self.write(|db| {
            let summary = format!("Parted {} as another game", count(ids.len(), "record"));
            let change = signature.sign(db, &summary)?;
            for id in ids {
                curation::store_correction(db, id, &fields, None, &|_, _| Ok(change.clone()))?;
            }
            Ok(change)
        })
    }
}
