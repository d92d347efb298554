//! The commands `find` and `export`, which take the same query as the list's address.

use std::ffi::OsString;
use std::io::IsTerminal;

use itertools::Itertools;

use super::output::to_standard_output;
use super::{Context, Outcome, Output, say, tell};
use crate::archive::catalogue::{Choice, Dates, Query, refuse_unknown};
use crate::archive::importing::count;
use crate::export::Format;
use crate::record::one_line;

const BATCH: usize = 256;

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

#[derive(clap::Args)]
pub struct Find {
    /// Words, "phrases" and prefixes* that a record must have; also this OR that, and -word
    words: Vec<String>,
    #[command(flatten)]
    filters: Filters,
}

/// In `find tiger -goat`, the last is a word and not four options. A space before it tells clap so.
pub fn with_excluded_words(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut is_find = false;
    let mark = |argument: OsString| {
        is_find |= argument == "find";
        let text = argument.to_str().filter(|_| is_find).unwrap_or_default();
        match text.strip_prefix('-') {
            Some(word) if word.len() > 1 && !word.starts_with('-') && !word.starts_with("q=") => {
                format!(" {text}").into()
            }
            _ => argument,
        }
    };
    arguments.map(mark).collect()
}

impl Find {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        query.set("q", &self.words.join(" "))?;
        let archive = context.open()?;
        if context.json {
            let export = archive.prepare_export(&query)?;
            return to_standard_output(|out| archive.export(&export, Format::Json, out));
        }
        let selection = archive.select(&query)?;
        for rows in selection.rows().collect_vec().chunks(BATCH) {
            let revisions = archive.recent_revisions(rows)?;
            let stated = archive.stated_rules(&selection, &revisions)?;
            for (record, stated) in revisions.iter().map(|own| &own.record).zip(stated) {
                let date = record.date.iter().join("");
                let words = stated.iter().map(|own| {
                    let text: String = own.excerpt.pieces.iter().map(|own| &*own.0).collect();
                    format!(
                        "\t{} ({}): {}",
                        own.label,
                        own.excerpt.label(),
                        one_line(&text)
                    )
                });
                say(format_args!(
                    "{}\t{}\t{}\t{date}{}",
                    record.id,
                    record.game,
                    record.kind.as_deref().unwrap_or_default(),
                    words.collect::<String>()
                ))?;
            }
        }
        tell(count(selection.total(), "record"));
        if let Some((name, _)) = selection.nearest_name() {
            tell(format_args!("Did you mean “{name}”?"));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Export {
    /// Only these records
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    #[arg(long, short, help = format_help())]
    format: Option<Format>,
    /// For a bundle: only what was changed after this change; `ludarium changes` lists them
    #[arg(long, value_name = "CHANGE")]
    since: Option<i32>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

fn format_help() -> String {
    format!(
        "One of {} [default: by the output's ending, or else csv]",
        itertools::join(Format::ALL, ", ")
    )
}

impl Export {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        query.ids.extend(self.ids);
        let name = self
            .output
            .output
            .as_ref()
            .map(|path| path.to_string_lossy().to_lowercase())
            .unwrap_or_default();
        let by_ending = Format::ALL
            .into_iter()
            .filter(|format| name.ends_with(&format!(".{}", format.extension())))
            .max_by_key(|format| format.extension().len());
        let format = self.format.or(by_ending).unwrap_or(if context.json {
            Format::Json
        } else {
            Format::Csv
        });
        if self.since.is_some() && format != Format::Bundle {
            return Err(
                "Only a bundle can hold the changes since another. Add --format bundle.".into(),
            );
        }
        if matches!(format, Format::Xlsx | Format::Package | Format::Bundle)
            && self.output.output.is_none()
            && std::io::stdout().is_terminal()
        {
            return Err(format!(
                "This format is not text. Name a file for it: --output evidence.{}",
                format.extension()
            )
            .into());
        }
        let archive = context.open()?;
        refuse_misspellings(&archive, &query)?;
        let export = archive.only_since(archive.prepare_export(&query)?, self.since)?;
        self.output
            .write(&archive, |out| archive.export(&export, format, out))
    }
}

/// An export that silently lacks what was asked for by name could end up in a paper.
pub fn refuse_misspellings(archive: &crate::archive::Archive, query: &Query) -> Outcome {
    if query.members.is_some() {
        return Ok(());
    }
    let selection = archive.select(query)?;
    if let Some(id) = query.ids.iter().find(|id| {
        !selection
            .catalogue
            .cards()
            .iter()
            .any(|card| *card.id == **id)
    }) {
        archive.record(id)?;
        return Err(format!("The record “{id}” was not in the archive at that change.").into());
    }
    for (facet, choice) in &selection.query.choices {
        if let Choice::Value(text) = choice
            && selection.catalogue.label(*facet, text).is_none()
        {
            let near = selection.nearest_choice();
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
