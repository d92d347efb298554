//! The head of a comparison: where the texts part ways, and what else deserves a look.

use itertools::Itertools;

use crate::compare::{
    CollatedRule, Comparison, FindingKind, Note, Origin, Reported, Side, Stated, Verdict,
};
use crate::ruleset::NoteKind;

/// Words, each stretch with whether it is a number that the other text does not have there.
pub type Stressed = Vec<(String, bool)>;

/// One point on which the texts say different things.
pub struct Disagreement<'a> {
    pub finding: &'a Reported,
    pub title: String,
    /// The id of the row that discusses it.
    pub row: String,
    pub described: Stressed,
    pub quoted: Stressed,
    /// What the difference comes to.
    pub gloss: String,
    pub rule: Option<&'a CollatedRule>,
}

/// Rules under one heading, each with its number.
pub struct Listed<'a> {
    pub verdict: Option<Verdict>,
    pub label: &'static str,
    pub rules: Vec<(usize, &'a CollatedRule)>,
    /// The notes for which they are listed, if that is why.
    pub notes: Vec<&'a str>,
}

#[derive(Default)]
pub struct Overview<'a> {
    pub disagreements: Vec<Disagreement<'a>>,
    pub listed: Vec<Listed<'a>>,
    /// The findings that neither of the others shows, by kind, each with its number.
    pub others: Vec<(FindingKind, Vec<(usize, &'a Reported)>)>,
    pub dismissed: Vec<(usize, &'a Reported)>,
}

impl<'a> Overview<'a> {
    pub fn of(comparison: &'a Comparison) -> Self {
        let mut overview = Self::default();
        let shown = comparison.rulesets.first();
        let rules = (1..)
            .zip(shown.iter().flat_map(|ruleset| &ruleset.rules))
            .collect_vec();
        for (number, finding) in (1..).zip(&comparison.findings) {
            if finding.origin == Origin::Ruleset
                && finding.ruleset.as_ref() != shown.map(|ruleset| &ruleset.id)
            {
                continue;
            }
            let rule = rules
                .iter()
                .find(|(_, rule)| finding.rule.as_ref() == Some(&rule.name));
            match (finding.kind, rule, of_clause(comparison, finding)) {
                (FindingKind::Differs, Some(&(number, rule)), _) => {
                    overview.disagreements.push(of_rule(number, rule, finding));
                }
                (_, Some(_), _) if finding.subject().is_none() => {}
                (_, _, Some(disagreement)) => overview.disagreements.push(disagreement),
                (kind, ..) => match overview.others.iter_mut().find(|(own, _)| *own == kind) {
                    Some((_, findings)) => findings.push((number, finding)),
                    None => overview.others.push((kind, vec![(number, finding)])),
                },
            }
        }
        overview.dismissed = (comparison.findings.len() + 1..)
            .zip(&comparison.dismissed)
            .collect();
        let list = |verdict, label, belongs: &dyn Fn(&CollatedRule) -> bool| Listed {
            verdict,
            label,
            notes: Vec::new(),
            rules: rules
                .iter()
                .copied()
                .filter(|(_, rule)| belongs(rule))
                .collect(),
        };
        let judged = |verdict, label| {
            list(Some(verdict), label, &|rule| {
                rule.verdict == verdict && !rule.stale
            })
        };
        let tensions = {
            let is_meant = |note: &&Note| note.kind == NoteKind::Tension && !note.stale;
            let notes = rules
                .iter()
                .flat_map(|&(_, rule)| &rule.notes)
                .filter(is_meant);
            Listed {
                notes: notes.map(|note| note.text.as_str()).collect(),
                ..list(None, "A text at odds with itself", &|rule| {
                    rule.notes.iter().any(|note| is_meant(&note))
                })
            }
        };
        overview.listed = vec![
            list(None, "Stale: their words have changed", &|rule| rule.stale),
            judged(Verdict::Unattested, "Only in the description"),
            judged(Verdict::Omitted, "Only in the quotation"),
            judged(Verdict::Unexamined, "Not yet looked for in the other text"),
            tensions,
            list(None, "Not played here", &|rule| rule.unplayed.is_some()),
            judged(Verdict::Assumed, "In neither, and assumed"),
        ];
        overview.listed.retain(|listed| !listed.rules.is_empty());
        overview
    }
}

fn of_rule<'a>(number: usize, rule: &'a CollatedRule, finding: &'a Reported) -> Disagreement<'a> {
    let words = |stated: &Option<Stated>| match stated {
        Some(stated) if stated.words.is_empty() => stated.says.clone(),
        _ => quote(
            stated
                .iter()
                .flat_map(|stated| &stated.words)
                .map(|words| words.text.as_str()),
        ),
    };
    let (described, quoted) = stress(&words(&rule.described), &words(&rule.quoted));
    Disagreement {
        finding,
        title: rule.title.clone(),
        row: format!("rule-{number}"),
        described,
        quoted,
        gloss: gloss(rule),
        rule: Some(rule),
    }
}

fn gloss(rule: &CollatedRule) -> String {
    let stated = [&rule.described, &rule.quoted].into_iter().flatten();
    let unplayable = stated.clone().find_map(|stated| stated.unplayable.clone());
    // Without the record's words, the cells show the values already.
    let has_words = stated.clone().any(|stated| !stated.words.is_empty());
    let values = || {
        if has_words {
            stated.map(|stated| &stated.says).join(". Against: ") + "."
        } else {
            String::new()
        }
    };
    rule.emended
        .as_ref()
        .map(|emended| emended.why.clone())
        .or(unplayable)
        .unwrap_or_else(values)
}

/// The start of a finding's words, unless its message has them already.
pub fn excerpt(finding: &Reported) -> Option<String> {
    const WORDS: usize = 30;
    let is_field = matches!(finding.kind, FindingKind::Date | FindingKind::Field);
    let text = finding.text.trim_matches(['"', '“', '”']);
    let mut words = text.split_whitespace();
    let start = words.by_ref().take(WORDS).join(" ");
    (!is_field && !finding.message.contains(text)).then(|| {
        if words.next().is_some() {
            start + " …"
        } else {
            start
        }
    })
}

fn of_clause<'a>(comparison: &'a Comparison, finding: &'a Reported) -> Option<Disagreement<'a>> {
    if finding.kind != FindingKind::Differs || finding.origin == Origin::Ruleset {
        return None;
    }
    let (number, clause) = (1..)
        .zip(&comparison.clauses)
        .find(|(_, clause)| finding.touches(Side::Rules, &clause.text))?;
    let review = clause
        .reviews
        .iter()
        .find(|review| finding.by.as_ref() == Some(&review.by));
    let passages = review.map_or(
        clause.proposed.opinion.support.get(..1).unwrap_or_default(),
        |review| &review.support,
    );
    let (described, quoted) = stress(
        &quote([clause.text.text.as_str()]),
        &quote(passages.iter().map(|words| words.text.as_str())),
    );
    Some(Disagreement {
        finding,
        title: format!("Clause {number}"),
        row: format!("clause-{number}"),
        described,
        quoted,
        gloss: finding.message.clone(),
        rule: None,
    })
}

fn quote<'a>(passages: impl IntoIterator<Item = &'a str>) -> String {
    let joined = passages
        .into_iter()
        .map(|passage| passage.trim_matches(['"', '“', '”']))
        .join(" … ");
    if joined.is_empty() {
        joined
    } else {
        format!("“{joined}”")
    }
}

/// Picks out the numerals that differ, where the two have as many and so can be paired.
fn stress(one: &str, other: &str) -> (Stressed, Stressed) {
    let cut = |text: &str| -> Stressed {
        text.chars()
            .chunk_by(char::is_ascii_digit)
            .into_iter()
            .map(|(is_number, run)| (run.collect(), is_number))
            .collect()
    };
    let (mut one, mut other) = (cut(one), cut(other));
    let numbers = |runs: &Stressed| {
        runs.iter()
            .filter(|(_, is_number)| *is_number)
            .map(|(run, _)| run.clone())
            .collect_vec()
    };
    let (ours, theirs) = (numbers(&one), numbers(&other));
    for runs in [&mut one, &mut other] {
        for (nth, (_, stressed)) in runs
            .iter_mut()
            .filter(|(_, is_number)| *is_number)
            .enumerate()
        {
            *stressed = ours.len() == theirs.len() && ours.get(nth) != theirs.get(nth);
        }
    }
    (one, other)
}
