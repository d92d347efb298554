//! Starts a ruleset from a record's claims.

use super::{Archive, Error, Result};
use crate::claim::{Claim, roster};
use crate::compare::suggested_claims;
use crate::game::{FAMILIES, Family};
use crate::record::Record;
use crate::ruleset::authoring::{Prefill, Starter};
use crate::ruleset::{Text, Texts, suggestion};

pub fn texts(record: &Record) -> Texts<'_> {
    Texts {
        description: record.rules.as_deref().unwrap_or_default(),
        quotation: record.content.as_deref().unwrap_or_default(),
    }
}

impl Archive {
    /// The text of a ruleset file to be finished. Without a family, the record's words must show one.
    pub fn start_ruleset(&self, id: &str, family: Option<&str>) -> Result<String> {
        let record = self.legible_record(id)?.record;
        let family = family_of(&record, family)?;
        let prefill = |claim: Claim| {
            Some(Prefill {
                rule: family.rule(&claim.rule)?.name,
                text: claim.text,
                value: claim.value?,
                words: claim.words.into_iter().next()?.text,
            })
        };
        let claims = suggested_claims(&record, Some(family.name)).standing;
        let mut prefills: Vec<Prefill> = claims.into_iter().filter_map(prefill).collect();
        let listed = roster(texts(&record).description, family.name).into_iter();
        let (kinds, moves): (Vec<_>, Vec<_>) = listed.map(|own| (own.kind, own.moves)).unzip();
        let rules = family.rules_for(&kinds);
        prefills.extend(kinds.iter().zip(moves).filter_map(|(kind, moves)| {
            let ((value, words), name) = (moves?, format!("{}-move", kind.id));
            Some(Prefill {
                rule: rules.iter().find(|rule| rule.name == name)?.name,
                text: Text::Description,
                value,
                words,
            })
        }));
        Ok(Starter {
            evidence: id,
            id: self.ruleset(id, None)?.map(|_| format!("{id}-mine")),
            game: &record.game,
            family,
            texts: texts(&record),
            kinds,
            prefills,
        }
        .file())
    }
}

fn family_of(record: &Record, named: Option<&str>) -> Result<&'static Family> {
    let known = || FAMILIES.iter().map(|family| family.name);
    let choice = itertools::join(known(), ", ");
    let unknown = || format!("The record does not show its family of games. Name one: {choice}.");
    let name = named.or_else(|| suggested_claims(record, None).family);
    let family = name.ok_or_else(unknown).and_then(|name| {
        Family::named(name)
            .ok_or_else(|| format!("There is no family `{name}`; {}", suggestion(name, known())))
    });
    family.map_err(Error::Invalid)
}
