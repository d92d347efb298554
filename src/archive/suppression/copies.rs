//! Masks the copies of a record's words that its rulesets and reviews hold.

use std::sync::Arc;

use super::Hidden;
use crate::archive::comparisons::fields_read;
use crate::archive::{Result, RulesetListing};
use crate::compare::{Review, Reviewable};
use crate::record::notice::{SUPPRESSED, WITHDRAWN};
use crate::record::{Field, one_line};
use crate::ruleset::{Prose, Ruleset, Text};
use crate::store::{self, Db, suppressions};

pub fn mask_ruleset(db: &mut Db, ruleset: Arc<Ruleset>) -> Result<Arc<Ruleset>> {
    let mut shown = Arc::clone(&ruleset);
    for id in ruleset.records() {
        if let Some(hidden) = Hidden::of(db, id)? {
            shown = mask_record(&shown, id, &hidden)?;
        }
    }
    Ok(shown)
}

fn mask_record(ruleset: &Arc<Ruleset>, id: &str, hidden: &Hidden) -> Result<Arc<Ruleset>> {
    let field = |text| match text {
        Text::Description => Field::Rules,
        Text::Quotation => Field::Content,
    };
    let is_gone = |text| hidden.shown.notice(&field(text)).is_some();
    // Words that an earlier revision had, and the present one lacks.
    let is_replaced = |text, words: &str| {
        let (field, words) = (field(text), one_line(words));
        hidden.in_force.iter().any(|own| own.hides(&field))
            && !one_line(&hidden.shown.text(&field).unwrap_or_default()).contains(&words)
    };
    let hides = |prose: Prose| match prose {
        Prose::Copy(text, words) => is_gone(text) || is_replaced(text, words),
        Prose::Paraphrase(text, words) => is_gone(text) || hidden.is_repeated_in(words),
        Prose::Remark(words) => Text::BOTH.into_iter().any(is_gone) || hidden.is_repeated_in(words),
        Prose::Label(words) => hides_label(hidden, words),
        Prose::Elsewhere(words) => hidden.is_repeated_in(words),
    };
    masked(ruleset, id, SUPPRESSED, hides)
}

/// The ruleset of a withdrawn record, for the replay addresses that cite it.
pub fn without_words(ruleset: &Arc<Ruleset>) -> Result<Arc<Ruleset>> {
    without_words_of(ruleset, ruleset.evidence().unwrap_or_default())
}

pub fn without_words_of(ruleset: &Arc<Ruleset>, record: &str) -> Result<Arc<Ruleset>> {
    masked(ruleset, record, WITHDRAWN, |prose| {
        !matches!(prose, Prose::Label(_) | Prose::Elsewhere(_))
    })
}

fn masked(
    ruleset: &Arc<Ruleset>,
    record: &str,
    notice: &str,
    hides: impl Fn(Prose) -> bool,
) -> Result<Arc<Ruleset>> {
    let masked = ruleset.masked(record, notice, hides).map_err(|_| {
        store::Error::Other(format!(
            "the ruleset {} cannot be shown without its words",
            ruleset.id()
        ))
    })?;
    Ok(masked.map_or_else(|| Arc::clone(ruleset), Arc::new))
}

fn hides_label(hidden: &Hidden, label: &str) -> bool {
    let is_named = |(field, _, name): &(Field, _, String)| {
        *field == Field::Game && *name != hidden.shown.game && label.contains(name)
    };
    hidden.values.iter().any(is_named)
}

pub fn mask_listings(db: &mut Db, listings: &mut [RulesetListing]) -> Result<()> {
    if listings.is_empty() || !suppressions::any(db)? {
        return Ok(());
    }
    for listing in listings {
        let hidden = listing.evidence.as_ref().map(|id| Hidden::of(db, id));
        if hidden
            .transpose()?
            .flatten()
            .is_some_and(|own| hides_label(&own, &listing.game))
        {
            listing.game = SUPPRESSED.to_owned();
        }
    }
    Ok(())
}

/// Leaves out the reviews that rest on suppressed text, and masks reasons that repeat it.
pub fn mask_reviews(db: &mut Db, id: &str, history: &mut Vec<(Review, Reviewable)>) -> Result<()> {
    let Some(hidden) = Hidden::of(db, id)? else {
        return Ok(());
    };
    history.retain(|(review, _)| {
        !fields_read(review.subject.about)
            .iter()
            .any(|field| hidden.hides(field, review.revision))
    });
    for (review, _) in history {
        let ending = review.ended.as_mut().map(|ending| &mut ending.reason);
        for prose in [Some(&mut review.reason), review.finding.as_mut(), ending]
            .into_iter()
            .flatten()
        {
            if hidden.is_repeated_in(prose) {
                *prose = SUPPRESSED.to_owned();
            }
        }
    }
    Ok(())
}
