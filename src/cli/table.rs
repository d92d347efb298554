//! The command `table`.

use super::filters::{Filters, refuse_misspellings};
use super::{Context, Outcome, Output};
use crate::export::Format;
use crate::export::paper::TableFormat;

#[derive(clap::Args)]
pub struct Table {
    /// Only these records
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// game, place, approximate-place, date, type, source, or the name of a rule; may be repeated, or parted by commas
    #[arg(long = "column", visible_alias = "columns", value_name = "NAME")]
    columns: Vec<String>,
    /// html, xlsx, excel-csv or csv [default: by the output's ending, or else csv]
    #[arg(long, short)]
    format: Option<TableFormat>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

impl Table {
    pub fn run(self, context: &Context) -> Outcome {
        if context.json {
            return Err("A table cannot be had as JSON. For a program, take --format csv.".into());
        }
        let mut query = self.filters.query()?;
        query.ids.extend(self.ids);
        for column in &self.columns {
            query.set("column", column)?;
        }
        let is_document = self.output.by_ending(&["doc", "docx", "odt"], |own| own);
        if self.format.is_none() && is_document.is_some() {
            return Err("Name a file that ends in .html. A word processor opens it.".into());
        }
        let by_ending = (self.output).by_ending(&TableFormat::ALL, TableFormat::extension);
        let format = (self.format.or(by_ending)).unwrap_or(TableFormat::Sheet(Format::Csv));
        if format.extension() == "xlsx" {
            self.output.refuse_terminal("table.xlsx")?;
        }
        let archive = context.open()?;
        refuse_misspellings(&archive, &query)?;
        let table = archive.whole_table(&query)?;
        self.output.write(&archive, |out| format.write(&table, out))
    }
}
