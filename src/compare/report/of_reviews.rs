//! The findings that reviews make, confirm or dismiss.

use itertools::Itertools;

use super::{Reported, Standing};
use crate::compare::{
    About, Decision, FindingKind, Judgement, Origin, Review, Side, Status, Subject, Verdict,
};

/// The ranks of what a person vouches for: an outright fault, and something that is missing or in doubt.
const FAULT: u8 = 100;
const GAP: u8 = 60;

/// One for each review that finds a clause wanting.
pub fn findings(clause: &Judgement) -> impl Iterator<Item = Reported> {
    clause.reviews.iter().filter_map(|review| {
        let verdict = review.verdict.on_clause()?;
        let (kind, rank, extent) = match verdict {
            Verdict::Differs => (FindingKind::Differs, FAULT, ""),
            Verdict::Unattested => (FindingKind::Unattested, GAP, ""),
            Verdict::Partly => (FindingKind::Unattested, 40, "In part. "),
            _ => return None,
        };
        let only_agrees = verdict == clause.proposed.opinion.verdict
            && review.reason == Review::agreement(About::Clause);
        let reason = if only_agrees {
            &clause.proposed.credited_reason()
        } else {
            &review.reason
        };
        let others = clause
            .reviews
            .iter()
            .filter(|other| other.verdict != review.verdict)
            .map(|other| &other.by)
            .join(", ");
        let (standing, dispute) = if clause.disputed {
            (Standing::Disputed, format!(" (Disputed by {others}.)"))
        } else {
            (Standing::Confirmed, String::new())
        };
        let (words, message) = (
            Some((Side::Rules, &clause.text)),
            format!("{extent}{reason}{dispute}"),
        );
        Some(Reported {
            origin: Origin::Review,
            standing,
            by: Some(review.by.clone()),
            ..Reported::at(kind, rank, words, message)
        })
    })
}

/// What is left of a suggestion once clauses are reviewed. Nothing is, where a review makes the finding its own.
pub fn under_clauses(finding: Reported, clauses: &[Judgement]) -> Option<Reported> {
    match finding.kind {
        FindingKind::Differs => {
            let touched = clauses
                .iter()
                .filter(|clause| finding.touches(Side::Rules, &clause.text));
            let reviews = touched
                .flat_map(|clause| &clause.reviews)
                .unique_by(|review| review.number)
                .cloned()
                .collect_vec();
            let is_upheld = reviews
                .iter()
                .any(|review| review.verdict.on_clause() == Some(Verdict::Differs));
            (!is_upheld).then(|| settled(Reported { reviews, ..finding }))
        }
        FindingKind::Omitted if finding.model.is_none() => {
            let mut support = clauses
                .iter()
                .flat_map(|clause| &clause.reviews)
                .flat_map(|review| &review.support);
            (!support.any(|words| finding.touches(Side::Content, words))).then_some(finding)
        }
        _ => Some(finding),
    }
}

/// Gives each finding its reviews. A reviewed finding stays, even if nothing raises it any more.
pub fn ruled_on(mut raised: Vec<Reported>, reviews: &[Review]) -> Vec<Reported> {
    // Those that are added below are the reviewers' own, and each keeps to its exact words.
    let known = raised.len();
    for review in reviews {
        let (About::Finding(kind), Status::Current) = (review.subject.about, review.status) else {
            continue;
        };
        let meant = |fits: fn(&Subject, &Subject) -> bool| {
            let is_meant = |finding: &Reported| {
                let subject = finding.subject();
                subject.is_some_and(|subject| fits(&subject, &review.subject))
            };
            Some(raised.iter().positions(is_meant).collect_vec()).filter(|all| !all.is_empty())
        };
        // A later method may take a little more or less of the words.
        let near = || meant(Subject::overlaps).filter(|all| all.iter().all(|&at| at < known));
        let meant = meant(Subject::eq).or_else(near);
        let meant = meant.unwrap_or_else(|| {
            let message = review.finding.as_deref().unwrap_or("Found by a reviewer.");
            let words = Some((Side::Content, &review.subject.text));
            raised.push(Reported::at(kind, GAP, words, message.to_owned()));
            vec![raised.len() - 1]
        });
        for at in meant {
            review.join(&mut raised[at].reviews);
        }
    }
    raised.into_iter().map(settled).collect()
}

fn settled(finding: Reported) -> Reported {
    let confirms = |review: &Review| review.verdict == Decision::Confirmed;
    let is_outright = matches!(
        finding.kind,
        FindingKind::Citation | FindingKind::Date | FindingKind::Field
    );
    let (standing, rank) = match finding.reviews.iter().map(confirms).all_equal_value() {
        _ if finding.reviews.is_empty() => return finding,
        Ok(true) => (Standing::Confirmed, if is_outright { FAULT } else { GAP }),
        Ok(false) => (Standing::Dismissed, 0),
        Err(_) => (Standing::Disputed, finding.rank),
    };
    let names = finding.reviews.iter().map(|review| &review.by).unique();
    Reported {
        origin: Origin::Review,
        standing,
        by: Some({ names }.join(", ")),
        rank,
        ..finding
    }
}
