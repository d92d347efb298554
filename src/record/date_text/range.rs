//! Ranges, open or closed, whose two sides often share an era, a century or a month.

use super::era::Era;
use super::side::Side;
use super::{NOT_A_DATE, Reading, Span, day, two_ways};

const SEPARATORS: [&str; 15] = [
    " - ",
    "–",
    " to ",
    " until ",
    " till ",
    " through ",
    " bis ",
    " and ",
    " or ",
    " x ",
    "..",
    " / ",
    "/",
    "-",
    "~",
];
const SHORT_OR_WHOLE: &str = "is ambiguous: its second year may be whole or shortened (write it in full, and BCE after both years)";

pub fn read(text: &str) -> Reading {
    let text = text.trim();
    open(text).map_or_else(
        || closed(text),
        |open| open.or_else(|cause| closed(text).map_err(|_| cause)),
    )
}

fn open(text: &str) -> Option<Reading> {
    let before = |words: &[&str]| words.iter().find_map(|word| text.strip_prefix(word));
    let after = |words: &[&str]| words.iter().find_map(|word| text.strip_suffix(word));
    let from = |start, span: Span| Span {
        start,
        end: None,
        ..span
    };
    let until = |end, span: Span| Span {
        start: None,
        end,
        ..span
    };
    // “After the 12th century” begins at its end, and “from the 12th century” at its start.
    Some(if let Some(rest) = before(&["after ", ">"]) {
        closed(rest).map(|span| from(span.end, span))
    } else if let Some(rest) = before(&["before ", "<"]) {
        closed(rest).map(|span| until(span.start, span))
    } else if let Some(rest) = after(&["-", "–", "/..", "+", " onwards"]) {
        closed(rest).map(|span| from(span.start, span))
    } else if let Some(rest) = before(&["from "]) {
        single(rest).map(|span| from(span.start, span))
    } else {
        let rest = before(&["- ", "–", "../", "until ", "to "]).or(after(&[" backwards"]))?;
        closed(rest).map(|span| until(span.end, span))
    })
}

fn single(text: &str) -> Reading {
    let side = Side::of(text).ok_or(NOT_A_DATE)?;
    // With an era or a “c.”, “1905-06” is not written by the standards, and is two years.
    let is_years = match (side.era, two_ways::month_or_years(&side.words)) {
        (Some(Era::BeforeCommon), _) => {
            side.words.len() == 7 && side.words.find('-') == Some(4) && !side.words.starts_with('0')
        }
        (era, Some(Ok(span)))
            if span.doubt.is_some() && era.is_none() && side.qualifier.is_none() =>
        {
            return Ok(span);
        }
        (_, Some(Ok(span))) => span.doubt.is_some(),
        _ => false,
    };
    if is_years {
        Err(NOT_A_DATE)
    } else {
        side.read()
    }
}

fn closed(text: &str) -> Reading {
    let text = text.trim();
    let text = text
        .strip_prefix("from ")
        .or(text.strip_prefix("between "))
        .unwrap_or(text);
    let mut cause = match single(text) {
        Ok(span) => return Ok(span),
        Err(cause) => cause,
    };
    for separator in SEPARATORS {
        // A date that failed as a whole must not come back as a range of its own pieces.
        if cause != NOT_A_DATE && text.matches(separator).count() > 1 {
            continue;
        }
        for (at, _) in text.match_indices(separator) {
            let sides = Side::of(&text[..at]).zip(Side::of(&text[at + separator.len()..]));
            match sides
                .ok_or(NOT_A_DATE)
                .and_then(|(start, end)| joined(start, end, separator))
            {
                Ok(span) => return Ok(span),
                Err(NOT_A_DATE) => {}
                Err(fault) if cause == NOT_A_DATE && separator.len() > 1 => cause = fault,
                Err(fault) if fault.contains("its second year") => cause = fault,
                Err(_) => {}
            }
        }
    }
    Err(cause)
}

