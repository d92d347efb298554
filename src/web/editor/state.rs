//! All that the browser is told of a piece of work after each edit.

use serde_json::{Map, Value, json};

use super::passages::{in_browser, passages};
use super::{board, declarations};
use crate::archive::authoring::texts;
use crate::archive::{Archive, Work};
use crate::game::Family;
use crate::play::diagram::Look;
use crate::rule::{Names, Rule, Topic};
use crate::ruleset::authoring::{as_data, records_named};
use crate::ruleset::{Coverage, Fault, Reading, UNCHECKED, difference, names_in};
use crate::web::Failure;

pub fn family_of(file: &Value) -> Result<&'static Family, Failure> {
    let family = file["family"].as_str().and_then(Family::named);
    family.ok_or_else(|| {
        Failure::bad_request("The ruleset names no family of games that Ludarium knows.")
    })
}

pub fn of(archive: &Archive, work: &Work) -> Result<Value, Failure> {
    let file = as_data(&work.text).map_err(Failure::bad_request)?;
    let family = family_of(&file)?;
    let names = names_in(&work.text, family);
    let checked = archive.check_ruleset(&work.text)?;
    let ruleset = checked.ruleset.as_ref();
    let before = match (ruleset, &work.base) {
        (Some(ruleset), Some(base)) => archive.ruleset(ruleset.id(), Some(base))?,
        _ => None,
    };
    let boards = Reading::ALL.map(|reading| board::live(&file, ruleset, &names, reading));
    let [passages, uncovered, unread] = coverage(archive, &file);
    Ok(json!({
        "version": work.version,
        "isNew": work.base.is_none(),
        "isDraft": file["labelled"] == UNCHECKED,
        "plays": ruleset.is_some(),
        "declared": declarations::of(family, &names),
        "sides": sides(&names),
        "kinds": kinds(&names),
        "says": sentences(&file, family, &names),
        "boards": { "described": boards[0], "quoted": boards[1], "emended": boards[2] },
        "faults": located(&checked.faults),
        "remarks": located(&checked.remarks),
        "records": records_named(&file),
        "passages": passages,
        "uncovered": uncovered,
        "unread": unread,
        "difference": ruleset.map_or(Vec::new(), |own| difference(before.as_deref(), own)),
        "file": file,
    }))
}

fn located(faults: &[Fault]) -> Value {
    let one = |fault: &Fault| json!({ "path": fault.path, "message": fault.message });
    faults.iter().map(one).collect()
}

fn sides(names: &Names) -> Value {
    let side = |(side, own): (u8, &crate::rule::SideName)| {
        let Look {
            fill, ink, line, ..
        } = Look::of(names, side);
        json!({ "name": own.name, "piece": own.piece, "pieces": own.pieces, "fill": fill, "ink": ink, "line": line })
    };
    (0..).zip(&names.0).map(side).collect()
}

fn kinds(names: &Names) -> Value {
    let kinds = names.kinds().iter().map(|kind| {
        let picture = kind.picture.map(|picture| picture.to_string());
        json!({ "id": kind.id, "name": kind.name, "plural": kind.plural, "picture": picture, "royal": kind.royal })
    });
    kinds.collect()
}

/// Each value of a rule in plain words, by the path of the table that holds it.
fn sentences(file: &Value, family: &Family, names: &Names) -> Map<String, Value> {
    let rules = family.rules_for(names.kinds());
    let custom = Rule::custom("custom", "", Topic::Movement, family.parts);
    let mut all = Map::new();
    for (section, key) in [("rules", "value"), ("custom", "steps")] {
        for (name, entry) in file[section].as_object().into_iter().flatten() {
            let named = rules.iter().find(|rule| rule.name == name.as_str());
            let rule = if key == "steps" { Some(custom) } else { named };
            for (ground, own) in entry.as_object().into_iter().flatten() {
                let value = serde_json::from_value(own[key].clone()).ok();
                let words = rule
                    .zip(value)
                    .map(|(rule, value)| rule.words(&value, names));
                if let Some(Ok(words)) = words {
                    all.insert(format!("{section}.{name}.{ground}"), words.into());
                }
            }
        }
    }
    all
}

/// The passages that the file rests on, the sentences of its own record that none of them touches, and in a draft the
/// words of other sentences that may hold a further rule.
fn coverage(archive: &Archive, file: &Value) -> [Vec<Value>; 3] {
    let (mut all, mut uncovered, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let records = records_named(file).into_iter();
    // The check tells of a record that is not there.
    for record in records.filter_map(|id| Some(archive.legible_record(&id).ok()?.record)) {
        let (own, texts) = (passages(file, &record), texts(&record));
        if file["evidence"] == *record.id {
            let covering = own.iter().filter(|own| own.covers(file));
            let covered = Vec::from_iter(covering.filter_map(|own| Some((own.text, own.span?))));
            for Coverage {
                text,
                field,
                uncovered: open,
                partly,
            } in Coverage::by_words(texts, &covered)
            {
                let place =
                    |span| json!({ "text": text.to_string(), "span": in_browser(field, span) });
                uncovered.extend(open.into_iter().map(place));
                if file["labelled"] == UNCHECKED {
                    let left = partly.into_iter().flatten().filter(|run| run.1);
                    unread.extend(left.map(|run| place(run.0)));
                }
            }
        }
        all.extend(own.into_iter().map(|own| {
            json!({
                "path": own.path, "key": own.key, "index": own.index, "covers": own.covers(file),
                "record": record.id, "text": own.text.to_string(),
                "span": own.span.map(|span| in_browser(texts.of(own.text), span)),
            })
        }));
    }
    [all, uncovered, unread]
}
