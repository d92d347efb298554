//! The table across sources as a view of any query, with its columns to choose, and as a file.

use actix_web::HttpRequest;
use actix_web::web::{Data, Path};
use askama::Template;
use itertools::Itertools;
use strum::VariantArray;

use super::across_sources::{is_quoted, place_of};
use super::letters::{self, Saying};
use crate::archive::PaperTable;
use crate::archive::catalogue::Query;
use crate::claim::Origin;
use crate::compare::Standing;
use crate::compare::across_sources::{AcrossSources, Row, Said};
use crate::export::paper::{Fact, Heading, Table, TableFormat, Whose};
use crate::ruleset::Text;
use crate::web::finder::{Asked, Finder, Pager};
use crate::web::{Failure, Frame, Reply, Site, address, download, parameters};

const PER_PAGE: usize = 25;
/// A cell with more bytes than this keeps its column wide.
const LONG: usize = 30;

#[derive(Template)]
#[template(path = "comparisons/table.html")]
struct Page<'a> {
    frame: Frame,
    finder: Finder<'a>,
    table: Table,
    across: AcrossSources,
    /// With just the columns that are shown, so that other pages and the files have the same.
    shown: Query,
    page: i32,
    pager: Pager,
}

impl Page<'_> {
    /// The claims that were read for a cell, even if it is overruled.
    fn said<'a>(&self, row: &'a Row, heading: &Heading) -> Option<&'a Said> {
        let rule = heading.is_rule.then(|| Heading::rule_of(&heading.key))?;
        let at = (self.across.columns.iter()).position(|own| own.rule == rule)?;
        row.cells.get(at)?.said()
    }

    /// For each column, the letter of each row.
    fn letters(&self) -> Vec<Vec<Option<String>>> {
        let column = |(at, heading): (usize, &Heading)| {
            let rows = self.table.lines.iter().zip(&self.across.rows);
            let cells = rows.map(|(line, row)| {
                let entry = &line.entries[at];
                match self.said(row, heading) {
                    _ if heading.is_rule && entry.whose == Whose::Scholar => {
                        Saying::Typed(&entry.value)
                    }
                    Some(said) => Saying::Read(&entry.value, said.letter.as_deref()),
                    None => Saying::Nothing,
                }
            });
            letters::of(&cells.collect_vec())
        };
        self.table.headings.iter().enumerate().map(column).collect()
    }

    /// The columns that are not shown, in groups.
    fn offered(&self) -> Vec<(&'static str, Vec<Heading>)> {
        let is_saved = self.finder.matches.saved.is_some();
        let facts = (Fact::VARIANTS.iter().copied())
            .filter(|&fact| is_saved || fact != Fact::ApproximatePlace);
        let found = self.across.columns.iter().enumerate().map(|(at, column)| {
            let title = format!("{} ({})", column.title, self.across.records_stating(at));
            Heading {
                title,
                ..Heading::of_rule(column)
            }
        });
        let unfound = self.across.unfound_columns();
        let mut groups = vec![
            ("Of the record", facts.map(Heading::of_fact).collect_vec()),
            (
                "Rules, with how many of these rows have each",
                found.collect(),
            ),
            (
                "Rules that were found in none",
                unfound.iter().map(Heading::of_rule).collect(),
            ),
        ];
        for (_, headings) in &mut groups {
            headings.retain(|own| !self.shown.columns.contains(&own.key));
        }
        groups.retain(|(_, headings)| !headings.is_empty());
        groups
    }

    fn carried(&self) -> Vec<(&'static str, String)> {
        let mut parameters = self.shown.parameters();
        parameters.retain(|(name, _)| *name != "column");
        parameters
    }

    fn file(&self, format: &TableFormat) -> String {
        self.shown.at(&format!("/table.{}", format.extension()))
    }

    /// The address under which a curator changes the selection that is shown.
    fn edited(&self) -> Option<String> {
        let saved = self.finder.matches.saved.as_ref()?;
        let address = format!("/edit{}", address::selection(&saved.head.name));
        self.frame.curator.is_some().then_some(address)
    }

    fn are_columns_kept(&self) -> bool {
        let saved = self.finder.matches.saved.as_ref();
        saved.is_some_and(|own| own.columns == self.shown.columns)
    }

    fn overruling(&self, id: &str, heading: &Heading) -> Option<String> {
        let is_own = heading.key.parse::<Fact>().ok() != Some(Fact::ApproximatePlace);
        let edited = self.edited().filter(|_| is_own)?;
        let parameters = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("id", id), ("column", heading.key.as_str())])
            .append_pair("query", &self.shown.at(""))
            .append_pair("page", &self.page.to_string())
            .finish();
        Some(format!("{edited}/cell?{parameters}"))
    }
}

pub async fn page(site: Data<Site>, frame: Frame, request: HttpRequest) -> Reply {
    let (asked, page) = (Asked::of(&request)?, address::ordinal(&request, "page")?);
    site.page(move |archive| {
        let matches = archive.select(&asked.query)?;
        let pager = |query: &Query| Pager::new(matches.total(), PER_PAGE, page, query.at("/table"));
        let rows = matches.rows().skip(pager(&matches.query)?.skipped());
        let PaperTable { table, across } =
            archive.paper_table(&matches, &rows.take(PER_PAGE).collect_vec())?;
        let shown = Query {
            columns: table.headings.iter().map(|own| own.key.clone()).collect(),
            ..matches.query.clone()
        };
        let page = Page {
            frame,
            finder: Finder::new(&matches, &asked, "/table"),
            table,
            across,
            pager: pager(&shown)?,
            shown,
            page: page.unwrap_or(1),
        };
        Ok(page.render()?)
    })
    .await
}

pub async fn file(site: Data<Site>, suffix: Path<String>, request: HttpRequest) -> Reply {
    let format: TableFormat = suffix.parse().map_err(Failure::not_found)?;
    let query = Asked::of(&request)?.query;
    parameters::refuse_unread(&request)?;
    let table = site
        .read(move |archive| Ok(archive.whole_table(&query)?))
        .await?;
    let name = format!("table.{}", format.extension());
    download::stream(&site, format.content_type(), &name, move |_, out| {
        format.write(&table, out)
    })
    .await
}
