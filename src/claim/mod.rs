//! Claims: these words of this text give this rule this value, and who says so.

mod counter;
mod draft;
pub mod key;
mod origin;
pub mod prose;
mod reader;
mod words;

use itertools::Itertools;
use serde::{Serialize, Serializer};

pub use draft::{Draft, Subject};
pub use origin::Origin;
pub use reader::{hashed, named_family, read, rulebooks};
pub use words::Words;

use crate::record::one_line;
use crate::rule::{Question, Rule, Topic, Value, capitalised, write_value};
use crate::ruleset::Text;

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Claim {
    pub rule: String,
    pub title: String,
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub topic: Topic,
    /// What the rule settles in any family: board, marks, pieces, dice, first, direction, movement, capture or win.
    #[schema(value_type = Option<String>)]
    pub answers: Option<Question>,
    /// Null where the text says something that is no value of the rule.
    #[schema(value_type = serde_json::Value)]
    pub value: Option<Value>,
    /// In plain words, or else in the text's own.
    pub says: String,
    /// description or quotation.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub text: Text,
    pub words: Vec<Words>,
    /// The sentence that holds the first of the words.
    pub sentence: Words,
    pub origin: Origin,
    /// The id of the ruleset that makes the claim.
    pub ruleset: Option<String>,
    /// Who or what read that ruleset out of the texts.
    pub by: Option<String>,
    #[serde(skip)]
    pub declaration: Option<&'static Rule>,
    /// The same for claims that say the same. `None` where the text says more than `says` does.
    #[serde(skip)]
    pub gist: Option<u64>,
    /// Whether `says` is a ruleset's own sentence. The value may then be only the nearest that can be played, such as 4
    /// for "from two to four".
    #[serde(skip)]
    pub is_reworded: bool,
}

/// All that is claimed of one record.
#[derive(Clone, Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Claims {
    /// The family of games, or null if the texts do not show it.
    #[schema(value_type = Option<String>)]
    pub family: Option<&'static str>,
    /// What each text says of each rule. A rule that is not here was not found, which does not show that the text is silent.
    #[serde(rename = "claims")]
    pub standing: Vec<Claim>,
    /// The program's claims where a ruleset has ruled on the same rule or the same words.
    #[serde(rename = "outranked_claims")]
    pub outranked: Vec<Claim>,
    /// The rules that a ruleset's author looked for in a text, and did not find.
    #[serde(skip)]
    pub silences: Vec<(String, Text)>,
}

impl Claim {
    pub fn agrees_with(&self, other: &Claim) -> bool {
        let are_whole = self.gist.is_some() && other.gist.is_some();
        let is_same_value = match (self.declaration, &self.value, &other.value) {
            (Some(rule), Some(one), Some(another)) => rule.same(one, another),
            _ => false,
        };
        let are_plain = !self.is_reworded && !other.is_reworded;
        are_whole && (self.gist == other.gist || is_same_value && are_plain)
    }

    /// The value as it is typed in a ruleset, or nothing.
    pub fn typed(&self) -> String {
        self.value.as_ref().map(write_value).unwrap_or_default()
    }

    /// Whether `says` only repeats the text.
    pub fn is_in_own_words(&self) -> bool {
        self.words
            .iter()
            .any(|words| capitalised(&one_line(&words.text)) == self.says)
    }

    /// Its sentence in three: before its first words, those words, and after them.
    pub fn in_sentence(&self) -> [&str; 3] {
        let Words { text, span } = &self.sentence;
        let parts = self.words.first().and_then(|words| {
            let (before, rest) =
                text.split_at_checked(words.span.start.checked_sub(span.start)?)?;
            let (own, after) = rest.split_at_checked(words.span.len())?;
            Some([before, own, after])
        });
        parts.unwrap_or(["", text, ""])
    }

    fn shares_words_with(&self, other: &Claim) -> bool {
        let mut pairs = self.words.iter().cartesian_product(&other.words);
        self.text == other.text && pairs.any(|(own, other)| own.span.overlaps(other.span))
    }
}

impl Claims {
    fn new(family: Option<&'static str>, mut standing: Vec<Claim>) -> Claims {
        standing.sort_by_key(|claim| claim.topic);
        Claims {
            family,
            standing,
            ..Claims::default()
        }
    }

    /// Puts the claims of someone who has read the texts in place of those on the same rules or words.
    pub fn outrank(&mut self, claims: Vec<Claim>, silences: Vec<(String, Text)>) {
        let is_outranked = |own: &Claim| {
            let takes_its_place = |other: &Claim| {
                let is_same_rule = (&other.rule, other.text) == (&own.rule, own.text);
                is_same_rule || other.topic == own.topic && other.shares_words_with(own)
            };
            silences.contains(&(own.rule.clone(), own.text)) || claims.iter().any(takes_its_place)
        };
        let (outranked, kept): (Vec<_>, Vec<_>) = self.standing.drain(..).partition(is_outranked);
        self.standing = claims
            .into_iter()
            .chain(kept)
            .sorted_by_key(|claim| claim.topic)
            .collect();
        self.outranked.extend(outranked);
        self.silences.extend(silences);
    }

    pub fn on<'a>(&'a self, rule: &'a str, text: Text) -> impl Iterator<Item = &'a Claim> {
        self.standing
            .iter()
            .filter(move |claim| claim.rule == rule && claim.text == text)
    }

    pub fn is_silent(&self, rule: &str, text: Text) -> bool {
        self.silences
            .iter()
            .any(|(own, of)| own == rule && *of == text)
    }
}

pub fn as_text<S: Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
