//! A record's revisions, and the difference between any two.

use actix_web::HttpRequest;
use actix_web::web::Data;
use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use crate::archive::difference::{self, Run};
use crate::archive::suppression::{Suppression, SuppressionEvent};
use crate::archive::{Action, Change, Contested, Dossier, FigureEvent, Origin, Original, Revision};
use crate::record::Field;
use crate::web::address::{self, Named};
use crate::web::{Failure, Frame, Reply, Site, html, json};

#[derive(Template)]
#[template(path = "browse/history.html")]
struct Page<'a> {
    frame: Frame,
    dossier: Dossier,
    history: &'a [Revision],
    figures: Vec<FigureEvent>,
    suppressions: Vec<Suppression>,
    contested: Vec<Contested>,
    from: i32,
    to: i32,
    differences: Vec<(Field, Vec<Run>)>,
}

impl Page<'_> {
    /// The parameter, words and value for each end of the difference.
    fn ends(&self) -> [(&'static str, &'static str, i32); 2] {
        [
            ("from", "From revision", self.from),
            ("to", "To revision", self.to),
        ]
    }

    /// Newest first, each with the fields that it changed.
    fn entries(&self) -> Vec<(&Revision, String)> {
        let before = std::iter::once(None).chain(self.history.iter().map(Some));
        let changed = |before: &Revision, after: &Revision| {
            itertools::join(
                difference::changed_fields(
                    &before.record.clone().with_notices(),
                    &after.record.clone().with_notices(),
                )
                .iter()
                .map(Field::label),
                ", ",
            )
        };
        let mut entries: Vec<_> = (self.history.iter().zip(before))
            .map(|(revision, before)| {
                (
                    revision,
                    before
                        .map(|before| changed(before, revision))
                        .unwrap_or_default(),
                )
            })
            .collect();
        entries.reverse();
        entries
    }
}

pub async fn page(site: Data<Site>, frame: Frame, named: Named, request: HttpRequest) -> Reply {
    let (archive, id) = (&site.archive, &named.name);
    let history = archive.history(id)?;
    let (figures, suppressions) = (
        archive.figure_history(id)?,
        archive.suppression_history(id)?,
    );
    let latest = history.last().map_or(1, |revision| revision.number);
    let to = address::ordinal(&request, "to")?.unwrap_or(latest);
    let from = address::ordinal(&request, "from")?.unwrap_or((to - 1).max(1));
    let shown = |number| {
        archive
            .revision(id, number)
            .map(|own| own.record.with_notices())
    };
    let (before, after) = (shown(from)?, shown(to)?);
    let differences = site
        .readers
        .run(move || Ok::<_, Failure>(difference::between(&before, &after)))
        .await?;
    if named.suffix.is_none() {
        let dossier = archive.dossier(id, Some(latest))?;
        return html(&Page {
            contested: archive.contested(id)?,
            frame,
            dossier,
            history: &history,
            figures,
            suppressions,
            from,
            to,
            differences,
        });
    }
    let revisions = history.into_iter().map(|revision| RevisionSummary {
        revision: revision.number,
        action: revision.action,
        withdrawn: revision.withdrawn,
        address: address::revision(id, revision.number),
        change: revision.change,
        origin: revision.origin,
    });
    let fields = differences
        .into_iter()
        .map(|(field, runs)| FieldDifference {
            field: field.name().to_owned(),
            runs,
        });
    let difference = Difference {
        from,
        to,
        fields: fields.collect(),
    };
    json(&History {
        id: id.clone(),
        revisions: revisions.collect(),
        figures,
        suppressions: suppressions.into_iter().map(Into::into).collect(),
        difference,
    })
}

#[derive(Serialize, ToSchema)]
pub struct History {
    id: String,
    /// Oldest first.
    revisions: Vec<RevisionSummary>,
    /// Oldest first.
    figures: Vec<FigureEvent>,
    /// Oldest first, with their liftings.
    suppressions: Vec<SuppressionEvent>,
    difference: Difference,
}

#[derive(Serialize, ToSchema)]
struct RevisionSummary {
    revision: i32,
    action: Action,
    withdrawn: bool,
    change: Change,
    /// Null unless the revision was read from a file.
    origin: Option<Origin>,
    /// The path of its permanent address.
    address: String,
}

/// How one revision became another, word by word.
#[derive(Serialize, ToSchema)]
struct Difference {
    from: i32,
    to: i32,
    /// Only those whose text differs.
    fields: Vec<FieldDifference>,
}

#[derive(Serialize, ToSchema)]
struct FieldDifference {
    field: String,
    runs: Vec<Run>,
}
