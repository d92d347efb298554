//! A location from its name, its region and its coordinates.

use itertools::Itertools;

use super::Cells;
use crate::import::message::excerpt;
use crate::record::column::Column;
use crate::record::{Field, Place, heading_key};

impl Cells {
    pub(super) fn gather_location(&mut self) {
        let has_points = [Column::Coordinates, Column::Latitude, Column::Longitude]
            .iter()
            .any(|part| self.has(part));
        let has_region = self.has(&Column::Region);
        if !has_points && !has_region {
            return;
        }
        let whole = self.found.fields.remove(&Field::Location);
        let (pair, coordinates) = (self.pair(), self.take(&Column::Coordinates));
        if whole.is_none() {
            self.found.unsaid.regions = !has_region;
            self.found.unsaid.points = !has_points || pair.is_none();
        }
        let (pair, given) = (pair.unwrap_or_default(), Place::parse(&coordinates));
        if let Some(words) = given.regions.first() {
            let message = format!(
                "the coordinates {} are not a point. They are kept as the name of a region.",
                excerpt(words)
            );
            self.warn(Field::Location, message);
        }
        let mut lines = vec![whole.unwrap_or_default()];
        let mut known = Place::parse(&lines[0]);
        // An earlier version may have read a point where this one finds a fault.
        let is_located = !known.points.is_empty() || !known.faults.is_empty();
        for part in [self.take(&Column::Region), coordinates, pair] {
            let place = Place::parse(&part);
            if crate::import::unsaid::is_within(&place, &known) {
                continue;
            }
            if self.is_export && is_located && place.regions.is_empty() {
                let message = format!(
                    "{} disagrees with the location, and was passed over. To move the record, change its location.",
                    excerpt(&part)
                );
                self.notice(Field::Location, message);
                continue;
            }
            if !known.points.is_empty() && !place.points.is_empty() {
                let message = format!(
                    "{} is another point than the one given beside it. Both are mapped.",
                    excerpt(&part)
                );
                self.warn(Field::Location, message);
            }
            known.points.extend(place.points);
            known.regions.extend(place.regions);
            lines.push(part);
        }
        let text = lines.join("\n").trim().to_owned();
        self.found.fields.insert(Field::Location, text);
    }

    /// The latitude and the longitude as one text, unless they hold something else.
    fn pair(&mut self) -> Option<String> {
        let (latitude, north) =
            self.angle(&Column::Latitude, &Column::NorthSouth, ["north", "south"]);
        let (longitude, east) = self.angle(&Column::Longitude, &Column::EastWest, ["east", "west"]);
        let pair = [&latitude, &longitude]
            .into_iter()
            .filter(|cell| !cell.is_empty())
            .join(", ");
        let read = Place::parse(&pair);
        let is_half = latitude.is_empty() != longitude.is_empty() && read.points.is_empty();
        if read.regions.is_empty()
            && read.points.len() <= 1
            && north
            && east
            && (self.is_export || !is_half)
        {
            return Some(pair);
        }
        let message = format!(
            "the latitude and longitude {} are not a point. They are kept as text, in columns of their own.",
            excerpt(&pair)
        );
        self.warn(Field::Location, message);
        self.keep("latitude", latitude);
        self.keep("longitude", longitude);
        None
    }

    /// One axis with its hemisphere, and whether that is one of the axis.
    fn angle(&mut self, axis: &Column, hemisphere: &Column, names: [&str; 2]) -> (String, bool) {
        let cells = self.take_all(axis);
        let number = match cells.as_slice() {
            [only] => in_plain_decimals(only),
            _ => (cells.iter().zip(['°', '\'', '"']))
                .filter(|(cell, _)| !cell.is_empty())
                .map(|(cell, mark)| {
                    format!("{}{mark}", in_plain_decimals(cell).trim_end_matches(mark))
                })
                .join(""),
        };
        let has_column = self.has(hemisphere);
        let side = self.take(hemisphere);
        let key = heading_key(&side);
        if number.is_empty() {
            return (number, true);
        }
        if key.is_empty() {
            if has_column
                && number.starts_with(|first: char| first.is_ascii_digit())
                && !number.ends_with(char::is_alphabetic)
            {
                let message = format!(
                    "the {} {} has no hemisphere beside it, and was taken as {}.",
                    axis.name(),
                    excerpt(&number),
                    names[0]
                );
                self.warn(Field::Location, message);
            }
            return (number, true);
        }
        let Some(name) = names.iter().find(|name| **name == key || name[..1] == key) else {
            return (format!("{number} {side}"), false);
        };
        let letter = name[..1].to_uppercase();
        // A minus beside S or W only says the same again.
        let number = if *name == names[1] {
            number.trim_start_matches(['-', '−'])
        } else {
            &number
        };
        (
            format!("{} {letter}", number.trim_end_matches(&letter).trim_end()),
            true,
        )
    }
}

/// Alone in its cell, a number's comma can only be the decimal mark, and its `e` an exponent.
fn in_plain_decimals(cell: &str) -> String {
    let cell = if cell.contains('.') {
        cell.to_owned()
    } else {
        cell.replace(',', ".")
    };
    match cell.parse::<f64>() {
        Ok(number) if cell.contains(['e', 'E']) && number.abs() < 1000.0 => number.to_string(),
        Ok(_) if cell.trim_start_matches(['-', '+']).starts_with('.') => {
            cell.replacen('.', "0.", 1)
        }
        _ => cell,
    }
}
