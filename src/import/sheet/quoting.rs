//! Splits delimited text into rows. The csv crate is not used here because it accepts any quoting in silence,
//! so that an unclosed quotation mark swallows the rows after it.

use super::MAX_COLUMNS;

pub struct Rows<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
}

pub struct Split<'a> {
    /// The line on which the row begins.
    pub line: usize,
    pub text: &'a str,
    pub cells: Vec<String>,
    /// Which of them begin with a quotation mark.
    pub quoted: Vec<bool>,
    /// The line and the text of a cell whose quotation mark is never closed. It would follow `cells`.
    pub unclosed: Option<(usize, &'a str)>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self {
            rest: text,
            separator,
            line: 1,
        }
    }

    /// The cell at the start of the text, and what follows it.
    fn cell(&self, text: &'a str) -> Option<(String, &'a str)> {
        let bare = || {
            let (cell, rest) =
                text.split_at(text.find([self.separator, '\n']).unwrap_or(text.len()));
            Some((cell.to_owned(), rest))
        };
        let Some(inside) = text.trim_start_matches(' ').strip_prefix('"') else {
            return bare();
        };
        let mut end = inside.find('"')?;
        while inside[end + 1..].starts_with('"') {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let (cell, rest) = (&inside[..end], inside[end + 1..].trim_start_matches(' '));
        if rest.is_empty() || rest.starts_with([self.separator, '\n']) {
            Some((cell.replace("\"\"", "\""), rest))
        } else if cell.contains([self.separator, '\n']) {
            None
        } else {
            // A quotation followed by its citation, typed as it is: the marks are part of the text.
            bare()
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Split<'a>;

    fn next(&mut self) -> Option<Split<'a>> {
        let (start, line) = (Some(self.rest).filter(|rest| !rest.is_empty())?, self.line);
        let (mut cells, mut rest, mut unclosed) = (Vec::new(), start, None);
        let mut quoted = Vec::new();
        let breaks_before = |rest: &str| start[..start.len() - rest.len()].matches('\n').count();
        loop {
            let Some((cell, after)) = self.cell(rest) else {
                // Go on at the next line, to find the file's other faults.
                let (text, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
                unclosed = Some((line + breaks_before(rest), text));
                rest = after;
                break;
            };
            if cells.len() <= MAX_COLUMNS {
                cells.push(cell);
                quoted.push(rest.trim_start_matches(' ').starts_with('"'));
            }
            rest = after.strip_prefix(self.separator).unwrap_or(after);
            if rest.len() == after.len() {
                break;
            }
        }
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.line += breaks_before(self.rest);
        Some(Split {
            line,
            text: &start[..start.len() - self.rest.len()],
            cells,
            quoted,
            unclosed,
        })
    }
}
