//! A date among other words: “1830 (circa)”, “Edo period (1615–1868), 18th century”, “AH 681/AD 1283”.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{NOT_A_DATE, Reading, Span, qualifier, range};
use crate::record::{one_line, pattern};

const SEVERAL: &str = "gives several dates, and does not say which is meant";

static REMARK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"([^-–/()]+?) ?\( ?(early|mid|late|(?:[1-4]th|last) (?:half|quarter)) ?\)")
});
static CLOSING_REMARK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?),? ?(?:\( ?([~? ]+|before|after|from|until) ?\)|, ([~?]))$"));
/// What marks a part as meant for a date, and not as the number of a dynasty or a level.
static DATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"[0-9]{3}|[0-9].*\b(?:century|millennium|bce|ce|ah|bp)\b|\b(?:bce|ce|ah) [0-9]")
});
/// Labels after which a number in brackets counts things, and not years.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^| )(?:no|nr|inv|cat|number|tomb|grave|burial|room|house|locus|context|layer|level|sample|object|item|lot|page|fig|plate)\.?$",
    )
});
/// Words that change what a date beside them means.
static WEIGHTY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:^| )(?:not|before|after|from|until|or|onwards|backwards|ago|uncal\w*|radiocarbon|calendar|bce|bp|ah|[abvs]\.?[ehms]\.?|buddhist|hebrew|jewish|islamic|persian|solar|ethiopian|coptic|seleucid|[sś]aka|samvat|mundi|auc)(?: |$)|^(?:earlier|later|pre|post)$",
    )
});

pub fn read(text: &str) -> Reading {
    let text = text.replace('[', "(").replace(']', ")");
    if let Some(reading) = both_calendars(&text) {
        return reading;
    }
    let cause = match whole(&text) {
        Ok(span) => return Ok(span),
        Err(cause) => cause,
    };
    if !text.contains(['(', ',', ';', ':']) {
        return Err(cause);
    }
    // A date in brackets after a name only says when that period was.
    let (mut dates, mut glosses, mut after_name) = (Vec::new(), Vec::new(), false);
    let mut marks = String::new();
    for part in text.split_inclusive(['(', ')', ',', ';', ':']) {
        let words = part.trim_end_matches(['(', ')', ',', ';', ':']).trim();
        if DATED.is_match(words) {
            let span = range::read(words)
                .map_err(|fault| if cause == NOT_A_DATE { fault } else { cause })?;
            let is_gloss =
                (after_name && part.ends_with(')')) || words.split(' ').any(|word| word == "ah");
            if is_gloss { &mut glosses } else { &mut dates }.push(span);
            after_name = false;
        } else if WEIGHTY.is_match(words)
            || NUMBERING.is_match(words)
            || words
                .split(' ')
                .any(|word| super::day::month(word).is_some())
        {
            return Err(cause);
        } else {
            after_name = part.ends_with('(') && !words.is_empty();
            marks.push_str(words);
        }
    }
    let spans = if dates.is_empty() { glosses } else { dates };
    let narrowest = spans
        .iter()
        .find(|span| spans.iter().all(|other| other.holds(span)));
    let narrowest = narrowest.ok_or(if spans.is_empty() { cause } else { SEVERAL })?;
    Ok(narrowest.clone().qualified(qualifier(&marks)))
}

/// Of one time in both the Islamic and the common calendar, the common one is taken.
fn both_calendars(text: &str) -> Option<Reading> {
    let (one, other) = text.split_once(['/', '='])?;
    let has = |part: &str, era: &str| part.split(' ').any(|word| word == era);
    let (hijri, common) = match (has(one, "ah"), has(other, "ah")) {
        (true, false) => (one, other),
        (false, true) => (other, one),
        _ => return None,
    };
    let (converted, given) = (whole(hijri).ok()?, whole(common).ok()?);
    if converted.start?.year <= given.end?.year + 1 && given.start?.year <= converted.end?.year + 1
    {
        Some(Ok(given))
    } else {
        let is_common = has(common, "ce") || given.start?.year > 1450;
        is_common.then_some(Err(
            "gives years of the Islamic and the common calendar that do not agree",
        ))
    }
}

/// The text as one date, whose brackets hold a remark on it or mark it as supplied.
fn whole(text: &str) -> Reading {
    if !text.contains(['(', ',']) {
        return range::read(text);
    }
    let text = REMARK.replace_all(text, |found: &Captures| {
        format!(" {} {}", &found[2], &found[1])
    });
    let bare = |text: &str| one_line(&text.replace(['(', ')'], " "));
    let Some(found) = CLOSING_REMARK.captures(&text) else {
        return range::read(&bare(&text));
    };
    let remark = found
        .get(2)
        .or(found.get(3))
        .map_or("", |remark| remark.as_str());
    match qualifier(remark) {
        None => range::read(&format!("{remark} {}", bare(&found[1]))),
        marks => range::read(&bare(&found[1])).map(|span: Span| span.qualified(marks)),
    }
}
