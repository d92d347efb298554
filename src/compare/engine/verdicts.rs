//! Gives each clause its verdict, and says whether it is sure.

use itertools::Itertools;

use super::pairing::{Twin, all_twins};
use crate::claim::prose::{Prose, Stretch};
use crate::compare::clash::Clashes;
use crate::compare::clash::twins::Twins;
use crate::compare::difference::Difference;
use crate::compare::limits::main_language;
use crate::compare::support::alignment::align;
use crate::compare::support::reason::reason;
use crate::compare::support::size_check::SizeCheck;
use crate::compare::support::weigh;
use crate::compare::weights::Weights;
use crate::compare::{Against, Clause, Finding, FindingKind, Verdict};
use crate::ruleset::Text;

/// The chance that twins which clash are truly at odds.
const OF_TWINS: f32 = 0.97;

/// The share of a passage that a clause must account for, if the two are to be about nothing but the same rule.
const ABOUT_THE_SAME: f32 = 0.5;

/// What the search for clashes makes of a clause.
enum Outcome {
    /// With its twin.
    Same(usize),
    Differs(Difference),
    /// Its words forbid even a guess of "attested".
    Doubt(Difference),
    /// A clash that is less likely than not.
    Faint(Difference),
    Open,
}

/// Adds a finding for each clause that differs.
pub fn judge(
    description: &Prose,
    content: &Prose,
    basis: Against,
    weights: &Weights,
    findings: &mut Vec<Finding>,
) -> Vec<Clause> {
    if description.stretches.is_empty() {
        return Vec::new();
    }
    let alignments = align(description, content, weights);
    let clashes = Clashes::new(&alignments, description, content, weights);
    let twins = all_twins(&alignments, description, content);
    let has_language = main_language(content).is_some();
    let is_read = basis == Against::Nothing || has_language && !content.cut_short;
    let doubt = |own: Difference| own.doubt(description, content);
    let judge_one = |(at, clause): (usize, &Stretch)| {
        let keys = &alignments[at].keys;
        let support = weigh(at, &alignments, description, content, weights);
        let mut found = clashes.of(at, &support);
        found.extend(
            keys.sizes
                .iter()
                .filter_map(SizeCheck::difference)
                .map(|own| ("size", own)),
        );
        found.retain(|&(kind, _)| has_language || kind == "size");
        let gainsaid = clashes
            .gainsaid(at, &support)
            .filter(|_| support.verdict == Verdict::Attested);
        let may_clash = gainsaid.is_some()
            || found
                .iter()
                .any(|(_, own)| own.chance >= weights.bar("unsure"));
        let outcome = match outcome(twins[at], found, weights) {
            Outcome::Open if support.verdict == Verdict::Unattested => {
                clashes.converse(at).map_or(Outcome::Open, Outcome::Doubt)
            }
            outcome @ (Outcome::Open | Outcome::Faint(_)) => gainsaid
                .filter(|own| alignments[at].overlaps[own.passage].covered >= ABOUT_THE_SAME)
                .map_or(outcome, Outcome::Doubt),
            outcome => outcome,
        };
        let (verdict, sure, first, reason) = match outcome {
            Outcome::Differs(difference) if difference.is_plain => {
                let reason = difference.reason(description, content);
                let rank = (50.0 + 40.0 * difference.chance) as u8;
                findings.push(Finding::at(
                    FindingKind::Differs,
                    Text::Description,
                    description.text,
                    clause.span,
                    reason.clone(),
                    rank,
                ));
                (Verdict::Differs, true, Some(difference.passage), reason)
            }
            Outcome::Same(passage) => {
                let reason = "Both texts say this in much the same words.".to_owned();
                (Verdict::Attested, true, Some(passage), reason)
            }
            Outcome::Differs(own) => (Verdict::Differs, false, Some(own.passage), doubt(own)),
            Outcome::Doubt(own) => (Verdict::Partly, false, Some(own.passage), doubt(own)),
            Outcome::Faint(own) => (support.verdict, false, None, doubt(own)),
            Outcome::Open => {
                let sure = support.chance >= weights.bar(&support.verdict.to_string())
                    && is_read
                    && !may_clash;
                let reason = reason(
                    sure.then_some(support.verdict),
                    keys,
                    description,
                    content,
                    basis,
                );
                (support.verdict, sure, None, reason)
            }
        };
        let passages = first.into_iter().chain(support.passages).unique();
        let shown = passages.filter(|_| !sure || verdict != Verdict::Unattested);
        Clause {
            span: clause.span,
            verdict,
            sure,
            support: shown.map(|at| content.stretches[at].span).collect(),
            reason,
        }
    };
    description
        .stretches
        .iter()
        .enumerate()
        .map(judge_one)
        .collect()
}

/// A twin decides, if it can. Each of `clashes` has the name of the bar that it must clear.
fn outcome(twin: Twin, clashes: Vec<(&str, Difference)>, weights: &Weights) -> Outcome {
    let of_twins = |passage, described, quoted| Difference {
        described,
        passage,
        quoted,
        chance: OF_TWINS,
        is_plain: true,
    };
    let (doubt, is_converse) = match twin {
        Some((passage, Twins::Same)) => return Outcome::Same(passage),
        Some((passage, Twins::Clash(own, their))) => {
            return Outcome::Differs(of_twins(passage, own, their));
        }
        Some((passage, Twins::Doubt(own, their))) => (Some(of_twins(passage, own, their)), false),
        Some((passage, Twins::Converse(own, their))) => (Some(of_twins(passage, own, their)), true),
        None => (None, false),
    };
    let clashes = clashes
        .into_iter()
        .sorted_by(|a, b| b.1.chance.total_cmp(&a.1.chance))
        .collect_vec();
    let is_likely = |(kind, clash): &&(&str, Difference)| {
        clash.chance >= weights.bar(kind) && (!is_converse || ["number", "size"].contains(kind))
    };
    if let Some(&(_, clash)) = clashes
        .iter()
        .filter(is_likely)
        .min_by_key(|(_, clash)| !clash.is_plain)
    {
        return Outcome::Differs(clash);
    }
    let likeliest = clashes
        .first()
        .map(|clash| clash.1)
        .filter(|clash| clash.chance >= weights.bar("doubt"));
    let faint = likeliest.map(Outcome::Faint);
    doubt.map(Outcome::Doubt).or(faint).unwrap_or(Outcome::Open)
}
