//! Another way to play that a source reports, which changes several rules together.

use super::reading::VariantError;
use super::{Entry, Fault, Note, Reading, Ruleset, Text, Variant, suggestion};
use crate::rule::Value;

/// A variant is switched like a rule of this name, so addresses and commands need nothing new.
pub const VARIANT: &str = "variant";
pub(super) const NONE: &str = "off";

#[derive(Clone, Debug)]
pub struct SourceVariant {
    pub name: String,
    pub title: String,
    /// The words that report it. The text is the author's reason, and may be empty.
    pub grounds: Note,
    pub values: Vec<(&'static str, Value)>,
    pub(super) offset: usize,
}

impl SourceVariant {
    pub fn value(&self, rule: &str) -> Option<&Value> {
        let found = self.values.iter().find(|(own, _)| *own == rule);
        found.map(|(_, value)| value)
    }

    /// That of the text which reports it.
    fn reading(&self) -> Reading {
        match self.grounds.anchors.first() {
            Some((Text::Quotation, _)) => Reading::Quoted,
            _ => Reading::Described,
        }
    }
}

impl Entry {
    pub(super) fn varied_in(&self, variant: &Variant) -> Option<&Value> {
        let played = variant.switches.get(VARIANT)?.as_str()?;
        let found = self.varied.iter().find(|(name, _)| name == played);
        found.map(|(_, value)| value)
    }
}

impl Ruleset {
    pub fn variants(&self) -> &[SourceVariant] {
        &self.variants
    }

    /// The source's variant that is being played.
    pub fn variant_in(&self, variant: &Variant) -> Option<&SourceVariant> {
        let played = variant.switches.get(VARIANT)?.as_str()?;
        self.variants.iter().find(|own| own.name == played)
    }

    /// One variant at a time. It takes the place of any switches of the rules that it sets.
    pub(super) fn vary(&self, variant: &Variant, name: &Value) -> Result<Variant, VariantError> {
        let name = name
            .as_str()
            .map_or_else(|| name.to_string(), str::to_owned);
        let mut variant = variant.clone();
        variant.switches.remove(VARIANT);
        if name == NONE {
            return Ok(variant);
        }
        let Some(chosen) = self.variants.iter().find(|own| own.name == name) else {
            let known = self.variants.iter().map(|own| own.name.as_str());
            let hint = suggestion(&name, known.chain([NONE]));
            return Err(VariantError(format!(
                "this ruleset has no variant `{name}`; {hint}"
            )));
        };
        variant
            .switches
            .retain(|rule, _| chosen.value(rule).is_none());
        variant.switches.insert(VARIANT, name.into());
        Ok(variant)
    }

    pub(super) fn unplayable_variants(&self) -> Vec<Fault> {
        let fault = |own: &SourceVariant| {
            let varied = self.vary(&own.reading().into(), &own.name.as_str().into());
            let error = self.game(&varied.ok()?).err()?;
            let message = format!("in the variant “{}”, {error}", own.title);
            Some(Fault::at(&self.text, own.offset, message))
        };
        self.variants.iter().filter_map(fault).collect()
    }
}
