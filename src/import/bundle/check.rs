//! What must hold of a line of a bundle's history, before any of it is believed.

use super::Bundle;
use super::entry::{Entry, Kind, Part, Review, Ruling, STANDS, WITHDRAWN, Write};
use crate::compare::{About, Decision};
use crate::import::limits::{self, MAX_FIELD_BYTES};
use crate::record::{Field, Record, notice};
use crate::text::Span;

/// As for a name or a reason that is typed.
const MAX_SIGNATURE_CHARS: usize = 2_000;
/// The text of a region that a curator has taken off the map.
pub const NOWHERE: &str = "not on the map";

type Checked = Result<(), String>;

fn require(holds: bool, fault: &str) -> Checked {
    holds.then_some(()).ok_or_else(|| fault.to_owned())
}

fn is_name(change: &str) -> bool {
    (1..=64).contains(&change.len()) && change.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_short(text: &str) -> bool {
    text.chars().nth(MAX_SIGNATURE_CHARS).is_none()
}

pub fn entry(entry: &Entry, bundle: &Bundle) -> Checked {
    let (kind, name) = (entry.subject.kind, &entry.subject.name);
    let bases = entry.writes.iter().flat_map(|own| &own.after);
    let mut others = bases.chain(&entry.undoes);
    require(
        is_name(&entry.change) && others.all(|own| is_name(own) && *own != entry.change),
        "a change has no proper name",
    )?;
    let time = entry.at.parse::<jiff::Timestamp>();
    require(
        time.is_ok_and(|time| time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string() == entry.at),
        "its time cannot be read",
    )?;
    let origin = (entry.origin.iter()).flat_map(|own| [&own.file, &own.format, &own.place]);
    let mut said = entry.by.iter().chain(&entry.why).chain(origin);
    require(
        said.all(|own| is_short(own)),
        "a name or reason is too long",
    )?;
    require(
        !name.is_empty() && name.len() <= MAX_FIELD_BYTES,
        "its subject has no proper name",
    )?;
    if kind == Kind::Record {
        let named = [(Field::Id, name.clone()), (Field::Game, "-".to_owned())];
        let record = Record::from_fields(&named.into());
        require(
            record.id == *name && limits::of_record(&record).is_empty(),
            "its record has no proper id",
        )?;
    } else {
        require(
            entry.reviews.is_empty() && entry.undoes.is_none(),
            "only a record has reviews",
        )?;
    }
    let mut parts: Vec<&Part> = entry.writes.iter().map(|own| &own.part).collect();
    parts.sort_unstable();
    parts.dedup();
    require(parts.len() == entry.writes.len(), "it changes a part twice")?;
    (entry.writes.iter()).try_for_each(|own| write(own, kind, bundle))?;
    entry.reviews.iter().try_for_each(review)
}

fn write(write: &Write, kind: Kind, bundle: &Bundle) -> Checked {
    let text = &write.text;
    require(
        !notice::is_in(text),
        "a notice stands in the place of a text",
    )?;
    let fits = match (kind, &write.part) {
        (Kind::Record | Kind::Ruleset, Part::Standing) => [STANDS, WITHDRAWN].contains(&&**text),
        (Kind::Record, Part::Field(Field::Id | Field::SourceUrls)) => false,
        (Kind::Record, Part::Field(Field::Game)) if text.trim().is_empty() => false,
        (Kind::Record, Part::Field(_)) => {
            let excesses = limits::long_fields(&write.part.fields(text));
            return excesses.into_iter().next().map_or(Ok(()), |own| Err(own.1));
        }
        (Kind::Record, Part::Figure(_)) => {
            text.is_empty()
                || write.figure().is_some_and(|own| {
                    own.part() == write.part && bundle.pictures.contains_key(&own.sha256)
                })
        }
        (Kind::Region, Part::Whole) => is_short(text),
        (Kind::Ruleset, Part::Whole) => true,
        (Kind::Game | Kind::Source, Part::Whole) => text.len() <= MAX_FIELD_BYTES,
        _ => false,
    };
    require(fits, "it gives a part a text that the part cannot have")
}

fn review(review: &Review) -> Checked {
    let Review { by, reason, .. } = review;
    require(
        !by.trim().is_empty() && is_short(by) && is_short(reason),
        "a review's name or reason is missing or too long",
    )?;
    match (&review.ruling, &review.ends) {
        (Some(own), None) => require(ruling(own), "a review does not fit its texts"),
        (None, Some(_)) => Ok(()),
        _ => Err("a review must either rule or end another".into()),
    }
}

fn ruling(ruling: &Ruling) -> bool {
    let (Ok(about), Ok(verdict)) = (
        ruling.about.parse::<About>(),
        ruling.verdict.parse::<Decision>(),
    ) else {
        return false;
    };
    let lies_in = |span: &Span, field: Field| {
        let text = ruling.texts.get(field.name()).map_or("", String::as_str);
        span.start == span.end || text.get(span.start..span.end).is_some()
    };
    let field = match about {
        About::Clause => Field::Rules,
        About::Finding(_) => Field::Content,
    };
    Decision::open_on(about).contains(&verdict)
        && lies_in(&ruling.place, field)
        && (ruling.support.iter()).all(|span| lies_in(span, Field::Content))
        && (ruling.texts.values()).all(|text| text.len() <= MAX_FIELD_BYTES)
}
