//! The command `bibliography`.

use itertools::Itertools;

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome, Output};
use crate::export::cite::{Item, Style};

#[derive(clap::Args)]
pub struct Bibliography {
    /// Only the sources of these records
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// bibtex, ris or csl-json [default: by the output's ending, or else bibtex]
    #[arg(long, short, value_parser = style)]
    format: Option<Style>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

fn style(name: &str) -> Result<Style, &'static str> {
    Style::named(name).ok_or("choose bibtex, ris or csl-json")
}

impl Bibliography {
    pub fn run(self, context: &Context) -> Outcome {
        let mut query = self.filters.query()?;
        query.ids.extend(self.ids);
        let ending = (self.output.output.as_ref()).and_then(|path| path.extension()?.to_str());
        let asked = self.format.or(ending.and_then(Style::named));
        let style = asked.unwrap_or(if context.json {
            Style::CslJson
        } else {
            Style::BibTex
        });
        let archive = context.open()?;
        refuse_misspellings(&archive, &query)?;
        let sources = archive.bibliography(&archive.select(&query)?)?;
        let file = style.write_all(&sources.iter().map(Item::source).collect_vec());
        (self.output).write(&archive, |out| out.write_all(file.as_bytes()))
    }
}
