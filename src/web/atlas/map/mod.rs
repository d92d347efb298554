//! Draws a map as SVG.

mod coast;
mod labels;
mod marks;
mod numbers;
mod places;
#[cfg(test)]
mod tests;
mod view;

use actix_web::HttpResponse;
use askama::Template;

pub use marks::Mark;
pub use numbers::key as numbered_key;
pub use places::{Detail, Places};
pub use view::{Size, View, extent};

use self::numbers::Number;
use self::places::Place;
use self::view::{degrees_wide, project, unproject, wrapped};
use super::{brief, rounded};
use crate::web::Reply;

/// A drawn coast has this many steps to a pixel.
const STEPS: f64 = 10.0;
const MOST_PLACES_WITH_COAST: usize = 120;

#[derive(Template)]
#[template(path = "atlas/map.svg")]
pub struct Map {
    view: View,
    marks: Vec<Mark>,
    /// In print, one for each mark.
    numbers: Vec<Number>,
    /// The land and its borders. None on a small or crowded map, which shows a part of `/land.svg` and so costs its page nothing.
    coast: Option<(String, String)>,
}

impl askama::filters::HtmlSafe for Map {}

impl Map {
    pub const LARGE: Size = Size {
        width: 900.0,
        height: 540.0,
        least_degrees: 3.0,
    };
    pub const SMALL: Size = Size {
        width: 360.0,
        height: 230.0,
        least_degrees: 24.0,
    };

    pub fn large(places: &Places) -> Self {
        let view = View::around(&places.area(), Self::LARGE);
        let map = Self::small(view, Mark::clusters(places, &view));
        // A coast of its own would make a page with a long list too heavy.
        if places.all.len() > MOST_PLACES_WITH_COAST {
            return map;
        }
        map.with_coast()
    }

    /// As tall as its places need, and with the places under each of its numbers.
    pub fn printed<'a>(
        places: &'a Places<'a>,
        width: f64,
        most_marks: usize,
    ) -> (Self, Vec<Vec<&'a Place<'a>>>) {
        let area = places.area();
        let shape = (project(area.south) - project(area.north)) / degrees_wide(&area).max(0.1);
        let size = Size {
            width,
            height: (width * (shape + 0.14).clamp(0.45, 0.72)).round(),
            ..Self::LARGE
        };
        let view = View::around(&area, size);
        let (marks, members): (Vec<_>, _) = numbers::marks(places, &view, most_marks)
            .into_iter()
            .unzip();
        let map = Self {
            numbers: numbers::set(&marks, &view),
            ..Self::small(view, marks)
        };
        (map.with_coast(), members)
    }

    pub fn small(view: View, marks: Vec<Mark>) -> Self {
        Self {
            view,
            marks,
            numbers: Vec::new(),
            coast: None,
        }
    }

    fn with_coast(mut self) -> Self {
        self.coast = Some((
            coast::path(&self.view, STEPS, 0.8 * STEPS),
            coast::borders(&self.view, STEPS, 0.8 * STEPS),
        ));
        self
    }

    pub fn size(&self) -> (f64, f64) {
        (self.view.size.width, self.view.size.height)
    }

    fn countries(&self) -> Vec<(f64, f64, &'static str)> {
        let (width, height) = self.size();
        // The scale and the degrees of latitude.
        let margins = [
            [width - 60.0, height - 30.0, 60.0, 12.0],
            [0.0, 0.0, 34.0, height],
        ];
        let margins = margins.into_iter().filter(|_| self.coast.is_some());
        let numbers = self.numbers.iter().map(|own| own.patch);
        let taken = self.marks.iter().map(Mark::patch).chain(numbers);
        labels::countries(&self.view, taken.chain(margins).collect())
    }

    /// The left, top and side of each copy of the world that is in view.
    fn worlds(&self) -> impl Iterator<Item = [f64; 3]> {
        self.view.copies(-180.0, 180.0).map(|offset| {
            let (left, top) = self.view.projected_pixel([offset - 180.0, -180.0]);
            [left, top, 360.0 * self.view.scale].map(rounded)
        })
    }

    /// The pixel and name of each meridian that is drawn.
    fn meridians(&self) -> impl Iterator<Item = (f64, String)> {
        let pixel = |lon| rounded(self.view.projected_pixel([lon, 0.0]).0);
        let lines = self.grid_lines(self.view.left, self.view.right());
        lines
            .map(move |lon| (pixel(lon), angle(wrapped(lon), 'E', 'W')))
            .filter(|(x, _)| *x < self.view.size.width - 45.0)
    }

    fn parallels(&self) -> impl Iterator<Item = (f64, String)> {
        let pixel = |lat| rounded(self.view.projected_pixel([0.0, project(lat)]).1);
        let lines = self.grid_lines(unproject(self.view.bottom()), unproject(self.view.top));
        lines
            .map(move |lat| (pixel(lat), angle(lat, 'N', 'S')))
            .filter(|(y, _)| (16.0..self.view.size.height - 20.0).contains(y))
    }

    fn grid_lines(&self, from: f64, to: f64) -> impl Iterator<Item = f64> + use<> {
        let step = [1.0, 2.0, 5.0, 10.0, 20.0]
            .into_iter()
            .find(|step| step * self.view.scale > 90.0)
            .unwrap_or(30.0);
        ((from / step).ceil() as i32..=(to / step).floor() as i32)
            .map(move |line| f64::from(line) * step)
    }
}

fn angle(degrees: f64, positive: char, negative: char) -> String {
    match degrees.abs() {
        size @ (0.0 | 180.0) => format!("{size}°"),
        size => format!(
            "{size}° {}",
            if degrees > 0.0 { positive } else { negative }
        ),
    }
}

#[derive(Template)]
#[template(path = "atlas/land.svg")]
struct Land {
    side: f64,
    path: &'static str,
    borders: &'static str,
}

pub async fn land_picture() -> Reply {
    let land = Land {
        side: 360.0 * coast::FINENESS,
        path: &coast::WORLD.0,
        borders: &coast::WORLD.1,
    };
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .body(crate::web::picture::file(&land)?))
}

/// The same land as a script, since a page that is read from disk can fetch nothing else.
pub async fn land_script() -> Reply {
    let script = format!(
        "var LAND = {{ side: {}, path: \"{}\", borders: \"{}\", names: {} }};\n",
        360.0 * coast::FINENESS,
        coast::WORLD.0,
        coast::WORLD.1,
        labels::as_json()
    );
    Ok(HttpResponse::Ok()
        .content_type("text/javascript; charset=utf-8")
        .body(script))
}
