//! The Extended Date/Time Format, levels 0 to 2. What is unknown in a date widens it, and a set is read as
//! the span from its first member to its last.

use std::sync::LazyLock;

use regex::Regex;

use super::{Span, number, qualifier};
use crate::record::{Moment, pattern};

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(-?)([0-9][0-9x]{3})(?:-([0-9x]{2})(?:-([0-9x]{2})(?:t[0-9:.]+(?:z|[+-][0-9:]+)?)?)?)?$",
    )
});
static LONG_YEAR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:y(-?[0-9]+)(?:e([0-9]))?|(-?[0-9]{4}))(?:s([1-6]))?$"));

/// The text is in lower case.
pub fn read(text: &str) -> Option<Span> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    match inside('[', ']').or(inside('{', '}')) {
        Some(members) => set(members),
        None => interval(text, "/"),
    }
}

fn set(members: &str) -> Option<Span> {
    let members = members
        .split(',')
        .map(|member| interval(member.trim(), ".."));
    let members: Vec<Span> = members.collect::<Option<_>>()?;
    let starts: Option<Vec<_>> = members.iter().map(|member| member.start).collect();
    let ends: Option<Vec<_>> = members.iter().map(|member| member.end).collect();
    let span = Span {
        start: starts.into_iter().flatten().min_by_key(Moment::first_day),
        end: ends.into_iter().flatten().max_by_key(Moment::last_day),
        doubt: None,
    };
    span.start.or(span.end).map(|_| span)
}

fn interval(text: &str, separator: &str) -> Option<Span> {
    match text.split_once(separator) {
        None => date(text),
        Some((start, "" | "..")) => Some(date(start)?.until(Span::default())),
        Some(("" | "..", end)) => Some(Span::default().until(date(end)?)),
        Some((start, end)) => Some(date(start)?.until(date(end)?)),
    }
}

fn date(text: &str) -> Option<Span> {
    let bare = text.replace(['~', '?', '%'], "");
    let span = calendar_date(&bare).or_else(|| long_year(&bare))?;
    Some(span.qualified(qualifier(text)))
}

fn calendar_date(text: &str) -> Option<Span> {
    let found = DATE.captures(text)?;
    let filled = |digit| found[2].replace('x', digit).parse::<i32>().ok();
    let (low, high) = (filled("0")?, filled("9")?);
    let (first, last) = if found[1].is_empty() {
        (low, high)
    } else {
        (-high, -low)
    };
    let known = |group| u8::try_from(number(&found, group)?).ok();
    let month = |month| Moment {
        month: Some(month),
        ..Moment::of_year(first)
    };
    let months = |from, to| Some(Span::between(month(from), month(to)));
    match (known(3), known(4)) {
        _ if first != last => Some(Span::of_years(first, last)),
        // The months of a season depend on the hemisphere.
        (None, _) | (Some(21..=32), None) => Some(Span::of_years(first, last)),
        (Some(quarter @ 33..=36), None) => months((quarter - 33) * 3 + 1, (quarter - 32) * 3),
        (Some(third @ 37..=39), None) => months((third - 37) * 4 + 1, (third - 36) * 4),
        (Some(half @ 40..=41), None) => months((half - 40) * 6 + 1, (half - 39) * 6),
        (Some(number), day) => {
            let moment = Moment {
                day,
                ..month(number)
            };
            moment.exists().then(|| Span::between(moment, moment))
        }
    }
}

/// `Y-17E3`, and `1950S2`, of which only two digits are significant.
fn long_year(text: &str) -> Option<Span> {
    let found = LONG_YEAR.captures(text)?;
    let power = |group| u32::try_from(number(&found, group)?).ok();
    let year = number(&found, 1).or(number(&found, 3))?;
    let year = year.checked_mul(10_i32.checked_pow(power(2).unwrap_or(0))?)?;
    let size = year.checked_abs().filter(|size| *size < 1_000_000)?;
    let digits = size.max(1000).ilog10() + 1;
    let step = 10_i32.pow(digits.saturating_sub(power(4).unwrap_or(digits)));
    let (low, high) = (size / step * step, size / step * step + step - 1);
    Some(if year < 0 {
        Span::of_years(-high, -low)
    } else {
        Span::of_years(low, high)
    })
}
