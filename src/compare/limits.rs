//! Plain statements of what holds a comparison back.

use itertools::Itertools;

use super::{Against, PartKind};
use crate::claim::prose::Prose;
use crate::text::Language;

/// How a limit of language begins.
const WHOLE: &str = "The quotation";
const PART: &str = "Part of the quotation";

/// Such a limit is the program's alone, and says nothing of another reader.
pub fn is_of_language(limit: &str) -> bool {
    limit.starts_with(WHOLE) || limit.starts_with(PART)
}

pub fn limits(description: &Prose, content: &Prose, basis: Against, marked: bool) -> Vec<String> {
    let mut limits = Vec::new();
    if description.stretches.is_empty() {
        limits.push("There is no description to compare.".to_owned());
    }
    match basis {
        Against::Nothing => limits.push("There is no quotation, so the description cannot be checked against its source.".to_owned()),
        Against::Remarks => limits.push(
            "No quotation was found, only the editors’ remarks. The description is set against those, which says nothing of what the source has.".to_owned(),
        ),
        Against::Quotation => {
            if !marked {
                limits.push("No quotation marks set the quotation off, so it may include words of the editors.".to_owned());
            }
            limits.extend(of_language(content));
        }
    }
    if description.cut_short || content.cut_short {
        limits.push(
            "A text or a sentence is too long to compare whole, and only its start was read."
                .to_owned(),
        );
    }
    limits
}

/// The languages of the quotation, or else of the remarks, the one with the most text first.
fn languages(content: &Prose) -> Vec<Option<Language>> {
    let quoted = content
        .languages
        .iter()
        .any(|(part, _)| part.kind == PartKind::Quotation);
    let parts = content
        .languages
        .iter()
        .filter(|(part, _)| !quoted || part.kind == PartKind::Quotation);
    let lengths = parts
        .map(|(part, language)| (*language, part.span.len()))
        .into_grouping_map()
        .sum();
    lengths
        .into_iter()
        .sorted_by_key(|&(language, length)| (std::cmp::Reverse(length), language))
        .map(|(language, _)| language)
        .collect()
}

pub fn main_language(content: &Prose) -> Option<Language> {
    languages(content).into_iter().flatten().next()
}

fn of_language(content: &Prose) -> Option<String> {
    let languages = languages(content);
    let english = languages.contains(&Some(Language::English));
    let foreign = languages
        .into_iter()
        .find(|&language| language != Some(Language::English))?;
    let subject = if english { PART } else { WHOLE };
    Some(match foreign {
        Some(language) => format!(
            "{subject} is in {language}. Only its numbers and its common terms of play were read, so support is easily missed."
        ),
        None if english => format!(
            "{subject} seems to be in a language that the comparison cannot read. The English was compared."
        ),
        None => format!(
            "{subject} seems to be in a language that the comparison cannot read, so “unattested” means little here."
        ),
    })
}
