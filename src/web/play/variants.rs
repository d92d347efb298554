//! A source's variants, each offered as one switch.

use crate::rule::Value;
use crate::ruleset::{Ruleset, SourceVariant, Text, Texts, VARIANT, Variant};

pub struct Offer<'a> {
    pub variant: &'a SourceVariant,
    pub is_played: bool,
    /// What `switch` takes to start or to leave it, unless that makes no game with the other rules.
    pub switch: Option<String>,
    /// Each rule that it sets: its title, and its value in words.
    pub changes: Vec<(String, String)>,
    pub words: Vec<(Text, String)>,
    /// The record has changed under some of its words.
    pub is_stale: bool,
}

pub fn offers<'a>(ruleset: &'a Ruleset, played: &Variant, texts: Option<Texts>) -> Vec<Offer<'a>> {
    let texts = texts
        .filter(|_| !ruleset.variants().is_empty())
        .map(Texts::folded);
    let offer = |variant: &'a SourceVariant| {
        let is_played = ruleset
            .variant_in(played)
            .is_some_and(|own| own.name == variant.name);
        let wanted = if is_played { "off" } else { &variant.name };
        let words = variant.grounds.anchors.iter().filter_map(|(text, anchor)| {
            let words = match texts.as_ref().map(|texts| texts.of(*text)) {
                Some(field) => anchor.locate(field)?.of(field.text),
                None => anchor.copy()?,
            };
            Some((*text, words.to_owned()))
        });
        let words: Vec<_> = words.collect();
        let changes = variant.values.iter().map(|(name, value)| {
            let title = ruleset.rule(name).map_or(*name, |rule| rule.title);
            (ruleset.names().fill(title), ruleset.says(name, value))
        });
        Offer {
            switch: ruleset
                .switched(played, VARIANT, &Value::from(wanted))
                .map(|_| format!("{VARIANT}={wanted}")),
            changes: changes.collect(),
            is_stale: texts.is_some() && words.len() < variant.grounds.anchors.len(),
            words,
            variant,
            is_played,
        }
    };
    ruleset.variants().iter().map(offer).collect()
}
