//! Finds the tags in our own pages, many times faster than a parser that must take any HTML.
//!
//! Templates escape every `<`, `>` and `"` of a text, close what they open, and put values in double quotes.

const VOID: [&str; 9] = [
    "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr",
];

pub enum Token<'a> {
    Text(&'a str),
    Start(Tag<'a>),
    /// An end tag, the doctype, or a script's data.
    Other(&'a str),
}

pub struct Tag<'a> {
    pub source: &'a str,
    pub name: &'a str,
    /// The positions of the tag that stands around it, and of its element's last token.
    pub parent: Option<usize>,
    pub end: usize,
}

pub fn tokens(html: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut open) = (Vec::new(), Vec::<(usize, &str)>::new());
    let mut rest = html;
    while let Some(start) = rest.find('<')
        && let Some(length) = rest[start..].find('>')
    {
        let (text, source) = rest[..=start + length].split_at(start);
        rest = &rest[start + length + 1..];
        match open.last() {
            _ if text.is_empty() => {}
            Some((_, "script")) => tokens.push(Token::Other(text)),
            _ => tokens.push(Token::Text(text)),
        }
        let (here, inside) = (tokens.len(), &source[1..length]);
        if let Some(name) = inside.strip_prefix('/') {
            let depth = open.iter().rposition(|(_, own)| *own == name);
            for (at, _) in open.drain(depth.unwrap_or(open.len())..) {
                if let Token::Start(tag) = &mut tokens[at] {
                    tag.end = here;
                }
            }
        }
        if inside.starts_with(['/', '!', '?']) {
            tokens.push(Token::Other(source));
            continue;
        }
        let name = inside
            .split([' ', '\n', '\r', '/'])
            .next()
            .unwrap_or_default();
        tokens.push(Token::Start(Tag {
            source,
            name,
            parent: open.last().map(|&(at, _)| at),
            end: here,
        }));
        if !inside.ends_with('/') && !VOID.contains(&name) {
            open.push((here, name));
        }
    }
    tokens.push(Token::Text(rest));
    tokens
}

impl<'a> Token<'a> {
    pub fn tag(&self) -> Option<&Tag<'a>> {
        match self {
            Self::Start(tag) => Some(tag),
            _ => None,
        }
    }
}

impl<'a> Tag<'a> {
    /// Names and values, which stay escaped.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let mut rest = self.source[1 + self.name.len()..].trim_end_matches(['>', '/']);
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let end = rest.find([' ', '\n', '\r', '=']).unwrap_or(rest.len());
            let (name, after) = rest.split_at(end);
            let valued = after
                .strip_prefix("=\"")
                .and_then(|own| own.split_once('"'));
            let value;
            (value, rest) = valued.unwrap_or(("", after));
            (!name.is_empty()).then_some((name, value))
        })
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        let mut attributes = self.source.contains(name).then(|| self.attributes())?;
        attributes.find(|(own, _)| *own == name).map(|own| own.1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn is_of_class(&self, class: &str) -> bool {
        let is_among = |classes: &str| classes.split(' ').any(|own| own == class);
        self.source.contains(class) && self.get("class").is_some_and(is_among)
    }

    /// Under this name, with the value that `keep` gives each attribute, or without it.
    pub fn rewritten<'b>(
        &self,
        name: &str,
        keep: impl Fn(&'b str, &'b str) -> Option<&'b str>,
    ) -> String
    where
        'a: 'b,
    {
        let mut tag = format!("<{name}");
        for (name, value) in self.attributes() {
            if let Some(value) = keep(name, value) {
                tag.extend([" ", name, "=\"", value, "\""]);
            }
        }
        tag + if self.source.ends_with("/>") {
            "/>"
        } else {
            ">"
        }
    }
}
