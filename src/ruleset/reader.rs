//! Walks a TOML document, and gathers every fault with its place instead of stopping at the first.

use std::cell::RefCell;
use std::str::FromStr;

use strum::VariantNames;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Fault, suggestion};
use crate::rule::Value;

const ROOT: &str = "a ruleset";

pub struct Reader<'a> {
    text: &'a str,
    faults: RefCell<Vec<Fault>>,
}

/// A value in the document, under the key that it was found by.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    reader: &'a Reader<'a>,
    value: &'a DeValue<'a>,
    pub key: &'a str,
    pub offset: usize,
}

impl<'a> Reader<'a> {
    pub fn read<T>(
        text: &'a str,
        read: impl FnOnce(Node<'_>) -> Option<T>,
    ) -> Result<T, Vec<Fault>> {
        let document = DeTable::parse(text).map_err(|error| {
            vec![Fault::at(
                text,
                error.span().map_or(0, |span| span.start),
                format!("this is not valid TOML: {}", error.message()),
            )]
        })?;
        let (reader, value) = (
            Reader {
                text,
                faults: RefCell::default(),
            },
            DeValue::Table(document.into_inner()),
        );
        let result = read(Node {
            reader: &reader,
            value: &value,
            key: ROOT,
            offset: 0,
        });
        let mut faults = reader.faults.take();
        faults.sort();
        faults.dedup();
        result.filter(|_| faults.is_empty()).ok_or(faults)
    }
}

impl<'a> Node<'a> {
    /// Always `None`, so that a reading function can end with it.
    pub fn fault<T>(self, message: impl Into<String>) -> Option<T> {
        self.lacks("", message)
    }

    /// A fault of a key that it does not have.
    pub fn lacks<T>(self, key: &str, message: impl Into<String>) -> Option<T> {
        const MAX_FAULTS: usize = 100;
        let mut faults = self.reader.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            let fault = Fault::at(self.reader.text, self.offset, message);
            faults.push(if self.key == ROOT {
                fault.about(key)
            } else {
                fault.lacking(key)
            });
        }
        None
    }

    fn child(self, key: &'a str, offset: usize, value: &'a Spanned<DeValue<'a>>) -> Node<'a> {
        Node {
            reader: self.reader,
            value: value.get_ref(),
            key,
            offset,
        }
    }

    pub fn children(self) -> Vec<Node<'a>> {
        let Some(table) = self.value.as_table() else {
            return self
                .fault(format!(
                    "`{}` must be a table: keys with values, as in {{ key = value }}",
                    self.key
                ))
                .unwrap_or_default();
        };
        table
            .iter()
            .map(|(key, value)| self.child(key.get_ref(), key.span().start, value))
            .collect()
    }

    /// The node, if it is a table. Any key but these is a fault.
    pub fn with_keys(self, keys: &[&str]) -> Option<Node<'a>> {
        for child in self
            .children()
            .into_iter()
            .filter(|child| !keys.contains(&child.key))
        {
            child.fault::<()>(format!(
                "`{}` means nothing here; {}",
                child.key,
                suggestion(child.key, keys.iter().copied())
            ));
        }
        self.value.is_table().then_some(self)
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let (key, value) = self
            .value
            .as_table()?
            .iter()
            .find(|(known, _)| known.get_ref() == key)?;
        Some(self.child(key.get_ref(), key.span().start, value))
    }

    pub fn require(self, key: &str) -> Option<Node<'a>> {
        self.get(key)
            .or_else(|| self.lacks(key, format!("`{key}` is missing from {}", self.name())))
    }

    /// The node, if its key can be a rule's name.
    pub fn named_plainly(self) -> Option<Node<'a>> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        if self.key.is_empty() || !self.key.chars().all(is_plain) {
            return self.fault("name a rule with letters, digits and hyphens");
        }
        Some(self)
    }

    fn name(self) -> String {
        if self.key.contains(' ') {
            self.key.to_owned()
        } else {
            format!("`{}`", self.key)
        }
    }

    /// The items of a list, or else the node itself as a list of one.
    pub fn items(self) -> Vec<Node<'a>> {
        match self.value.as_array() {
            Some(items) => items
                .iter()
                .map(|item| self.child(self.key, item.span().start, item))
                .collect(),
            None => vec![self],
        }
    }

    pub fn text(self) -> Option<String> {
        let text = self
            .value
            .as_str()
            .map(str::trim)
            .filter(|text| !text.is_empty());
        text.map(str::to_owned).or_else(|| {
            self.fault(format!(
                "`{}` must be some text in quotation marks",
                self.key
            ))
        })
    }

    pub fn flag(self) -> Option<bool> {
        self.value
            .as_bool()
            .or_else(|| self.fault(format!("`{}` must be true or false", self.key)))
    }

    pub fn choice<T: FromStr + VariantNames>(self) -> Option<T> {
        let name = self.text()?;
        let unknown = || {
            format!(
                "there is no {} `{name}`; {}",
                self.key,
                suggestion(&name, T::VARIANTS.iter().copied())
            )
        };
        name.parse().ok().or_else(|| self.fault(unknown()))
    }

    pub fn value(self) -> Option<Value> {
        let value = match self.value {
            DeValue::String(text) => Some(Value::String(text.to_string())),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .ok()
                .map(Value::Integer),
            DeValue::Float(number) => number.as_str().parse().ok().map(Value::Float),
            DeValue::Boolean(flag) => Some(Value::Boolean(*flag)),
            DeValue::Datetime(_) => None,
            DeValue::Array(_) => {
                return self
                    .items()
                    .into_iter()
                    .map(Node::value)
                    .collect::<Option<_>>()
                    .map(Value::Array);
            }
            DeValue::Table(_) => {
                let pairs = self
                    .children()
                    .into_iter()
                    .map(|child| Some((child.key.to_owned(), child.value()?)));
                return pairs.collect::<Option<_>>().map(Value::Table);
            }
        };
        value.or_else(|| self.fault("no rule takes a date, or so large a number"))
    }
}
