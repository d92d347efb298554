//! One finding as the comparison, the audit and its own form show it.

use askama::Template;
use itertools::Itertools;

use super::queue::Place;
use super::reviewing;
use crate::compare::{Decision, FindingKind, Origin, Reported, Standing, Words};
use crate::ruleset::Text;
use crate::text::Span;
use crate::text::anchor::fingerprint;
use crate::web::edit::Curator;

/// Of words that only stand for a finding, and are not set against others.
const EXCERPT_WORDS: usize = 45;

#[derive(Template)]
#[template(path = "comparisons/card.html")]
pub struct Card<'a> {
    pub record: &'a str,
    pub finding: &'a Reported,
    /// Someone who may rule on it here.
    pub curator: Option<&'a Curator>,
    /// Its row of the audit, if it is shown there.
    pub place: Option<Place>,
}

impl askama::filters::HtmlSafe for Card<'_> {}

/// Changes with the words that a finding shows, so that nobody rules on others than they saw.
pub fn seen(finding: &Reported) -> String {
    let passages = finding.support.iter().map(|words| &words.text).join(" ");
    let (kind, text) = (finding.kind, &finding.text);
    fingerprint(&format!("{kind} {} {text} {passages}", finding.is_partial))
}

impl Card<'_> {
    fn is_difference(&self) -> bool {
        self.finding.kind == FindingKind::Differs
    }

    fn other_text(&self) -> &'static str {
        if self.finding.in_remarks {
            "Editors’ remarks"
        } else {
            "Quotation"
        }
    }

    /// The passages of one text, each in stretches that do or do not clash with the other.
    fn passages(&self, side: Text) -> Vec<Vec<(String, bool)>> {
        let finding = self.finding;
        let own = (finding.quoted == (side == Text::Quotation)).then(|| finding.words());
        let support = finding.support.iter().filter(|_| side == Text::Quotation);
        let clash = finding.clash.iter().filter(|own| own.side == side);
        let clash = clash.map(|own| own.span).collect_vec();
        let all = own.iter().chain(support);
        all.filter(|words| !words.text.is_empty())
            .map(|words| stressed(words, &clash))
            .collect()
    }

    /// The start of the finding's words, unless its message has them already.
    fn excerpt(&self) -> Option<String> {
        let Reported { kind, message, .. } = self.finding;
        let text = self.finding.text.trim_matches(['"', '“', '”']);
        let is_repeated = match kind {
            FindingKind::Date | FindingKind::Field => true,
            FindingKind::Unattested | FindingKind::Omitted => text.is_empty(),
            _ => message.contains(text),
        };
        let mut words = text.split_whitespace();
        let start = words.by_ref().take(EXCERPT_WORDS).join(" ");
        (!is_repeated).then(|| start + words.next().map_or("", |_| " …"))
    }

    /// Nothing, where it would only repeat a review or the heading above.
    fn message(&self) -> Option<&str> {
        let finding = self.finding;
        let is_plain_gap = finding.kind == FindingKind::Unattested
            && !finding.is_partial
            && !finding.text.is_empty()
            && self.place.is_none();
        (finding.found_by != [Origin::Review] && !is_plain_gap).then_some(&finding.message)
    }

    /// The verdicts that would change what this curator has said.
    fn buttons(&self, curator: &Curator) -> Vec<(Decision, &'static str)> {
        let mut reviews = self.finding.reviews.iter();
        let own = reviews.find(|review| review.is_by(&curator.name));
        let said = own.map(|review| self.finding.is_upheld_by(review));
        [
            (Decision::Confirmed, "Confirm"),
            (Decision::Dismissed, "Dismiss"),
        ]
        .into_iter()
        .filter(|(verdict, _)| said != Some(*verdict == Decision::Confirmed))
        .collect()
    }

    fn form_address(&self) -> String {
        let mut parameters = form_urlencoded::Serializer::new(String::new());
        parameters.append_pair("finding", &self.finding.key());
        parameters.extend_pairs(self.place.iter().flat_map(Place::fields));
        let action = reviewing::action(self.record);
        format!("{action}/finding?{}", parameters.finish())
    }
}

fn stressed(words: &Words, clash: &[Span]) -> Vec<(String, bool)> {
    let clashes = |at| clash.iter().any(|own| (own.start..own.end).contains(&at));
    let runs = (words.text.char_indices()).chunk_by(|(at, _)| clashes(words.span.start + at));
    runs.into_iter()
        .map(|(clashes, run)| (run.map(|(_, letter)| letter).collect(), clashes))
        .collect()
}
