//! The discs on a drawn map. Places that would cover one another share one.

use super::places::{Place, Places};
use super::view::{View, degrees_wide, extent};
use crate::web::atlas::{Mention, rounded};

/// Pixels between the middles of two discs, at the least.
const SPACING: f64 = 27.0;

pub struct Mark {
    pub x: f64,
    pub y: f64,
    pub count: usize,
    /// Drawn as a ring, to tell other evidence from the record in hand.
    pub is_hollow: bool,
    /// The words and address of where it leads.
    pub link: Option<(String, String)>,
}

impl Mark {
    pub fn at((x, y): (f64, f64)) -> Self {
        Self {
            x: rounded(x),
            y: rounded(y),
            count: 1,
            is_hollow: false,
            link: None,
        }
    }

    pub fn radius(&self) -> u32 {
        match self.count {
            0 | 1 => 5,
            count => 9 + 2 * count.ilog10().min(3),
        }
    }

    pub fn clusters(places: &Places, view: &View) -> Vec<Self> {
        let mut clusters: Vec<((f64, f64), Vec<&Place>)> = Vec::new();
        for place in &places.all {
            let (x, y) = view.pixel(place.middle());
            let distance = |&(other_x, other_y): &(f64, f64)| (x - other_x).hypot(y - other_y);
            let near = clusters
                .iter_mut()
                .filter(|(pixel, _)| distance(pixel) < SPACING);
            match near.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))) {
                Some((_, members)) => members.push(place),
                None => clusters.push(((x, y), vec![place])),
            }
        }
        let mark = |(pixel, members): ((f64, f64), Vec<&Place>)| {
            let count = members.iter().map(|place| place.cards.len()).sum();
            Self {
                count,
                link: link(places, &members, count, view),
                ..Self::at(pixel)
            }
        };
        clusters.into_iter().map(mark).collect()
    }
}

/// To the one record, or to a closer map, or to the table where a closer map would tell no more.
fn link(
    places: &Places,
    members: &[&Place],
    count: usize,
    view: &View,
) -> Option<(String, String)> {
    let first = members.first()?;
    if count == 1 {
        let Mention { game, id, address } = places.named(first).pop()?;
        return Some((format!("{game}, {id}"), address));
    }
    let area = extent(members.iter().flat_map(|place| place.corners()))?;
    let span = degrees_wide(&area).max(area.north - area.south);
    let parts_when_closer = span * view.size.width / view.size.least_degrees > SPACING;
    let path = if parts_when_closer && View::around(&area, view.size).scale > view.scale {
        "/map"
    } else {
        "/evidence"
    };
    let words = format!(
        "{count} records {} {}",
        if span > 0.0 { "around" } else { "at" },
        first.middle()
    );
    Some((words, places.within(&area, path)))
}
