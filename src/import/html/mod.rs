//! A portal page saved as HTML. Its markup is not known, so it is read by the text that a browser would show.

mod census;
mod tree;

use std::borrow::Cow;
use std::sync::LazyLock;
use std::time::Duration;

use regex::{Captures, Regex};
use scraper::{ElementRef, Html, Node};

use super::{Batch, opening, portal};
use crate::record::one_line;
use crate::record::pattern;

pub const MAX_BYTES: usize = 32 * 1024 * 1024;
const MAX_TIME: Duration = Duration::from_secs(30);

const UNSEEN: &str =
    "head script style noscript template nav footer select button svg iframe textarea";
const PARAGRAPHS: &str = "p table dl ul ol blockquote h1 h2 h3 h4 h5 h6 hr section article";
const LINES: &str = "div tr li dt dd pre caption header main aside form fieldset legend center address figure figcaption details summary";
const LABELS: &str = "b strong th td dt label span em i u h2 h3 h4 h5 h6";
const INLINE: &str = "html body title meta link base thead tbody tfoot colgroup col a abbr bdi bdo big br cite code data del dfn \
    font img input ins kbd mark nobr option optgroup picture q s samp small source strike sub sup time tt var wbr area map canvas \
    video audio object embed param dialog menu path g circle rect line polygon polyline use defs symbol";

static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(<?)<(/?)([A-Za-z][^\s/<>]*)"));

pub fn recognise(start: &str) -> bool {
    start.starts_with('<')
        && TAG
            .captures_iter(opening(start))
            .any(|tag| is_element(&tag[3].to_lowercase()))
}

pub fn read(source: &str, batch: &mut Batch) {
    let page = match source.len() {
        ..=MAX_BYTES => census::check(source)
            .and_then(|()| tree::parse(&with_stray_brackets_escaped(source), MAX_TIME)),
        _ => Err("32 MiB".to_owned()),
    };
    let page = match page {
        Ok(page) => page,
        Err(limit) => return batch.error("", past(&limit)),
    };
    let lower = source.to_ascii_lowercase();
    let unfinished = !lower.trim_end().ends_with('>')
        || lower.matches("<table").count() > lower.matches("</table").count();
    if lower.contains("<body")
        && !lower.contains("</body")
        && !lower.contains("</html")
        && unfinished
    {
        batch.error(
            format!("line {}", source.lines().count()),
            "The page stops before its end. It seems cut off: save the whole page again.",
        );
    }
    let text = visible_text(&page);
    if portal::recognise(&text) {
        batch.within("visible text", |batch| portal::read(&text, batch));
    } else {
        batch.error("", "This web page shows no evidence records. Save a page of the Ludii portal that lists them, each beginning with its Id.");
    }
    batch.format = "Ludii portal page (HTML)";
}

pub fn past(limit: &str) -> String {
    format!("The page is past the limit of {limit}. Save it as text instead.")
}

fn among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

fn is_element(name: &str) -> bool {
    let is_custom = name.contains([':', '-'])
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b":-".contains(&byte));
    is_custom
        || [LABELS, LINES, PARAGRAPHS, INLINE, UNSEEN]
            .iter()
            .any(|names| among(names, name))
}

/// Editors write `<<word>>` and `subradic<t>e`, which a parser would drop as tags.
fn with_stray_brackets_escaped(source: &str) -> Cow<'_, str> {
    TAG.replace_all(source, |tag: &Captures| {
        let links_nowhere = source[tag.get_match().start()..].starts_with("<a>");
        let is_doubled = !tag[1].is_empty() && tag[2].is_empty();
        if !is_element(&tag[3].to_lowercase()) || links_nowhere || is_doubled {
            tag[0].replace('<', "&lt;")
        } else {
            tag[0].to_owned()
        }
    })
}

/// A label that the markup sets apart begins a line and is followed by a tab, which tells it from words in the text.
fn visible_text(page: &Html) -> String {
    let mut text = Text::default();
    let mut steps = vec![(page.tree.root(), false, true)];
    while let Some((node, preformatted, entering)) = steps.pop() {
        let element = match node.value() {
            Node::Text(words) => {
                text.push(words, preformatted);
                continue;
            }
            other => other.as_element(),
        };
        let name = element.map_or("", |element| element.name());
        if among(UNSEEN, name) || element.is_some_and(|element| element.attr("hidden").is_some()) {
            continue;
        }
        if let Some(label) = ElementRef::wrap(node)
            .filter(|_| entering && among(LABELS, name))
            .and_then(|element| label(element, &text))
        {
            text.end_line(1);
            text.0.push_str(&label);
            text.0.push('\t');
            continue;
        }
        match name {
            "br" if entering => text.0.push('\n'),
            "td" | "th" => text.push(" ", false),
            _ if among(PARAGRAPHS, name) => text.end_line(2),
            _ if among(LINES, name) => text.end_line(1),
            _ => {}
        }
        if entering {
            steps.push((node, preformatted, false));
            steps.extend(
                node.children()
                    .rev()
                    .map(|child| (child, preformatted || name == "pre", true)),
            );
        }
    }
    text.end_line(1);
    text.0
}

fn label(element: ElementRef, before: &Text) -> Option<String> {
    let words: String = element.text().flat_map(str::chars).take(200).collect();
    let words = one_line(&words);
    // Italics and spans also mark titles within a sentence.
    let in_sentence = among("span em i u", element.value().name())
        && !before.at_line_start()
        && !words.ends_with(':');
    (portal::is_label(&words) && !in_sentence)
        .then(|| words.trim_end_matches([':', ' ']).to_owned())
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn at_line_start(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('\n')
    }

    fn push(&mut self, words: &str, preformatted: bool) {
        let words = if self.0.ends_with('\t') {
            words.trim_start().trim_start_matches(':')
        } else {
            words
        };
        for c in words.chars() {
            if preformatted || !c.is_ascii_whitespace() {
                self.0.push(c);
            } else if !self.0.ends_with([' ', '\t', '\n']) {
                self.0.push(' ');
            }
        }
    }

    fn end_line(&mut self, breaks: usize) {
        self.0.truncate(self.0.trim_end_matches(' ').len());
        let present = self
            .0
            .bytes()
            .rev()
            .take(breaks)
            .take_while(|&byte| byte == b'\n')
            .count();
        self.0.extend(std::iter::repeat_n('\n', breaks - present));
    }
}
