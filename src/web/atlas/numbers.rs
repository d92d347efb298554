//! Coordinates in drawings.

use std::fmt::{self, Write};

/// As exact as a drawing need be, and short to write.
pub fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// Writes a number to hundredths, several times as fast as a float is written. A record's page has dozens.
pub struct Hundredths(i64);

pub fn brief(number: &f64) -> Hundredths {
    Hundredths((number * 100.0).round() as i64)
}

impl fmt::Display for Hundredths {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = self.0.unsigned_abs();
        if self.0 < 0 {
            out.write_char('-')?;
        }
        (size / 100).fmt(out)?;
        let decimals = [
            b'.',
            b'0' + (size / 10 % 10) as u8,
            b'0' + (size % 10) as u8,
        ];
        let needed = decimals.iter().rposition(|&digit| digit > b'0');
        let mut needed = decimals.iter().take(needed.map_or(0, |last| last + 1));
        needed.try_for_each(|&digit| out.write_char(digit.into()))
    }
}

impl askama::filters::HtmlSafe for Hundredths {}

#[test]
fn a_brief_number_reads_like_the_rounded_one() {
    for number in [0.0, 7.0, 100.0, 0.05, -0.5, 12.3, -12.345_6, 99.999, 0.6] {
        assert_eq!(brief(&number).to_string(), rounded(number).to_string());
    }
}
