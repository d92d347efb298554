//! One rule as `rules/` declares it. The engines, the checker, the pages and the reference are all made from these.

use std::collections::BTreeSet;

use super::{Names, Question, Vocabulary, Wording, listed, sentence};

pub use toml::Value;

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: &'static str,
    pub title: &'static str,
    pub topic: Topic,
    pub kind: Kind,
    pub need: Need,
    /// For the author of a ruleset.
    pub help: &'static str,
    /// A rule whose list goes with this one's item by item, so that their order can matter.
    pub paired_with: Option<&'static str>,
    /// Another rule and its value, under which a ruleset may leave this one out, and nothing is assumed.
    pub needless_if: Option<(&'static str, Value)>,
    pub answers: Option<Question>,
    /// In the order in which they are tried.
    pub wordings: &'static [Wording],
    /// It gathers the sentences on its topic in which no other rule was found.
    pub leftover: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Board,
    Pieces,
    Dice,
    Start,
    Movement,
    Capture,
    End,
}

/// What happens when nothing is said. Values are written as for [`read_value`].
#[derive(Clone, Copy, Debug)]
pub enum Need {
    /// Every ruleset must give it. A text that is silent borrows the other's value.
    Required,
    /// A feature that a game lacks unless a text names it: this is its value for silence.
    Silent(&'static str),
    /// Play always needs it. A ruleset that leaves it out is shown as assuming this value, for this reason.
    Convention {
        value: &'static str,
        why: &'static str,
    },
}

/// The values that a rule takes, and each as a sentence without its full stop.
///
/// In a sentence, `{}` stands for the value; see [`Names::fill`] for the names of sides and pieces.
#[derive(Clone, Debug)]
pub enum Kind {
    Flag {
        yes: &'static str,
        no: &'static str,
    },
    /// Each name, with its sentence.
    Choice(&'static [(&'static str, &'static str)]),
    Number {
        min: i64,
        max: i64,
        words: &'static str,
    },
    /// Any of some numbers: order and repeats mean nothing.
    Numbers {
        min: i64,
        max: i64,
        words: &'static str,
        none: &'static str,
    },
    /// A number from 0, which means that the game has no such rule.
    Count {
        max: i64,
        example: i64,
        words: &'static str,
        none: &'static str,
    },
    /// Names of points, in any order.
    Points {
        words: &'static str,
        none: &'static str,
    },
    /// `words` gives the sentence, or says what is wrong with the value.
    Other {
        /// Its name among the engine's forms, and in `rules/forms.toml`.
        form: &'static str,
        example: &'static str,
        words: fn(&Value) -> Result<String, String>,
        /// The sentence tells all of a value, so two values that read alike are the same.
        by_sentence: bool,
    },
    /// The steps of a custom rule, made of these parts.
    Steps(&'static Vocabulary),
}

/// The name of the last rule of every family.
pub const ACTION_LIMIT: &str = "action-limit";

impl Rule {
    /// The value as a sentence, or what is wrong with it.
    pub fn words(&self, value: &Value, names: &Names) -> Result<String, String> {
        let or_none = |words: &str, none: &str, list: String| {
            if list.is_empty() {
                none.to_owned()
            } else {
                words.replace("{}", &list)
            }
        };
        let sentence = match &self.kind {
            Kind::Flag { yes, no } => value
                .as_bool()
                .map(|on| if on { *yes } else { *no }.to_owned()),
            Kind::Choice(choices) => choices
                .iter()
                .find(|(name, _)| Some(*name) == value.as_str())
                .map(|(_, words)| (*words).to_owned()),
            Kind::Number { min, max, words } => value
                .as_integer()
                .filter(|n| (min..=max).contains(&n))
                .map(|n| words.replace("{}", &n.to_string())),
            Kind::Numbers {
                min,
                max,
                words,
                none,
            } => each(value, |item| {
                item.as_integer().filter(|n| (min..=max).contains(&n))
            })
            .map(|numbers| or_none(words, none, listed(numbers, "or"))),
            Kind::Count {
                max, words, none, ..
            } => match value.as_integer() {
                Some(0) => Some((*none).to_owned()),
                Some(count) if (1..=*max).contains(&count) => {
                    Some(words.replace("{}", &count.to_string()))
                }
                _ => return Err(format!("{value} is not a whole number from 0 to {max}")),
            },
            Kind::Points { words, none } => {
                each(value, Value::as_str).map(|points| or_none(words, none, listed(points, "and")))
            }
            Kind::Other { words, .. } => Some(words(value)?),
            Kind::Steps(parts) => Some(sentence(&self.steps(value)?, parts, names.kinds())),
        };
        sentence
            .map(|sentence| names.fill(&sentence))
            .ok_or_else(|| {
                format!(
                    "{value} is not a value of `{}`, which takes {}",
                    self.name,
                    self.kind.form()
                )
            })
    }

    /// What is wrong with a value, if anything is.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        match self.kind {
            Kind::Choice(choices)
                if choices
                    .iter()
                    .any(|(name, _)| Some(*name) == value.as_str()) =>
            {
                Ok(())
            }
            _ => self.words(value, &Names::default()).map(drop),
        }
    }

