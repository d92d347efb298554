//! Lets a curator say where a region's name belongs. No record is changed.

use std::collections::BTreeMap;

use serde::Serialize;

use super::catalogue::{Catalogue, Facet};
use super::{Archive, Error, Result, Signature};
use crate::gazetteer::{self, Gazetteer, Placing};
use crate::record::{Place, Point};
use crate::store::placings;

/// A name that records give as their region, and what is made of it.
#[derive(Serialize)]
pub struct RegionName {
    pub name: String,
    /// Those that have it and no point, and so are placed by it.
    pub records: usize,
    pub lies_in: Option<String>,
    pub middle: Option<Point>,
    /// Whose word that is.
    pub placed: Option<String>,
}

impl RegionName {
    fn of(gazetteer: &Gazetteer, name: &str, records: usize) -> Self {
        let derived = gazetteer.place(name);
        Self {
            name: name.to_owned(),
            records,
            lies_in: derived.as_ref().map(|own| own.lands.to_string()),
            middle: derived.as_ref().and_then(|own| own.middle),
            placed: derived.map(|own| own.basis.to_string()),
        }
    }
}

impl Catalogue {
    /// Those that are not on the map come first. They are taken from the records, so a suppressed one is not among them.
    pub fn region_names(&self) -> Vec<RegionName> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for card in self.cards().iter().filter(|card| card.points.is_empty()) {
            for region in self.values_of(card, Facet::Region) {
                *counts.entry(&region.text).or_default() += 1;
            }
        }
        let named = |(name, records)| RegionName::of(self.gazetteer(), name, records);
        let (mut names, drawn): (Vec<_>, Vec<_>) =
            (counts.into_iter().map(named)).partition(|own| own.middle.is_none());
        names.extend(drawn);
        names
    }
}

impl Archive {
    /// `target` is a point or a name that the gazetteer knows. With none, the name is taken off the map.
    /// Gives the number of the change.
    pub fn place(&self, name: &str, target: Option<&str>, signature: &Signature) -> Result<i32> {
        let (point, like) = target.map_or(Ok((None, None)), read_target)?;
        let (key, catalogue) = (gazetteer::key(name), self.catalogue()?);
        let mut regions = catalogue.values(Facet::Region).iter();
        let Some(region) = regions.find(|own| !key.is_empty() && gazetteer::key(&own.text) == key)
        else {
            return Err(Error::Invalid(format!(
                "No record has “{name}” as its region. Check the spelling."
            )));
        };
        self.write(|db| {
            let standing = Gazetteer::with(placings::standing(db, i32::MAX)?);
            if let Some(own) = standing.placing(name)
                && (own.point, &own.like) == (point, &like)
            {
                return Err(Error::Invalid(format!(
                    "Change {} has said so of “{name}” already.",
                    own.change
                )));
            }
            // The log is public, and the name may be suppressed one day.
            let summary = match target {
                Some(_) => "Placed the name of a region",
                None => "Took the name of a region off the map",
            };
            let change = signature.sign(db, summary)?.id;
            placings::append(
                db,
                &region.text,
                &Placing {
                    point,
                    like,
                    change,
                },
            )?;
            Ok(change)
        })
    }
}

fn read_target(text: &str) -> Result<(Option<Point>, Option<String>)> {
    let (text, advice) = (
        text.trim(),
        "Give one point, such as 12.3, 76.6, or the name of a country or province, such as Karnataka.",
    );
    let Place { points, faults, .. } = Place::parse(text);
    let cause = match (&points[..], &faults[..]) {
        ([point], []) => return Ok((Some(*point), None)),
        ([], []) if gazetteer::look_up(text).is_some() => return Ok((None, Some(text.to_owned()))),
        _ if text.is_empty() => "No place was given".to_owned(),
        ([], []) => {
            format!("The gazetteer does not know “{text}”, or knows several places of that name")
        }
        _ => format!("“{text}” cannot be read as one point"),
    };
    Err(Error::Invalid(format!("{cause}. {advice}")))
}
