//! Which part of the world a drawing shows, in the Mercator projection.

use itertools::Itertools;

use crate::archive::catalogue::BoundingBox;
use crate::record::Point;

/// Where the projected world is square. Points nearer to a pole are drawn on its edge.
const LAST_LATITUDE: f64 = 85.051_128_78;

/// How far down the projected world a latitude lies: -180 at the top, 180 at the bottom.
pub fn project(lat: f64) -> f64 {
    -lat.clamp(-LAST_LATITUDE, LAST_LATITUDE)
        .to_radians()
        .tan()
        .asinh()
        .to_degrees()
}

pub fn unproject(y: f64) -> f64 {
    (-y).to_radians().sinh().atan().to_degrees()
}

/// The same meridian, from -180 to 180.
#[inline]
pub fn wrapped(lon: f64) -> f64 {
    if lon.abs() <= 180.0 {
        lon
    } else {
        (lon + 180.0).rem_euclid(360.0) - 180.0
    }
}

pub fn degrees_wide(area: &BoundingBox) -> f64 {
    area.east - area.west + if area.west > area.east { 360.0 } else { 0.0 }
}

/// The smallest box around some points. It crosses 180° only if they then fit in one half of the world.
pub fn extent(points: impl Iterator<Item = Point> + Clone) -> Option<BoundingBox> {
    let (south, north) = points
        .clone()
        .map(|point| point.lat)
        .minmax()
        .into_option()?;
    let lons = points
        .map(|point| point.lon)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let gap = lons
        .iter()
        .tuple_windows()
        .find(|&(before, after)| after - before > 180.0);
    let (&east, &west) = gap.or(lons.last().zip(lons.first()))?;
    Some(BoundingBox {
        west,
        south,
        east,
        north,
    })
}

/// With room on all sides, if it is smaller than some degrees each way.
pub fn widened(area: BoundingBox, least: f64) -> BoundingBox {
    let spare = (least - degrees_wide(&area).max(area.north - area.south)) / 2.0;
    if spare <= 0.0 {
        return area;
    }
    BoundingBox {
        west: wrapped(area.west - spare),
        south: (area.south - spare).max(-90.0),
        east: wrapped(area.east + spare),
        north: (area.north + spare).min(90.0),
    }
}

/// The box that a drawing fills: its size in pixels, and the fewest degrees that it shows from side to side.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: f64,
    pub height: f64,
    pub least_degrees: f64,
}

#[derive(Clone, Copy)]
pub struct View {
    pub size: Size,
    /// The projected corner. `left` runs past ±180 where the view crosses that meridian.
    pub left: f64,
    pub top: f64,
    /// Pixels for each projected degree.
    pub scale: f64,
}

impl View {
    pub const WORLD: BoundingBox = BoundingBox {
        west: -180.0,
        south: -50.0,
        east: 180.0,
        north: 70.0,
    };

    pub fn around(area: &BoundingBox, size: Size) -> Self {
        let margin = 10.0 + size.width / 20.0;
        let (wide, top, bottom) = (degrees_wide(area), project(area.north), project(area.south));
        let across = ((size.width - 2.0 * margin) / wide).max(size.width / 360.0);
        let scale = across
            .min((size.height - 2.0 * margin) / (bottom - top).abs())
            .min(size.width / size.least_degrees);
        let left = wrapped(area.west + wide / 2.0) - size.width / scale / 2.0;
        Self {
            size,
            left,
            top: (top + bottom) / 2.0 - size.height / scale / 2.0,
            scale,
        }
    }

    pub fn square_world(side: f64) -> Self {
        let size = Size {
            width: side,
            height: side,
            least_degrees: 360.0,
        };
        Self {
            size,
            left: -180.0,
            top: -180.0,
            scale: side / 360.0,
        }
    }

    pub fn right(&self) -> f64 {
        self.left + self.size.width / self.scale
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.size.height / self.scale
    }

    /// The pixel of a point, on the copy of the world that lies nearest to the middle.
    pub fn pixel(&self, point: Point) -> (f64, f64) {
        let middle = (self.left + self.right()) / 2.0;
        self.projected_pixel([middle + wrapped(point.lon - middle), project(point.lat)])
    }

    #[inline]
    pub fn projected_pixel(&self, [x, y]: [f64; 2]) -> (f64, f64) {
        ((x - self.left) * self.scale, (y - self.top) * self.scale)
    }

    /// All that is in view, to the next whole degrees.
    pub fn area(&self) -> BoundingBox {
        let (left, right) = (self.left.floor(), self.right().ceil());
        let (west, east) = if right - left < 360.0 {
            (wrapped(left), wrapped(right))
        } else {
            (-180.0, 180.0)
        };
        let latitude = |y: f64| {
            if y.abs() < 180.0 {
                unproject(y)
            } else {
                -90.0 * y.signum()
            }
        };
        BoundingBox {
            west,
            south: latitude(self.bottom()).floor(),
            east,
            north: latitude(self.top).ceil(),
        }
    }

    /// The offsets at which something that runs from `west` to `east` comes into view.
    pub fn copies(&self, west: f64, east: f64) -> impl Iterator<Item = f64> {
        [-360.0, 0.0, 360.0]
            .into_iter()
            .filter(move |offset| west + offset < self.right() && east + offset > self.left)
    }
}
