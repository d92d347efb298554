//! What a ruleset's rules make of the clauses that hold their words, so that the same words have one verdict.

use itertools::Itertools;

use super::{Judgement, Opinion, Proposal};
use crate::compare::{CollatedRule, Collation, Origin, Verdict, Words};
use crate::ruleset::Text;
use crate::text::Span;

/// A difference stands whoever found it, since one reading misses many. In all else a ruleset outranks a label.
pub fn outrank(clauses: &mut [Judgement], rulesets: &[Collation]) {
    let Some(shown) = rulesets.first() else {
        return;
    };
    for clause in clauses.iter_mut() {
        let opinion = opinion_on(clause.text.span, shown).or_else(|| against(clause, shown));
        let Some(opinion) = opinion else {
            continue;
        };
        let agrees =
            |verdict| [opinion.verdict, Verdict::Partly, Verdict::Differs].contains(&verdict);
        if !clause
            .label()
            .is_some_and(|label| agrees(label.opinion.verdict))
        {
            clause.propose(proposal(shown, opinion));
        }
    }
    for ruleset in rulesets {
        for rule in &ruleset.rules {
            let [described, quoted] = Text::BOTH.map(|text| rule.words(text));
            differ(clauses, ruleset, described, quoted, rule.difference());
        }
        for count in (ruleset.counts.iter()).filter(|own| own.text == Text::Description) {
            differ(clauses, ruleset, &count.words, &[], count.difference());
        }
    }
}

fn current(ruleset: &Collation) -> impl Iterator<Item = &CollatedRule> {
    ruleset.rules.iter().filter(|rule| !rule.stale)
}

fn described(rule: &CollatedRule) -> impl Iterator<Item = Span> {
    rule.words(Text::Description).iter().map(|words| words.span)
}

/// A rule may run over several clauses, of which only one need differ: one that is known to, or else the first.
fn differ(
    clauses: &mut [Judgement],
    ruleset: &Collation,
    described: &[Words],
    quoted: &[Words],
    reason: Option<String>,
) {
    let holds = |clause: &&mut Judgement| {
        described
            .iter()
            .any(|own| own.span.overlaps(clause.text.span))
    };
    let differs =
        |clause: &Judgement| clause.standing.sure && clause.standing.verdict == Verdict::Differs;
    let likeliest = clauses
        .iter_mut()
        .filter(holds)
        .min_by_key(|clause| (!differs(clause), differs(clause).then_some(clause.origin)));
    if let Some(clause) = likeliest
        && !(differs(clause) && clause.origin != Origin::Suggestion)
        && let Some(reason) = reason
    {
        let opinion = Opinion {
            verdict: Verdict::Differs,
            sure: true,
            support: quoted.to_vec(),
            reason,
        };
        clause.propose(proposal(ruleset, opinion));
    }
}

/// Only where rules hold two thirds of the clause. That a rule is attested says nothing of each of its clauses.
fn opinion_on(clause: Span, ruleset: &Collation) -> Option<Opinion> {
    let speaks = |rule: &&CollatedRule| match rule.verdict {
        Verdict::Attested => described(rule)
            .map(|span| clause.to(span))
            .all_equal_value()
            .is_ok_and(|both| both == clause),
        Verdict::Unattested => described(rule).any(|span| span.overlaps(clause)),
        _ => false,
    };
    let rules = current(ruleset).filter(speaks).collect_vec();
    let (mut held, mut reached) = (0, clause.start);
    for span in rules.iter().flat_map(|rule| described(rule)).sorted() {
        let fresh = Span::new(span.start.max(reached), span.end.min(clause.end));
        held += fresh.len();
        reached = reached.max(fresh.end);
    }
    if rules.is_empty() || held * 3 < clause.len() * 2 {
        return None;
    }
    let verdicts = rules.iter().map(|rule| rule.verdict);
    let quoted = rules.iter().flat_map(|rule| &rule.quoted);
    let said = |rule: &&CollatedRule| match rule.verdict {
        Verdict::Attested => format!("{}: in both texts.", rule.title),
        _ => format!("{}: only in the description.", rule.title),
    };
    Some(Opinion {
        verdict: { verdicts }.all_equal_value().unwrap_or(Verdict::Partly),
        sure: true,
        support: quoted
            .flat_map(|stated| &stated.words)
            .unique()
            .cloned()
            .collect(),
        reason: rules.iter().map(said).join(" "),
    })
}

/// Rules that hold only some of a clause still keep the program from contradicting them, and a person's keep a model.
fn against(clause: &Judgement, ruleset: &Collation) -> Option<Opinion> {
    let rules = ruleset
        .rules
        .iter()
        .filter(|rule| rule.speaks_of(clause.text.span));
    let lacking = rules
        .clone()
        .filter(|rule| rule.verdict == Verdict::Unattested);
    let reason = lacking
        .map(|rule| format!("{}: only in the description.", rule.title))
        .join(" ");
    let guess = &clause.standing;
    if clause.origin == Origin::Model && (ruleset.is_model_labelled() || reason.is_empty()) {
        return None;
    }
    if !reason.is_empty() {
        let is_whole = guess.verdict == Verdict::Unattested;
        return Some(Opinion {
            verdict: if is_whole {
                Verdict::Unattested
            } else {
                Verdict::Partly
            },
            sure: true,
            support: guess
                .support
                .iter()
                .filter(|_| !is_whole)
                .cloned()
                .collect(),
            reason,
        });
    }
    let mut quoted = rules
        .flat_map(|rule| rule.words(Text::Quotation))
        .peekable();
    let is_fault = matches!(guess.verdict, Verdict::Differs | Verdict::Unattested);
    (is_fault && quoted.peek().is_some()).then(|| Opinion {
        verdict: Verdict::Partly,
        sure: false,
        support: quoted.cloned().collect(),
        reason: "The ruleset speaks of only some of it.".to_owned(),
    })
}

fn proposal(ruleset: &Collation, opinion: Opinion) -> Proposal {
    Proposal {
        opinion,
        origin: Origin::Ruleset,
        by: ruleset.labelled.clone(),
        is_model_labelled: ruleset.is_model_labelled(),
    }
}
