//! Leads from a review that was given in the audit back to the row that is next.

use actix_web::HttpRequest;

use crate::archive::comparisons::AuditQuery;
use crate::text::anchor::fingerprint;
use crate::web::edit::Submission;
use crate::web::frame::see_other;
use crate::web::{Reply, Site, address};

pub const PER_PAGE: usize = 20;

/// A row of the audit, as forms carry it along.
#[derive(Clone)]
pub struct Place {
    /// The audit's address, with its filters.
    pub audit: String,
    /// Counted from 1, over all pages.
    pub row: usize,
}

/// The id of a finding's row.
pub fn row_id(record: &str, key: &str) -> String {
    format!("{key}-of-{}", fingerprint(record))
}

impl Place {
    fn new(audit: &str, row: &str) -> Option<Self> {
        Some(Self {
            audit: audit.to_owned(),
            row: row.parse().ok()?,
        })
    }

    pub fn sent(form: &Submission) -> Option<Self> {
        Self::new(form.text("audit"), form.text("row"))
    }

    pub fn asked(request: &HttpRequest) -> Option<Self> {
        let [audit, row] = ["audit", "row"].map(|name| address::parameter(request, name));
        Self::new(&audit?, &row?)
    }

    pub fn fields(&self) -> [(&'static str, String); 2] {
        [("audit", self.audit.clone()), ("row", self.row.to_string())]
    }

    /// Only its filters are read, so a form can lead nowhere but to the audit.
    fn query(&self) -> AuditQuery {
        let (_, parameters) = self.audit.split_once('?').unwrap_or_default();
        AuditQuery::parse(parameters).unwrap_or_default()
    }

    /// The page that has this row.
    pub fn address(&self, record: &str, key: &str) -> String {
        let page = (self.row.max(1) - 1) / PER_PAGE + 1;
        let address = self.query().with("/audit", &[("page", page.to_string())]);
        format!("{address}#{}", row_id(record, key))
    }

    /// To the next finding that nobody has ruled on, with word of what was stored.
    pub async fn onward(self, site: &Site, record: &str, key: &str) -> Reply {
        self.go(site, record, key, true).await
    }

    /// To a finding whose review was taken back.
    pub async fn back(self, site: &Site, record: &str, key: &str) -> Reply {
        self.go(site, record, key, false).await
    }

    async fn go(self, site: &Site, record: &str, key: &str, is_done: bool) -> Reply {
        let (record, key) = (record.to_owned(), key.to_owned());
        let find = site.read(move |archive| {
            let mut query = self.query();
            // Only a curator's review leads here.
            query.records = query.records.for_curator();
            let audit = archive.audit(query)?;
            let was = self.row.max(1) - 1;
            let is = archive.place_in_audit(&audit, &record, &key)?;
            // If it has left the list or moved down, its successor has taken its place.
            let after = was.saturating_add(usize::from(is.is_some_and(|is| is <= was)));
            let place = if is_done {
                audit.unreviewed_from(after).or(Some(after))
            } else {
                is
            };
            let place = place.unwrap_or(was).min(audit.total().saturating_sub(1));
            let mut parameters = vec![("page", (place / PER_PAGE + 1).to_string())];
            if is_done {
                parameters.extend([("reviewed", record), ("row", (place + 1).to_string())]);
            }
            let line = archive
                .audit_lines(&audit, place..place + 1)
                .next()
                .transpose()?;
            let row = line.map(|line| row_id(&line.id, &line.finding.key()));
            let address = audit.query.with("/audit", &parameters);
            Ok(format!("{address}#{}", row.unwrap_or_default()))
        });
        Ok(see_other(&find.await?))
    }
}
