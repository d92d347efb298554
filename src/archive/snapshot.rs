//! Views of an archive that hold still while a whole site is made from them. No copy is made, so none can be left behind.

use std::collections::BTreeSet;

use super::catalogue::Query;
use super::{Archive, Error, Result};
use crate::export::Dataset;
use crate::store::redaction::{self, Part};
use crate::store::{self, Db};

/// A change can land while the views are being opened, and they are then opened again.
const ATTEMPTS: usize = 200;

/// No page or download can show what its view does not see.
pub struct Snapshot {
    pub quoting: Archive,
    /// If it was asked for. Rulesets are kept whole, and comparisons made from it are meaningless.
    pub without_quotations: Option<Archive>,
}

impl Archive {
    /// Given a query, the views hold only its records and their rulesets.
    pub fn snapshot(&self, only: Option<&Query>, quotations: bool) -> Result<Snapshot> {
        for _ in 0..ATTEMPTS {
            let change = self.latest_change()?.id;
            let chosen = only.map(|query| self.chosen(query, change)).transpose()?;
            let (part, cited) = chosen.unzip();
            let view = |quotations| -> Result<Option<Self>> {
                let prepare = |db: &mut Db| redaction::narrow(db, part.as_ref(), quotations);
                Ok(self
                    .database
                    .pinned(change, &prepare)?
                    .map(|database| Self {
                        part: cited.clone(),
                        ..Self::over(database)
                    }))
            };
            let without_quotations = if quotations { None } else { view(false)? };
            if let Some(quoting) = view(true)?
                && (quotations || without_quotations.is_some())
            {
                return Ok(Snapshot {
                    quoting,
                    without_quotations,
                });
            }
        }
        Err(store::Error::Busy.into())
    }

    fn chosen(&self, query: &Query, latest: i32) -> Result<(Part, Dataset)> {
        if let Some(change) = query.as_of.filter(|&change| change != latest) {
            return Err(Error::Invalid(format!(
                "A site shows the archive as it is now, and this query asks for it as of change {change}. Leave out as_of and members."
            )));
        }
        let export = self.prepare_export(query)?;
        let mut records = BTreeSet::new();
        for revision in self.each_revision(export.rows()) {
            let revision = revision?;
            records.extend((!revision.withdrawn).then_some(revision.record.id));
        }
        if records.is_empty() {
            return Err(Error::Invalid(
                "No record answers this query, so there is nothing to publish.".into(),
            ));
        }
        // A reconstruction holds the words of all its records.
        let mut rulesets = self.playable_rulesets()?;
        rulesets.retain(|own| {
            let cited = own.records();
            !cited.is_empty() && cited.iter().all(|id| records.contains(*id))
        });
        let part = Part {
            rulesets: rulesets.iter().map(|own| own.id().to_owned()).collect(),
            records: records.into_iter().collect(),
        };
        Ok((part, export.dataset))
    }
}
