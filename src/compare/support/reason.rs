//! The sentence that tells a reader why a clause has its verdict.

use super::keys::Keys;
use super::size_check::SizeCheck;
use crate::claim::prose::Prose;
use crate::compare::limits::main_language;
use crate::compare::{Against, Verdict};

/// `verdict` is None if the program is not sure.
pub fn reason(
    verdict: Option<Verdict>,
    keys: &Keys,
    description: &Prose,
    content: &Prose,
    basis: Against,
) -> String {
    let place = match basis {
        Against::Quotation => "the quotation",
        Against::Remarks => "the editors’ remarks",
        Against::Nothing => return "There is no quotation to compare this with.".to_owned(),
    };
    match (verdict, keys.sizes.first(), keys.totals.first()) {
        (None, ..) if main_language(content).is_none() => {
            format!("The language of {place} could not be read, so this could not be looked for.")
        }
        (Some(Verdict::Unattested), ..) => {
            format!("No passage of {place} was found that says this.")
        }
        (_, Some(SizeCheck::Half(_, words)), _) => {
            format!(
                "Only part of the size was found in {place}: {}.",
                content.quote(*words)
            )
        }
        (None, ..) => format!("The program cannot tell whether this is in {place}."),
        (Some(Verdict::Partly), ..) => format!("Only some of this was found in {place}."),
        (_, Some(SizeCheck::Agrees(_, words)), _) => {
            format!("The size agrees with {} in {place}.", content.quote(*words))
        }
        (_, _, Some(&(own, other))) => format!(
            "{} agrees with {} in {place}, since one is the share of each side and the other is for both.",
            description.quote(own),
            content.quote(other)
        ),
        _ => format!(
            "A passage of {place} is to the same effect, and nothing in it was found to clash."
        ),
    }
}
