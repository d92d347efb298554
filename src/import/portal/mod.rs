//! Pages of the Ludii portal, as text: a heading, a count, and records made of labelled fields.

mod labels;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use self::labels::Labelled;
pub use self::labels::is_label;
use super::Batch;
use super::batch::Found;
use super::lines::Lines;
use super::message::excerpt;
use crate::record::{Citation, Field, Fields, one_line, pattern};

/// An id is known by its form, or by the label that follows it.
static RECORD: LazyLock<Regex> = LazyLock::new(|| {
    let by_form = r"(?:^|\s)(Id|ID)\s*:?\s*DLP\.Evidence\.[0-9]+(?:[ \t]*$|\s+(?:Type|Game))";
    let by_sequel = r"^[ \t]*(Id|ID)[:\s]\s*(?:\S+\s*\n\s*(?:Game|Location|Date|Rules|Content)|[^\n]{1,300}?\n\s*Type)[:\s]";
    let run_together = r"(?:^|\s)(Id|ID):?[ \t]+\S*[0-9]\S*[ \t]+(?:Type|Game)[:\s]";
    pattern(&format!("(?m){by_form}|{by_sequel}|{run_together}"))
});
static COUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"([0-9]{1,3}(?:[,.][0-9]{3})+|[0-9]+)\s+pieces?\s+of\s+evidence\s+found\.?")
});
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"Evidence\sfor:?\s+([^\n]+)|Evidence\sin\s[^\n]+|All\sEvidence"));

/// The fields that a page shows whenever a record has them.
const SHOWN: [Field; 11] = [
    Field::Type,
    Field::Location,
    Field::Date,
    Field::Rules,
    Field::Content,
    Field::Confidence,
    Field::Ages,
    Field::Genders,
    Field::SocialStatus,
    Field::Spaces,
    Field::Source,
];

/// One file may hold several pages, one after another.
#[derive(Default)]
struct Page {
    game: Option<String>,
    /// Where the count stands, and what it says.
    count: Option<(usize, usize)>,
    /// Whether a line holding only `|` comes before the page, so that another is due after it.
    framed: bool,
    records: Vec<Range<usize>>,
}

pub fn recognise(text: &str) -> bool {
    COUNT.is_match(text) || RECORD.is_match(text)
}

pub fn read(text: &str, batch: &mut Batch) {
    batch.format = "Ludii portal page";
    let lines = Lines::of(text);
    let pages = pages(text);
    let records = pages.iter().flat_map(|page| {
        page.records
            .iter()
            .map(|_| page.game.as_ref().map_or(0, String::len))
    });
    if !batch.has_room_for(records) {
        return batch.refuse_as_too_large();
    }
    for page in pages {
        if let Some((at, stated)) = page
            .count
            .filter(|&(_, stated)| stated != page.records.len())
        {
            let found = page.records.len();
            let cause = if found < stated {
                "It seems cut off: save the whole page again"
            } else {
                "If you added records, mend the count"
            };
            batch.error(lines.place(at), format!("The page says that it has {stated} pieces of evidence, but it holds {found}. {cause}."));
        }
        let mut all_have_confidence = page.records.len() > 1;
        for (index, range) in page.records.iter().enumerate() {
            if batch.is_full() {
                return;
            }
            let whole = &text[range.clone()];
            let (body, closed) = before_frame(whole);
            let mut labelled = labels::split(body);
            let place = |offset| lines.place(range.start + offset);
            let mut end = body.len();
            if index + 1 == page.records.len() {
                if is_cut_off(
                    &labelled,
                    whole,
                    page.framed && !closed,
                    all_have_confidence,
                ) {
                    let last_words =
                        excerpt(&body[body.floor_char_boundary(body.len().saturating_sub(40))..]);
                    batch.error(place(end), format!("The page stops in the middle of a record, at {last_words}. It seems cut off: save the whole page again."));
                }
                if let Some(footer) = labelled.last_mut().and_then(Labelled::cut_footer) {
                    end -= footer.len();
                    batch.warning(place(end), format!("{} follows the last record and was left out. If it belongs to the record, join it to the line before.", excerpt(footer)));
                }
            }
            all_have_confidence &= labelled
                .iter()
                .any(|found| found.field == Field::Confidence);
            for found in &labelled {
                if let Some(doubt) = found.doubt() {
                    batch.warning(place(found.at), doubt);
                }
            }
            let original = body[..end].trim_end().to_owned();
            let found = Found {
                fields: fields(&labelled, &page),
                place: place(0),
                original,
                ..Found::default()
            };
            batch.add(found, |field| {
                labelled
                    .iter()
                    .rfind(|found| found.field == *field)
                    .map(|found| place(found.at))
            });
        }
    }
}

