//! Today's countries and territories.

use std::sync::LazyLock;

use itertools::Itertools;

use super::{point, rows};
use crate::record::Point;

pub struct Country {
    pub name: &'static str,
    /// Of its main part.
    pub region: &'static str,
    /// The side of a square of its area, in degrees.
    pub size: f64,
    /// Where its name can stand on a map, the middle first.
    pub anchors: Vec<Point>,
}

/// The largest first.
pub static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let read = |row: &'static str| {
        let [name, region, size, anchors] = row.split('\t').collect_array()?;
        Some(Country {
            name,
            region,
            size: size.parse().ok()?,
            anchors: anchors.split(' ').filter_map(point).collect(),
        })
    };
    rows(include_str!("../../gazetteer/countries.tsv"))
        .map(|row| read(row).expect("a bundled country can be read"))
        .sorted_by(|one, other| other.size.total_cmp(&one.size))
        .collect()
});

pub fn named(name: &str) -> Option<&'static Country> {
    COUNTRIES.iter().find(|country| country.name == name)
}

/// Names that people still search by, each for about the whole of one of today's countries.
pub(super) const OTHER_NAMES: [(&str, &str); 14] = [
    ("Abyssinia", "Ethiopia"),
    ("Britain", "United Kingdom"),
    ("Burma", "Myanmar"),
    ("Ceylon", "Sri Lanka"),
    ("Czech Republic", "Czechia"),
    ("Great Britain", "United Kingdom"),
    ("Holland", "Netherlands"),
    ("Ivory Coast", "Côte d'Ivoire"),
    ("Persia", "Iran"),
    ("Siam", "Thailand"),
    ("Swaziland", "Eswatini"),
    ("Türkiye", "Turkey"),
    ("UK", "United Kingdom"),
    ("USA", "United States"),
];
