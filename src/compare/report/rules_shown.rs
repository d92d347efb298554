//! Carries reviews and labels over to a ruleset's rules, so that its table shows the same verdict for the same words.

use itertools::Itertools;

use super::{Reported, Standing};
use crate::compare::{
    CollatedRule, Collation, FindingKind, Judgement, Origin, Shown, Verdict, Words,
};
use crate::ruleset::Text;
use crate::text::Span;

pub fn show_on_rules(rulesets: &mut [Collation], clauses: &[Judgement], findings: &[Reported]) {
    let on = |kind, text, words: &[Words]| {
        let mut own = findings.iter().filter(|own| own.kind == kind);
        own.find(|own| words.iter().any(|words| own.touches(text, words)))
            .map(|own| own.standing)
    };
    for ruleset in rulesets {
        for count in &mut ruleset.counts {
            count.dismissed = !count.agrees()
                && on(FindingKind::Differs, count.text, &count.words) == Some(Standing::Dismissed);
        }
        for rule in ruleset.rules.iter_mut().filter(|rule| !rule.stale) {
            let outranking = match rule.verdict {
                Verdict::Omitted => match on(
                    FindingKind::Omitted,
                    Text::Quotation,
                    rule.words(Text::Quotation),
                ) {
                    Some(Standing::Dismissed) => Some((Shown::Dismissed, Origin::Review)),
                    Some(Standing::Disputed) => Some((Shown::Disputed, Origin::Review)),
                    _ => None,
                },
                _ => by_clauses(rule, clauses),
            };
            if let Some((shown, origin)) = outranking {
                (rule.shown, rule.outranked_by) = (shown, Some(origin));
            }
        }
    }
}

fn by_clauses(rule: &CollatedRule, clauses: &[Judgement]) -> Option<(Shown, Origin)> {
    let mut own = clauses
        .iter()
        .filter(|clause| rule.speaks_of(clause.text.span))
        .collect_vec();
    if rule.verdict == Verdict::Differs {
        own.retain(|clause| clause.proposed.opinion.verdict == Verdict::Differs);
    }
    let is_outranked = own.iter().all(|clause| {
        matches!(clause.origin, Origin::Review | Origin::Model) && contradicts(clause, rule)
    });
    own.first()
        .filter(|_| is_outranked)
        .map(|clause| (clause.shown, clause.origin))
}

/// A clause may hold more than the rule, so not every other verdict is against it.
fn contradicts(clause: &Judgement, rule: &CollatedRule) -> bool {
    use Verdict::{Attested, Differs, Unattested};
    let words = rule.words(Text::Description).iter().map(|own| own.span);
    let within = |outer: Span| -> usize {
        let part = |own: Span| Span::new(own.start.max(outer.start), own.end.min(outer.end)).len();
        words.clone().map(part).sum()
    };
    let is_all_of_it = 2 * within(clause.text.span) >= clause.text.span.len();
    match (rule.verdict, clause.shown) {
        (_, Shown::Unchecked) => false,
        (Differs, shown) => shown != Shown::Verdict(Differs),
        (Unattested, Shown::Verdict(Attested) | Shown::Dismissed | Shown::Disputed)
        | (Attested, Shown::Verdict(Unattested)) => true,
        (Attested | Unattested, Shown::Verdict(Differs) | Shown::Disputed) => {
            match clause.label().and_then(|own| own.clash.as_ref()) {
                Some(clash) => {
                    2 * within(clash.described.span) >= words.clone().map(Span::len).sum::<usize>()
                }
                None => is_all_of_it,
            }
        }
        _ => false,
    }
}
