//! Finds a region's name in the bundled tables. A name with two meanings is not placed.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::{Basis, Derived, Lands, areas_meant, continent_of, key, point, rows};
use crate::text::fold;

const LONGEST_NAME: usize = 200;
/// Degrees within which namesakes are one place, as the two Punjabs are.
const NEAR: f64 = 4.0;
/// Words before a name that leave it the same place, or a part of it.
const PARTS: &str = "northern southern eastern western central northeastern northwestern southeastern southwestern coastal";
/// These do so before a country only: South Tyrol is no part of Tyrol.
const SIDES: &str = "north south east west northeast northwest southeast southwest";
const TIMES: &str = "the ancient classical early late medieval mediaeval modern colonial c cent century \
    pharaonic ptolemaic hellenistic roman byzantine islamic ottoman viking mughal han tang song yuan ming qing dynasty";
const PROVINCES: &str = "province state governorate prefecture region";
const PEOPLES: &str = "people peoples tribe";

/// Rows that start with their key, in its order.
static PACKAGED: LazyLock<Vec<&str>> =
    LazyLock::new(|| rows(include_str!("../../gazetteer/names.tsv")).collect());

/// A name that stands here with no place is ambiguous.
pub(super) static TABLE: LazyLock<HashMap<String, Option<Derived>>> = LazyLock::new(|| {
    let mut table = HashMap::new();
    for row in rows(include_str!("../../gazetteer/regions.tsv")) {
        let mut cells = row.split('\t');
        let [names, middle, within] = [(); 3].map(|()| cells.next().unwrap_or_default());
        for name in names.split('|') {
            let derived = (!within.is_empty()).then(|| Derived {
                lands: Lands::read(within, ""),
                middle: point(middle),
                basis: Basis::Table(name),
            });
            table.insert(key(name), derived);
        }
    }
    table
});

pub fn look_up(name: &str) -> Option<Derived> {
    look_up_with(name, &|key| match TABLE.get(key) {
        Some(own) => Some(Vec::from_iter(own.clone())),
        None => packaged(key),
    })
}

/// The places that have a key. None if it is not known at all.
type Source<'a> = &'a dyn Fn(&str) -> Option<Vec<Derived>>;

pub(super) fn look_up_with(name: &str, source: Source) -> Option<Derived> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let parts = name.split([',', '(', ')']);
    let parts = parts.filter(|part| !part.trim().is_empty()).collect_vec();
    match source(&key(name)) {
        None if parts.len() > 1 => {
            within(parts.iter().map(|part| meanings(part, source)).collect())
        }
        _ => agreed(meanings(name, source)),
    }
}

pub(super) fn packaged(key: &str) -> Option<Vec<Derived>> {
    let start = format!("{key}\t");
    let first = PACKAGED.partition_point(|row| *row < start.as_str());
    let read = |row: &&'static str| {
        let [_, kind, name, middle, within, province] = row.split('\t').collect_array()?;
        Some(Derived {
            lands: Lands::read(within, province),
            middle: point(middle),
            basis: match kind {
                "country" => Basis::Country(name),
                "province" => Basis::Province(name),
                _ => Basis::Language(name),
            },
        })
    };
    let own = PACKAGED[first..].iter();
    let own = own.take_while(|row| row.starts_with(&start));
    Some(own.filter_map(read).collect_vec()).filter(|all| !all.is_empty())
}

/// Of the name as it stands, or else without the words that only qualify it.
fn meanings(name: &str, source: Source) -> Vec<Derived> {
    if let Some(area) = area(name) {
        return vec![area];
    }
    if let Some(found) = source(&key(name)) {
        return found;
    }
    let among = |list: &str, word: &str| list.split(' ').any(|own| own == word);
    let folded = fold::key(name);
    let without = |rest: &str, fits: fn(&Basis) -> bool| {
        let mut found = meanings(rest, source);
        found.retain(|own| fits(&own.basis));
        found
    };
    let is_land =
        |basis: &Basis| matches!(basis, Basis::Area | Basis::Country(_) | Basis::Table(_));
    match (folded.split_once(' '), folded.rsplit_once(' ')) {
        (Some((word, rest)), _) if among(PARTS, word) => meanings(rest, source),
        (Some((word, rest)), _)
            if among(SIDES, word) || among(TIMES, word) || word.starts_with(char::is_numeric) =>
        {
            without(rest, is_land)
        }
        (_, Some((rest, word))) if among(PROVINCES, word) => {
            without(rest, |basis| matches!(basis, Basis::Province(_)))
        }
        (_, Some((rest, word))) if among(PEOPLES, word) => without(rest, |basis| {
            matches!(basis, Basis::Language(_) | Basis::Table(_))
        }),
        _ => Vec::new(),
    }
}

/// A name for several world regions says only the continent.
fn area(name: &str) -> Option<Derived> {
    let area = match areas_meant(name)[..] {
        [] => return None,
        [only] => only,
        [first, ..] => continent_of(first)?,
    };
    Some(Derived {
        lands: Lands::read(area, ""),
        middle: None,
        basis: Basis::Area,
    })
}

fn are_near(one: &Derived, other: &Derived) -> bool {
    let middles = one.middle.zip(other.middle);
    middles.is_some_and(|(a, b)| libm::hypot(a.lat - b.lat, a.lon - b.lon) < NEAR)
}

/// The one place that all meanings come to.
fn agreed(meanings: Vec<Derived>) -> Option<Derived> {
    let mut meanings = meanings.into_iter();
    let first = meanings.next()?;
    meanings.try_fold(first, |one, other| {
        are_near(&one, &other).then(|| Derived {
            lands: one.lands.or(other.lands),
            ..one
        })
    })
}

/// Places “Punjab, Pakistan” or “Egypt, Thebes” from the meanings of its parts, unless these lie apart.
fn within(mut parts: Vec<Vec<Derived>>) -> Option<Derived> {
    let is_country = |own: &Derived| matches!(own.basis, Basis::Country(_));
    let country = parts.iter().position(|part| part.iter().any(is_country));
    let outer = agreed(parts.remove(country.unwrap_or(parts.len() - 1)))?;
    let mut closest = None;
    for mut part in parts {
        part.retain(|own| own.middle.is_some());
        if part.is_empty() {
            continue;
        }
        let is_shared = |name: &&str| outer.lands.countries.contains(name);
        part.retain(|own| {
            own.lands.countries.iter().any(is_shared)
                && (outer.lands.province.is_none() || are_near(own, &outer))
        });
        if part.is_empty() {
            return None;
        }
        let inner = agreed(part).filter(|own| own.lands.countries.iter().all(is_shared));
        closest = closest.or(inner);
    }
    closest.or(Some(outer))
}
