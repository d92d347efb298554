//! The second half of checking a new file: that it makes a game under every reading.
//!
//! A check in `playable` may be added or grow stricter, since stored rulesets do not come that way.

use super::{Entry, Fault, Reading, Ruleset, Variant, blame, suggestion};
use crate::rule::{Need, Rule};

/// Also counts the facts that the ruleset sets against its texts.
pub fn playable(mut ruleset: Ruleset) -> Result<Ruleset, Vec<Fault>> {
    let mut faults = missing_values(&ruleset);
    faults.extend(ruleset.custom_faults());
    if faults.is_empty() {
        faults = unplayable_values(&ruleset);
    }
    if faults.is_empty() {
        faults = ruleset.unplayable_variants();
    }
    if faults.is_empty() {
        faults.extend(flaw(&ruleset));
    }
    if faults.is_empty() {
        faults = count(&mut ruleset);
    }
    faults.sort();
    if faults.is_empty() {
        Ok(ruleset)
    } else {
        Err(Fault::located(faults, &ruleset.text))
    }
}

/// A stored ruleset needs only a value for each rule, and does without any count that cannot be made.
pub fn stored(mut ruleset: Ruleset) -> Result<Ruleset, Vec<Fault>> {
    let missing = missing_values(&ruleset);
    if !missing.is_empty() {
        return Err(missing);
    }
    if !ruleset.counts.is_empty() {
        count(&mut ruleset);
        ruleset.counts.retain(|count| !count.title.is_empty());
    }
    Ok(ruleset)
}

fn missing_values(ruleset: &Ruleset) -> Vec<Fault> {
    let fault = |rule: &Rule| {
        let Some(entry) = ruleset
            .entry(rule.name)
            .filter(|entry| entry.rule.is_some())
        else {
            let needed =
                matches!(rule.need, Need::Required) && !is_needless(rule, ruleset.entries());
            return needed.then(|| missing_rule(ruleset, rule));
        };
        let lacks_value = |&reading: &Reading| entry.ruling(&reading.into()).is_none();
        Reading::ALL.iter().any(lacks_value).then(|| {
            let message = format!(
                "`{}` has no value that can be played; add `assumed`, with a value and the reason",
                rule.name
            );
            Fault::at(&ruleset.text, entry.offset, message)
        })
    };
    let custom = ruleset.custom_entries().map(|(_, rule)| rule);
    let rules = ruleset.rules.iter().chain(custom);
    rules.filter_map(fault).collect()
}

/// Whether another rule settles the matter, in all the values that the ruleset names.
pub(super) fn is_needless(rule: &Rule, entries: &[Entry]) -> bool {
    rule.needless_if.as_ref().is_some_and(|(other, value)| {
        (entries.iter()).any(|entry| entry.name == *other && entry.values() == [value.clone()])
    })
}

fn missing_rule(ruleset: &Ruleset, rule: &Rule) -> Fault {
    let message = format!(
        "a {} game needs [rules.{}], which takes {}. {}",
        ruleset.family.name,
        rule.name,
        rule.kind.form(),
        rule.help
    );
    Fault::at(&ruleset.text, ruleset.text.trim_end().len(), message)
        .about(&format!("rules.{}", rule.name))
}

fn unplayable_values(ruleset: &Ruleset) -> Vec<Fault> {
    for reading in Reading::ALL {
        if let Err(error) = ruleset.game(&reading.into()) {
            return vec![blame::fault(ruleset, reading, &error)];
        }
    }
    let others = ruleset
        .entries
        .iter()
        .flat_map(|entry| entry.others.iter().map(move |value| (entry, value)));
    let faults = others.filter_map(|(entry, value)| {
        let variant = ruleset
            .switch(&Variant::default(), &entry.name, value.clone())
            .ok()?;
        let error = ruleset.game(&variant).err()?;
        Some(Fault::at(
            &ruleset.text,
            entry.offset,
            format!("with the other value {value}, {error}"),
        ))
    });
    faults.collect()
}

fn flaw(ruleset: &Ruleset) -> Option<Fault> {
    Reading::ALL.into_iter().find_map(|reading| {
        let flaw = ruleset.game(&reading.into()).ok()?.flaw()?;
        let offset = ruleset.entry(flaw.rule)?.offset;
        let message = format!("in the reading `{reading}`, {flaw}");
        Some(Fault::at(&ruleset.text, offset, message))
    })
}

fn count(ruleset: &mut Ruleset) -> Vec<Fault> {
    let Ok(described) = ruleset.game(&Variant::default()) else {
        return Vec::new();
    };
    let facts = described.facts();
    let mut faults = Vec::new();
    for count in &mut ruleset.counts {
        if let Some(fact) = facts.iter().find(|fact| fact.name == count.name) {
            (count.title, count.counted) = (ruleset.names.fill(fact.title), fact.count);
        } else {
            let hint = suggestion(&count.name, facts.iter().map(|fact| fact.name));
            faults.push(Fault::at(
                &ruleset.text,
                count.offset,
                format!("`{}` cannot be counted; {hint}", count.name),
            ));
        }
    }
    faults
}
