//! What it means for text to stay text, in each kind of file. Each check gives what is wrong.

use std::io::{Cursor, Read};

use scraper::{ElementRef, Html};
use serde_json::Value;

use super::archive::{LINK, MARK};

pub type Checked = Result<(), String>;

pub fn ensure(holds: bool, fault: impl std::fmt::Debug) -> Checked {
    holds.then_some(()).ok_or_else(|| format!("{fault:?}"))
}

/// `kind` is the ending of the file's name.
pub fn file(kind: &str, bytes: &[u8]) -> Checked {
    let text = || str::from_utf8(bytes).map_err(|error| error.to_string());
    match kind {
        "html" => page(text()?),
        "svg" | "xml" => xml(text()?),
        "json" | "geojson" => json(text()?),
        "jsonl" => text()?.lines().try_for_each(json),
        "csv" => sheet(text()?),
        "xlsx" | "zip" => members(bytes),
        "bib" => bibtex(text()?),
        "ris" => ris(text()?),
        "toml" => text()?
            .parse::<toml::Table>()
            .map(drop)
            .map_err(|error| error.to_string()),
        _ => Ok(()),
    }
}

fn page(html: &str) -> Checked {
    let page = Html::parse_document(html);
    page.root_element()
        .descendent_elements()
        .try_for_each(element)
}

fn element(element: ElementRef) -> Checked {
    let tag = element.value();
    ensure(tag.name() != MARK && tag.attr(MARK).is_none(), tag)?;
    for link in ["href", "src", "action"]
        .into_iter()
        .filter_map(|name| tag.attr(name))
    {
        let path = link.split(['?', '#']).next().unwrap_or_default();
        let is_ours = !path.contains(':') && !path.starts_with("//");
        ensure(
            is_ours || link.starts_with("https://") || link.starts_with("http://"),
            tag,
        )?;
        ensure(link == LINK || !link.contains(['<', '"', ' ']), tag)?;
    }
    match (tag.name(), tag.attr("src")) {
        ("script", None) => json(&element.text().collect::<String>()),
        _ => Ok(()),
    }
}

/// A viewer shows nothing of an SVG or a workbook that is not well formed.
fn xml(text: &str) -> Checked {
    let document = roxmltree::Document::parse(text).map_err(|error| error.to_string())?;
    document.descendants().try_for_each(|node| {
        // A workbook's formulas are in `f`.
        let is_active = [MARK, "script", "f"].contains(&node.tag_name().name());
        ensure(!is_active && !node.has_attribute(MARK), node)
    })
}

fn json(text: &str) -> Checked {
    let value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    ensure(value.get(MARK).is_none(), value)
}

/// A CSV for programs keeps each text as it is. One for spreadsheets, known by its byte-order mark, holds no formula.
fn sheet(text: &str) -> Checked {
    let guarded = text.starts_with('\u{feff}');
    let mut rows = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    rows.records().try_for_each(|row| {
        let is_formula = |cell: &str| {
            cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err()
        };
        let row = row.map_err(|error| error.to_string())?;
        ensure(!(guarded && row.iter().any(is_formula)), row)
    })
}

fn members(bytes: &[u8]) -> Checked {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    (0..zip.len()).try_for_each(|index| {
        let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        let name = String::from_utf8_lossy(member.name_raw());
        file(ending(&name), &bytes).map_err(|fault| format!("{name}: {fault}"))
    })
}

/// Each field is one line, whose first brace closes at its end.
fn bibtex(text: &str) -> Checked {
    let entries = text.split("\n}\n\n");
    let fields = entries.flat_map(|entry| entry.lines().skip(1).filter(|line| *line != "}"));
    fields
        .map(|line| line.trim_end_matches(','))
        .try_for_each(|line| {
            let (_, value) = line.split_once(" = {").ok_or(line)?;
            let mut depth = 1;
            let end = value.find(|c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth == 0
            });
            ensure(
                end == Some(value.len() - 1) && !line.contains(char::is_control),
                line,
            )
        })
}

fn ris(text: &str) -> Checked {
    let is_field = |line: &str| line.get(2..6) == Some("  - ") && !line.contains(char::is_control);
    let is_entry = |entry: &str| {
        let ends = entry.lines().filter(|line| line.starts_with("ER")).count();
        entry.starts_with("TY") && entry.lines().all(is_field) && ends == 1
    };
    ensure(text.split("\r\n\r\n").all(is_entry), text)
}

/// Nothing moves the cursor, rings the bell or turns the line round.
pub fn terminal(bytes: &[u8]) -> Checked {
    let steers = |c: char| (c.is_control() && !"\n\t".contains(c)) || c == '\u{202e}';
    let text = String::from_utf8_lossy(bytes);
    text.split('\n')
        .try_for_each(|line| ensure(!line.contains(steers), line))
}

pub fn file_name(name: &str) -> Checked {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    ensure(
        name.chars().all(is_plain) && !name.starts_with(['.', '-']) && name.len() < 150,
        name,
    )
}

pub fn ending(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}
