//! The options that say which records a command is about. They make the same query as the list's address.

use super::Outcome;
use crate::archive::Archive;
use crate::archive::catalogue::{Choice, Dates, Query, refuse_unknown};

#[derive(clap::Args)]
#[command(next_help_heading = "Which records")]
pub struct Filters {
    /// Words, "phrases" and prefixes* that a record must have; also this OR that, and -word
    #[arg(
        long,
        short,
        visible_alias = "search",
        value_name = "WORDS",
        allow_hyphen_values = true
    )]
    q: Option<String>,
    /// Only this record; may be repeated
    #[arg(long)]
    id: Vec<String>,
    /// Only the records of this selection
    #[arg(long, value_name = "NAME")]
    selection: Option<String>,
    /// Only this game, by name or slug; may be repeated
    #[arg(long)]
    game: Vec<String>,
    /// Only this family of games, such as sowing, race or hunt; may be repeated
    #[arg(long)]
    family: Vec<String>,
    /// Only records whose texts state this rule, such as direction:clockwise; may be repeated
    #[arg(long, value_name = "NAME:VALUE")]
    rule: Vec<String>,
    /// Only this type of evidence; may be repeated
    #[arg(long = "type", value_name = "TYPE")]
    kind: Vec<String>,
    /// Only records with this source, by its text or slug; may be repeated
    #[arg(long)]
    source: Vec<String>,
    /// Dates that reach this year or later, such as 1850 or 500BCE
    #[arg(long, value_name = "YEAR", allow_hyphen_values = true)]
    from: Option<String>,
    /// Dates that begin in this year or earlier
    #[arg(long, value_name = "YEAR", allow_hyphen_values = true)]
    to: Option<String>,
    /// Dates must lie wholly within --from and --to, and not only overlap them
    #[arg(long)]
    within: bool,
    /// Only this continent or world region, such as Africa or "Southern Asia"; may be repeated
    #[arg(long)]
    area: Vec<String>,
    /// Only this country of today; may be repeated
    #[arg(long)]
    country: Vec<String>,
    /// Places within a box of degrees
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true)]
    bbox: Option<String>,
    /// relevance, id, game, type, earliest or latest
    #[arg(long)]
    sort: Option<String>,
    /// The archive as it stood after this change; `ludarium changes` lists them. A cited 12-0f3a9c41 will do too
    #[arg(long, value_name = "CHANGE")]
    as_of: Option<String>,
    /// Any query of the list page, such as 'age=Child&missing=region', or its whole address
    #[arg(long, value_name = "ADDRESS")]
    query: Option<String>,
}

impl Filters {
    pub fn query(&self) -> Outcome<Query> {
        let address = self.query.as_deref().unwrap_or_default();
        let address = address.split('#').next().unwrap_or_default();
        let is_bare_page = address.contains('/') && !address.contains('=');
        let parameters = address.split_once('?').map_or(
            if is_bare_page { "" } else { address },
            |(_, parameters)| parameters,
        );
        refuse_unknown(parameters, &Query::names())?;
        let mut query = Query::parse(parameters)?;
        let flags = [
            ("q", self.q.as_slice()),
            ("id", &self.id),
            ("selection", self.selection.as_slice()),
            ("game", &self.game),
            ("family", &self.family),
            ("rule", &self.rule),
            ("type", &self.kind),
            ("source", &self.source),
            ("from", self.from.as_slice()),
            ("to", self.to.as_slice()),
            ("area", &self.area),
            ("country", &self.country),
            ("bbox", self.bbox.as_slice()),
            ("sort", self.sort.as_slice()),
            ("as_of", self.as_of.as_slice()),
        ];
        if self.within {
            query.dates = Dates::Within;
        }
        for (name, values) in flags {
            values
                .iter()
                .try_for_each(|value| query.set(name, value).map(drop))?;
        }
        Ok(query.for_curator())
    }
}

/// An export that silently lacks what was asked for by name could end up in a paper.
pub fn refuse_misspellings(archive: &Archive, query: &Query) -> Outcome {
    if query.members.is_some() {
        return Ok(());
    }
    let matches = archive.select(query)?;
    if let Some(id) = query.ids.iter().find(|id| {
        !matches
            .catalogue
            .cards()
            .iter()
            .any(|card| *card.id == **id)
    }) {
        archive.record(id)?;
        return Err(format!("The record “{id}” was not in the archive at that change.").into());
    }
    for (facet, choice) in &matches.query.choices {
        if let Choice::Value(text) = choice
            && matches.catalogue.label(*facet, text).is_none()
        {
            let near = matches.nearest_choice();
            let near = near.map(|(name, _)| format!(" Did you mean “{name}”?"));
            return Err(format!(
                "No record has “{text}” as its {}. Check the spelling.{}",
                facet.name(),
                near.unwrap_or_default()
            )
            .into());
        }
    }
    Ok(())
}