    /// Whether two values play alike beside each of these values of the rule that it is paired with.
    pub fn same_beside(&self, one: &Value, other: &Value, paired: &[Value]) -> bool {
        let pairs = |list: &Value, with: &Value| -> Option<BTreeSet<(String, String)>> {
            let pairs = list.as_array()?.iter().zip(with.as_array()?);
            Some(
                pairs
                    .map(|(item, with)| (item.to_string(), with.to_string()))
                    .collect(),
            )
        };
        self.same(one, other)
            && paired
                .iter()
                .all(|with| pairs(one, with) == pairs(other, with))
    }

    /// Whether two values play alike.
    pub fn same(&self, one: &Value, other: &Value) -> bool {
        let set = |value| each(value, |item| Some(item.to_string())).map(BTreeSet::from_iter);
        match self.kind {
            Kind::Numbers { .. } | Kind::Points { .. } => set(one) == set(other),
            Kind::Steps(_) => self.same_steps(one, other),
            Kind::Other {
                words,
                by_sentence: true,
                ..
            } => one == other || words(one) == words(other),
            _ => one == other,
        }
    }

    /// These values, then the other values of a flag or a choice.
    pub fn with_all_choices(&self, mut values: Vec<Value>) -> Vec<Value> {
        let mut possible: Vec<Value> = match self.kind {
            Kind::Flag { .. } => vec![true.into(), false.into()],
            Kind::Choice(choices) => choices.iter().map(|&(name, _)| name.into()).collect(),
            _ => Vec::new(),
        };
        possible.retain(|value| !values.contains(value));
        values.append(&mut possible);
        values
    }

    /// The value in a game whose ruleset leaves this rule out.
    pub fn default(&self) -> Option<Value> {
        match self.need {
            Need::Required => None,
            Need::Silent(value) | Need::Convention { value, .. } => Some(read_value(value)),
        }
    }
}

impl Kind {
    /// What may be written, to follow "takes".
    pub fn form(&self) -> String {
        match self {
            Kind::Flag { .. } => "true or false".to_owned(),
            Kind::Choice(choices) => {
                listed(choices.iter().map(|(name, _)| format!("\"{name}\"")), "or")
            }
            Kind::Number { min, max, .. } => format!("a whole number from {min} to {max}"),
            Kind::Numbers { min, max, .. } => {
                format!("a list of whole numbers from {min} to {max}, in square brackets")
            }
            Kind::Points { .. } => "a list of points, such as [\"a1\", \"c3\"]".to_owned(),
            Kind::Count { example, .. } => format!("a value such as {example}"),
            Kind::Other { example, .. } => format!("a value such as {example}"),
            Kind::Steps(_) => "a list of steps".to_owned(),
        }
    }
}

/// Every item of a list, if it is a list and `read` accepts them all.
pub fn each<'a, T>(value: &'a Value, read: impl FnMut(&'a Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(read).collect()
}

/// A value as typed in an address or on the command line: TOML, but a word needs no quotes.
pub fn read_value(text: &str) -> Value {
    text.trim()
        .parse()
        .unwrap_or_else(|_| Value::String(text.trim().to_owned()))
}

/// The inverse of [`read_value`].
pub fn write_value(value: &Value) -> String {
    match value.as_str() {
        Some(word) if read_value(word) == *value => word.to_owned(),
        _ => value.to_string(),
    }
}
