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

/// Whether some of the text is meant as coordinates.
pub fn are_mentioned(text: &str) -> bool {
    MENTION.is_match(text)
}

/// The angles of a text that holds nothing else, or why they cannot be read.
pub fn angles(text: &str) -> Option<Result<Vec<Angle>, &'static str>> {
    let text = &narrow(text);
    let tokens = tokens(text)?;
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
        let starts = |&index: &usize| {
            matches!(tokens.get(index), Some(Token::Number { .. }))
                && !matches!(tokens.get(index + 1), Some(Token::Mark(1 | 2)))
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
    let whole_number =
        |token: &Token| matches!(token, Token::Number { value, .. } if value.fract() == 0.0);
    if tokens.len() > 2 && tokens.iter().all(whole_number) && !text.contains('.') {
        return Some(Err("has several numbers with no marks to tell them apart"));
    }
    Some(groups.into_iter().map(angle).collect())
}

/// Pairs angles. Latitude comes first unless the hemispheres say otherwise.
pub fn points(angles: &[Angle]) -> Result<Vec<Point>, &'static str> {
    let point = |pair: &[Angle]| {
        let [first, second] = pair else {
            return Err("has a latitude or a longitude without the other");
        };
        let (lat, lon) = match (first.hemisphere, second.hemisphere) {
            (None, None) | (Some('N' | 'S'), Some('E' | 'W')) => (first.degrees, second.degrees),
            (Some('E' | 'W'), Some('N' | 'S')) => (second.degrees, first.degrees),
            _ => return Err("needs one of N and S, and one of E and W"),
        };
        match () {
            () if lat.abs() > 90.0 => Err("has a latitude past 90°"),
            () if lon.abs() > 180.0 => Err("has a longitude past 180°"),
            () => Ok(Point { lat, lon }),
        }
    };
    angles.chunks(2).map(point).collect()
}

fn angle(tokens: &[Token]) -> Result<Angle, &'static str> {
    const DISORDER: &str = "is not in the order degrees, minutes, seconds";
    let (mut parts, mut next_unit, mut minus, mut hemisphere) = ([0.0_f64; 3], 0, false, None);
    let mut tokens = tokens.iter().peekable();
    while let Some(token) = tokens.next() {
        match *token {
            Token::Hemisphere(letter) => hemisphere = Some(letter),
            Token::Mark(_) => return Err(DISORDER),
            Token::Number { value, negative } => {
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
        if negative || first.is_ascii_digit() {
            let (value, after) = number(if negative { after_first } else { rest }, decimal_mark)?;
            tokens.push(Token::Number { value, negative });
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
