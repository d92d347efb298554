//! What reviews make of the findings that are not about a clause.

use itertools::Itertools;

use super::rank::{FAULT, GAP};
use super::{Reported, Standing};
use crate::compare::{About, Decision, FindingKind, Origin, Review, Status, Subject};
use crate::ruleset::Text;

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
            let words = Some((Text::Quotation, &review.subject.text));
            let finding = Reported::at(kind, GAP, words, message.to_owned());
            // It is not kept who raised a finding that nothing raises now.
            let found_by = Vec::from_iter(review.finding.is_none().then_some(Origin::Review));
            raised.push(Reported {
                found_by,
                ..finding
            });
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
        FindingKind::Differs | FindingKind::Citation | FindingKind::Date | FindingKind::Field
    );
    let (standing, rank) = match finding.reviews.iter().map(confirms).all_equal_value() {
        _ if finding.reviews.is_empty() => return finding,
        Ok(true) => (Standing::Confirmed, if is_outright { FAULT } else { GAP }),
        Ok(false) => (Standing::Dismissed, 0),
        Err(_) => (Standing::Disputed, finding.rank),
    };
    with_standing(Reported { rank, ..finding }, standing)
}

pub fn with_standing(finding: Reported, standing: Standing) -> Reported {
    let names = finding.reviews.iter().map(|review| &review.by).unique();
    Reported {
        origin: Origin::Review,
        standing,
        by: Some({ names }.join(", ")),
        ..finding
    }
}
