//! Tells a record's labels from the same words in its text, by the order in which the portal shows them.

use std::sync::LazyLock;

use regex::Regex;

use crate::import::message::excerpt;
use crate::record::{Citation, Field, pattern, vocabulary};

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let words = "Id|ID|Type|Game|Location|Ruleset|Date|Rules|Content|Confidence|Ages|Social\\s[Ss]tatus|Spaces|Genders|Sources?";
    pattern(&format!(r"(?-u:\b)(?:{words})(?: ?:|(?-u:\b))"))
});
static FULL_DATE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*[0-9]{3,4}-[0-9]{2}-"));

pub struct Labelled<'a> {
    pub field: Field,
    /// The label's offset in the record.
    pub at: usize,
    pub value: &'a str,
    /// Another word in the text might as well be this label.
    contested: bool,
}

/// A word that may be a label.
struct Candidate<'a> {
    field: Field,
    at: usize,
    /// A colon, a tab or a space.
    separator: char,
    /// The rest of the record.
    after: &'a str,
}

pub fn is_label(text: &str) -> bool {
    LABEL
        .find(text)
        .is_some_and(|label| label.len() == text.len())
}

/// The portal's order. Fields of one rank come in any order.
pub fn rank(field: &Field) -> usize {
    let head = [
        Field::Id,
        Field::Type,
        Field::Game,
        Field::Location,
        Field::Ruleset,
        Field::Date,
        Field::Rules,
        Field::Content,
        Field::Confidence,
    ];
    let tail = if *field == Field::Source {
        head.len() + 1
    } else {
        head.len()
    };
    head.iter().position(|other| other == field).unwrap_or(tail)
}

/// The fields of a record that begins at its `Id`.
pub fn split(record: &str) -> Vec<Labelled<'_>> {
    let mut candidates = candidates(record);
    let begins_line = |candidate: &Candidate| {
        record[..candidate.at]
            .trim_end_matches([' ', '\t', '\u{a0}'])
            .ends_with('\n')
    };
    let run_together = candidates.get(1).is_some_and(|second| !begins_line(second));
    if !run_together {
        candidates.retain(|candidate| candidate.at == 0 || begins_line(candidate));
    }
    let mut chosen: Vec<(&Candidate, bool)> = Vec::new();
    let mut next = (!candidates.is_empty()).then_some((0, false));
    let mut rest = candidates.as_slice();
    while let Some((index, contested)) = next
        && let Some((current, later)) = rest.get(index..).and_then(<[_]>::split_first)
    {
        chosen.push((current, contested));
        rest = later;
        next = match current.field {
            Field::Rules | Field::Content => after_prose(current, later, &chosen),
            _ => after_short(current, later, &chosen, run_together).map(|index| (index, false)),
        };
    }
    let ends = chosen
        .iter()
        .skip(1)
        .map(|(next, _)| next.at)
        .chain([record.len()]);
    let labelled = |(&(label, contested), end): (&(&Candidate, bool), usize)| {
        let value = record
            .get(record.len() - label.after.len()..end)
            .unwrap_or_default()
            .trim();
        Labelled {
            field: label.field.clone(),
            at: label.at,
            value,
            contested,
        }
    };
    chosen.iter().zip(ends).map(labelled).collect()
}

fn candidates(record: &str) -> Vec<Candidate<'_>> {
    let candidate = |word: regex::Match| {
        let after = &record[word.end()..];
        let separator = match after.chars().next() {
            _ if word.as_str().ends_with(':') => ':',
            Some('\t') => '\t',
            Some(other) if !other.is_whitespace() => return None,
            _ => ' ',
        };
        let stands_alone =
            word.start() == 0 || record[..word.start()].ends_with(char::is_whitespace);
        stands_alone.then_some(Candidate {
            field: Field::recognise(word.as_str())?,
            at: word.start(),
            separator,
            after,
        })
    };
    LABEL.find_iter(record).filter_map(candidate).collect()
}

/// A short field ends at the next label that the record still lacks.
fn after_short(
    current: &Candidate,
    later: &[Candidate],
    chosen: &[(&Candidate, bool)],
    run_together: bool,
) -> Option<usize> {
    let value = current.after.trim_start();
    // “Type Rules text” and “Game Game of Twenty” hold a label's word.
    let term = vocabulary(&current.field)
        .iter()
        .find(|term| value.starts_with(**term))
        .map_or(0, |term| term.len());
    let date = later
        .iter()
        .find(|next| next.field == Field::Date && FULL_DATE.is_match(next.after));
    later.iter().position(|next| {
        let times = chosen
            .iter()
            .filter(|(label, _)| label.field == next.field)
            .count();
        let is_new = times == 0
            || (next.field == current.field
                && times < 8
                && matches!(next.field, Field::Location | Field::Source)
                && (!run_together || next.field == Field::Location));
        let in_order = rank(&next.field) >= rank(&current.field);
        let jumps_date =
            rank(&next.field) > rank(&Field::Date) && date.is_some_and(|date| date.at > next.at);
        let fits_run =
            in_order && !jumps_date && (next.separator == ':' || current.separator != ':');
        let in_source =
            current.field == Field::Source && next.field != Field::Source && !next.is_plain();
        is_new
            && next.after.len() < value.len().saturating_sub(term)
            && !in_source
            && (!run_together || fits_run)
    })
}

