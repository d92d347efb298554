//! What a column means if nobody says. Only what is certain is taken; the rest is kept as the scholar's own.

use std::collections::{HashMap, HashSet};

use super::{ColumnReading, Layout};
use crate::import::message::excerpt;
use crate::import::sheet::letter;
use crate::record::column::Column;
use crate::record::{Field, heading_key};

/// What Omeka, Dublin Core and Darwin Core put before a term.
const VOCABULARIES: [&str; 5] = ["dublincore", "dc", "dcterms", "dct", "dwc"];

/// Reads the headings alone. An export's own columns have their headings bare, so it gets no guesses.
pub fn by_heading(headings: &[String], is_export: bool) -> Vec<ColumnReading> {
    let keys: Vec<String> = headings
        .iter()
        .map(|heading| heading_key(heading))
        .collect();
    let beside = Beside::among(&keys);
    let mut seen = HashSet::new();
    let mut readings = Vec::new();
    for (index, (heading, key)) in headings.iter().zip(&keys).enumerate() {
        let is_first = seen.insert(heading);
        let title = match heading.as_str() {
            "" => format!("column {}", letter(index)),
            _ if is_first => heading.clone(),
            _ => format!("{heading} ({})", letter(index)),
        };
        let column = match Column::recognise(heading) {
            column if column.is_own() && (heading.is_empty() || !is_first) => Column::own(&title),
            column if is_export || heading.starts_with("extra:") => column,
            column if column.is_own() => beside.foreign(heading, key).unwrap_or(column),
            _ if beside.misleads(key) => Column::own(&title),
            column => column,
        };
        readings.push(ColumnReading {
            heading: heading.clone(),
            title,
            column,
            outranked: None,
            is_twin: false,
            samples: Vec::new(),
        });
    }
    keep_best(&mut readings, &keys);
    readings
}

/// Of `Rules` and `Description`, the one with the field's own name is the field, and the other is kept beside it.
fn keep_best(readings: &mut [ColumnReading], keys: &[String]) {
    let mut best: HashMap<Column, (u8, usize)> = HashMap::new();
    let contends = |reading: &ColumnReading, key: &str| {
        reading.column.is_of_record() && !is_minutes_or_seconds(key)
    };
    for (index, (reading, key)) in readings.iter().zip(keys).enumerate() {
        let rank = match key.as_str() {
            key if key == heading_key(reading.column.name()) => 0,
            "year" => 3,
            _ if Column::recognise(&reading.heading).is_own() => 2,
            _ => 1,
        };
        if contends(reading, key) {
            let entry = best.entry(reading.column.clone()).or_insert((rank, index));
            *entry = (*entry).min((rank, index));
        }
    }
    for (index, (reading, key)) in readings.iter_mut().zip(keys).enumerate() {
        if let Some(&(_, winner)) = best.get(&reading.column)
            && winner != index
            && contends(reading, key)
        {
            reading.is_twin = keys[winner] == *key;
            let own = Column::own(&reading.title);
            reading.outranked = Some(std::mem::replace(&mut reading.column, own));
        }
    }
}

/// The headings that bear on what others mean.
struct Beside {
    findspot: bool,
    publisher: bool,
    degrees: bool,
}

impl Beside {
    fn among(keys: &[String]) -> Self {
        let any = |test: fn(&str) -> bool| keys.iter().any(|key| test(key));
        Self {
            findspot: any(|key| {
                [
                    "findspot",
                    "findplace",
                    "placefound",
                    "placeoffind",
                    "provenience",
                    "fundort",
                ]
                .iter()
                .any(|word| key.contains(word))
            }),
            publisher: any(|key| key == "publisher") && any(|key| key == "itemtype"),
            degrees: any(|key| key.starts_with("lat") && key.contains("deg")),
        }
    }

    /// A museum's Location is its gallery, and Zotero's Place is the publisher's.
    fn misleads(&self, key: &str) -> bool {
        (self.findspot && key == "location") || (self.publisher && key == "place")
    }

    fn foreign(&self, heading: &str, key: &str) -> Option<Column> {
        if let Some((vocabulary, term)) = heading.split_once([':', '.'])
            && VOCABULARIES.contains(&heading_key(vocabulary).as_str())
        {
            let known = Some(Column::recognise(term)).filter(Column::is_of_record);
            return known.or_else(|| self.plain(&heading_key(term)));
        }
        self.plain(key)
    }

    fn plain(&self, key: &str) -> Option<Column> {
        Some(match key {
            "occurrenceid" => Column::Field(Field::Id),
            "findplace" | "placefound" | "placeoffind" | "provenience" | "fundort" | "locality" => {
                Column::Field(Field::Location)
            }
            "objectdate" | "eventdate" => Column::Field(Field::Date),
            "bibreferences" => Column::Field(Field::Source),
            "objectbegindate" | "begindate" | "fromdate" | "fromyear" | "yearstart"
            | "earliestdate" | "dateearliest" | "notbefore" => Column::Start,
            "objectenddate" | "todate" | "toyear" | "yearend" | "latestdate" | "datelatest"
            | "notafter" => Column::End,
            "gpslatitude" => Column::Latitude,
            "gpslongitude" => Column::Longitude,
            _ if self.degrees && is_minutes_or_seconds(key) && key.starts_with("lat") => {
                Column::Latitude
            }
            _ if self.degrees && is_minutes_or_seconds(key) => Column::Longitude,
            _ => return None,
        })
    }
}

fn is_minutes_or_seconds(key: &str) -> bool {
    let axes = ["latitude", "lat", "longitude", "long", "lon", "lng"];
    let mut units = axes.iter().filter_map(|axis| key.strip_prefix(axis));
    units.any(|unit| ["min", "mins", "minutes", "sec", "secs", "seconds"].contains(&unit))
}