fn pages(text: &str) -> Vec<Page> {
    let starts = RECORD
        .captures_iter(text)
        .filter_map(|found| found.iter().skip(1).flatten().next().map(|id| id.start()));
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let mut pages: Vec<Page> = Vec::new();
    for (index, (&start, &end)) in bounds.iter().zip(bounds.iter().skip(1)).enumerate() {
        let opening = opening(&text[start..end], start, index == 0, end == text.len());
        if index > 0
            && let Some(page) = pages.last_mut()
        {
            page.records
                .push(start..opening.as_ref().map_or(end, |(at, _)| *at));
        }
        pages.extend(
            opening
                .map(|(_, page)| page)
                .or((index == 0).then(Page::default)),
        );
    }
    pages
}

/// The heading and count in a stretch of text that ends at a record, and where they begin.
fn opening(stretch: &str, offset: usize, is_first: bool, is_last: bool) -> Option<(usize, Page)> {
    let count = COUNT.captures_iter(stretch).last();
    let before = &stretch[..count
        .as_ref()
        .map_or(stretch.len(), |count| count.get_match().start())];
    // Within a record, words like a heading's count only on a line of their own, just before the next record.
    let heading = HEADING.captures_iter(before).last().filter(|heading| {
        let (whole, on_own_line) = (
            heading.get_match(),
            before[..heading.get_match().start()]
                .trim_end_matches(' ')
                .ends_with('\n'),
        );
        is_first
            || (before[whole.end()..].trim().is_empty()
                && (count.is_some() || (on_own_line && !is_last)))
    });
    let start = heading.as_ref().or(count.as_ref())?.get_match().start();
    let page = Page {
        game: heading
            .as_ref()
            .and_then(|heading| heading.get(1))
            .map(|game| game.as_str().to_owned()),
        count: count.map(|count| {
            (
                offset + count.get_match().start(),
                count[1]
                    .replace([',', '.'], "")
                    .parse()
                    .unwrap_or(usize::MAX),
            )
        }),
        framed: stretch[..start].trim_end().rsplit('\n').next() == Some("|"),
        records: Vec::new(),
    };
    Some((offset + start, page))
}

/// The record without the `|` lines after it, and whether there were any.
fn before_frame(record: &str) -> (&str, bool) {
    let mut body = record.trim_end();
    while let Some(rest) = body
        .strip_suffix('|')
        .filter(|rest| rest.ends_with(['\n', ' ', '|']) || rest.ends_with('.'))
    {
        body = rest.trim_end();
    }
    (
        body,
        body.len() < record.trim_end().len() || record.contains("\n|\n"),
    )
}

/// The count cannot show a cut inside the last record, but the portal gives every record a confidence.
fn is_cut_off(
    labelled: &[Labelled],
    text: &str,
    frame_is_open: bool,
    others_have_confidence: bool,
) -> bool {
    let stops_short = !text.ends_with(['\n', '.', '"', '”', ')', '|']);
    let reaches_confidence = labelled
        .iter()
        .any(|found| labels::rank(&found.field) >= labels::rank(&Field::Confidence));
    let in_prose = labelled
        .last()
        .is_some_and(|last| matches!(last.field, Field::Rules | Field::Content));
    if reaches_confidence {
        frame_is_open && stops_short
    } else {
        frame_is_open || others_have_confidence || (in_prose && stops_short)
    }
}

fn fields(labelled: &[Labelled], page: &Page) -> Fields {
    let mut fields: Fields = SHOWN
        .into_iter()
        .map(|field| (field, String::new()))
        .collect();
    for Labelled { field, value, .. } in labelled {
        let value = match field {
            // The older layout gives the number alone.
            Field::Id if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("DLP.Evidence.{value}")
            }
            Field::Source => unwrapped_sources(value),
            _ => (*value).to_owned(),
        };
        let text = fields.entry(field.clone()).or_default();
        *text = if text.is_empty() {
            value
        } else {
            format!("{text}\n{value}")
        };
    }
    fields
        .entry(Field::Game)
        .or_insert_with(|| page.game.clone().unwrap_or_default());
    fields
}

/// A line break is inside a source, unless another source plainly begins after it.
fn unwrapped_sources(value: &str) -> String {
    let mut sources = String::new();
    for line in value.lines().map(one_line).filter(|line| !line.is_empty()) {
        let begins_source = sources.ends_with('.')
            && !line.starts_with(',')
            && Citation::parse(&line).year.is_some();
        sources.push(if begins_source { '\n' } else { ' ' });
        sources.push_str(&line);
    }
    sources.trim_start().to_owned()
}
