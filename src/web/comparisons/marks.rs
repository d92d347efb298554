//! Decides which words of the two texts are marked, and what each mark leads to.

use std::collections::HashMap;

use super::marked::{Look, Mark};
use crate::compare::{
    About, Collation, Comparison, FindingKind, Judgement, Reported, Shown, Standing, Stated,
    Verdict, Words,
};
use crate::ruleset::Text;
use crate::text::Span;

#[derive(Default)]
pub struct Marks {
    pub described: Vec<Mark>,
    pub quoted: Vec<Mark>,
    /// What is shown of each clause and finding that is marked, for the legend.
    pub shown: Vec<Shown>,
    /// How many marks each row has so far, in each text.
    counts: HashMap<(String, Text), usize>,
}

/// A row of a table or a finding, as its marks show it.
struct Subject {
    row: String,
    look: Look,
    call: String,
    title: String,
}

fn look(shown: Shown) -> Look {
    match shown {
        Shown::Verdict(Verdict::Attested) => Look::Attested,
        Shown::Verdict(Verdict::Partly) => Look::Partly,
        Shown::Verdict(Verdict::Unattested) => Look::Unattested,
        Shown::Verdict(Verdict::Differs) => Look::Differs,
        Shown::Verdict(Verdict::Omitted) => Look::Omitted,
        Shown::Disputed => Look::Disputed,
        Shown::Verdict(_) | Shown::Dismissed | Shown::Unchecked => Look::Plain,
    }
}

/// The id of a row's first mark in one text.
pub fn first_mark(row: &str, side: Text) -> String {
    format!("{row}-{}", side.key())
}

impl Marks {
    pub fn of(comparison: &Comparison) -> Self {
        let mut marks = Self::default();
        use crate::ruleset::Text;
        for (number, clause) in (1..).zip(&comparison.clauses) {
            let mut findings = comparison.findings.iter();
            let finding = findings.find(|own| own.touches(Text::Description, &clause.text));
            marks.add_clause(number, clause, finding);
        }
        (comparison.findings.iter()).for_each(|finding| marks.add_finding(finding));
        (comparison.rulesets.iter().take(1)).for_each(|ruleset| marks.add_rules(ruleset));
        marks
    }

    fn of_side(&mut self, side: Text) -> &mut Vec<Mark> {
        if side == Text::Description {
            &mut self.described
        } else {
            &mut self.quoted
        }
    }

    fn add_clause(&mut self, number: usize, clause: &Judgement, finding: Option<&Reported>) {
        let shown = clause.shown;
        let is_attested = shown == Shown::Verdict(Verdict::Attested);
        let subject = Subject {
            row: format!("clause-{number}"),
            look: look(shown),
            call: format!("{}{number}", if is_attested { "" } else { shown.sign() }),
            title: match shown {
                Shown::Unchecked => format!("Clause {number}: {shown}"),
                _ => format!("Clause {number}: {shown} ({})", clause.credit()),
            },
        };
        let support = match (finding, &clause.standing.support[..]) {
            (Some(finding), _) if finding.kind == FindingKind::Differs => &finding.support[..],
            (_, all) if shown == Shown::Unchecked => &all[..all.len().min(1)],
            (_, all) => all,
        };
        self.add(&subject, &[clause.text.span], &spans(support));
        self.shown.push(shown);
    }

    /// Nothing, if a clause stands for it.
    fn add_finding(&mut self, finding: &Reported) {
        let is_of_clause = finding
            .subject()
            .is_some_and(|own| own.about == About::Clause);
        let Some(passage) = finding.passage.filter(|_| !is_of_clause) else {
            return;
        };
        let shown = match (finding.kind, finding.standing) {
            (FindingKind::Differs | FindingKind::Omitted, Standing::Disputed) => {
                Some(Shown::Disputed)
            }
            (FindingKind::Differs, _) => Some(Shown::Verdict(Verdict::Differs)),
            (FindingKind::Omitted, _) => Some(Shown::Verdict(Verdict::Omitted)),
            _ => None,
        };
        let subject = Subject {
            row: finding.key(),
            look: shown.map_or(Look::Queried, look),
            call: shown.map_or("†", Shown::sign).to_owned(),
            title: format!("{} ({})", finding.kind.label(), finding.credit()),
        };
        match passage.side {
            Text::Description => self.add(&subject, &[passage.span], &[]),
            Text::Quotation => self.add(&subject, &[], &[passage.span]),
        }
        self.shown.extend(shown);
    }

    /// They show no verdict of their own, and are there for the table of rules to lead to.
    fn add_rules(&mut self, ruleset: &Collation) {
        for (number, rule) in (1..).zip(&ruleset.rules) {
            let subject = Subject {
                row: format!("rule-{number}"),
                look: Look::Plain,
                call: String::new(),
                title: rule.title.clone(),
            };
            let words = |stated: &Option<Stated>| {
                stated
                    .iter()
                    .flat_map(|own| spans(&own.words))
                    .collect::<Vec<_>>()
            };
            self.add(&subject, &words(&rule.described), &words(&rule.quoted));
        }
    }

    fn add(&mut self, subject: &Subject, described: &[Span], quoted: &[Span]) {
        let Subject {
            row,
            look,
            call,
            title,
        } = subject;
        for (side, own, other_side, others) in [
            (Text::Description, described, Text::Quotation, quoted),
            (Text::Quotation, quoted, Text::Description, described),
        ] {
            let has_partner =
                !others.is_empty() || self.counts.contains_key(&(row.clone(), other_side));
            let across = if has_partner {
                first_mark(row, other_side)
            } else {
                row.clone()
            };
            for &span in own {
                let count = self.counts.entry((row.clone(), side)).or_default();
                *count += 1;
                let id = if *count == 1 {
                    first_mark(row, side)
                } else {
                    format!("{}-{count}", first_mark(row, side))
                };
                let mark = Mark {
                    span,
                    id,
                    look: *look,
                    row: row.clone(),
                    across: across.clone(),
                    call: call.clone(),
                    title: title.clone(),
                };
                self.of_side(side).push(mark);
            }
        }
    }
}

fn spans(words: &[Words]) -> Vec<Span> {
    words.iter().map(|words| words.span).collect()
}
