//! The code of a number format, such as `0" AD";0" BC"`.

use std::cmp::Ordering;

use itertools::Itertools;

/// Excel's own limit.
const MAX_CHARS: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Literal(char),
    /// A place for a digit, which is filled with a zero if it says so.
    Digit {
        padded: bool,
    },
    Point,
    Percent,
    /// The number as it is.
    General,
    Text,
    /// One of `ymdhs`, and how often it is written.
    Time(char, usize),
}

#[derive(Default)]
pub struct Section {
    /// How a number may compare with the bound, and that bound.
    pub condition: Option<(Vec<Ordering>, f64)>,
    pub tokens: Vec<Token>,
}

impl Section {
    pub fn admits(&self, number: f64) -> bool {
        let holds = |(orders, bound): &(Vec<Ordering>, f64)| {
            number
                .partial_cmp(bound)
                .is_some_and(|order| orders.contains(&order))
        };
        self.condition.as_ref().is_none_or(holds)
    }

    /// Colours and languages are passed over.
    fn bracket(&mut self, inside: &str) {
        let bound = inside.trim_start_matches(['<', '>', '=']);
        let lower = inside.to_ascii_lowercase();
        if let Some(currency) = inside.strip_prefix('$') {
            self.tokens.extend(
                currency
                    .chars()
                    .take_while(|&c| c != '-')
                    .map(Token::Literal),
            );
        } else if let Ok(unit @ ('h' | 'm' | 's')) = lower.chars().all_equal_value() {
            self.tokens.push(Token::Time(unit, lower.len()));
        } else if let Ok(number) = bound.trim().parse() {
            let signs = [
                ('<', Ordering::Less),
                ('>', Ordering::Greater),
                ('=', Ordering::Equal),
            ];
            let orders = signs.into_iter().filter(|(sign, _)| inside.contains(*sign));
            self.condition = Some((orders.map(|(_, order)| order).collect(), number));
        }
    }
}

pub fn sections(code: &str) -> Vec<Section> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    let mut rest = &code[..code.floor_char_boundary(4 * MAX_CHARS)];
    // Fractions, exponents and thousands that stand for the number would all round it.
    let mut rounds = false;
    loop {
        let begins = |word: &str| {
            rest.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        if let Some(word) = ["General", "AM/PM", "A/P"]
            .into_iter()
            .find(|word| begins(word))
        {
            section
                .tokens
                .extend((word == "General").then_some(Token::General));
            rest = &rest[word.len()..];
            continue;
        }
        let follows_digit = matches!(section.tokens.last(), Some(Token::Digit { .. }));
        let has_number = section
            .tokens
            .iter()
            .any(|token| matches!(token, Token::Digit { .. } | Token::General));
        let mut after = rest.chars();
        match after.next() {
            end @ (None | Some(';')) => {
                if std::mem::take(&mut rounds) {
                    section.tokens = vec![Token::General];
                }
                sections.push(std::mem::take(&mut section));
                if end.is_none() || sections.len() == 4 {
                    return sections;
                }
            }
            Some('"') => section
                .tokens
                .extend(after.by_ref().take_while(|&c| c != '"').map(Token::Literal)),
            Some('[') => {
                section.bracket(&after.by_ref().take_while(|&c| c != ']').collect::<String>());
            }
            Some('\\') => section.tokens.extend(after.next().map(Token::Literal)),
            // These only make room.
            Some('_' | '*') => drop(after.next()),
            Some(',') if follows_digit => rounds |= !after.as_str().starts_with(['0', '#', '?']),
            Some('/') if follows_digit && rest.contains(|c| matches!(c, '?' | '#' | '1'..='9')) => {
                rounds = true;
            }
            Some('E' | 'e') if after.as_str().starts_with(['+', '-']) && has_number => {
                rounds = true;
            }
            Some(letter) => match (letter.to_ascii_lowercase(), section.tokens.last_mut()) {
                (unit, Some(Token::Time(last, count))) if unit == *last => *count += 1,
                (unit @ ('y' | 'm' | 'd' | 'h' | 's'), _) if !has_number => {
                    section.tokens.push(Token::Time(unit, 1));
                }
                // The year in a local era.
                ('g', _) if !has_number => {}
                ('e' | 'b', _) if !has_number && rest.contains(['m', 'M']) => {
                    section.tokens.push(Token::Time('y', 4));
                }
                _ => section.tokens.push(sign(letter)),
            },
        }
        rest = after.as_str();
    }
}

fn sign(letter: char) -> Token {
    match letter {
        '0' | '#' | '?' => Token::Digit {
            padded: letter == '0',
        },
        '.' => Token::Point,
        '%' => Token::Percent,
        '@' => Token::Text,
        _ => Token::Literal(letter),
    }
}
