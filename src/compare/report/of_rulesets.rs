//! The findings that follow from a ruleset's rules, counts and notes, before they are joined with others.

use itertools::Itertools;

use super::{Reported, clash, rank};
use crate::compare::collation::Count;
use crate::compare::{CollatedRule, Collation, FindingKind, Origin, Verdict, Words};
use crate::ruleset::{NoteKind, Text};

/// A finding, with all its words in the description. They say which clause it belongs to.
pub type Raised<'a> = (Reported, &'a [Words]);

pub fn findings(ruleset: &Collation) -> Vec<Raised<'_>> {
    let of_rules = (ruleset.rules.iter())
        .flat_map(|rule| rule.notes.iter().map(move |note| (Some(rule), note)));
    let notes = ruleset
        .notes
        .iter()
        .map(|note| (None, note))
        .chain(of_rules);
    let of_notes = notes
        .filter(|(_, note)| !note.stale)
        .filter_map(|(rule, note)| {
            let (kind, rank) = match note.kind {
                NoteKind::Citation => (FindingKind::Citation, 80),
                NoteKind::Figure => (FindingKind::Pointer, 30),
                NoteKind::Remark | NoteKind::Tension => return None,
            };
            let words = note.quoted.first().map(|words| (Text::Quotation, words));
            let finding = Reported {
                rule: rule.map(|rule| rule.name.clone()),
                ..Reported::at(kind, rank, words, note.text.clone())
            };
            Some((finding, &[][..]))
        });
    let own = |(finding, words): (Reported, _)| {
        let finding = Reported {
            ruleset: Some(ruleset.id.clone()),
            ..finding
        };
        (
            finding.raised_by(Origin::Ruleset, ruleset.is_model_labelled()),
            words,
        )
    };
    (ruleset.rules.iter().filter_map(of_rule))
        .chain(ruleset.counts.iter().filter_map(of_count))
        .chain(of_notes)
        .map(own)
        .collect_vec()
}

/// The game as described is only the ruleset's reading, so this is less sure than two passages that clash.
fn of_count(count: &Count) -> Option<Raised<'_>> {
    let described = match count.text {
        Text::Description => &count.words[..],
        Text::Quotation => &[],
    };
    let words = count.words.first().map(|words| (count.text, words));
    let finding = Reported::at(FindingKind::Differs, 55, words, count.difference()?);
    Some((finding, described))
}

fn of_rule(rule: &CollatedRule) -> Option<Raised<'_>> {
    let [described, quoted] = Text::BOTH.map(|text| rule.words(text));
    let at = |kind, rank, side, words: &[Words], message| {
        Reported::at(kind, rank, words.first().map(|own| (side, own)), message)
    };
    let only_in = |text: Text, says: &str| format!("{}. Only in the {text}: {says}.", rule.title);
    let finding = match (rule.verdict, &rule.described, &rule.quoted) {
        _ if rule.stale => return None,
        (Verdict::Differs, Some(one), Some(other)) => {
            let rank = if one.value.is_some() && other.value.is_some() {
                91
            } else {
                70
            };
            let rank = rank + u8::from(rule.emended.is_some());
            Reported {
                support: quoted.to_vec(),
                clash: clash::among(described, quoted),
                ..at(
                    FindingKind::Differs,
                    rank,
                    Text::Description,
                    described,
                    rule.difference()?,
                )
            }
        }
        (Verdict::Unattested, Some(stated), _) => {
            let message = only_in(Text::Description, &stated.says);
            at(
                FindingKind::Unattested,
                rank::ONE_SIDED,
                Text::Description,
                described,
                message,
            )
        }
        (Verdict::Omitted, _, Some(stated)) => {
            let message = only_in(Text::Quotation, &stated.says);
            at(
                FindingKind::Omitted,
                rank::ONE_SIDED,
                Text::Quotation,
                quoted,
                message,
            )
        }
        _ => return None,
    };
    Some((
        Reported {
            rule: Some(rule.name.clone()),
            ..finding
        },
        described,
    ))
}
