//! Readings: from what the texts say to one value for each rule, and so to a game.

use std::collections::BTreeMap;

use super::{Entry, Footing, Ruleset, Text, VARIANT, reconstruction, suggestion};
use crate::game::{AnyGame, Custom};
use crate::rule::{Settings, Unplayable, Value, read_value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reading {
    /// The description to the letter, slips included.
    #[default]
    Described,
    Quoted,
    /// The description, with the ruleset's corrections.
    Emended,
}

impl Reading {
    pub const ALL: [Reading; 3] = [Reading::Described, Reading::Quoted, Reading::Emended];

    pub fn text(self) -> Text {
        if self == Reading::Quoted {
            Text::Quotation
        } else {
            Text::Description
        }
    }
}

/// A reading, with any rules switched on top of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub reading: Reading,
    /// Filled by [`Ruleset::switch`], which checks them. A custom rule has a word for its steps, such as `off`.
    pub(super) switches: BTreeMap<&'static str, Value>,
}

impl Variant {
    pub fn switches(&self) -> &BTreeMap<&'static str, Value> {
        &self.switches
    }
}

impl From<Reading> for Variant {
    fn from(reading: Reading) -> Variant {
        Variant {
            reading,
            switches: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(pub(super) String);

/// The value that is played for a rule, and on what ground.
#[derive(Clone, Debug, PartialEq)]
pub struct InForce {
    pub value: Value,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Stated(Text),
    Emended,
    Assumed,
    /// This text is silent, so the rule takes its value for silence.
    Silence(Text),
    /// Taken from this text, because the other is silent.
    Borrowed(Text),
    /// Taken from this text, because what the other says cannot be played.
    Substituted(Text),
    /// Taken from this text, because nobody has looked in the other.
    Unexamined(Text),
    /// As the source's variant that is being played has it.
    Varied,
    /// A reconstruction takes it from a record.
    Reconstructed(Footing),
    Switched,
}

impl Basis {
    /// A sentence without its full stop.
    pub fn words(self) -> String {
        match self {
            Basis::Stated(text) => format!("As the {text} says"),
            Basis::Emended => "Emended".to_owned(),
            Basis::Assumed => "Assumed".to_owned(),
            Basis::Silence(text) => format!("The {text} is silent, so this is played by default"),
            Basis::Borrowed(text) => format!(
                "Borrowed from the {text}, since the {} does not give it",
                text.other()
            ),
            Basis::Substituted(text) => format!(
                "Borrowed from the {text}, since what the {} says cannot be played",
                text.other()
            ),
            Basis::Unexamined(text) => format!(
                "Borrowed from the {text}, since the {} has not been examined",
                text.other()
            ),
            Basis::Varied => "As the variant has it".to_owned(),
            Basis::Reconstructed(footing) => footing.words().to_owned(),
            Basis::Switched => "Switched by you".to_owned(),
        }
    }
}

impl Entry {
    /// `None` for a rule that the engine cannot play.
    pub fn ruling(&self, variant: &Variant) -> Option<InForce> {
        let text = self.text_of(variant.reading);
        let stated = |text| {
            self.statement(text)
                .and_then(|statement| statement.value.as_ref())
        };
        let unexamined = self.is_unexamined(text);
        let silent = self.statement(text).is_none() && !unexamined;
        let emended = self
            .emended
            .as_ref()
            .filter(|_| variant.reading == Reading::Emended);
        let grounds = [
            (variant.switches.get(self.rule?.name), Basis::Switched),
            (self.varied_in(variant), Basis::Varied),
            (emended.map(|decision| &decision.value), Basis::Emended),
            (stated(text), Basis::Stated(text)),
            (
                self.assumed.as_ref().map(|decision| &decision.value),
                Basis::Assumed,
            ),
            (
                self.support.as_ref().and_then(|own| own.value.as_ref()),
                Basis::Reconstructed(self.footing()),
            ),
            (
                self.silent.as_ref().filter(|_| silent),
                Basis::Silence(text),
            ),
            (
                stated(text.other()),
                if silent {
                    Basis::Borrowed(text.other())
                } else if unexamined {
                    Basis::Unexamined(text.other())
                } else {
                    Basis::Substituted(text.other())
                },
            ),
            // The other text's value cannot be played, so the rule is left out.
            (self.silent.as_ref().filter(|_| unexamined), Basis::Assumed),
        ];
        grounds.into_iter().find_map(|(value, basis)| {
            Some(InForce {
                value: self.spelt_out(value?),
                basis,
            })
        })
    }

    /// Each distinct value that a reading plays or the ruleset offers, that of `described` first.
    pub fn values(&self) -> Vec<Value> {
        let played = Reading::ALL
            .into_iter()
            .filter_map(|reading| self.ruling(&reading.into()))
            .map(|ruling| ruling.value);
        let mut values: Vec<Value> = Vec::new();
        let off = self.is_custom().then(|| Value::Array(Vec::new()));
        for value in played.chain(self.others.iter().cloned()).chain(off) {
            if !values.iter().any(|known| self.same(known, &value)) {
                values.push(value);
            }
        }
        values
    }
}

impl Ruleset {
    /// Those worth offering: one for each text that the record has, and `emended` only if something is.
    pub fn readings(&self) -> Vec<Reading> {
        let is_emended = self.entries.iter().any(|entry| entry.emended.is_some());
        let is_offered = |&reading: &Reading| match reading {
            Reading::Emended => is_emended,
            _ => self.own_reading(reading) == reading,
        };
        Reading::ALL.into_iter().filter(is_offered).collect()
    }

    /// The reading of a text that the record lacks is that of the one that it has.
    pub(super) fn own_reading(&self, reading: Reading) -> Reading {
        match (reading, self.only) {
            (Reading::Emended, _) | (_, None) => reading,
            (_, Some(Text::Description)) => Reading::Described,
            (_, Some(Text::Quotation)) => Reading::Quoted,
        }
    }

    /// A reading and switches as they are typed: `quoted`, and `RULE=VALUE`.
    pub fn variant<S: AsRef<str>>(
        &self,
        reading: Option<&str>,
        switches: &[S],
    ) -> Result<Variant, VariantError> {
        // A reconstruction has one reading, by whatever name it is asked for.
        let is_a_name =
            |name: &str| name == reconstruction::READING || name.parse::<Reading>().is_ok();
        let reading = reading.filter(|name| !(self.is_reconstruction && is_a_name(name)));
        let reading = reading.map_or(Ok(Reading::default()), |name| {
            let unknown = |_| {
                format!(
                    "there is no reading `{name}`; {}",
                    suggestion(name, ["described", "quoted", "emended"])
                )
            };
            name.parse().map_err(unknown).map_err(VariantError)
        })?;
        switches.iter().map(AsRef::as_ref).try_fold(
            Variant::from(self.own_reading(reading)),
            |variant, switch| {
                let (name, value) = switch.split_once('=').ok_or_else(|| {
                    VariantError(format!("`{switch}` is not of the form RULE=VALUE"))
                })?;
                self.switch(&variant, name.trim(), read_value(value))
            },
        )
    }

    /// The variant with one rule switched. Switching to the reading's own value undoes a switch.
    pub fn switch(
        &self,
        variant: &Variant,
        name: &str,
        value: Value,
    ) -> Result<Variant, VariantError> {
        if name == VARIANT && !self.variants.is_empty() {
            return self.vary(variant, &value);
        }
        if let Some((entry, rule)) = self.custom_entries().find(|(own, _)| own.name == name) {
            let (word, mut variant) = (
                entry.word_for(&value).map_err(VariantError)?,
                variant.clone(),
            );
            variant.switches.remove(name);
            let own = entry.ruling(&variant);
            if !own.is_some_and(|own| entry.same(&own.value, &entry.spelt_out(&word))) {
                variant.switches.insert(rule.name, word);
            }
            return Ok(variant);
        }
        let rule = self.declared(name).ok_or_else(|| {
            let rules = self.rules.iter();
            let rules = rules.chain(self.custom_entries().map(|(_, rule)| rule));
            let hint = suggestion(name, rules.map(|rule| rule.name));
            VariantError(format!(
                "the {} family has no rule `{name}`; {hint}",
                self.family.name
            ))
        })?;
        if self.entry(name).is_some_and(|entry| entry.rule.is_none()) {
            return Err(VariantError(format!(
                "this ruleset leaves `{name}` unplayed, so it cannot be switched"
            )));
        }
        rule.words(&value, &self.names).map_err(VariantError)?;
        let mut variant = variant.clone();
        variant.switches.remove(rule.name);
        let values = self.settings(&variant).values;
        let paired = rule.paired_with.and_then(|name| values.get(name)).cloned();
        let is_own = |own| rule.same_beside(own, &value, paired.as_slice());
        if !values.get(rule.name).is_some_and(is_own) {
            variant.switches.insert(rule.name, value);
        }
        Ok(variant)
    }

    /// Only switches can make this fail.
    pub fn game(&self, variant: &Variant) -> Result<AnyGame, Unplayable> {
        let mut settings = self.settings(variant);
        // Only the drawing is turned, so the turn is no part of what either text says of the board.
        if let Some(Value::Table(board)) = settings.values.get_mut("board")
            && self.turned != 0
        {
            board.insert("turned".to_owned(), self.turned.into());
        }
        let game = (self.family.build)(&settings)?;
        match self.custom_values(variant).as_slice() {
            [] => Ok(game),
            custom => Custom::around(game, custom, self.family.parts, &self.names),
        }
    }

    /// A value of a rule in plain words, without a full stop.
    pub fn says(&self, name: &str, value: &Value) -> String {
        let value = &self
            .entry(name)
            .map_or_else(|| value.clone(), |own| own.spelt_out(value));
        let words = self
            .rule(name)
            .and_then(|rule| rule.words(value, &self.names).ok());
        words.unwrap_or_else(|| value.to_string())
    }

    fn settings(&self, variant: &Variant) -> Settings {
        let values = self.rules.iter().filter_map(|rule| {
            if self.entry(rule.name).is_some_and(Entry::is_custom) {
                return Some((rule.name, rule.default()?));
            }
            let ruled = self
                .entry(rule.name)
                .and_then(|entry| entry.ruling(variant))
                .map(|ruling| ruling.value);
            Some((
                rule.name,
                ruled
                    .or_else(|| variant.switches.get(rule.name).cloned())
                    .or_else(|| self.variant_in(variant)?.value(rule.name).cloned())
                    .or_else(|| rule.default())?,
            ))
        });
        Settings {
            rules: self.rules,
            values: values.collect(),
            names: self.names.clone(),
            has_stores: self.has_stores(variant),
        }
    }

    /// By the reading's own text where it speaks of the board.
    fn has_stores(&self, variant: &Variant) -> bool {
        let says = self.entry("board").and_then(|board| {
            let own = board.statement(board.text_of(variant.reading));
            let stated = own.or(board.described.as_ref()).or(board.quoted.as_ref());
            (stated.map(|own| &own.says))
                .or(board.assumed.as_ref().map(|own| &own.says))
                .or(board.support.as_ref().map(|own| &own.says))
        });
        let before = says.and_then(|says| says.split_once("store"));
        before.is_some_and(|(words, _)| !words.ends_with("no ") && !words.ends_with("without "))
            || self.entry("store-side").is_some_and(Entry::is_written)
    }
}
