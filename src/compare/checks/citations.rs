//! Sets the short citations in `content` against the record's sources.

use deunicode::deunicode;
use itertools::Itertools;

use crate::compare::{Finding, FindingKind, Part, PartKind};
use crate::record::{Citation, Record, Source, one_line};
use crate::ruleset::Text;
use crate::text::short_citation::{ShortCitation, YEARS, short_citations};
use crate::text::{Span, words};

const MOST_CHECKED: usize = 100;

struct Listed<'a> {
    source: &'a Source,
    citation: Citation,
    /// The words of its authors' family names, or its first words if the authors cannot be told.
    names: Vec<String>,
    /// All its words, since a translator or an editor may be the one who is cited.
    words: Vec<String>,
}

impl<'a> Listed<'a> {
    fn new(source: &'a Source) -> Self {
        let citation = Citation::who_and_when(&source.text);
        let words = plain_words(&source.text);
        let mut names = citation
            .authors
            .iter()
            .flat_map(|author| plain_words(&author.family))
            .collect_vec();
        if names.is_empty() {
            names.extend(words.iter().take(3).cloned());
        }
        Self {
            source,
            citation,
            names,
            words,
        }
    }

    fn is_of(&self, cited: &ShortCitation) -> bool {
        match self.citation.year {
            // One volume may be cited of a work that came out over years.
            Some(year) => {
                year == cited.year
                    || !cited.ranged
                        && (year..=self.citation.last_year.unwrap_or(year)).contains(&cited.year)
            }
            None => self.words.contains(&cited.year.to_string()),
        }
    }

    fn is_dated(&self) -> bool {
        self.citation.year.is_some()
            || self
                .words
                .iter()
                .any(|word| word.parse().is_ok_and(|year| YEARS.contains(&year)))
    }

    fn is_by(&self, names: &[String]) -> bool {
        // A particle may be run into its name, as in "vanTester".
        let is_run_together = |name: &String, own: &String| {
            let particle = name.strip_suffix(own.as_str());
            particle.is_some_and(|particle| ["de", "van", "von", "al", "el"].contains(&particle))
        };
        names
            .iter()
            .cartesian_product(&self.names)
            .any(|(name, own)| name == own || is_run_together(name, own))
    }

    fn is_nearly_by(&self, names: &[String]) -> bool {
        let near = |(a, b): (&String, &String)| {
            a.len().min(b.len()) >= 3 && strsim::osa_distance(a, b) <= 1 + a.len().max(b.len()) / 7
        };
        names.iter().cartesian_product(&self.names).any(near)
    }
}

/// Each source in short, with the pages that the record cites of it, such as “Tester 1901: 4–5”.
/// A citation that fits none of the sources, or two, gives them no pages. If none gets any, it is given as it stands.
pub fn cited_pages(record: &Record) -> Vec<String> {
    let content = record.content.as_deref().unwrap_or_default();
    let listed = record.sources.iter().map(Listed::new).collect_vec();
    let (mut pages, mut strays) = (vec![Vec::new(); listed.len()], Vec::new());
    let paged = short_citations(content).into_iter().filter(|own| own.paged);
    for cited in paged.take(MOST_CHECKED) {
        let names = cited.names.iter();
        let names = names
            .flat_map(|name| plain_words(name.of(content)))
            .collect_vec();
        let meant = listed.iter().positions(|work| {
            let letters = work.citation.suffix.zip(cited.suffix);
            work.is_by(&names) && work.is_of(&cited) && letters.is_none_or(|(a, b)| a == b)
        });
        let rest = content.get(cited.head.end..cited.span.end);
        if let (Ok(at), Some((_, own))) = (
            meant.exactly_one(),
            rest.and_then(|own| own.split_once(':')),
        ) {
            pages[at].push(one_line(own.trim_end_matches([')', '.', ';'])));
        } else {
            let words = cited.span.of(content).trim_matches(['(', ')', '.', ';']);
            strays.push(format!("“{}”", one_line(words)));
        }
    }
    let stray = (pages.iter().all(Vec::is_empty) && !strays.is_empty())
        .then(|| format!("its text cites {}", strays.iter().unique().join(", ")));
    let cite = |(work, pages): (&Listed, Vec<String>)| match &pages[..] {
        [] => work.source.short(),
        _ => format!(
            "{}: {}",
            work.source.short(),
            pages.iter().unique().join(", ")
        ),
    };
    listed.iter().zip(pages).map(cite).chain(stray).collect()
}

