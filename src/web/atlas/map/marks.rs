//! The marks on a drawn map. Places that would cover one another share one.

use itertools::Itertools;

use super::labels::Patch;
use super::places::{Place, Places};
use super::view::{View, degrees_wide, extent};
use crate::web::atlas::Mention;
use crate::web::atlas::symbol::Symbol;

pub struct Mark {
    /// One for each kind of record under it, so that a derived place never passes for a findspot.
    pub symbols: Vec<Symbol>,
    /// The words and address of where it leads.
    pub link: Option<(String, String)>,
}

impl Mark {
    /// Sets the symbols in rows around a pixel.
    pub fn at((x, y): (f64, f64), symbols: &[Symbol]) -> Self {
        let columns = (1..symbols.len()).find(|own| own * own >= symbols.len());
        let rows = symbols.chunks(columns.unwrap_or(symbols.len()).max(1));
        let reach = |row: &[Symbol]| row.iter().map(Symbol::reach).fold(0.0, f64::max);
        let (mut top, mut placed) = (y - rows.clone().map(reach).sum::<f64>(), Vec::new());
        for row in rows {
            let mut left = x - row.iter().map(Symbol::reach).sum::<f64>();
            for symbol in row {
                placed.push(symbol.at((left + symbol.reach(), top + reach(row))));
                left += 2.0 * symbol.reach();
            }
            top += 2.0 * reach(row);
        }
        Self {
            symbols: placed,
            link: None,
        }
    }

    /// The left, top, width and height of a frame that shows several symbols to be one mark.
    pub fn frame(&self) -> Option<[f64; 4]> {
        self.bounds().filter(|_| self.symbols.len() > 1)
    }

    fn bounds(&self) -> Option<[f64; 4]> {
        let extent = |along: fn(&Symbol) -> f64| {
            let edges = |own: &Symbol| [along(own) - own.reach(), along(own) + own.reach()];
            self.symbols.iter().flat_map(edges).minmax().into_option()
        };
        let ((left, right), (top, bottom)) = (extent(|own| own.x)?, extent(|own| own.y)?);
        Some([left, top, right - left, bottom - top])
    }

    /// All that it covers.
    pub fn patch(&self) -> Patch {
        let [left, top, wide, high] = self.bounds().unwrap_or_default();
        [left + wide / 2.0, top + high / 2.0, wide / 2.0, high / 2.0]
    }

    pub fn clusters(places: &Places, view: &View) -> Vec<Self> {
        let spacing = places.spacing();
        let mark = |(pixel, members): ((f64, f64), Vec<&Place>)| Self {
            link: link(places, &members, spacing, view),
            ..Self::at(pixel, &symbols(&members).collect_vec())
        };
        gather(places, view, spacing)
            .into_iter()
            .map(mark)
            .collect()
    }
}

/// Pixels that are at least `spacing` apart, each with the places around it.
pub fn gather<'a>(
    places: &'a Places<'a>,
    view: &View,
    spacing: f64,
) -> Vec<((f64, f64), Vec<&'a Place<'a>>)> {
    let mut clusters: Vec<((f64, f64), Vec<&Place>)> = Vec::new();
    for place in &places.all {
        let (x, y) = view.pixel(place.middle());
        let distance = |&(other_x, other_y): &(f64, f64)| (x - other_x).hypot(y - other_y);
        let near = clusters
            .iter_mut()
            .filter(|(pixel, _)| distance(pixel) < spacing);
        match near.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))) {
            Some((_, members)) => members.push(place),
            None => clusters.push(((x, y), vec![place])),
        }
    }
    clusters
}

pub fn symbols(members: &[&Place]) -> impl Iterator<Item = Symbol> {
    let symbol = move |(kind, is_derived): (usize, bool)| {
        let alike = members.iter().filter(|own| own.is_derived == is_derived);
        Symbol::new(kind, is_derived, alike.map(|own| own.counts[kind]).sum())
    };
    let all = (0..Symbol::KINDS).cartesian_product([false, true]);
    all.map(symbol).filter(|own| own.count > 0)
}

/// To the one record, or to a closer map, or to the table where a closer map would tell no more.
fn link(
    places: &Places,
    members: &[&Place],
    spacing: f64,
    view: &View,
) -> Option<(String, String)> {
    let first = members.first()?;
    let count: usize = members.iter().map(|place| place.cards.len()).sum();
    if count == 1 {
        let Mention { game, id, address } = places.named(first).pop()?.0;
        let remark = if places
            .matches
            .approximate_place(first.cards.first()?)
            .is_some()
        {
            ", placed approximately"
        } else if first.is_derived {
            ", placed by region"
        } else {
            ""
        };
        return Some((format!("{game}, {id}{remark}"), address));
    }
    let area = extent(members.iter().flat_map(|place| place.corners()))?;
    let span = degrees_wide(&area).max(area.north - area.south);
    let parts_when_closer = span * view.size.width / view.size.least_degrees > spacing;
    let path = if parts_when_closer && View::around(&area, view.size).scale > view.scale {
        "/map"
    } else {
        "/evidence"
    };
    let words = format!(
        "{count} records {} {}",
        if span > 0.0 { "around" } else { "in" },
        places.heading(first).0
    );
    Some((words, places.within(&area, path)))
}
