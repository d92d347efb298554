//! A comparison as rows: all of it in one table, or its rules and its verdicts apart.

use itertools::{Itertools, chain};

use super::columns::{RULES, VERDICTS, WHOLE};
use super::{Cell, passages, text};
use crate::claim::Claim;
use crate::compare::{
    About, CollatedRule, Collation, Comparison, FindingKind, Judgement, Note, Origin, Reported,
    Review, Stated,
};
use crate::ruleset::Text;

/// Cells by the names of their columns. Of two with one name, the first counts.
type Line = Vec<(&'static str, Cell<'static>)>;

pub fn rule_rows(comparison: &Comparison) -> Vec<Vec<Cell<'static>>> {
    let lines = comparison.rulesets.iter().flat_map(|ruleset| {
        ruleset
            .rules
            .iter()
            .map(move |rule| rule_line(ruleset, rule))
    });
    project(
        comparison,
        lines,
        &RULES.iter().map(|column| column.0).collect_vec(),
    )
}

pub fn verdict_rows(comparison: &Comparison) -> Vec<Vec<Cell<'static>>> {
    project(
        comparison,
        verdict_lines(comparison),
        &VERDICTS.iter().map(|column| column.0).collect_vec(),
    )
}

pub fn all_rows(comparison: &Comparison) -> Vec<Vec<Cell<'_>>> {
    let lines = comparison
        .rulesets
        .iter()
        .flat_map(ruleset_lines)
        .chain(verdict_lines(comparison));
    let claims = &comparison.claims;
    let claim_lines = chain(
        claims
            .standing
            .iter()
            .map(|claim| claim_line(claim, "current")),
        claims
            .outranked
            .iter()
            .map(|claim| claim_line(claim, "outranked")),
    );
    let lines = lines.chain(comparison.all_findings().map(finding_line));
    project(comparison, lines.chain(claim_lines), &WHOLE)
}

fn project(
    comparison: &Comparison,
    lines: impl Iterator<Item = Line>,
    columns: &[&str],
) -> Vec<Vec<Cell<'static>>> {
    let row = |mut line: Line| {
        let revision = comparison
            .revision
            .map_or(Cell::Empty, |number| Cell::Number(number.into()));
        line.extend([
            ("id", text(&comparison.id)),
            ("game", text(&comparison.game)),
            ("revision", revision),
            ("family", text(comparison.claims.family.unwrap_or_default())),
        ]);
        let take = |column: &&str| {
            let found = line.iter_mut().find(|(name, _)| name == column);
            found.map_or(Cell::Empty, |(_, cell)| {
                std::mem::replace(cell, Cell::Empty)
            })
        };
        columns.iter().map(take).collect()
    };
    lines.map(row).collect()
}

fn of_ruleset(ruleset: &Collation, row: &str, stale: bool) -> Line {
    vec![
        ("row", text(row)),
        ("origin", text(Origin::Ruleset)),
        ("ruleset", text(&ruleset.id)),
        ("ruleset_revision", text(&ruleset.revision)),
        ("by", Cell::text(ruleset.labelled.clone())),
        ("status", text(if stale { "stale" } else { "current" })),
    ]
}

fn ruleset_lines(ruleset: &Collation) -> Vec<Line> {
    let mut lines = ruleset
        .rules
        .iter()
        .map(|rule| rule_line(ruleset, rule))
        .collect_vec();
    for count in &ruleset.counts {
        let (value, words) = if count.text == Text::Description {
            ("described", "description")
        } else {
            ("quoted", "quotation")
        };
        let mut line = of_ruleset(ruleset, "count", count.stale);
        line.extend([
            ("title", text(&count.title)),
            (value, text(count.stated)),
            (words, passages(&count.words)),
            (
                "reason",
                text(format!(
                    "Counted from the game as described: {}.",
                    count.counted
                )),
            ),
        ]);
        lines.push(line);
    }
    lines.extend(ruleset.notes.iter().map(|note| note_line(ruleset, note)));
    lines
}

fn note_line(ruleset: &Collation, note: &Note) -> Line {
    let mut line = of_ruleset(ruleset, "note", note.stale);
    line.extend([
        ("kind", text(note.kind)),
        ("description", passages(&note.described)),
        ("quotation", passages(&note.quoted)),
        ("reason", text(&note.text)),
    ]);
    line
}

fn rule_line(ruleset: &Collation, rule: &CollatedRule) -> Line {
    let says =
        |stated: &Option<Stated>| Cell::text(stated.as_ref().map(|stated| stated.says.clone()));
    let words = |stated: &Option<Stated>| passages(stated.iter().flat_map(|stated| &stated.words));
    let value =
        |stated: &Option<Stated>| text(stated.as_ref().map(Stated::typed).unwrap_or_default());
    let unplayable = [&rule.described, &rule.quoted]
        .into_iter()
        .flatten()
        .filter_map(|stated| stated.unplayable.as_ref());
    let reasons = [&rule.emended, &rule.assumed]
        .into_iter()
        .flatten()
        .map(|chosen| chosen.why.clone());
    let mut reasons = reasons
        .chain(
            rule.unplayed
                .iter()
                .chain(unplayable)
                .map(|why| format!("Cannot be played: {why}")),
        )
        .chain(rule.notes.iter().map(|note| note.text.clone()));
    let mut line = of_ruleset(ruleset, "rule", rule.stale);
    line.splice(
        ..0,
        rule.outranked_by.map(|_| ("status", text("outranked"))),
    );
    line.extend([
        ("rule", text(&rule.name)),
        ("title", text(&rule.title)),
        ("verdict", text(rule.verdict)),
        ("shown", text(rule.shown)),
        ("described", says(&rule.described)),
        ("quoted", says(&rule.quoted)),
        ("described_value", value(&rule.described)),
        ("quoted_value", value(&rule.quoted)),
        (
            "emended",
            Cell::text(rule.emended.as_ref().map(|chosen| chosen.says.clone())),
        ),
        (
            "assumed",
            Cell::text(rule.assumed.as_ref().map(|chosen| chosen.says.clone())),
        ),
        ("description", words(&rule.described)),
        ("quotation", words(&rule.quoted)),
        ("reason", text(reasons.join("\n"))),
    ]);
    line
}

