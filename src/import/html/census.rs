//! Counts a page's tags and attributes before it is parsed. The parser would hold each one, and compares every
//! attribute of a tag with all the others.

use super::tree::MAX_PARTS;

const MAX_ATTRIBUTES: usize = 500;

/// The limit that the page is past, if any.
pub fn check(markup: &str) -> Result<(), String> {
    // The attributes of every `html` or `body` tag are added to the first.
    let (mut rest, mut parts, mut of_roots) = (markup, 0, 0);
    while let Some((text, inside)) = rest.split_once('<') {
        rest = inside;
        if let Some(comment) = inside.strip_prefix("!--") {
            parts += 1;
            rest = comment.split_once("-->").map_or("", |(_, after)| after);
        } else if let tag = inside.strip_prefix('/').unwrap_or(inside)
            && tag.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            let (name, tag) =
                tag.split_at(tag.find(|c| ends_name(c) || c == '<').unwrap_or(tag.len()));
            let (mut count, after) = attributes(tag);
            let (is, opens) = (
                |wanted| name.eq_ignore_ascii_case(wanted),
                !inside.starts_with('/'),
            );
            parts += usize::from(opens) + count + usize::from(!text.is_empty());
            if is("html") || is("body") {
                of_roots += count;
                count = of_roots;
            }
            if count > MAX_ATTRIBUTES && super::is_element(&name.to_lowercase()) {
                return Err(format!("{MAX_ATTRIBUTES} attributes in one tag"));
            }
            rest = if opens && (is("script") || is("style")) {
                at_end_tag(name, after)
            } else {
                after
            };
        }
        if parts > MAX_PARTS {
            return Err(format!("{MAX_PARTS} elements and attributes"));
        }
    }
    Ok(())
}

fn ends_name(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, '/' | '>')
}

/// How many there are, or one more than the limit, and what follows them.
fn attributes(mut tag: &str) -> (usize, &str) {
    for count in 0..=MAX_ATTRIBUTES {
        tag = tag.trim_start_matches(|c| ends_name(c) && c != '>');
        if tag.is_empty() || tag.starts_with('>') {
            return (count, tag.get(1..).unwrap_or_default());
        }
        tag = tag
            .trim_start_matches(|c| !ends_name(c) && c != '=')
            .trim_ascii_start();
        if let Some(value) = tag.strip_prefix('=').map(str::trim_ascii_start) {
            tag = match value.chars().next() {
                Some(mark @ ('"' | '\'')) => {
                    value[1..].split_once(mark).map_or("", |(_, after)| after)
                }
                _ => value.trim_start_matches(|c: char| !c.is_ascii_whitespace() && c != '>'),
            };
        }
    }
    (MAX_ATTRIBUTES + 1, tag)
}

fn at_end_tag<'a>(name: &str, text: &'a str) -> &'a str {
    let is_end = |&at: &usize| {
        text.get(at + 2..at + 2 + name.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let end = text.match_indices("</").map(|(at, _)| at).find(is_end);
    &text[end.unwrap_or(text.len())..]
}