pub fn check_citations(
    content: &str,
    citations: &[ShortCitation],
    parts: &[Part],
    sources: &[Source],
) -> Vec<Finding> {
    let quoted = |citation: &&ShortCitation| {
        parts
            .iter()
            .any(|part| part.kind == PartKind::Quotation && part.span.overlaps(citation.head))
    };
    let names = |citation: &ShortCitation| {
        citation
            .names
            .iter()
            .flat_map(|name| plain_words(name.of(content)))
            .collect_vec()
    };
    let cited = citations
        .iter()
        .take(MOST_CHECKED)
        .map(|citation| (citation, names(citation)))
        .collect_vec();
    if cited.is_empty() || sources.is_empty() {
        return Vec::new();
    }
    let listed = sources
        .iter()
        .take(MOST_CHECKED)
        .map(Listed::new)
        .collect_vec();
    let uncited = listed
        .iter()
        .filter(|work| {
            !cited
                .iter()
                .any(|(citation, names)| work.is_by(names) && work.is_of(citation))
        })
        .collect_vec();
    let fault = |(citation, names): &(&ShortCitation, Vec<String>)| {
        // What a source cites in its own words is not the record's to list, but a quotation's end may be unmarked.
        if quoted(citation) && !uncited.iter().any(|work| work.is_by(names)) {
            return None;
        }
        let (kind, message, likelihood) = fault(citation, names, &listed, &uncited)?;
        let message = format!(
            "The citation is “{}”, but {message}",
            one_line(citation.head.of(content))
        );
        Some(Finding::at(
            kind,
            Text::Quotation,
            content,
            citation.head,
            message,
            likelihood,
        ))
    };
    cited
        .iter()
        .filter_map(fault)
        .unique_by(|finding| finding.message.clone())
        .collect()
}

fn fault(
    cited: &ShortCitation,
    names: &[String],
    listed: &[Listed],
    uncited: &[&Listed],
) -> Option<(FindingKind, String, u8)> {
    let named_in = |work: &Listed| {
        work.is_by(names) || names.last().is_some_and(|name| work.words.contains(name))
    };
    let is_sound = |work: &Listed| match work.is_by(names) {
        true => work.is_of(cited) || !work.is_dated(),
        // A translator's name in another entry does not excuse the year of the translator's own.
        false if uncited.iter().any(|own| own.is_by(names)) => false,
        false => {
            named_in(work) && (work.is_of(cited) || work.words.contains(&cited.year.to_string()))
        }
    };
    if listed.iter().any(is_sound) {
        return None;
    }
    let against = |work: &Listed, what: &str, likelihood| {
        Some((
            FindingKind::Citation,
            format!("the source is “{}”: {what}.", work.source.short()),
            likelihood,
        ))
    };
    if let Some(work) = listed
        .iter()
        .find(|work| work.is_of(cited) && work.is_nearly_by(names))
    {
        return against(work, "the name is spelt differently", 75);
    }
    if let Some(work) = uncited.iter().find(|work| work.is_by(names)) {
        return against(work, "the years differ", 90);
    }
    if let Some(work) = uncited
        .iter()
        .find(|work| work.is_dated() && work.is_nearly_by(names))
    {
        return against(work, "the years and the spelling of the name differ", 85);
    }
    if !cited.certain {
        return None;
    }
    match (uncited.iter().find(|work| work.is_of(cited)), uncited) {
        (Some(work), _) => against(work, "the authors differ", 85),
        (None, [work]) if listed.len() == 1 && work.is_dated() => {
            against(work, "the authors and the years differ", 80)
        }
        _ => (cited.paged || cited.suffix.is_some()).then(|| {
            (
                FindingKind::Source,
                "no such work was found among the sources.".to_owned(),
                45,
            )
        }),
    }
}

fn plain_words(text: &str) -> Vec<String> {
    const LONGEST_NAME: usize = 40;
    let words = words(text, Span::whole(text)).into_iter().take(200);
    words
        .filter(|word| (2..LONGEST_NAME).contains(&word.lower.len()))
        .map(|word| deunicode(&word.lower))
        .collect()
}