fn claim_line(claim: &Claim, status: &str) -> Line {
    let [says, value, words] = match claim.text {
        Text::Description => ["described", "described_value", "description"],
        Text::Quotation => ["quoted", "quoted_value", "quotation"],
    };
    vec![
        ("row", text("claim")),
        ("rule", text(&claim.rule)),
        ("title", text(&claim.title)),
        (says, text(&claim.says)),
        (value, text(claim.typed())),
        (words, passages(&claim.words)),
        ("sentence", passages([&claim.sentence])),
        ("origin", text(claim.origin)),
        ("ruleset", Cell::text(claim.ruleset.clone())),
        ("by", Cell::text(claim.by.clone())),
        ("status", text(status)),
    ]
}

fn verdict_lines(comparison: &Comparison) -> impl Iterator<Item = Line> {
    let lines = comparison.clauses.iter().flat_map(clause_lines).chain(
        comparison
            .reviews
            .iter()
            .map(|own| review_line(comparison, own)),
    );
    lines.update(|line| line.push(("basis", text(comparison.basis))))
}

/// A line for the program's suggestion, for each model's label, and for a ruleset's verdict that outranks them.
fn clause_lines(clause: &Judgement) -> Vec<Line> {
    let proposed = &clause.proposed;
    let of_ruleset = (proposed.origin == Origin::Ruleset).then_some((
        Origin::Ruleset,
        proposed.by.as_ref(),
        &proposed.opinion,
    ));
    let labels = clause
        .labels
        .iter()
        .map(|label| (Origin::Model, Some(&label.by), &label.opinion));
    let all =
        of_ruleset
            .into_iter()
            .chain(labels)
            .chain([(Origin::Suggestion, None, &clause.suggested)]);
    let mut lines = Vec::new();
    for (origin, by, opinion) in all {
        let status = match (clause.reviews.is_empty(), lines.is_empty()) {
            (false, _) => "reviewed",
            (true, true) => "current",
            (true, false) => "outranked",
        };
        lines.push(vec![
            ("row", text("clause")),
            ("about", text(About::Clause)),
            ("origin", text(origin)),
            ("by", Cell::text(by.cloned())),
            ("description", text(&clause.text.text)),
            ("verdict", text(opinion.verdict)),
            ("sure", text(opinion.sure)),
            ("shown", text(clause.shown)),
            ("quotation", passages(&opinion.support)),
            ("reason", text(&opinion.reason)),
            ("status", text(status)),
        ]);
    }
    lines
}

fn review_line(comparison: &Comparison, review: &Review) -> Line {
    let mut clauses = comparison.clauses.iter();
    let clause =
        clauses.find(|clause| clause.reviews.iter().any(|own| own.number == review.number));
    let (about, words) = (review.subject.about, &review.subject.text);
    let mut line = match about {
        About::Clause => vec![
            ("row", text("clause")),
            ("description", text(&words.text)),
            ("quotation", passages(&review.support)),
        ],
        About::Finding(kind) => {
            let side = review.subject.is_placed().then_some(Text::Quotation);
            vec![
                ("row", text("finding review")),
                ("kind", text(kind)),
                (column_of(side), text(&words.text)),
                ("finding", Cell::text(review.finding.clone())),
            ]
        }
    };
    line.extend([
        ("about", text(about)),
        ("origin", text(Origin::Review)),
        ("revision", Cell::Number(review.revision.into())),
        ("verdict", text(review.verdict)),
        ("sure", text(clause.is_none_or(|own| own.standing.sure))),
        ("shown", Cell::text(clause.map(|own| own.shown.to_string()))),
        ("reason", text(&review.reason)),
        ("by", text(&review.by)),
        ("at", text(&review.at)),
        ("status", text(review.status)),
    ]);
    if let Some(ending) = &review.ended {
        line.extend([
            ("ended_by", text(&ending.by)),
            ("ended_at", text(&ending.at)),
            ("ended_reason", text(&ending.reason)),
        ]);
    }
    line
}

fn finding_line(finding: &Reported) -> Line {
    let side = match finding.kind {
        FindingKind::Date | FindingKind::Field => None,
        _ if finding.quoted => Some(Text::Quotation),
        _ => Some(Text::Description),
    };
    vec![
        ("row", text("finding")),
        ("kind", text(finding.kind)),
        ("origin", text(finding.origin)),
        ("standing", text(finding.standing)),
        (
            "by",
            Cell::text(finding.by.clone().or_else(|| finding.model.clone())),
        ),
        ("ruleset", Cell::text(finding.ruleset.clone())),
        ("rule", Cell::text(finding.rule.clone())),
        (column_of(side), text(&finding.text)),
        ("quotation", passages(&finding.support)),
        ("finding", text(&finding.message)),
        ("labelled", text(finding.labelled_by())),
    ]
}

/// The column for words of one of the two texts, or of neither.
fn column_of(side: Option<Text>) -> &'static str {
    match side {
        Some(Text::Description) => "description",
        Some(Text::Quotation) => "quotation",
        None => "field",
    }
}
