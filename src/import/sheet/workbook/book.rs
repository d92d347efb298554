//! What a workbook's sheets have in common: their list, their texts and their formats.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::format::Format;
use super::parts::{self, Parts};
use super::xml::{Node, RichText};
use super::{damaged, within};
use crate::import::Refusal;
use crate::import::sheet::MAX_CELLS;

const MAX_SHEETS: usize = 10_000;
/// Excel's own limits are 250 and 65,490.
const MAX_FORMATS: usize = 10_000;
const MAX_STYLES: usize = 1_000_000;

pub struct Sheet {
    pub name: String,
    pub part: String,
    pub is_hidden: bool,
}

#[derive(Default)]
pub struct Book {
    pub sheets: Vec<Sheet>,
    pub counts_days_from_1904: bool,
    /// Its maker works out no formulas, and leaves that to whoever opens it.
    pub awaits_calculation: bool,
    /// The shared texts end to end, and where each ends.
    texts: String,
    text_ends: Vec<u32>,
    /// The format of each style.
    formats: Vec<Rc<Format>>,
}

impl Book {
    pub fn open(parts: &mut Parts) -> Result<Self, Refusal> {
        let root = parts.relations("")?;
        let main = parts::target(&root, "officeDocument").unwrap_or("xl/workbook.xml");
        let not_a_workbook = || {
            Refusal::Because("This is an office document, but not an XLSX workbook. Save the records as XLSX or CSV.".into())
        };
        if !parts.has(main) || main.ends_with(".bin") {
            return Err(not_a_workbook());
        }
        let (relations, mut book) = (parts.relations(main)?, Self::default());
        parts.walk(main, |node| {
            match node {
                Node::Open("workbookPr", tag) => book.counts_days_from_1904 |= tag.is("date1904"),
                Node::Open("calcPr", tag) => book.awaits_calculation = tag.is("fullCalcOnLoad"),
                Node::Open("sheet", tag) => {
                    let relation = relations
                        .get(&tag.text("id"))
                        .ok_or_else(|| damaged("one of its sheets is missing"))?;
                    book.sheets
                        .extend((relation.kind == "worksheet").then(|| Sheet {
                            name: tag.text("name").chars().take(100).collect(),
                            part: relation.target.clone(),
                            is_hidden: tag.get("state").is_some_and(|state| state != "visible"),
                        }));
                }
                _ => {}
            }
            within(book.sheets.len(), MAX_SHEETS, "sheets")
        })?;
        if book.sheets.is_empty() {
            return Err(not_a_workbook());
        }
        let mut seen = HashSet::new();
        for sheet in book.sheets.iter().filter(|sheet| !sheet.is_hidden) {
            if !seen.insert(parts.count(&sheet.part)?) {
                return Err(damaged("its sheets repeat one another"));
            }
        }
        // Some programs leave these two out of the relationships.
        let [texts, styles] = ["sharedStrings", "styles"].map(|kind| {
            let part = parts::target(&relations, kind)
                .map_or_else(|| format!("xl/{kind}.xml"), str::to_owned);
            Some(part).filter(|part| parts.has(part))
        });
        styles
            .map(|part| book.read_formats(parts, &part))
            .transpose()?;
        texts
            .map(|part| book.read_texts(parts, &part))
            .transpose()?;
        Ok(book)
    }

    fn read_texts(&mut self, parts: &mut Parts, part: &str) -> Result<(), Refusal> {
        let mut text = RichText::default();
        parts.walk(part, |node| {
            if let Node::Close("si") = node {
                text.finish_into(&mut self.texts);
                self.text_ends.push(self.texts.len() as u32);
                within(self.text_ends.len(), MAX_CELLS, "texts")?;
            }
            text.visit(&node)
        })
    }

    fn read_formats(&mut self, parts: &mut Parts, part: &str) -> Result<(), Refusal> {
        let (mut by_id, mut list) = (HashMap::<u32, Rc<Format>>::new(), "");
        parts.walk(part, |node| {
            match node {
                // The same elements stand in other lists too, for conditional formats and named styles.
                Node::Open("numFmts", _) => list = "numFmts",
                Node::Open("cellXfs", _) => list = "cellXfs",
                Node::Close(name) if name == list => list = "",
                Node::Open("numFmt", tag) if list == "numFmts" => {
                    let format = Format::parse(&tag.text("formatCode"));
                    by_id.insert(tag.number("numFmtId").unwrap_or(u32::MAX), format.into());
                }
                Node::Open("xf", tag) if list == "cellXfs" => {
                    let id = tag.number("numFmtId").unwrap_or(0);
                    let format = by_id
                        .entry(id)
                        .or_insert_with(|| Format::built_in(id).into());
                    self.formats.push(Rc::clone(format));
                }
                _ => {}
            }
            within(by_id.len(), MAX_FORMATS, "number formats")?;
            within(self.formats.len(), MAX_STYLES, "styles")
        })
    }

    pub fn text(&self, index: usize) -> Option<&str> {
        let end = *self.text_ends.get(index)?;
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.text_ends[before]);
        self.texts.get(start as usize..end as usize)
    }

    pub fn format(&self, style: usize) -> Option<&Format> {
        self.formats.get(style).map(Rc::as_ref)
    }
}
