//! Boards that a ruleset spells out, point by point.

use std::collections::BTreeMap;

use super::sketch::{Position, Sketch, lattice_position};

pub fn track(sketch: &mut Sketch, paths: &[Vec<String>]) -> Result<(), String> {
    for path in paths {
        if let [only] = path.as_slice() {
            sketch.point(lattice_position(only)?)?;
        }
        for (from, to) in path.iter().zip(path.iter().skip(1)) {
            let ((x, y), (end_x, end_y)) = (lattice_position(from)?, lattice_position(to)?);
            if x != end_x && y != end_y {
                return Err(format!("{from} and {to} are not in one row or one column"));
            }
            let length = (end_x - x).abs().max((end_y - y).abs()).max(1.0);
            let (across, up) = ((end_x - x) / length, (end_y - y) / length);
            sketch.line(
                (0..=length as u8)
                    .map(f32::from)
                    .map(|step| (x + across * step, y + up * step)),
            )?;
        }
    }
    Ok(())
}

pub fn points(sketch: &mut Sketch, points: &BTreeMap<String, Position>) -> Result<(), String> {
    for (name, &(x, y)) in points {
        let plain = (1..=8).contains(&name.len())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric());
        if !plain || ["hand", "off", "pass", "stop"].contains(&name.as_str()) {
            return Err(format!(
                "\"{name}\" cannot name a point: use up to 8 letters and digits, such as \"a1\""
            ));
        }
        if !(x.abs() <= 100.0 && y.abs() <= 100.0) {
            return Err(format!(
                "the coordinates of {name} must lie between -100 and 100"
            ));
        }
        sketch.named_point(name, (x, y))?;
    }
    Ok(())
}

pub fn lines(sketch: &mut Sketch, lines: &[Vec<String>]) -> Result<(), String> {
    for line in lines {
        let known = |name: &String| {
            sketch
                .position(name)
                .ok_or_else(|| format!("a line names \"{name}\", which is not a point"))
        };
        let positions = line.iter().map(known).collect::<Result<Vec<_>, _>>()?;
        sketch.line(positions)?;
    }
    Ok(())
}
