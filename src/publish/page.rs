//! Turns a served page into one that can be read from disk.

use super::tags::{Tag, Token, tokens};

const LINK_ATTRIBUTES: [&str; 3] = ["href", "src", "action"];

pub struct Page<'a> {
    tokens: Vec<Token<'a>>,
    is_dropped: Vec<bool>,
}

impl<'a> Page<'a> {
    /// What is dropped here is gone before any link is followed.
    pub fn new(html: &'a str, quotations: bool) -> Self {
        let tokens = tokens(html);
        let mut is_dropped = vec![false; tokens.len()];
        for (at, tag) in tags(&tokens) {
            // Modules do not load from disk.
            let is_live =
                tag.has("data-live") || (tag.name == "script" && tag.get("type") == Some("module"));
            if is_live || (!quotations && tag.has("data-quotation")) {
                is_dropped[at..=tag.end].fill(true);
            }
        }
        Self { tokens, is_dropped }
    }

    /// Its links into the site, each with the position of its tag.
    pub fn links(&self) -> Vec<(usize, String)> {
        let kept = tags(&self.tokens).filter(|&(at, _)| !self.is_dropped[at]);
        kept.filter_map(|(at, tag)| {
            let link = link_of(tag)?.1;
            Some((at, link.replace("&#38;", "&").replace("&amp;", "&")))
        })
        .collect()
    }

    /// `links` gives each link's new address, or none if what it leads to is not published.
    pub fn finish(mut self, imprint: &str, links: Vec<(usize, Option<String>)>) -> String {
        let mut rewritten: Vec<Option<String>> = vec![None; self.tokens.len()];
        for (at, address) in links {
            let Some(tag) = self.tokens[at].tag() else {
                continue;
            };
            if let Some(address) = address {
                let (own, address) = (link_of(tag).unzip().0, address.replace('&', "&amp;"));
                let link = |name, value| Some(if Some(name) == own { &*address } else { value });
                rewritten[at] = Some(tag.rewritten(tag.name, link));
            } else if let Some((first, last)) = self.mere_link(at) {
                self.is_dropped[first..=last].fill(true);
            } else {
                let is_drawn = self.around(tag).any(|outer| outer.name == "svg");
                let name = if is_drawn { "g" } else { "span" };
                let look = |name, value| matches!(name, "class" | "id" | "dir").then_some(value);
                rewritten[tag.end] = Some(format!("</{name}>"));
                rewritten[at] = Some(tag.rewritten(name, look));
            }
        }
        let mut html = String::new();
        for (at, token) in self.tokens.iter().enumerate() {
            match (token, &rewritten[at]) {
                _ if self.is_dropped[at] => {}
                (_, Some(own)) => html.push_str(own),
                (Token::Other("</main>"), _) => html.extend([imprint, "</main>"]),
                (Token::Start(tag), _) if tag.is_of_class("needs-program") => {
                    let shown = |name, value| (name != "hidden").then_some(value);
                    html.push_str(&tag.rewritten(tag.name, shown));
                }
                (Token::Start(tag), _) => html.push_str(tag.source),
                // Templates escape these everywhere, but only attributes need it.
                (Token::Text(text), _) if text.contains("&#3") => {
                    html.push_str(&text.replace("&#39;", "'").replace("&#34;", "\""));
                }
                (Token::Text(text) | Token::Other(text), _) => html.push_str(text),
            }
        }
        html
    }

    /// The first and last token of what is nothing without this link. Any other link leaves its words behind.
    fn mere_link(&self, at: usize) -> Option<(usize, usize)> {
        let tag = self.tokens[at].tag()?;
        let is_listed = self.around(tag).any(|outer| outer.is_of_class("downloads"));
        match self.around(tag).next() {
            Some(item) if is_listed && item.name == "li" => Some((tag.parent?, item.end)),
            _ => (is_listed
                || tag.name != "a"
                || tag.is_of_class("button")
                || self.around(tag).any(|outer| outer.name == "nav"))
            .then_some((at, tag.end)),
        }
    }

    /// From the inside out.
    fn around(&self, tag: &Tag) -> impl Iterator<Item = &Tag<'a>> {
        let at = |position: Option<usize>| self.tokens[position?].tag();
        std::iter::successors(at(tag.parent), move |outer| at(outer.parent))
    }
}

fn tags<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = (usize, &'b Tag<'a>)> {
    (tokens.iter().enumerate()).filter_map(|(at, token)| Some((at, token.tag()?)))
}

fn link_of<'a>(tag: &Tag<'a>) -> Option<(&'a str, &'a str)> {
    let may_have = tag.source.contains("=\"/");
    let mut attributes = may_have.then(|| tag.attributes())?;
    attributes.find(|(name, value)| LINK_ATTRIBUTES.contains(name) && value.starts_with('/'))
}
