//! Sets a number's digits into the places of a format.

use std::collections::VecDeque;

use super::code::Token;
use super::literals;

/// Without the noise of binary arithmetic, as in 0.30000000000000004.
pub fn decimal(number: f64) -> String {
    let exact = number.to_string();
    let rounded = format!("{number:.14e}")
        .parse()
        .unwrap_or(number)
        .to_string();
    if rounded.len() + 3 < exact.len() {
        rounded
    } else {
        exact
    }
}

/// `number` has no sign. Digits that have no place go beside the outermost ones.
pub fn laid_out(number: &str, tokens: &[Token]) -> String {
    let is_place = |token: &Token| matches!(token, Token::Digit { .. });
    if let Some(at) = tokens
        .iter()
        .position(|token| matches!(token, Token::General | Token::Text))
    {
        let percent = if tokens.contains(&Token::Percent) {
            "%"
        } else {
            ""
        };
        return format!(
            "{}{number}{percent}{}",
            literals(&tokens[..at]),
            literals(&tokens[at..])
        );
    }
    let Some(last_place) = tokens.iter().rposition(is_place) else {
        // Words in place of the number, such as “unknown” for zero. A dash or a blank would only hide it.
        let words = literals(tokens);
        return if words.contains(char::is_alphabetic) {
            words
        } else {
            number.into()
        };
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (body, tail) = tokens.split_at(last_place + 1);
    // In 00.00.00 the points part groups of digits.
    let mut points = (0..body.len()).filter(|&at| body[at] == Token::Point);
    let point = points.next().filter(|_| points.next().is_none());
    let (left, right) = body.split_at(point.unwrap_or(body.len()));

    let (mut text, mut digits) = (VecDeque::new(), whole.chars().rev());
    let first_place = left.iter().position(is_place).unwrap_or(left.len());
    for token in left[first_place..].iter().rev() {
        place(*token, &mut digits)
            .into_iter()
            .for_each(|letter| text.push_front(letter));
    }
    digits.for_each(|digit| text.push_front(digit));
    let mut digits = fraction.chars();
    let mut decimals: String = right
        .iter()
        .skip(1)
        .filter_map(|token| place(*token, &mut digits))
        .collect();
    decimals.extend(digits);
    let point = if decimals.is_empty() { "" } else { "." };
    let plain = |tokens: &[Token]| -> String {
        tokens
            .iter()
            .filter_map(|token| place(*token, &mut "".chars()))
            .collect()
    };
    format!(
        "{}{}{point}{decimals}{}",
        plain(&left[..first_place]),
        String::from_iter(text),
        plain(tail)
    )
}

fn place(token: Token, digits: &mut impl Iterator<Item = char>) -> Option<char> {
    match token {
        Token::Digit { padded } => digits.next().or(padded.then_some('0')),
        Token::Literal(letter) => Some(letter),
        Token::Point => Some('.'),
        Token::Percent => Some('%'),
        _ => None,
    }
}

/// Days as hours, minutes and seconds, which is also how spreadsheets are made to show degrees.
/// The first unit never wraps round, and the last takes the fraction.
pub fn sexagesimal(days: f64, tokens: &[Token]) -> String {
    const TICKS_IN_SECOND: f64 = 10_000.0;
    let mut ticks = (days * 86_400.0 * TICKS_IN_SECOND).round();
    let last = tokens
        .iter()
        .rposition(|token| matches!(token, Token::Time(..)));
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        match *token {
            Token::Time(unit, width) => {
                let seconds = match unit {
                    'h' => 3600.0,
                    'm' => 60.0,
                    _ => 1.0,
                };
                let mut count = ticks / (seconds * TICKS_IN_SECOND);
                count = if Some(at) == last {
                    (count * 1e8).round() / 1e8
                } else {
                    count.floor()
                };
                ticks -= count * seconds * TICKS_IN_SECOND;
                text.extend((width > 1 && count < 10.0).then_some('0'));
                text.push_str(&count.to_string());
            }
            Token::Literal(letter) => text.push(letter),
            Token::Point if Some(at) < last => text.push('.'),
            _ => {}
        }
    }
    text
}
