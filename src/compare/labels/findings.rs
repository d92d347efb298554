//! The findings that labels make, and those that they take the place of.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Label, Labels};
use crate::compare::{
    Against, Collation, Finding, FindingKind, Judgement, Origin, Passage, Reported, Side, Standing,
    Verdict, Words,
};

/// Those of the labels that stand, and those of the omissions that an earlier model has already looked for.
pub fn raised(
    clauses: &[Judgement],
    labels: &[Labels],
    rulesets: &[Collation],
    basis: Against,
) -> (Vec<Reported>, Vec<Reported>) {
    let with = |verdict| {
        let labelled = clauses
            .iter()
            .filter_map(|clause| Some((clause, clause.label()?)));
        labelled.filter(move |(_, label)| label.opinion.verdict == verdict)
    };
    let mut standing = with(Verdict::Differs)
        .unique_by(|(_, label)| label.clause)
        .map(|(clause, label)| finding(FindingKind::Differs, rank(label), &clause.text, label))
        .collect_vec();
    let lacking = with(Verdict::Unattested)
        .filter(|(clause, _)| clause.reviews.is_empty() && !is_listed(clause, rulesets))
        .collect_vec();
    if let Some((first, label)) = lacking.first().filter(|_| basis == Against::Quotation) {
        let others = match lacking.len() - 1 {
            0 => String::new(),
            1 => " and one other".to_owned(),
            more => format!(" and {more} others"),
        };
        let rank = 15 + 30 * lacking.len() / (clauses.len() + 1);
        standing.push(Reported {
            message: format!("The quotation does not support this clause{others}."),
            ..finding(FindingKind::Unattested, rank as u8, &first.text, label)
        });
    }
    let mut outranked = Vec::new();
    for (at, own) in labels.iter().enumerate() {
        for label in &own.omitted {
            let Some(words) = label.opinion.support.first() else {
                continue;
            };
            let is_settled = labels[..at]
                .iter()
                .any(|earlier| earlier.settles_omission(words.span));
            let list = if is_settled {
                &mut outranked
            } else {
                &mut standing
            };
            list.push(finding(FindingKind::Omitted, 45, words, label));
        }
    }
    (standing, outranked)
}

/// Whether a ruleset has its own finding that only the description has these words.
fn is_listed(clause: &Judgement, rulesets: &[Collation]) -> bool {
    let rules = rulesets.iter().flat_map(|ruleset| &ruleset.rules);
    rules
        .filter(|rule| rule.shown_verdict() == Verdict::Unattested)
        .flat_map(|rule| rule.described.iter().flat_map(|stated| &stated.words))
        .any(|words| words.span.overlaps(clause.text.span))
}

/// A difference without a weight was read once, by a model whose accuracy is not known.
fn rank(label: &Label) -> u8 {
    match label.weight {
        Some(3) => 97,
        Some(2) => 88,
        _ => 55,
    }
}

fn finding(kind: FindingKind, rank: u8, words: &Words, label: &Label) -> Reported {
    let side = if kind == FindingKind::Omitted {
        Side::Content
    } else {
        Side::Rules
    };
    let found = Finding {
        kind,
        passage: Some(Passage {
            side,
            span: words.span,
        }),
        text: words.text.clone(),
        message: label.opinion.reason.clone(),
        likelihood: rank,
    };
    Reported {
        origin: Origin::Model,
        model: Some(label.by.clone()),
        ..found.into()
    }
}

/// Whether someone who read the texts has answered what the program only guesses at.
pub fn outranks(guess: &Finding, clauses: &[Judgement], labels: &[Labels]) -> bool {
    let Some(Passage { side, span }) = guess.passage else {
        return false;
    };
    let is_read = |clause: &Judgement| clause.proposed.origin != Origin::Suggestion;
    match (guess.kind, side) {
        (FindingKind::Differs, Side::Rules) => clauses
            .iter()
            .filter(|clause| clause.text.span.overlaps(span))
            .all(is_read),
        (FindingKind::Omitted, Side::Content) => {
            labels.iter().any(|own| own.settles_omission(span))
        }
        // It only says where clauses that lack support may rest.
        (FindingKind::Pointer, _) => clauses.iter().all(|clause| {
            is_read(clause)
                && matches!(
                    clause.proposed.opinion.verdict,
                    Verdict::Attested | Verdict::Differs
                )
        }),
        _ => false,
    }
}

/// Takes out the findings of labels that a ruleset raises too. A difference that both have found ranks higher.
pub fn repeated(
    all: &mut Vec<Reported>,
    clauses: &[Judgement],
    rulesets: &[Collation],
) -> Vec<Reported> {
    let mut taken = Vec::new();
    for at in (0..all.len()).rev() {
        let own = &all[at];
        let is_free =
            own.model.is_some() && (own.reviews.is_empty() || own.kind == FindingKind::Differs);
        let twin = is_free.then(|| all.iter().position(|other| repeats(own, other, rulesets)));
        let Some(twin) = twin.flatten() else { continue };
        let clause = clauses
            .iter()
            .find(|clause| own.touches(Side::Rules, &clause.text));
        if let Some(weight) = clause.and_then(|clause| clause.label()?.weight)
            && all[twin].standing == Standing::Unreviewed
        {
            all[twin].rank = (own.rank.max(all[twin].rank) + weight.saturating_sub(1)).min(99);
        }
        taken.push(all.remove(at));
    }
    all.sort_by_key(|finding| Reverse(finding.rank));
    taken
}

fn repeats(own: &Reported, other: &Reported, rulesets: &[Collation]) -> bool {
    let Some(ruleset) = rulesets
        .iter()
        .find(|ruleset| other.ruleset.as_ref() == Some(&ruleset.id))
    else {
        return false;
    };
    let rule = ruleset
        .rules
        .iter()
        .find(|rule| other.rule.as_ref() == Some(&rule.name));
    let sides = rule.into_iter().flat_map(|rule| {
        [
            (Side::Rules, &rule.described),
            (Side::Content, &rule.quoted),
        ]
    });
    let mut words = sides.flat_map(|(side, stated)| {
        stated
            .iter()
            .flat_map(|stated| &stated.words)
            .map(move |words| (side, words))
    });
    let is_at_passage = other
        .passage
        .zip(own.passage)
        .is_some_and(|(one, two)| one.side == two.side && one.span.overlaps(two.span));
    own.kind == other.kind && (is_at_passage || words.any(|(side, words)| own.touches(side, words)))
}
