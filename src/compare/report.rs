//! A record's findings from all three origins, as one list.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::{
    CollatedRule, Collation, Finding, FindingKind, Judgement, Origin, Passage, Side, Stated,
    Verdict, Words,
};
use crate::ruleset::{NoteKind, Text};

/// A finding, and whose it is.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Reported {
    #[schema(value_type = String)]
    pub kind: FindingKind,
    /// The words concerned, verbatim. May be empty.
    pub text: String,
    pub message: String,
    pub origin: Origin,
    /// The reviewer's name or the ruleset's id.
    pub by: Option<String>,
    /// The name of the ruleset's rule.
    pub rule: Option<String>,
    /// From 0 to 100: an order, not a probability.
    pub rank: u8,
    /// Whether `text` is a passage of the quotation.
    #[serde(skip)]
    pub quoted: bool,
    /// Where `text` stands, if that is known.
    #[serde(skip)]
    pub passage: Option<Passage>,
}

impl From<Finding> for Reported {
    fn from(
        Finding {
            kind,
            passage,
            text,
            message,
            likelihood,
        }: Finding,
    ) -> Self {
        let quoted = passage.is_some_and(|passage| passage.side == Side::Content);
        Self {
            passage,
            ..Self::suggested(kind, likelihood, quoted, text, message)
        }
    }
}

impl Reported {
    pub fn suggested(
        kind: FindingKind,
        rank: u8,
        quoted: bool,
        text: String,
        message: String,
    ) -> Self {
        Self {
            kind,
            text,
            message,
            origin: Origin::Suggestion,
            by: None,
            rule: None,
            rank,
            quoted,
            passage: None,
        }
    }

    /// Whose finding it is, for people.
    pub fn credit(&self) -> String {
        match (self.origin, &self.by) {
            (Origin::Review, Some(name)) => format!("review by {name}"),
            (origin, _) => origin.to_string(),
        }
    }

    fn new(
        kind: FindingKind,
        rank: u8,
        (origin, by): (Origin, &str),
        words: Option<(Side, &Words)>,
        message: String,
    ) -> Self {
        Self {
            kind,
            text: words
                .map(|(_, words)| words.text.clone())
                .unwrap_or_default(),
            message,
            origin,
            by: Some(by.to_owned()),
            rule: None,
            rank,
            quoted: words.is_some_and(|(side, _)| side == Side::Content),
            passage: words.map(|(side, words)| Passage {
                side,
                span: words.span,
            }),
        }
    }

    pub fn touches(&self, side: Side, words: &Words) -> bool {
        self.passage
            .is_some_and(|passage| passage.side == side && passage.span.overlaps(words.span))
    }

    /// Likeliest first. A suggestion gives way to a review of its words, and to a ruleset that says the same.
    pub fn gather(
        suggested: Vec<Finding>,
        clauses: &[Judgement],
        rulesets: &[Collation],
    ) -> Vec<Self> {
        let of_rulesets = rulesets.iter().flat_map(of_ruleset).collect_vec();
        let suggested = suggested.into_iter().map(Self::from);
        let kept = suggested
            .filter(|finding| {
                !finding.is_overruled(clauses) && !finding.is_repeated(rulesets, &of_rulesets)
            })
            .collect_vec();
        let all = clauses
            .iter()
            .flat_map(of_reviews)
            .chain(of_rulesets)
            .chain(kept);
        all.sorted_by_key(|finding| Reverse(finding.rank)).collect()
    }

    fn is_overruled(&self, clauses: &[Judgement]) -> bool {
        let is_reviewed = |clause: &Judgement| clause.origin == Origin::Review;
        match self.kind {
            FindingKind::Differs => clauses
                .iter()
                .any(|clause| is_reviewed(clause) && self.touches(Side::Rules, &clause.text)),
            FindingKind::Omitted => {
                let mut support = clauses
                    .iter()
                    .flat_map(|clause| &clause.reviews)
                    .flat_map(|review| &review.support);
                support.any(|words| self.touches(Side::Content, words))
            }
            _ => false,
        }
    }

    fn is_repeated(&self, rulesets: &[Collation], theirs: &[Self]) -> bool {
        let mut rules = rulesets
            .iter()
            .flat_map(|ruleset| &ruleset.rules)
            .filter(|rule| !rule.stale);
        let says = |side, stated: &Option<Stated>| {
            stated
                .iter()
                .flat_map(|stated| &stated.words)
                .any(|words| self.touches(side, words))
        };
        match self.kind {
            FindingKind::Differs => rules
                .any(|rule| rule.verdict == Verdict::Differs && says(Side::Rules, &rule.described)),
            FindingKind::Omitted => rules.any(|rule| says(Side::Content, &rule.quoted)),
            FindingKind::Citation | FindingKind::Unattested | FindingKind::Pointer => {
                theirs.iter().any(|other| other.kind == self.kind)
            }
            _ => false,
        }
    }
}

fn of_reviews(clause: &Judgement) -> impl Iterator<Item = Reported> {
    clause.reviews.iter().filter_map(|review| {
        let (kind, rank, verdict) = match review.verdict? {
            Verdict::Differs => (FindingKind::Differs, 100, ""),
            Verdict::Unattested => (FindingKind::Unattested, 60, ""),
            Verdict::Partly => (FindingKind::Unattested, 40, "In part. "),
            _ => return None,
        };
        let others = clause
            .reviews
            .iter()
            .filter(|other| other.verdict != review.verdict)
            .map(|other| &other.by)
            .join(", ");
        let dispute = if clause.disputed {
            format!(" (Disputed by {others}.)")
        } else {
            String::new()
        };
        let message = format!("{verdict}{}{dispute}", review.reason);
        Some(Reported::new(
            kind,
            rank,
            (Origin::Review, &review.by),
            Some((Side::Rules, &clause.text)),
            message,
        ))
    })
}

fn of_ruleset(ruleset: &Collation) -> Vec<Reported> {
    let whose = (Origin::Ruleset, ruleset.id.as_str());
    let mut findings = ruleset
        .rules
        .iter()
        .filter_map(|rule| of_rule(rule, whose))
        .collect_vec();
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
        findings.push(Reported::new(
            FindingKind::Differs,
            85,
            whose,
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
        let finding = Reported::new(
            kind,
            rank,
            whose,
            note.quoted.first().map(|words| (Side::Content, words)),
            note.text.clone(),
        );
        findings.push(Reported {
            rule: rule.map(|rule| rule.name.clone()),
            ..finding
        });
    }
    findings
}

fn of_rule(rule: &CollatedRule, whose: (Origin, &str)) -> Option<Reported> {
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
                "{title}.\nDescription: {}.\nQuotation: {}.",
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
    let finding = Reported::new(
        kind,
        rank,
        whose,
        stated.words.first().map(|words| (side, words)),
        message,
    );
    Some(Reported {
        rule: Some(rule.name.clone()),
        ..finding
    })
}
