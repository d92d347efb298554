//! A hash that ties a revision to its provenance and to the revision before it.
//!
//! It is stored, so it must never change for an existing revision. Absent values add nothing,
//! which lets a later field join without disturbing older checksums.

use sha2::{Digest, Sha256};

use super::{Revision, lists};

pub fn checksum(revision: &Revision, original: Option<&str>, previous: Option<&str>) -> String {
    let mut hash = Sha256::new();
    let mut add = |name: &str, value: Option<&str>| {
        if let Some(value) = value {
            hash.update(name);
            hash.update((value.len() as u64).to_be_bytes());
            hash.update(value);
        }
    };
    // SQLite does not keep the sign of a zero, and adding zero drops it here too.
    let number = |value: f64| (value + 0.0).to_string();
    let Revision {
        record,
        change,
        origin,
        ..
    } = revision;
    let (date, origin) = (record.date.as_ref(), origin.as_ref());

    add("previous", previous);
    add("number", Some(&revision.number.to_string()));
    add("action", Some(revision.action.into()));
    add("withdrawn", revision.withdrawn.then_some("yes"));
    add("change", Some(&change.id.to_string()));
    add("by", change.by.as_deref());
    add("at", Some(&change.at));
    add("why", change.why.as_deref());
    add("file", origin.map(|origin| origin.file.name.as_str()));
    add("sha256", origin.map(|origin| origin.file.sha256.as_str()));
    add("place", origin.map(|origin| origin.place.as_str()));
    add("credit", origin.and_then(|origin| origin.credit.as_deref()));
    add("original", original);

    add("id", Some(&record.id));
    add("game", Some(&record.game));
    add("type", record.kind.as_deref());
    add("location", record.location.as_deref());
    add("date", date.map(|date| date.text.as_str()));
    add("start", date.and_then(|date| date.start.as_deref()));
    add("end", date.and_then(|date| date.end.as_deref()));
    add("ruleset", record.ruleset.as_deref());
    add("rules", record.rules.as_deref());
    add("content", record.content.as_deref());
    add("confidence_text", record.confidence_text.as_deref());
    add("confidence", record.confidence.map(number).as_deref());
    add("game_description", record.game_description.as_deref());
    for (list, term) in lists::terms(record) {
        add(list, Some(term));
    }
    for point in &record.points {
        add("lat", Some(&number(point.lat)));
        add("lon", Some(&number(point.lon)));
    }
    for source in &record.sources {
        add("source", Some(&source.text));
        add("url", source.url.as_deref());
    }
    for (heading, text) in &record.extra {
        add("heading", Some(heading));
        add("extra", Some(text));
    }
    for warning in &record.warnings {
        add("field", Some(warning.field.name()));
        add("warning", Some(&warning.message));
    }
    hex::encode(hash.finalize())
}
