//! Continents and world regions, as the United Nations' M49 has them, with Siberia as Northern Asia.

use std::sync::LazyLock;

use super::key;

const CONTINENTS: [(&str, &str); 6] = [
    (
        "Africa",
        "Northern Africa;Western Africa;Middle Africa;Eastern Africa;Southern Africa",
    ),
    (
        "Americas",
        "Northern America;Central America;Caribbean;South America",
    ),
    ("Antarctica", ""),
    (
        "Asia",
        "Western Asia;Central Asia;Northern Asia;Southern Asia;Eastern Asia;Southeastern Asia",
    ),
    (
        "Europe",
        "Northern Europe;Western Europe;Southern Europe;Eastern Europe",
    ),
    (
        "Oceania",
        "Australia and New Zealand;Melanesia;Micronesia;Polynesia",
    ),
];

pub(super) const OTHER_NAMES: [(&str, &str); 14] = [
    ("North Africa", "Northern Africa"),
    ("West Africa", "Western Africa"),
    ("Central Africa", "Middle Africa"),
    ("East Africa", "Eastern Africa"),
    (
        "Sub-Saharan Africa",
        "Western Africa;Middle Africa;Eastern Africa;Southern Africa",
    ),
    ("America", "Americas"),
    (
        "North America",
        "Northern America;Central America;Caribbean",
    ),
    (
        "Latin America and the Caribbean",
        "Central America;Caribbean;South America",
    ),
    ("West Asia", "Western Asia"),
    ("North Asia", "Northern Asia"),
    ("South Asia", "Southern Asia"),
    ("East Asia", "Eastern Asia"),
    ("Southeast Asia", "Southeastern Asia"),
    ("Australasia", "Australia and New Zealand"),
];

/// A continent is its own. What is no area has none.
pub fn continent_of(area: &str) -> Option<&'static str> {
    let holds = |(continent, regions): &(&str, &str)| {
        *continent == area || regions.split_terminator(';').any(|own| own == area)
    };
    CONTINENTS.into_iter().find(holds).map(|(name, _)| name)
}

/// The areas that a name stands for, however it is spelt.
pub fn areas_meant(name: &str) -> Vec<&'static str> {
    static KEYS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let own = CONTINENTS
            .into_iter()
            .flat_map(|(continent, regions)| regions.split_terminator(';').chain([continent]));
        let all = own.map(|area| (area, area)).chain(OTHER_NAMES);
        all.map(|(name, areas)| (key(name), areas)).collect()
    });
    let asked = key(name);
    let found = KEYS.iter().find(|(own, _)| *own == asked);
    found.map_or_else(Vec::new, |(_, areas)| areas.split(';').collect())
}
