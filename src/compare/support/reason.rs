//! The words that tell a reader why a clause has its verdict.

use itertools::Itertools;

use super::Support;
use super::keys::{KeySet, Keys};
use super::size_check::SizeCheck;
use crate::claim::prose::Prose;
use crate::claim::prose::term::Term;
use crate::compare::limits::main_language;
use crate::compare::{Against, Verdict};

const MOST_NAMED: usize = 4;

pub fn reason(
    keys: &Keys,
    support: &Support,
    description: &Prose,
    content: &Prose,
    basis: Against,
) -> String {
    let place = match basis {
        Against::Quotation => "the quotation",
        Against::Remarks => "the editors’ remarks",
        Against::Nothing => return "There is no quotation to compare this with.".to_owned(),
    };
    let list = |set: KeySet| {
        telling(keys, set)
            .map(|key| description.quote(key.span))
            .join(", ")
    };
    if support.verdict == Verdict::Unattested && main_language(content).is_none() {
        return format!(
            "The language of {place} could not be read, so this could not be looked for."
        );
    }
    if support.verdict == Verdict::Unattested {
        return match list(!keys.anywhere()) {
            absent if absent.is_empty() => format!(
                "No passage of {place} was found that says this, though some of its words occur there."
            ),
            absent => format!("Nothing was found in {place} for {absent}."),
        };
    }
    let sizes = keys.sizes.iter().filter_map(|size| match size {
        SizeCheck::Agrees(_, span) => {
            Some(format!("The size agrees with {}.", content.quote(*span)))
        }
        SizeCheck::Half(_, span) => Some(format!(
            "Only part of the size was found: {}.",
            content.quote(*span)
        )),
        SizeCheck::Differs(_) | SizeCheck::Silent => None,
    });
    let mut sentences = sizes.unique().collect_vec();
    sentences.extend(keys.totals.iter().map(|&(own, other)| {
        format!(
            "{} agrees with {}, which is twice as many.",
            description.quote(own),
            content.quote(other)
        )
    }));
    let pair = |key: &Term| {
        let passages = support
            .passages
            .iter()
            .flat_map(|&at| &content.stretches[at].terms);
        let said = passages
            .filter(|term| key.is_said_by(term))
            .min_by_key(|term| term.stem != key.stem)?;
        let quoted = content.quote(said.span);
        Some(if said.stem == key.stem {
            quoted
        } else {
            format!("{quoted} for {}", description.quote(key.span))
        })
    };
    let pairs = telling(keys, support.found).filter_map(pair).join(", ");
    if !pairs.is_empty() {
        let in_remarks = support
            .passages
            .iter()
            .all(|&at| content.stretches[at].remark);
        sentences.push(format!(
            "Found in {}: {pairs}.",
            if in_remarks {
                "the editors’ remarks"
            } else {
                place
            }
        ));
    }
    let missing = list(!support.found);
    if support.verdict == Verdict::Partly && !missing.is_empty() {
        sentences.push(format!("Not found with it: {missing}."));
    }
    sentences.join(" ")
}

/// The few weightiest of some keys, in the clause's order.
fn telling(keys: &Keys, set: KeySet) -> impl Iterator<Item = &Term> {
    let weightiest = keys
        .terms(set)
        .sorted_by_key(|key| std::cmp::Reverse((key.weight, !key.is_unlisted())));
    weightiest.take(MOST_NAMED).sorted_by_key(|key| key.span)
}
