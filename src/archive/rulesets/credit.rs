//! Keeps a person's changes to a model-labelled ruleset from passing as the model's.

use serde_json::Value;

use crate::claim::Origin;
use crate::ruleset::Ruleset;
use crate::ruleset::authoring::{as_data, rewritten};

/// `new` with its reviser named, and with no old reason standing for a new value. `None` if it needs neither.
pub fn revised(old: &str, new: &Ruleset, by: &str) -> Option<Ruleset> {
    let (old, given) = (as_data(old).ok()?, as_data(new.text()).ok()?);
    let labelled = given["labelled"].as_str()?;
    if !Origin::names_a_model(Some(labelled)) {
        return None;
    }
    let (mut file, credit) = (given.clone(), format!("Revised by {by}."));
    let mut parts = given.as_object()?.iter();
    let is_changed = parts.any(|(key, own)| key != "id" && old[key.as_str()] != *own);
    if is_changed && old["labelled"] == labelled && !labelled.contains(&credit) {
        file["labelled"] = format!("{labelled} {credit}").into();
    }
    disown_reasons(&old, &mut file, by);
    if file == given {
        return None;
    }
    Ruleset::parse(&rewritten(new.text(), &file).ok()?).ok()
}

fn disown_reasons(old: &Value, new: &mut Value, by: &str) {
    if let Some(why) = old["why"].as_str()
        && new["why"] == why
        && new["value"] != old["value"]
    {
        new["why"] =
            format!("Changed by {by}. The reason for the earlier value was: “{why}”").into();
    } else if let Value::Object(table) = new {
        for (key, own) in table {
            disown_reasons(&old[key.as_str()], own, by);
        }
    }
}