pub fn is_era(text: &str) -> bool {
    [
        "bc", "bce", "ad", "ce", "ah", "bp", "calbc", "calad", "calbp",
    ]
    .contains(&heading_key(text).as_str())
}

/// Finds the columns that turn a number into another: hemispheres and eras, which their values give away.
pub fn by_values(layout: &mut Layout) {
    for index in 0..layout.readings.len() {
        let reading = &layout.readings[index];
        if !reading.column.is_own() || layout.is_chosen(reading) {
            continue;
        }
        let column = hemisphere(layout, index).or_else(|| era(layout, index));
        if let Some(column) = column.filter(|column| !layout.has(column)) {
            layout.readings[index].read_as(&column);
        }
    }
}

fn holds_only(reading: &ColumnReading, test: impl Fn(&str) -> bool) -> bool {
    !reading.samples.is_empty() && reading.samples.iter().all(|value| test(value))
}

fn holds_letters(reading: &ColumnReading, words: [&str; 4]) -> bool {
    holds_only(reading, |value| {
        words.contains(&heading_key(value).as_str())
    })
}

const NORTH_SOUTH: [&str; 4] = ["n", "s", "north", "south"];
const EAST_WEST: [&str; 4] = ["e", "w", "east", "west"];

fn hemisphere(layout: &Layout, index: usize) -> Option<Column> {
    let reading = &layout.readings[index];
    let key = heading_key(&reading.heading);
    [
        (
            Column::Latitude,
            Column::NorthSouth,
            NORTH_SOUTH,
            "lat",
            ["ns", "nors", "northsouth"],
        ),
        (
            Column::Longitude,
            Column::EastWest,
            EAST_WEST,
            "lon",
            ["ew", "eorw", "eastwest"],
        ),
    ]
    .into_iter()
    .find_map(|(axis, column, words, stem, names)| {
        let follows = index > 0 && layout.readings[index - 1].column == axis;
        let is_hinted = key.contains(stem)
            || key.contains("hem")
            || (follows && ["", "dir", "ref"].contains(&key.as_str()));
        let is_meant =
            names.contains(&key.as_str()) || (is_hinted && holds_letters(reading, words));
        (is_meant && layout.has(&axis)).then_some(column)
    })
}

fn era(layout: &Layout, index: usize) -> Option<Column> {
    let holds_eras = |reading: &ColumnReading| {
        let key = heading_key(&reading.heading);
        let is_named = key.starts_with("era") || key.ends_with("era") || key.contains("bc");
        // A column Era may as well hold “Ptolemaic”, and AD alone may be someone's initials.
        let has = |test: fn(&str) -> bool| reading.samples.iter().any(|value| test(value));
        (is_named && has(is_era))
            || (holds_only(reading, is_era) && has(|value| heading_key(value).contains("bc")))
    };
    let reading = &layout.readings[index];
    if !holds_eras(reading) {
        return None;
    }
    let key = heading_key(&reading.heading);
    let names = |words: [&str; 3]| {
        words
            .iter()
            .any(|word| key.starts_with(word) || key.ends_with(word))
    };
    let before = index.checked_sub(1).map(|at| &layout.readings[at].column);
    let is_one_of_two = layout
        .readings
        .iter()
        .filter(|own| holds_only(own, is_era))
        .count()
        > 1;
    let column =
        if names(["start", "from", "begin"]) || (is_one_of_two && before == Some(&Column::Start)) {
            Column::StartEra
        } else if names(["end", "to", "until"]) || (is_one_of_two && before == Some(&Column::End)) {
            Column::EndEra
        } else {
            Column::Era
        };
    let dates = [Column::Field(Field::Date), Column::Start, Column::End];
    dates.iter().any(|date| layout.has(date)).then_some(column)
}

/// Doubts about columns that may bear on the place or the date, and were not used.
pub fn unused(layout: &Layout) -> Vec<String> {
    let open = || {
        (layout.readings.iter())
            .filter(|own| own.column.is_own() && !own.samples.is_empty() && !layout.is_chosen(own))
    };
    let named =
        |names: [&str; 5]| open().find(|own| names.contains(&heading_key(&own.heading).as_str()));
    let mut doubts = Vec::new();
    if let Some(x) = named(["x", "xcoord", "xcoordinate", "pointx", "easting"])
        && let Some(y) = named(["y", "ycoord", "ycoordinate", "pointy", "northing"])
        && !layout.has(&Column::Latitude)
        && !layout.has(&Column::Coordinates)
    {
        let (x, y) = (&x.title, &y.title);
        doubts.push(format!(
            "The columns “{x}” and “{y}” were not used for the map, since they may be of any grid. If they are degrees, choose them as longitude and latitude (--column \"{x}=longitude\" --column \"{y}=latitude\")."
        ));
    }
    for (axis, column, words) in [
        (Column::Latitude, Column::NorthSouth, NORTH_SOUTH),
        (Column::Longitude, Column::EastWest, EAST_WEST),
    ] {
        let is_doubtful = |own: &&ColumnReading| {
            holds_letters(own, words)
                && own
                    .samples
                    .iter()
                    .any(|value| value.starts_with(['S', 's', 'W', 'w']))
        };
        if layout.has(&axis)
            && !layout.has(&column)
            && let Some(reading) = open().find(is_doubtful)
        {
            doubts.push(format!(
                "The column {} was not used for the {}. If it holds its hemisphere, choose it as that (--column \"{}={}\").",
                excerpt(&reading.title), axis.name(), reading.title, column.name()
            ));
        }
    }
    doubts
}