/// The description ends at `Content`, and the quotation at the last `Confidence` that has a number.
fn after_prose(
    current: &Candidate,
    later: &[Candidate],
    chosen: &[(&Candidate, bool)],
) -> Option<(usize, bool)> {
    let lacks = |field: &Field| chosen.iter().all(|(label, _)| label.field != *field);
    let alike = |next: &Candidate| {
        next.separator == current.separator
            || current.separator == ' '
            || next.after.starts_with('\n')
    };
    let wanted = |next: &Candidate| lacks(&next.field) && alike(next);
    let confidence = |next: &Candidate| next.field == Field::Confidence && wanted(next);
    let end = later
        .iter()
        .rposition(|next| confidence(next) && next.is_plain())
        .or_else(|| {
            later.iter().rposition(|next| {
                confidence(next) && next.first_line().split_whitespace().count() <= 2
            })
        })
        .or_else(|| {
            later.iter().position(|next| {
                rank(&next.field) > rank(&Field::Confidence) && wanted(next) && next.is_plain()
            })
        });
    let within = later.iter().enumerate().take(end.unwrap_or(later.len()));
    let contents: Vec<_> = within
        .filter(|(_, next)| next.field == Field::Content && wanted(next))
        .collect();
    let likely: Vec<_> = contents
        .iter()
        .filter(|(_, next)| next.is_plain())
        .collect();
    let content = likely
        .first()
        .copied()
        .or(contents.first())
        .map(|&(index, _)| (index, likely.len() != 1));
    content.or(end.map(|index| (index, false)))
}

impl Candidate<'_> {
    fn first_line(&self) -> &str {
        let value = self.after.trim_start();
        value[..value.floor_char_boundary(200)]
            .lines()
            .next()
            .unwrap_or_default()
    }

    /// Whether what follows looks like this field's value, and not like the rest of a sentence.
    fn is_plain(&self) -> bool {
        let line = self.first_line();
        match self.field {
            Field::Confidence => {
                let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
                number.trim_end_matches('%').parse::<f64>().is_ok()
                    && (rest.trim().is_empty()
                        || LABEL
                            .find(rest.trim())
                            .is_some_and(|label| label.start() == 0))
            }
            Field::Content | Field::Source => {
                !line.starts_with(char::is_lowercase)
                    || ["de ", "van ", "von ", "al-"]
                        .iter()
                        .any(|particle| line.starts_with(particle))
            }
            _ => vocabulary(&self.field)
                .iter()
                .any(|term| line.starts_with(term)),
        }
    }
}

impl<'a> Labelled<'a> {
    pub fn doubt(&self) -> Option<String> {
        let value = || excerpt(self.value);
        match self.field {
            _ if self.contested => Some(format!("It is not certain that the quotation begins here, at {}: the word “Content” may be part of the text. Check the record's page.", value())),
            Field::Rules | Field::Content | Field::Source | Field::Location => None,
            _ => self.value.contains('\n').then(|| format!("The {} {} runs over several lines, which were all kept in it. Check for a mistyped label.", self.field.name(), value())),
        }
    }

    /// Takes from a page's last field the lines that do not go on with it.
    pub fn cut_footer(&mut self) -> Option<&'a str> {
        if matches!(self.field, Field::Rules | Field::Content) {
            return None;
        }
        let value = self.value;
        let (kept, footer) = value
            .match_indices('\n')
            .map(|(at, _)| value.split_at(at))
            .filter(|(before, _)| {
                before
                    .rsplit('\n')
                    .next()
                    .is_some_and(|line| !line.trim().is_empty())
            })
            .find(|(before, after)| {
                let (before, next) = (before.trim_end(), after.trim_start());
                let adjacent = !after[..after.len() - next.len()].contains("\n\n");
                let goes_on = !before.ends_with('.')
                    || next.starts_with(|c: char| c.is_lowercase() || c.is_numeric() || c == '(');
                let another = Citation::parse(next.lines().next().unwrap_or_default())
                    .title
                    .is_some();
                !(self.field == Field::Source
                    && (next.starts_with(',')
                        || before.ends_with(',')
                        || another
                        || (adjacent && goes_on && !next.starts_with('|'))))
            })?;
        self.value = kept.trim_end();
        Some(footer.trim_start())
    }
}
