//! What one cell shows.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::book::Book;
use super::scan::Stored;
use super::{damaged, xml};
use crate::import::{Refusal, excerpt};
use crate::record::pattern;

/// The address and the label, as far as they are written out.
static HYPERLINK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?i)^[=\s]*HYPERLINK\(\s*"((?:[^"]|"")*)"\s*(?:(\))|[,;]\s*(?:"((?:[^"]|"")*)"\s*\))?)"#,
    )
});

#[derive(Clone, Default)]
pub struct Shown<'a> {
    pub text: Cow<'a, str>,
    /// Why the text may not be what was meant. It goes on from “In A1, ”.
    pub doubt: Option<String>,
    /// Where a formula makes it lead. Empty if the address has to be worked out.
    pub link: Option<String>,
}

impl Shown<'_> {
    pub fn plain(text: String) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn doubted(self, doubt: String) -> Self {
        Self {
            doubt: Some(doubt),
            ..self
        }
    }
}

pub fn show<'a>(cell: &'a Stored, book: &'a Book) -> Result<Shown<'a>, Refusal> {
    let Some(formula) = &cell.formula else {
        return value(cell, book);
    };
    let written = HYPERLINK.captures(formula);
    let argument = |group| Some(written.as_ref()?.get(group)?.as_str().replace("\"\"", "\""));
    let link = argument(1).or_else(|| formula.contains("HYPERLINK(").then(String::new));
    // A library that writes formulas gives them no result, or 0 for every one.
    let lacks_result = match cell.value.trim() {
        "" => !cell.has_value || cell.kind != "str",
        value => value == "0" && book.awaits_calculation,
    };
    let shown = if !lacks_result {
        value(cell, book)?
    } else if let Some(label) = argument(3).or_else(|| argument(2).and(argument(1))) {
        Shown::plain(label)
    } else {
        let which = if formula.is_empty() {
            "a formula".into()
        } else {
            format!("the formula {}", excerpt(&format!("={formula}")))
        };
        Shown::default().doubted(format!("{which} has no stored result, so its cell was taken as empty. Open the workbook in a spreadsheet, and save it again."))
    };
    Ok(Shown { link, ..shown })
}

fn value<'a>(cell: &'a Stored, book: &'a Book) -> Result<Shown<'a>, Refusal> {
    let (format, value) = (book.format(cell.style), cell.value.trim());
    let text: Cow<str> = match cell.kind.as_str() {
        "s" => {
            let text = value.parse().ok().and_then(|index| book.text(index));
            text.ok_or_else(|| damaged("a cell's text is missing"))?
                .into()
        }
        "inlineStr" => cell.value.as_str().into(),
        "str" => xml::unescaped(&cell.value),
        "b" => {
            return Ok(Shown::plain(
                if matches!(value, "0" | "false") {
                    "FALSE"
                } else {
                    "TRUE"
                }
                .into(),
            ));
        }
        "d" => return Ok(super::format::written_date(value, format)),
        _ => {
            return Ok(super::format::number(
                value,
                format,
                book.counts_days_from_1904,
            ));
        }
    };
    let text = format
        .and_then(|format| format.around(&text))
        .map_or(text, Cow::Owned);
    Ok(Shown {
        text,
        ..Shown::default()
    })
}
