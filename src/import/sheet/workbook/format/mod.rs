//! Numbers as their cells show them, with three departures: no digit is rounded away, no minus sign is lost to a
//! colour or to brackets, and dates are written so that they can be read in only one way.
//! A library that imitates Excel would do the opposite in each.

mod code;
mod dates;
mod digits;

use self::code::{Section, Token};
use super::cell::Shown;

pub struct Format {
    /// For positive numbers, negative ones, zero and text, unless they have conditions.
    sections: Vec<Section>,
}

impl Format {
    pub fn parse(code: &str) -> Self {
        Self {
            sections: code::sections(code),
        }
    }

    /// One of those that a workbook names only by number. Each stands for all that are read alike.
    pub fn built_in(id: u32) -> Self {
        Self::parse(match id {
            2 | 4 | 7 | 8 | 39 | 40 | 43 | 44 => "0.00",
            9 => "0%",
            10 => "0.00%",
            14 | 15 | 22 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            16 => "d-mmm",
            17 => "mmm-yy",
            18 | 20 | 32 => "h:mm",
            19 | 21 | 33 | 46 => "h:mm:ss",
            45 | 47 => "mm:ss",
            _ => "General",
        })
    }

    /// A text with the words that the format sets around it, if there are any.
    pub fn around(&self, text: &str) -> Option<String> {
        let tokens = &self.sections.last()?.tokens;
        let at = tokens.iter().position(|token| *token == Token::Text)?;
        let (before, after) = (literals(&tokens[..at]), literals(&tokens[at..]));
        let adds_words = !before.trim().is_empty() || !after.trim().is_empty();
        (adds_words && !text.is_empty()).then(|| format!("{before}{text}{after}"))
    }

    /// The section for a number, and whether it needs a minus sign before it.
    fn section(&self, number: f64) -> Option<(&[Token], bool)> {
        let first = self.sections.first()?;
        let section = if first.condition.is_some() {
            self.sections
                .iter()
                .find(|section| section.admits(number))?
        } else {
            let index = if number < 0.0 {
                1
            } else {
                2 * usize::from(number == 0.0)
            };
            let own = self
                .sections
                .get(index)
                .filter(|section| !section.tokens.contains(&Token::Text));
            own.unwrap_or(first)
        };
        // Words such as BC or S stand for the sign, if other numbers have other words.
        let words =
            |section: &Section| literals(&section.tokens).replace(|c: char| !c.is_alphabetic(), "");
        let positive = self
            .sections
            .iter()
            .find(|section| section.admits(number.abs()));
        let says_sign = !words(section).is_empty()
            && positive.is_some_and(|positive| words(positive) != words(section));
        Some(match positive {
            _ if number >= 0.0 || says_sign => (&section.tokens, false),
            positive => (&positive.unwrap_or(section).tokens, true),
        })
    }
}

/// `stored` is kept as it is if it is no number, such as `#N/A`.
pub fn number(stored: &str, format: Option<&Format>, from_1904: bool) -> Shown<'static> {
    let Some(number) = stored
        .parse::<f64>()
        .ok()
        .filter(|number| number.is_finite())
    else {
        return Shown::plain(stored.into());
    };
    let general = [Token::General];
    let (tokens, minus) = format
        .and_then(|format| format.section(number))
        .unwrap_or((&general, number < 0.0));
    let text = if dates::shows_date(tokens, number) {
        return dates::from_day_number(number, tokens, from_1904);
    } else if tokens.iter().any(|token| matches!(token, Token::Time(..))) {
        digits::sexagesimal(number.abs(), tokens)
    } else if stored.bytes().all(|byte| byte.is_ascii_digit()) && !tokens.contains(&Token::Percent)
    {
        // A long id has more digits than a float.
        digits::laid_out(stored, tokens)
    } else {
        let scale = if tokens.contains(&Token::Percent) {
            100.0
        } else {
            1.0
        };
        digits::laid_out(&digits::decimal(number.abs() * scale), tokens)
    };
    let sign = if minus { "-" } else { "" };
    Shown::plain(format!(
        "{sign}{}",
        text.trim().trim_start_matches(|c| minus && c == '+')
    ))
}

/// A date that is stored as such, and not as a day number.
pub fn written_date(stored: &str, format: Option<&Format>) -> Shown<'static> {
    let tokens = format
        .and_then(|format| format.sections.first())
        .map_or(&[][..], |section| &section.tokens);
    match stored.trim_end_matches('Z').parse() {
        Ok(moment) => dates::shown(moment, tokens),
        Err(_) => Shown::plain(stored.into()),
    }
}

fn literals(tokens: &[Token]) -> String {
    let letter = |token: &Token| match token {
        Token::Literal(letter) => Some(*letter),
        _ => None,
    };
    tokens.iter().filter_map(letter).collect()
}
