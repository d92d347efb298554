//! One row of a table. Its values stay in the dump's text until they are asked for.

use std::borrow::Cow;
use std::rc::Rc;

use super::schema::other_name;
use super::tokens::{Token, Tokens};

pub struct Row<'a> {
    pub at: usize,
    pub text: &'a str,
    pub columns: Rc<[Cow<'a, str>]>,
    /// Where each value begins in the text.
    pub starts: Box<[usize]>,
    pub backslashes: bool,
}

impl<'a> Row<'a> {
    pub fn has(&self, column: &str) -> bool {
        self.position(column).is_some()
    }

    /// The value without its outer spaces. `NULL` and a missing column are empty.
    pub fn get(&self, column: &str) -> Cow<'a, str> {
        let found = self.position(column).and_then(|index| {
            let mut tokens = Tokens::new(&self.text[self.starts[index]..]);
            tokens.backslashes = self.backslashes;
            value(&mut tokens).ok()?.0
        });
        match found.unwrap_or_default() {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    fn position(&self, column: &str) -> Option<usize> {
        let named = |column: &str| {
            self.columns
                .iter()
                .position(|name| name.eq_ignore_ascii_case(column))
        };
        named(column).or_else(|| named(other_name(column)?))
    }
}

/// Why a dump cannot be read on.
pub enum Stop {
    /// The text ended inside a statement.
    End,
    Unexpected(&'static str),
    TooLarge,
}

/// A value, and the token after it.
pub fn value<'a>(tokens: &mut Tokens<'a>) -> Result<(Option<Cow<'a, str>>, Token<'a>), Stop> {
    let mut next = || tokens.next().ok_or(Stop::End);
    let from_hex = |digits: &str| {
        hex::decode(digits)
            .ok()
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned().into())
    };
    Ok(match (next()?, next()?) {
        (Token::Quoted(text), after) => (Some(text), after),
        (prefix, Token::Quoted(digits)) if prefix.is("x") => (from_hex(&digits), next()?),
        // Such as `_utf8'text'`, `N'text'` and `b'1'`.
        (Token::Word(prefix), Token::Quoted(text))
            if prefix.starts_with('_') || prefix.len() == 1 =>
        {
            (Some(text), next()?)
        }
        (Token::Word(prefix), Token::Word(digits)) if prefix.starts_with('_') => {
            (digits.strip_prefix("0x").and_then(from_hex), next()?)
        }
        (word, after) if word.is("NULL") || word.is("DEFAULT") => (None, after),
        (Token::Word(_), Token::Sign('(')) if next()? == Token::Sign(')') => (None, next()?),
        (Token::Word(word), after) => (
            word.strip_prefix("0x").map_or(Some(word.into()), from_hex),
            after,
        ),
        (Token::Sign(_), _) => return Err(Stop::Unexpected("a value")),
    })
}
