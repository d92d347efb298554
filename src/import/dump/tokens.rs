//! The words, strings and signs of SQL, as dump tools write it.

use std::borrow::Cow;

/// No more are noted between two statements.
const MAX_CONDITIONALS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// A keyword, a bare name or a number.
    Word(&'a str),
    /// A string or a quoted name, with its escapes undone.
    Quoted(Cow<'a, str>),
    Sign(char),
}

impl Token<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the last token began.
    pub start: usize,
    /// MySQL has backslash escapes, and standard SQL does not.
    pub backslashes: bool,
    /// A string or comment ran to the end of the text.
    pub cut_off: bool,
    /// The comments that MySQL would run, such as `/*!40000 DELETE … */`: where each began, and its statement.
    pub conditionals: Vec<(usize, &'a str)>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            rest: text,
            start: 0,
            backslashes: true,
            cut_off: false,
            conditionals: Vec::new(),
        }
    }

    /// Where the last token ended.
    pub fn end(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The text from an offset to the end of the last token.
    pub fn since(&self, offset: usize) -> &'a str {
        self.text.get(offset..self.end()).unwrap_or_default()
    }

    pub fn skip_past(&mut self, end: &str) {
        let found = self.rest.split_once(end);
        self.cut_off |= found.is_none() && end != "\n";
        self.rest = found.map_or("", |(_, rest)| rest);
    }

    fn block_comment(&mut self) {
        let at = self.end();
        self.skip_past("*/");
        let comment = self.since(at);
        if let Some(inside) = comment.strip_prefix("/*!").or(comment.strip_prefix("/*M!"))
            && self.conditionals.len() < MAX_CONDITIONALS
        {
            let statement = inside
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .trim_end_matches("*/");
            self.conditionals.push((at, statement.trim()));
        }
    }

    fn quoted(&mut self, mark: char) -> Option<Cow<'a, str>> {
        let escape = if self.backslashes && mark != '`' {
            '\\'
        } else {
            mark
        };
        let mut unescaped = String::new();
        loop {
            let at = self
                .rest
                .bytes()
                .position(|byte| char::from(byte) == mark || char::from(byte) == escape)?;
            let (plain, mut after) = (&self.rest[..at], self.rest[at..].chars());
            let closing = after.next()? == mark;
            self.rest = after.as_str();
            if closing && !self.rest.starts_with(mark) {
                return Some(if unescaped.is_empty() {
                    plain.into()
                } else {
                    (unescaped + plain).into()
                });
            }
            unescaped.push_str(plain);
            let letter = match after.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'b' => '\u{8}',
                'Z' => '\u{1a}',
                // MySQL keeps these two escaped, for the sake of LIKE.
                wildcard @ ('%' | '_') => {
                    unescaped.push('\\');
                    wildcard
                }
                other => other,
            };
            unescaped.push(letter);
            self.rest = after.as_str();
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.rest = self.rest.trim_start();
            match self.rest.as_bytes() {
                [b'-', b'-', ..] | [b'#', ..] => self.skip_past("\n"),
                [b'/', b'*', ..] => self.block_comment(),
                _ => break,
            }
        }
        let first = self.rest.chars().next()?;
        self.start = self.end();
        let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
        let is_number = first.is_ascii_digit() || first == '-';
        if in_word(first) || is_number {
            let end = self
                .rest
                .find(|c: char| !(in_word(c) || (is_number && matches!(c, '.' | '-' | '+'))));
            let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest;
            return Some(Token::Word(word));
        }
        self.rest = &self.rest[first.len_utf8()..];
        if !matches!(first, '\'' | '"' | '`') {
            return Some(Token::Sign(first));
        }
        let quoted = self.quoted(first);
        if quoted.is_none() {
            (self.cut_off, self.rest) = (true, "");
        }
        quoted.map(Token::Quoted)
    }
}
