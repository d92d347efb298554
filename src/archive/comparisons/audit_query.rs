//! Which findings the audit is asked for, as that stands in an address.

use std::fmt::Display;
use std::str::FromStr;

use itertools::{Itertools, chain};
use strum::VariantArray;

use crate::archive::catalogue::Query;
use crate::archive::{Error, Result};
use crate::compare::{FindingKind, Origin, Standing};

/// The parameter that leaves out reviews, rulesets and labels.
pub const SUGGESTIONS_ONLY: &str = "suggestions_only";

/// An empty list lets everything through, except that dismissed findings must be asked for.
#[derive(Clone, Default)]
pub struct AuditQuery {
    pub kinds: Vec<FindingKind>,
    pub origins: Vec<Origin>,
    pub standings: Vec<Standing>,
    pub suggestions_only: bool,
    pub records: Query,
}

impl AuditQuery {
    pub fn names() -> Vec<&'static str> {
        [
            &Query::names()[..],
            &["kind", "origin", "standing", SUGGESTIONS_ONLY],
        ]
        .concat()
    }

    /// Reads the part of an address after `?`.
    pub fn parse(parameters: &str) -> Result<Self> {
        let mut query = Self::default();
        form_urlencoded::parse(parameters.as_bytes())
            .try_for_each(|(name, value)| query.set(&name, &value))?;
        Ok(query)
    }

    /// Takes its own parameters and those of the list of records. Others are passed over.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, value.trim()) {
            ("kind" | "origin" | "standing", "") => {}
            ("kind", kind) => self.kinds.push(one_of(name, kind)?),
            ("origin", origin) => self.origins.push(one_of(name, origin)?),
            ("standing", standing) => self.standings.push(one_of(name, standing)?),
            (SUGGESTIONS_ONLY, answer) => self.suggestions_only = is_yes(name, answer)?,
            _ => drop(self.records.set(name, value)?),
        }
        Ok(())
    }

    pub fn parameters(&self) -> Vec<(&'static str, String)> {
        chain!(
            self.records.parameters(),
            self.kinds.iter().map(|own| ("kind", own.to_string())),
            self.origins.iter().map(|own| ("origin", own.to_string())),
            self.standings
                .iter()
                .map(|own| ("standing", own.to_string())),
            self.suggestions_only
                .then(|| (SUGGESTIONS_ONLY, "yes".to_owned())),
        )
        .collect()
    }

    pub fn at(&self, path: &str) -> String {
        self.with(path, &[])
    }

    /// A path with this query and more parameters after it.
    pub fn with(&self, path: &str, more: &[(&'static str, String)]) -> String {
        let mut written = form_urlencoded::Serializer::new(String::new());
        match written
            .extend_pairs(self.parameters())
            .extend_pairs(more)
            .finish()
        {
            none if none.is_empty() => path.to_owned(),
            parameters => format!("{path}?{parameters}"),
        }
    }

    pub fn admits_standing(&self, standing: Standing) -> bool {
        self.standings.contains(&standing)
            || self.standings.is_empty() && standing != Standing::Dismissed
    }
}

/// Nothing means no.
pub fn is_yes(name: &str, value: &str) -> Result<bool> {
    match value.to_lowercase().as_str() {
        "yes" | "true" | "1" => Ok(true),
        "no" | "false" | "0" | "" => Ok(false),
        _ => Err(Error::Invalid(format!(
            "The parameter {name} cannot be “{value}”: give yes or no."
        ))),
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