fn joined(mut start: Side, mut end: Side, separator: &str) -> Reading {
    // Full dates each carry their own era, as the Ludii portal writes them.
    let is_full_date = start.words.trim_start_matches('-').contains('-');
    let repeats_era = start.era.is_some() && end.era.is_some();
    start.words = completed(&start.words, &end.words).ok_or(NOT_A_DATE)?;
    if start.era.is_none() && !is_full_date && !start.words.starts_with('-') {
        start.era = end.era;
    } else if end.era.is_none() && (start.era_leads || start.era != Some(Era::BeforeCommon)) {
        end.era = start.era;
    }
    if start.era == end.era && !repeats_era {
        end = end.saying(lengthened(&start, &end.words, separator)?);
    }
    // Beside another decade, “the 1900s” are ten years.
    if start.era.is_none()
        && [&start, &end]
            .iter()
            .all(|side| side.words.len() == 5 && side.words.ends_with("0s"))
    {
        match (
            start.words.strip_suffix("00s"),
            end.words.strip_suffix("00s"),
        ) {
            (Some(century), None) => start.words = format!("{century}00"),
            (None, Some(century)) => end.words = format!("{century}09"),
            _ => {}
        }
    }
    let (first, last) = (start.read()?, end.read()?);
    let is_yearly = |span: &Span| span.start.is_some_and(|moment| moment.month.is_none());
    // In “10-1922” and “1922-10-01 to 05” the small number is a month or a day.
    let is_small = |side: &Side| side.era.is_none() && side.words.len() <= 2;
    let is_mixed = is_yearly(&first) != is_yearly(&last);
    if (is_mixed && (separator.len() == 1 || is_small(&end)))
        || (separator == "-" && is_small(&start) && end.words.len() == 4)
    {
        return Err(NOT_A_DATE);
    }
    if start.era == Some(Era::BeforeCommon)
        && end.era.is_none()
        && is_yearly(&last)
        && !end.words.starts_with('0')
        && end
            .in_era(start.era)
            .read()
            .is_ok_and(|last| !first.clone().until(last).is_reversed())
    {
        return Err("is ambiguous: its second year may be BCE or CE");
    }
    Ok(first.until(last))
}

/// The start with the words that it shares with the end: “15” in “15-16th century”, “March” in “March-May 1922”.
fn completed(start: &str, end: &str) -> Option<String> {
    let ends: Vec<&str> = end.split(' ').collect();
    let last = start.rsplit(' ').next()?;
    let is_small = |word: &str| {
        word.trim_end_matches("th")
            .parse::<u8>()
            .is_ok_and(|number| number < 32)
    };
    let is_month = |word: &str| day::month(word.trim_end_matches(['.', ','])).is_some();
    Some(match ends[..] {
        [.., nth, unit @ ("century" | "millennium")]
            if ["early", "mid", "late", "half", "quarter"].contains(&last) =>
        {
            format!("{start} {nth} {unit}")
        }
        [_, "half" | "quarter", ..] if is_small(start) => {
            format!("{start} {}", ends[1..].join(" "))
        }
        [.., unit @ ("century" | "millennium")] if is_small(last) => {
            format!("{}th {unit}", start.trim_end_matches("th"))
        }
        [_, rest] if ["early", "mid", "late"].contains(&start) => format!("{start} {rest}"),
        [day, month, year] if is_small(start) && is_small(day) => format!("{start} {month} {year}"),
        [.., year]
            if ends.iter().any(|word| is_month(word))
                && start.split(' ').any(is_month)
                && start
                    .split(' ')
                    .all(|word| is_month(word) || is_small(word)) =>
        {
            format!("{start} {year}")
        }
        // Before a month, a small number is no year.
        _ if is_small(start) && ends.iter().any(|word| is_month(word)) => return None,
        _ => start.to_owned(),
    })
}

/// The end with the digits that it shares with the start: “1922/3”, “1920s-30s”, “451/50 BCE”.
fn lengthened(start: &Side, end: &str, separator: &str) -> Result<String, &'static str> {
    let year = |words: &str| {
        let digits = words.rsplit(' ').next()?.trim_end_matches('s');
        let is_plain = !words.split(' ').any(|word| day::month(word).is_some());
        Some((
            digits.parse::<u16>().ok().filter(|_| is_plain)?.into(),
            digits.to_owned(),
        ))
    };
    let (Some((from, long)), Some((to, short))): (Option<(i32, _)>, Option<(i32, _)>) =
        (year(&start.words), year(end))
    else {
        return Ok(end.to_owned());
    };
    if short.len() > 2 || short.len() >= long.len() {
        return Ok(end.to_owned());
    }
    let step = if short.len() == 1 { 10 } else { 100 };
    let year = if start.era.is_some_and(Era::counts_down) {
        let span = (from - to).rem_euclid(step);
        let same_hundred = span < from % step + 1;
        match span {
            1.. if span == 1 || (separator == "/" && (same_hundred || span <= 15)) => from - span,
            1.. if same_hundred || span <= step / 7 => return Err(SHORT_OR_WHOLE),
            _ => to,
        }
    } else {
        match (to - from).rem_euclid(step) {
            span @ 1.. if span <= step / 2 - 3 || from % step + span < step => from + span,
            _ => {
                return Err(
                    "is ambiguous: its second year is shortened, and does not follow the first",
                );
            }
        }
    };
    Ok(end.replacen(&short, &year.to_string(), 1))
}
