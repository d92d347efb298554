//! The province, countries and world regions in which something lies.

use std::fmt;

use super::{continent_of, countries};

/// With several countries it lies on their border, or in any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lands {
    /// With its country, such as “Punjab, Pakistan”.
    pub province: Option<&'static str>,
    pub countries: Vec<&'static str>,
    /// World regions, or a continent where no more is known.
    pub regions: Vec<&'static str>,
    pub is_offshore: bool,
}

impl Lands {
    /// Reads countries and areas with `;` between them. If no area is named, the countries give theirs.
    pub(super) fn read(within: &'static str, province: &'static str) -> Self {
        let (mut regions, countries): (Vec<_>, Vec<_>) = within
            .split_terminator(';')
            .partition(|name| continent_of(name).is_some());
        if regions.is_empty() {
            let known = countries.iter().filter_map(|name| countries::named(name));
            add(&mut regions, known.map(|country| country.region));
        }
        Self {
            province: Some(province).filter(|name| !name.is_empty()),
            countries,
            regions,
            is_offshore: false,
        }
    }

    /// For what may lie in either.
    pub(super) fn or(mut self, other: Self) -> Self {
        self.province = self.province.filter(|_| self.province == other.province);
        add(&mut self.countries, other.countries.into_iter());
        add(&mut self.regions, other.regions.into_iter());
        self
    }

    /// Each world region, after its continent.
    pub fn areas(&self) -> Vec<&'static str> {
        let mut areas = Vec::new();
        for &region in &self.regions {
            add(&mut areas, continent_of(region).into_iter().chain([region]));
        }
        areas
    }
}

fn add(list: &mut Vec<&'static str>, names: impl Iterator<Item = &'static str>) {
    for name in names {
        if !list.contains(&name) {
            list.push(name);
        }
    }
}

/// Such as “Punjab, Pakistan”, “Kenya or Tanzania” or “off Tunisia”.
impl fmt::Display for Lands {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names = match (self.province.as_slice(), &self.countries[..]) {
            ([], []) => &self.regions[..],
            ([], names) | (names, _) => names,
        };
        out.write_str(if self.is_offshore { "off " } else { "" })?;
        match names {
            [] => out.write_str("far out at sea"),
            [only] => out.write_str(only),
            [others @ .., last] => write!(out, "{} or {last}", others.join(", ")),
        }
    }
}
