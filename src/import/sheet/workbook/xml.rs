//! Goes through the XML of a workbook's part without holding it.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::sync::LazyLock;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use regex::{Captures, Regex};

use super::damaged;
use crate::import::Refusal;
use crate::import::limits::MAX_FIELD_BYTES;
use crate::import::metered::Metered;
use crate::record::pattern;

const MAX_DEPTH: usize = 256;
/// A field at its limit, with room for its escapes.
const MAX_TEXT_BYTES: usize = 8 * MAX_FIELD_BYTES;
const TOO_LONG: &str = "a text in it is past the limit of 1 MiB for a field";

static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern("_x([0-9A-Fa-f]{4})_"));

/// Names go without their prefixes, which differ from one program to the next.
pub enum Node<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a BytesStart<'a>);

impl<'a> Tag<'a> {
    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        let mut all = self.0.attributes();
        let mut sound = all.with_checks(false).map_while(Result::ok);
        let found = sound.find(|own| own.key.local_name().into_inner() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default().into_owned()
    }

    pub fn number<T: std::str::FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn is(self, flag: &str) -> bool {
        matches!(self.get(flag).as_deref(), Some("1" | "true"))
    }
}

pub fn walk(
    source: &mut dyn Read,
    visit: &mut dyn FnMut(Node) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (source, allowance) = Metered::new(source, 0, TOO_LONG);
    let mut reader = Reader::from_reader(BufReader::with_capacity(64 * 1024, source));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        buffer.clear();
        allowance.set(MAX_TEXT_BYTES as u64);
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(damaged("it is nested too deeply"));
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().into_inner(), Tag(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.local_name().into_inner()))?;
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                visit(Node::Text(
                    &escape::unescape(&format!("&{};", &*name)).map_err(damaged)?,
                ))?;
            }
            Event::Eof if depth > 0 => return Err(damaged("a part of it is cut off")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub fn append(text: &mut String, more: &str) -> Result<(), Refusal> {
    text.push_str(more);
    if text.len() > MAX_TEXT_BYTES {
        Err(damaged(TOO_LONG))
    } else {
        Ok(())
    }
}

/// Gathers a text from its runs, without the readings that Japanese sets above it.
#[derive(Default)]
pub struct RichText {
    text: String,
    in_run: bool,
    in_reading: bool,
}

impl RichText {
    pub fn visit(&mut self, node: &Node) -> Result<(), Refusal> {
        match node {
            Node::Open("t", _) => self.in_run = true,
            Node::Close("t") => self.in_run = false,
            Node::Open("rPh", _) => self.in_reading = true,
            Node::Close("rPh") => self.in_reading = false,
            Node::Text(text) if self.in_run && !self.in_reading => append(&mut self.text, text)?,
            _ => {}
        }
        Ok(())
    }

    pub fn finish_into(&mut self, out: &mut String) {
        out.push_str(&unescaped(&self.text));
        self.text.clear();
    }
}

/// Excel writes what XML cannot hold as `_x000D_`.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains("_x") {
        return text.into();
    }
    ESCAPE.replace_all(text, |escape: &Captures| {
        let letter = u32::from_str_radix(&escape[1], 16)
            .ok()
            .and_then(char::from_u32);
        letter.map_or_else(|| escape[0].to_owned(), String::from)
    })
}
