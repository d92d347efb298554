//! Latitudes and longitudes, in the many ways in which they are typed.

use std::sync::LazyLock;

use regex::Regex;

use super::spacing::narrow;
use super::{Point, pattern};

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number {
        value: f64,
        negative: bool,
        /// Written with no decimal mark.
        whole: bool,
    },
    /// 0 for degrees, 1 for minutes, 2 for seconds.
    Mark(usize),
    Hemisphere(char),
}

pub struct Angle {
    degrees: f64,
    hemisphere: Option<char>,
}

static MENTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9] ?[°˚]|[0-9]º ?[0-9]|[0-9]\.[0-9]+[^0-9]+[0-9]+\.[0-9]"));

static BRACKETED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([0-9]+(?:[.,][0-9]+)?\)"));

/// As in “2.14-2.15” and “14/22”.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^[0-9.]+[-–][0-9.]+$|^[0-9]+(?:\.[0-9]{1,2})? ?[/:] ?[0-9]+(?:\.[0-9]{1,2})?$|^[0-9]+ [0-9]+$|^[NS] ?[0-9]+[ ,/]*[EW] ?[0-9]+$",
    )
});
static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(lat|long?|lng)(?:itude)?\.?[ :=]*([^:=]+?)[ ,]*(lat|long?|lng)(?:itude)?\.?[ :=]*([^:=]+)$",
    )
});

/// Whether some of the text is meant as coordinates.
pub fn are_mentioned(text: &str) -> bool {
    MENTION.is_match(text)
}

/// The angles of a text that holds nothing else, or why they cannot be read.
pub fn angles(text: &str) -> Option<Result<Vec<Angle>, &'static str>> {
    let text = &narrow(text);
    if let Some(found) = LABELLED.captures(text) {
        let is_latitude = |group: usize| found[group].eq_ignore_ascii_case("lat");
        let (lat, lon) = if is_latitude(1) { (2, 4) } else { (4, 2) };
        return (is_latitude(1) != is_latitude(3))
            .then(|| angles(&format!("{} , {}", &found[lat], &found[lon])))?;
    }
    let tokens = tokens(text)?;
    if NUMBERING.is_match(text) {
        return Some(Err(
            "may be the numbers of rooms, finds or squares as well as a point",
        ));
    }
    if BRACKETED.is_match(text) {
        return Some(Err(
            "has a number in brackets, which may or may not be negative",
        ));
    }
    tokens
        .iter()
        .find(|token| matches!(token, Token::Number { .. }))?;
    let is_hemisphere = |token: &Token| matches!(token, Token::Hemisphere(_));
    let groups: Vec<&[Token]> = if tokens.first().is_some_and(is_hemisphere) {
        tokens.chunk_by(|_, next| !is_hemisphere(next)).collect()
    } else if tokens.iter().any(is_hemisphere) {
        tokens.split_inclusive(is_hemisphere).collect()
    } else {
        // After whole degrees or after minutes, a number with no mark is the next smaller unit.
        let starts = |&index: &usize| match (&tokens[..index], &tokens[index..]) {
            (_, [Token::Number { .. }, Token::Mark(unit), ..]) => *unit == 0,
            (
                [.., Token::Number { whole: true, .. }, Token::Mark(0 | 1)],
                [Token::Number { negative, .. }, ..],
            ) => *negative,
            (_, rest) => matches!(rest, [Token::Number { .. }, ..]),
        };
        let bounds: Vec<usize> = [0]
            .into_iter()
            .chain((1..tokens.len()).filter(starts))
            .chain([tokens.len()])
            .collect();
        bounds
            .iter()
            .zip(bounds.iter().skip(1))
            .filter_map(|(&start, &end)| tokens.get(start..end))
            .collect()
    };
    // “12 17 44 76” might be two points, or degrees and minutes without their marks.
    let is_number = |token: &Token| matches!(token, Token::Number { .. });
    let is_whole = |token: &Token| matches!(token, Token::Number { whole: true, .. });
    if tokens.len() > 2 && tokens.iter().all(is_number) && tokens.iter().any(is_whole) {
        return Some(Err("has several numbers with no marks to tell them apart"));
    }
    Some(groups.into_iter().map(angle).collect())
}

/// Pairs angles. Latitude comes first unless the hemispheres say otherwise.
pub fn points(angles: &[Angle]) -> Result<Vec<Point>, &'static str> {
    let paired = |pair: &[Angle]| {
        let [first, second] = pair else {
            return Err("has a latitude or a longitude without the other");
        };
        let (lat, lon) = match (first.hemisphere, second.hemisphere) {
            (None, None) | (Some('N' | 'S'), Some('E' | 'W')) => (first.degrees, second.degrees),
            (Some('E' | 'W'), Some('N' | 'S')) => (second.degrees, first.degrees),
            _ => return Err("needs one of N and S, and one of E and W"),
        };
        point(lat, lon)
    };
    angles.chunks(2).map(paired).collect()
}

