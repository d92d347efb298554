//! Keeps a person's changes to a model-labelled ruleset from passing as the model's.

use serde_json::Value;

use crate::archive::{Result, bundled};
use crate::claim::Origin;
use crate::ruleset::Ruleset;
use crate::ruleset::authoring::{as_data, rewritten};
use crate::store::{self, Db};
use crate::text::anchor::short_hash;

/// `new` with its reviser named, and with no old reason standing for a new value. `None` if it needs neither.
pub fn credited(db: &mut Db, new: &Ruleset, by: &str) -> Result<Option<Ruleset>> {
    if !Origin::names_a_model(new.labelled()) {
        return Ok(None);
    }
    let (id, revision) = (new.id(), new.revision());
    let own = store::rulesets::revisions(db, id)?;
    let is_stored = |revision: &str| own.iter().any(|own| own.revision == revision);
    if is_stored(revision)
        || bundled::ruleset_texts().any(|text| text == new.text())
        || bundled::superseded(db, id, revision)?.is_some()
    {
        return Ok(None);
    }
    // The editor names a copy after its original, unless its author gives it another id.
    let original = id.rsplit_once("-copy").map(|own| own.0).or(new.evidence());
    let originals =
        store::rulesets::revisions(db, original.filter(|&own| own != id).unwrap_or(""))?;
    let Ok(given) = as_data(new.text()) else {
        return Ok(None);
    };
    // A file on its author's disk lacks what was added when it was last stored, so it may stem from an earlier revision.
    let (mut alike, mut others) = (Vec::new(), Vec::new());
    for listing in own.iter().chain(originals.first()) {
        if let Ok(old) = as_data(&store::rulesets::text(db, listing)?) {
            let is_alike = old["labelled"] == given["labelled"];
            let file = revised(&old, &given, by).and_then(|file| rewritten(new.text(), &file).ok());
            (if is_alike { &mut alike } else { &mut others }).push(file);
        }
    }
    alike.append(&mut others);
    let known = alike
        .iter()
        .flatten()
        .find(|file| is_stored(&short_hash(file)));
    let file = known.or(alike.first().and_then(Option::as_ref));
    Ok(file.and_then(|file| Ruleset::parse(file).ok()))
}

fn revised(old: &Value, given: &Value, by: &str) -> Option<Value> {
    let labelled = given["labelled"].as_str()?;
    let (mut file, credit) = (given.clone(), format!("Revised by {by}."));
    let mut keys = given.as_object()?.keys().chain(old.as_object()?.keys());
    let is_changed = keys.any(|key| key != "id" && old[key] != given[key]);
    if is_changed && old["labelled"] == labelled && !labelled.contains(&credit) {
        file["labelled"] = format!("{labelled} {credit}").into();
    }
    disown_reasons(old, &mut file, by);
    (file != *given).then_some(file)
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
