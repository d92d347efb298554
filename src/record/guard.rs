//! The apostrophe that keeps a spreadsheet from running a CSV's text as a formula. Export puts it
//! on, and import takes it off.

const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠'];

/// Which texts get an apostrophe. Under either rule it can be taken off again exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    /// The fewest that will do, since programs read these files: a text that could run, and such a
    /// text behind apostrophes of its own.
    Plain,
    /// Also any text that begins with an apostrophe, which a spreadsheet might swallow.
    Spreadsheet,
}

impl Guard {
    pub fn is_needed_by(self, text: &str) -> bool {
        could_run(text.trim_start_matches('\''))
            || (self == Self::Spreadsheet && text.starts_with('\''))
    }

    /// The text behind the guard, if the cell has one.
    pub fn behind(self, cell: &str) -> Option<&str> {
        cell.strip_prefix('\'')
            .filter(|text| self.is_needed_by(text))
    }
}

/// Whether a spreadsheet might take the text for a formula.
pub fn could_run(text: &str) -> bool {
    text.starts_with(FORMULA_STARTS) && !is_negative_number(text)
}

fn is_negative_number(text: &str) -> bool {
    let is_plain = |digits: &str| digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    text.strip_prefix('-').is_some_and(is_plain) && text.parse::<f64>().is_ok()
}
