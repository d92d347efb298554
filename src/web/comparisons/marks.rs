//! Decides which words of the two texts are marked, and what each mark leads to.

use std::collections::HashMap;

use super::marked::{Look, Mark};
use crate::compare::{
    Collation, Comparison, FindingKind, Note, Origin, Side, Standing, Stated, Verdict, Words,
};
use crate::ruleset::{NoteKind, Text};
use crate::text::Span;

#[derive(Default)]
pub struct Marks {
    pub described: Vec<Mark>,
    pub quoted: Vec<Mark>,
    /// How many marks each row has so far, in each text.
    counts: HashMap<(String, Side), usize>,
}

/// A row of a table or a finding, as its marks show it.
struct Subject {
    row: String,
    look: Look,
    call: String,
    title: String,
}

impl Subject {
    fn with_verdict(row: String, number: usize, verdict: Verdict, name: &str) -> Self {
        let look = match verdict {
            Verdict::Attested => Look::Attested,
            Verdict::Partly => Look::Partly,
            Verdict::Unattested => Look::Unattested,
            Verdict::Differs => Look::Differs,
            Verdict::Omitted => Look::Omitted,
            Verdict::Assumed | Verdict::Unexamined | Verdict::Stale => Look::Noted,
        };
        let sign = if verdict == Verdict::Attested {
            ""
        } else {
            verdict.sign()
        };
        Self {
            row,
            look,
            call: format!("{sign}{number}"),
            title: format!("{name}: {verdict}"),
        }
    }
}

/// The id of a row's first mark in one text.
pub fn first_mark(row: &str, side: Side) -> String {
    format!(
        "{row}-{}",
        if side == Side::Rules {
            "described"
        } else {
            "quoted"
        }
    )
}

impl Marks {
    /// The words of the first ruleset's rules, or else those of the clauses.
    pub fn of(comparison: &Comparison) -> Self {
        let mut marks = Self::default();
        match comparison.rulesets.first() {
            Some(ruleset) => marks.add_ruleset(comparison, ruleset),
            None => marks.add_clauses(comparison),
        }
        marks.add_findings(comparison);
        marks
    }

    fn of_side(&mut self, side: Side) -> &mut Vec<Mark> {
        if side == Side::Rules {
            &mut self.described
        } else {
            &mut self.quoted
        }
    }

    fn add_clauses(&mut self, comparison: &Comparison) {
        for (number, clause) in (1..).zip(&comparison.clauses) {
            let name = format!("Clause {number}, {}", clause.origin.label());
            let subject = Subject::with_verdict(
                format!("clause-{number}"),
                number,
                clause.standing.verdict,
                &name,
            );
            let mut support = spans(&clause.standing.support);
            // A model or the program finds a difference in its first passage. The others only bear on the clause.
            let is_suggested_difference =
                clause.origin >= Origin::Model && clause.standing.verdict == Verdict::Differs;
            let lesser = if is_suggested_difference {
                support.split_off(support.len().min(1))
            } else {
                Vec::new()
            };
            self.add(&subject, &[clause.text.span], &support);
            self.add(
                &Subject {
                    look: Look::Noted,
                    call: number.to_string(),
                    ..subject
                },
                &[],
                &lesser,
            );
        }
    }

    fn add_ruleset(&mut self, comparison: &Comparison, ruleset: &Collation) {
        for (number, rule) in (1..).zip(&ruleset.rules) {
            let subject = Subject::with_verdict(
                format!("rule-{number}"),
                number,
                rule.shown_verdict(),
                &rule.title,
            );
            let words = |stated: &Option<Stated>| {
                stated
                    .as_ref()
                    .map(|stated| spans(&stated.words))
                    .unwrap_or_default()
            };
            self.add(&subject, &words(&rule.described), &words(&rule.quoted));
            let noted = Subject {
                look: Look::Noted,
                call: format!("{number}n"),
                title: format!("{}: see the note", rule.title),
                ..subject
            };
            rule.notes
                .iter()
                .for_each(|note| self.add_note(&noted, note));
        }
        for (number, count) in (ruleset.rules.len() + 1..).zip(&ruleset.counts) {
            let verdict = if count.stale {
                Verdict::Stale
            } else if count.agrees() {
                Verdict::Attested
            } else {
                Verdict::Differs
            };
            let subject =
                Subject::with_verdict(format!("count-{number}"), number, verdict, &count.title);
            match count.text {
                Text::Description => self.add(&subject, &spans(&count.words), &[]),
                Text::Quotation => self.add(&subject, &[], &spans(&count.words)),
            }
        }
        for (number, note) in (1..).zip(&ruleset.notes) {
            let is_dismissed = comparison
                .reviewed_note(note)
                .is_some_and(|finding| finding.standing == Standing::Dismissed);
            let (look, call) = if note.kind == NoteKind::Citation && !is_dismissed {
                (Look::Queried, "†")
            } else {
                (Look::Noted, "n")
            };
            self.add_note(
                &Subject {
                    row: format!("note-{number}"),
                    look,
                    call: call.to_owned(),
                    title: note.text.clone(),
                },
                note,
            );
        }
    }

    fn add_note(&mut self, subject: &Subject, note: &Note) {
        self.add(subject, &spans(&note.described), &spans(&note.quoted));
    }

    /// The findings that neither a clause nor the ruleset stands for.
    fn add_findings(&mut self, comparison: &Comparison) {
        for (number, finding) in (1..)
            .zip(&comparison.findings)
            .filter(|(_, finding)| finding.ruleset.is_none())
        {
            let (look, call) = match finding.kind {
                FindingKind::Omitted => (Look::Omitted, Verdict::Omitted.sign()),
                FindingKind::Citation | FindingKind::Source | FindingKind::Pointer => {
                    (Look::Queried, "†")
                }
                _ => continue,
            };
            let title = format!("{} ({})", finding.kind.label(), finding.credit());
            let subject = Subject {
                row: format!("finding-{number}"),
                look,
                call: call.to_owned(),
                title,
            };
            match finding.passage {
                Some(passage) if passage.side == Side::Rules => {
                    self.add(&subject, &[passage.span], &[]);
                }
                Some(passage) => self.add(&subject, &[], &[passage.span]),
                None => {}
            }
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
            (Side::Rules, described, Side::Content, quoted),
            (Side::Content, quoted, Side::Rules, described),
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
