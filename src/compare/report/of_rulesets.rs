//! The findings that follow from a ruleset's rules, counts and notes.

use itertools::Itertools;

use super::Reported;
use crate::compare::{CollatedRule, Collation, FindingKind, Origin, Side, Verdict};
use crate::ruleset::{NoteKind, Text};

pub fn findings(ruleset: &Collation) -> Vec<Reported> {
    let mut findings = ruleset.rules.iter().filter_map(of_rule).collect_vec();
    for count in ruleset
        .counts
        .iter()
        .filter(|count| !count.agrees() && !count.stale)
    {
        let side = if count.text == Text::Description {
            Side::Rules
        } else {
            Side::Content
        };
        let message = format!(
            "{}: the {} says {}, but the game as described has {}.",
            count.title, count.text, count.stated, count.counted
        );
        findings.push(Reported::at(
            FindingKind::Differs,
            85,
            count.words.first().map(|words| (side, words)),
            message,
        ));
    }
    let of_rules = ruleset
        .rules
        .iter()
        .flat_map(|rule| rule.notes.iter().map(move |note| (Some(rule), note)));
    for (rule, note) in ruleset
        .notes
        .iter()
        .map(|note| (None, note))
        .chain(of_rules)
        .filter(|(_, note)| !note.stale)
    {
        let (kind, rank) = match note.kind {
            NoteKind::Citation => (FindingKind::Citation, 80),
            NoteKind::Figure => (FindingKind::Pointer, 30),
            NoteKind::Remark | NoteKind::Tension => continue,
        };
        let finding = Reported::at(
            kind,
            rank,
            note.quoted.first().map(|words| (Side::Content, words)),
            note.text.clone(),
        );
        findings.push(Reported {
            rule: rule.map(|rule| rule.name.clone()),
            ..finding
        });
    }
    let own = |finding| Reported {
        origin: Origin::Ruleset,
        ruleset: Some(ruleset.id.clone()),
        ..finding
    };
    findings.into_iter().map(own).collect()
}

fn of_rule(rule: &CollatedRule) -> Option<Reported> {
    let title = &rule.title;
    let (kind, rank, side, stated, message) = match (rule.verdict, &rule.described, &rule.quoted) {
        _ if rule.stale => return None,
        (Verdict::Differs, Some(described), Some(quoted)) => {
            let rank = if described.value.is_some() && quoted.value.is_some() {
                95
            } else {
                75
            };
            let message = format!(
                "{title}.\nAs described: {}.\nAs quoted: {}.",
                described.says, quoted.says
            );
            (
                FindingKind::Differs,
                rank + u8::from(rule.emended.is_some()),
                Side::Rules,
                described,
                message,
            )
        }
        (Verdict::Unattested, Some(described), _) => (
            FindingKind::Unattested,
            35,
            Side::Rules,
            described,
            format!("{title}. Only in the description: {}.", described.says),
        ),
        (Verdict::Omitted, _, Some(quoted)) => (
            FindingKind::Omitted,
            35,
            Side::Content,
            quoted,
            format!("{title}. Only in the quotation: {}.", quoted.says),
        ),
        _ => return None,
    };
    let finding = Reported::at(
        kind,
        rank,
        stated.words.first().map(|words| (side, words)),
        message,
    );
    Some(Reported {
        rule: Some(rule.name.clone()),
        ..finding
    })
}