/// The point, if it is a place on the earth.
pub fn point(lat: f64, lon: f64) -> Result<Point, &'static str> {
    let within = |angle: f64, limit: f64| angle.abs() <= limit;
    match () {
        () if within(lat, 180.0) && !within(lat, 90.0) && within(lon, 90.0) => {
            Err("has a latitude past 90° (its two numbers may be swapped)")
        }
        () if !within(lat, 90.0) => Err("has a latitude past 90°"),
        () if !within(lon, 180.0) => Err("has a longitude past 180°"),
        () if lat == 0.0 && lon == 0.0 => {
            Err("lies at 0°, 0° in the open sea, which is what programs write for an unknown place")
        }
        () => Ok(Point { lat, lon }),
    }
}

fn angle(tokens: &[Token]) -> Result<Angle, &'static str> {
    const DISORDER: &str = "is not in the order degrees, minutes, seconds";
    let (mut parts, mut next_unit, mut minus, mut hemisphere) = ([0.0_f64; 3], 0, false, None);
    let mut tokens = tokens.iter().peekable();
    while let Some(token) = tokens.next() {
        match *token {
            Token::Hemisphere(letter) => hemisphere = Some(letter),
            Token::Mark(_) => return Err(DISORDER),
            Token::Number {
                value, negative, ..
            } => {
                let unit = match tokens.next_if(|next| matches!(next, Token::Mark(_))) {
                    Some(&Token::Mark(unit)) => unit,
                    _ => next_unit,
                };
                let after_fraction = parts.iter().any(|part| part.fract() != 0.0);
                if unit < next_unit || after_fraction || (unit > 0 && (negative || next_unit == 0))
                {
                    return Err(DISORDER);
                }
                *parts.get_mut(unit).ok_or(DISORDER)? = value;
                minus |= negative;
                next_unit = unit + 1;
            }
        }
    }
    let [degrees, minutes, seconds] = parts;
    let size = match () {
        () if next_unit == 0 => return Err("has a hemisphere without a number"),
        () if minutes >= 60.0 => return Err("has minutes of 60 or more"),
        () if seconds >= 60.0 => return Err("has seconds of 60 or more"),
        () if minus && hemisphere.is_some() => {
            return Err("has both a minus sign and a hemisphere");
        }
        () if next_unit == 1 => degrees,
        // Six decimals are about 10 cm, finer than a hundredth of a second.
        () => ((degrees + minutes / 60.0 + seconds / 3600.0) * 1e6).round() / 1e6,
    };
    let negative = (minus || matches!(hemisphere, Some('S' | 'W'))) && size > 0.0;
    Ok(Angle {
        degrees: if negative { -size } else { size },
        hemisphere,
    })
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let decimal_mark = if text.contains('.') { '.' } else { ',' };
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        let negative = matches!(first, '-' | '−' | '–');
        // As in “.5, -.25”.
        let opens_fraction = first == '.'
            && after_first.starts_with(|c: char| c.is_ascii_digit())
            && !text[..text.len() - rest.len()].ends_with(char::is_alphanumeric);
        if negative || opens_fraction || first.is_ascii_digit() {
            let digits = if negative { after_first } else { rest };
            let (value, after) = number(digits, decimal_mark)?;
            let whole = !digits[..digits.len() - after.len()].contains(decimal_mark);
            tokens.push(Token::Number {
                value,
                negative,
                whole,
            });
            rest = after;
            continue;
        }
        let after_number = matches!(tokens.last(), Some(Token::Number { .. }));
        match first {
            '°' | 'º' | '˚' | '⁰' | 'ᵒ' | '∘' | '◦' => tokens.push(Token::Mark(0)),
            'o' | 'd' | '*' if after_number => tokens.push(Token::Mark(0)),
            '\'' | '’' | '‘' | '′' | '´' | '`' | 'ʹ' | 'ʼ' => match tokens.last_mut() {
                Some(Token::Mark(unit @ 1)) => *unit = 2,
                _ => tokens.push(Token::Mark(1)),
            },
            '"' | '”' | '“' | '″' | 'ʺ' | '˝' if tokens.last() == Some(&Token::Mark(2)) => {
            }
            '"' | '”' | '“' | '″' | 'ʺ' | '˝' => tokens.push(Token::Mark(2)),
            'N' | 'S' | 'E' | 'W' | 'n' | 's' | 'e' | 'w'
                if !after_first.starts_with(|c: char| c.is_ascii_alphabetic()) =>
            {
                tokens.push(Token::Hemisphere(first.to_ascii_uppercase()));
            }
            ',' | ':' | '/' | '+' | '(' | ')' | '[' | ']' => {}
            '.' if matches!(tokens.last(), Some(Token::Hemisphere(_)))
                && !after_first.starts_with(|c: char| c.is_ascii_digit()) => {}
            _ if first.is_whitespace() => {}
            _ => return None,
        }
        rest = after_first;
    }
    Some(tokens)
}

/// The number at the start of the text, and what follows it.
fn number(text: &str, decimal_mark: char) -> Option<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let fraction = text[whole..].strip_prefix(decimal_mark).map_or(0, digits);
    let (number, rest) = text.split_at(if fraction > 0 {
        whole + 1 + fraction
    } else {
        whole
    });
    Some((number.replace(',', ".").parse().ok()?, rest))
}
