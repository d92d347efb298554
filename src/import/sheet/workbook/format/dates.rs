//! Date cells, as precise as they are shown.

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time, date};

use super::code::Token;
use super::{digits, literals};
use crate::import::sheet::workbook::cell::Shown;

/// A year that is typed into a date cell is taken for a day number, and shown as a day of 1900 to 1905.
const LAST_YEAR: f64 = 2100.0;

fn has(tokens: &[Token], wanted: char) -> bool {
    tokens
        .iter()
        .any(|token| matches!(token, Token::Time(unit, _) if *unit == wanted))
}

/// Beside hours or seconds alone, `m` means minutes. No angle or time of day is a year long.
pub fn shows_date(tokens: &[Token], number: f64) -> bool {
    let shows_time = has(tokens, 'h') || has(tokens, 's');
    has(tokens, 'y')
        || has(tokens, 'd')
        || if shows_time {
            number > 366.0
        } else {
            has(tokens, 'm')
        }
}

pub fn from_day_number(number: f64, tokens: &[Token], from_1904: bool) -> Shown<'static> {
    // Excel counts a 29 February 1900. It has no days before 1900, which LibreOffice counts backwards.
    let first = match number {
        _ if from_1904 => date(1904, 1, 1),
        1.0..60.0 => date(1899, 12, 31),
        _ => date(1899, 12, 30),
    };
    let since = SignedDuration::from_secs((number * 86_400.0).round() as i64);
    let moment = first.at(0, 0, 0, 0).checked_add(since).ok();
    let typed = digits::decimal(number);
    let Some(moment) = moment.filter(|moment| moment.year() > 0 && number != 0.0) else {
        return Shown::plain(typed.clone()).doubted(format!("the cell is formatted as a date, but {typed} is no day's number, and was kept as it is. Type the date as text."));
    };
    let shown = shown(moment, tokens);
    let text = &shown.text;
    let doubt = if number.fract() == 0.0 && number.abs() <= LAST_YEAR {
        format!(
            "the cell shows the date {text}, which was kept, but holds the number {typed}, which may be meant as a year. Type the date as text."
        )
    } else if moment.date() < date(1582, 10, 15) {
        format!(
            "the cell was read as {text} in the Gregorian calendar, but a spreadsheet may show it in the Julian one. Type the date as text."
        )
    } else {
        return shown;
    };
    shown.doubted(doubt)
}

pub fn shown(moment: DateTime, tokens: &[Token]) -> Shown<'static> {
    let shows_year = has(tokens, 'y');
    let pattern = match (has(tokens, 'm'), has(tokens, 'd')) {
        (false, false) if shows_year => "%Y",
        // This may be what a spreadsheet made of the two years 1910-11, and so it is read like them.
        (true, false) if tokens.contains(&Token::Time('y', 2)) => "%Y-%m",
        (true, false) if shows_year => "%B %Y",
        _ if moment.time() == Time::midnight() => "%Y-%m-%d",
        _ => "%Y-%m-%d %H:%M:%S",
    };
    let is_time = |token: &Token| matches!(token, Token::Time(..));
    let before = tokens.split(is_time).next().filter(|_| shows_year);
    let after = tokens.rsplit(is_time).next().filter(|_| shows_year);
    // Such as “c. ” and “ BC”.
    let [before, after] = [before, after].map(|tokens| {
        let words = tokens
            .map(literals)
            .filter(|words| words.contains(|c: char| c.is_ascii_alphabetic() || c == '?'));
        words.unwrap_or_default()
    });
    let text = format!("{before}{}{after}", moment.strftime(pattern));
    if shows_year || !has(tokens, 'd') {
        return Shown::plain(text);
    }
    let doubt = format!(
        "the cell shows no year, and was read as {text}. A spreadsheet makes such a date of 3-4 or 1/2: type what is meant as text."
    );
    Shown::plain(text).doubted(doubt)
}
