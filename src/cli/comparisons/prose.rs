//! A comparison in words, for a terminal.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use crate::claim::{Claims, Origin};
use crate::compare::{
    CollatedRule, Collation, Comparison, Judgement, Label, Reported, Shown, Words,
};

pub struct Prose<'a>(pub &'a Comparison);
pub struct FindingProse<'a>(pub &'a Reported);

impl Display for Prose<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(comparison) = self;
        writeln!(out, "{} ({})", comparison.id, comparison.game)?;
        comparison
            .limits
            .iter()
            .try_for_each(|limit| writeln!(out, "{limit}"))?;
        writeln!(
            out,
            "\n{}",
            if comparison.all_findings().next().is_none() {
                "No findings."
            } else {
                "Findings"
            }
        )?;
        comparison
            .all_findings()
            .try_for_each(|finding| write!(out, "{}", FindingProse(finding)))?;
        comparison
            .rulesets
            .iter()
            .try_for_each(|ruleset| write_ruleset(out, ruleset))?;
        write_claims(out, &comparison.claims)?;
        if !comparison.clauses.is_empty() {
            writeln!(
                out,
                "\nClauses (a suggestion is the program's, and may be wrong)"
            )?;
        }
        for model in &comparison.models {
            writeln!(out, "{model}")?;
        }
        comparison
            .clauses
            .iter()
            .try_for_each(|clause| write_clause(out, clause))?;
        for review in comparison.stale_reviews() {
            writeln!(
                out,
                "\nStale review of revision {} ({}): {}\n  {}",
                review.revision,
                review.subject.about,
                review
                    .finding
                    .clone()
                    .unwrap_or_else(|| quoted(&review.subject.text.text)),
                review.summary()
            )?;
        }
        Ok(())
    }
}

impl Display for FindingProse<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(finding) = self;
        writeln!(
            out,
            "  {} [{}]: {}",
            finding.kind.label(),
            finding.credit(),
            finding.message.replace('\n', "\n    ")
        )?;
        if !finding.text.is_empty() {
            writeln!(out, "    {}", quoted(&finding.text))?;
        }
        for words in &finding.support {
            writeln!(out, "    against {}", quoted(&words.text))?;
        }
        let mut reviews = finding.reviews.iter();
        reviews.try_for_each(|review| writeln!(out, "    {}", review.summary()))
    }
}

fn quoted(text: &str) -> String {
    format!("“{}”", text.split_whitespace().join(" "))
}

fn head(out: &mut Formatter, shown: Shown, subject: impl Display) -> fmt::Result {
    writeln!(out, "  {:1} {:<12}{subject}", shown.sign(), shown.label())
}

fn detail(out: &mut Formatter, label: impl Display, text: impl Display) -> fmt::Result {
    writeln!(out, "{:16}{label}: {text}", "")
}

/// Only the program's: a ruleset's claims are its rules.
fn write_claims(out: &mut Formatter, claims: &Claims) -> fmt::Result {
    writeln!(out, "\nFamily: {}", claims.family.unwrap_or("not known"))?;
    let suggested = claims
        .standing
        .iter()
        .filter(|claim| claim.origin == Origin::Suggestion);
    for (at, claim) in suggested.enumerate() {
        if at == 0 {
            writeln!(
                out,
                "\nRules that the program finds (each is a suggestion, and may be wrong)"
            )?;
        }
        writeln!(out, "  {}: {}", claim.title, claim.says)?;
        for words in &claim.words {
            detail(out, claim.text, quoted(&words.text))?;
        }
    }
    Ok(())
}

fn write_ruleset(out: &mut Formatter, ruleset: &Collation) -> fmt::Result {
    writeln!(
        out,
        "\nRuleset {}, revision {}",
        ruleset.id, ruleset.revision
    )?;
    ruleset
        .labelled
        .iter()
        .try_for_each(|labelled| writeln!(out, "{labelled}"))?;
    ruleset
        .rules
        .iter()
        .try_for_each(|rule| write_rule(out, rule))?;
    for count in &ruleset.counts {
        writeln!(
            out,
            "  {}: the {} says {}, and the game as described has {}.",
            count.title, count.text, count.stated, count.counted
        )?;
    }
    ruleset
        .notes
        .iter()
        .try_for_each(|note| writeln!(out, "  Note: {}", note.text))
}

fn write_rule(out: &mut Formatter, rule: &CollatedRule) -> fmt::Result {
    let remark = match rule.outranked_by {
        Some(origin) => format!(" ({})", origin.label()),
        None if rule.stale => " (the record has changed since it was read)".to_owned(),
        None => String::new(),
    };
    head(out, rule.shown, format_args!("{}{remark}", rule.title))?;
    for (label, stated) in [
        ("description", &rule.described),
        ("quotation", &rule.quoted),
    ] {
        let Some(stated) = stated else { continue };
        detail(out, label, &stated.says)?;
        stated
            .unplayable
            .iter()
            .try_for_each(|why| detail(out, "cannot be played", why))?;
    }
    for (label, chosen) in [("emended", &rule.emended), ("assumed", &rule.assumed)] {
        chosen.iter().try_for_each(|chosen| {
            detail(out, label, format_args!("{}. {}", chosen.says, chosen.why))
        })?;
    }
    rule.unplayed
        .iter()
        .try_for_each(|why| detail(out, "not played", why))?;
    rule.notes
        .iter()
        .try_for_each(|note| detail(out, "note", &note.text))
}

fn write_clause(out: &mut Formatter, clause: &Judgement) -> fmt::Result {
    let passages = |out: &mut Formatter, support: &[Words]| {
        support
            .iter()
            .try_for_each(|words| detail(out, "passage", quoted(&words.text)))
    };
    head(out, clause.shown, quoted(&clause.text.text))?;
    if clause.shown == Shown::Unchecked {
        let mut likeliest = clause.standing.support.iter().take(1);
        return likeliest
            .try_for_each(|words| detail(out, "likeliest passage", quoted(&words.text)));
    }
    if clause.reviews.is_empty() {
        detail(out, clause.credit(), &clause.standing.reason)?;
        passages(out, &clause.standing.support)?;
    }
    for Label { by, opinion, .. } in clause.second_opinions() {
        let said = format_args!("{}. {}", opinion.verdict, opinion.reason);
        detail(out, format_args!("outranked, {by}"), said)?;
    }
    for review in &clause.reviews {
        detail(
            out,
            format_args!("review by {}", review.by),
            format_args!("{}. {}", review.verdict, review.reason),
        )?;
        passages(out, &review.support)?;
    }
    Ok(())
}
