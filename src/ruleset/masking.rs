//! A ruleset without some of its prose. It plays as before, and keeps its revision.

use toml::{Table, Value};

use super::{Fault, Ruleset, Text};

/// The keys whose texts are values of rules, or names and hashes that the program reads.
const NOT_PROSE: [&str; 9] = [
    "set", "value", "steps", "others", "silent", "topic", "kind", "at", "sentence",
];
const SECTIONS: [&str; 7] = [
    "rules", "custom", "unplayed", "counts", "notes", "variants", "aside",
];

/// A piece of free text in a ruleset file.
#[derive(Clone, Copy)]
pub enum Prose<'a> {
    /// Words copied from one of the record's texts.
    Copy(Text, &'a str),
    /// What one of them says, in other words.
    Paraphrase(Text, &'a str),
    /// A reason, note, title or comment, which may quote anything.
    Remark(&'a str),
    /// The game's name, or who made the ruleset.
    Label(&'a str),
    /// In a reconstruction, a reason or note that belongs to no rule which names this record.
    Elsewhere(&'a str),
}

impl Ruleset {
    pub fn is_masked(&self) -> bool {
        self.revision != crate::text::anchor::short_hash(&self.text)
    }

    /// With `notice` in the place of all prose that `hides` picks on behalf of one of its records, or `None` if it picks none.
    pub fn masked(
        &self,
        record: &str,
        notice: &str,
        hides: impl Fn(Prose) -> bool,
    ) -> Result<Option<Self>, Vec<Fault>> {
        let unreadable =
            |error: toml::de::Error| vec![Fault::at(&self.text, 0, error.message().to_owned())];
        let whole: Table = self.text.parse().map_err(unreadable)?;
        let (mut file, mask) = (
            whole.clone(),
            Mask {
                notice,
                hides: &hides,
                record: self.is_reconstruction.then_some(record),
            },
        );
        for (key, value) in &mut file {
            match value {
                _ if SECTIONS.contains(&key.as_str()) => mask.section(key, value),
                Value::String(text)
                    if ["game", "title", "author", "labelled"].contains(&key.as_str())
                        && hides(Prose::Label(text)) =>
                {
                    notice.clone_into(text);
                }
                _ => {}
            }
        }
        let mut comments = self.text.lines().filter_map(|line| line.split_once('#'));
        if file == whole && !comments.any(|(_, comment)| hides(Prose::Remark(comment))) {
            return Ok(None);
        }
        // Written afresh, the file has lost its comments.
        let text =
            format!("# {notice} stands for words of this file that cannot be shown.\n{file}");
        let masked = super::check::stored(super::file::read(&text)?)?;
        Ok(Some(Self {
            revision: self.revision.clone(),
            ..masked
        }))
    }
}

struct Mask<'a> {
    notice: &'a str,
    hides: &'a dyn Fn(Prose) -> bool,
    /// The one that is masked, in a reconstruction.
    record: Option<&'a str>,
}

impl Mask<'_> {
    fn section(&self, name: &str, section: &mut Value) {
        if name == "aside" {
            return self.walk(name, section, None);
        }
        let Value::Table(entries) = section else {
            return self.part(name, section);
        };
        for (_, entry) in entries {
            let agreed = says(entry, Text::Description) == says(entry, Text::Quotation);
            self.part(name, entry);
            self.keep_verdict(entry, agreed);
        }
    }

    fn part(&self, key: &str, part: &mut Value) {
        if self.record.is_none_or(|record| names(part, record)) {
            return self.walk(key, part, None);
        }
        let hides = |prose: Prose| match prose {
            Prose::Remark(words) => (self.hides)(Prose::Elsewhere(words)),
            other => (self.hides)(other),
        };
        let elsewhere = Mask {
            hides: &hides,
            notice: self.notice,
            record: self.record,
        };
        elsewhere.walk(key, part, None);
    }

    fn walk(&self, key: &str, value: &mut Value, text: Option<Text>) {
        let text = Text::BOTH.into_iter().find(|own| own.key() == key).or(text);
        match value {
            _ if NOT_PROSE.contains(&key) => {}
            Value::String(words) => {
                let prose = match (key, text) {
                    ("words", Some(text)) => Prose::Copy(text, words),
                    ("says", Some(text)) => Prose::Paraphrase(text, words),
                    _ => Prose::Remark(words),
                };
                if (self.hides)(prose) {
                    self.notice.clone_into(words);
                }
            }
            Value::Array(items) => {
                items.iter_mut().for_each(|item| self.walk(key, item, text));
                // A note would raise a finding whose only words were the notice.
                items.retain(|item| !self.is_notice(item.get("text")));
                if key == "words" {
                    items.dedup();
                }
            }
            // A reconstruction's passage. The words of another record are that record's to hide.
            Value::Table(passage) if key == "from" && self.record.is_some() => {
                let said = |key: &str| passage.get(key).and_then(Value::as_str).map(str::trim);
                let is_its_own = said("record") == self.record;
                let text = said("text").and_then(|text| text.parse().ok());
                if let Some(words) = passage.get_mut("words").filter(|_| is_its_own) {
                    self.walk("words", words, text);
                }
            }
            Value::Table(table) => {
                table
                    .iter_mut()
                    .for_each(|(key, own)| self.walk(key, own, text));
                // The program then says the value in its own words.
                let has_value = table.contains_key("value") || table.contains_key("steps");
                if has_value && self.is_notice(table.get("says")) {
                    table.remove("says");
                }
            }
            _ => {}
        }
    }

    /// Two statements without values agree if they say the same, and notices must not change that.
    fn keep_verdict(&self, entry: &mut Value, agreed: bool) {
        let said = Text::BOTH.map(|text| says(entry, text));
        if said.contains(&None) || agreed == (said[0] == said[1]) {
            return;
        }
        for text in Text::BOTH {
            if let Some(says) = entry
                .get_mut(text.key())
                .and_then(|own| own.get_mut("says"))
            {
                let side = if agreed {
                    String::new()
                } else {
                    format!(" (the {text})")
                };
                *says = format!("{}{side}", self.notice).into();
            }
        }
    }

    fn is_notice(&self, value: Option<&Value>) -> bool {
        value.and_then(Value::as_str) == Some(self.notice)
    }
}

/// Whether a passage within it names the record.
fn names(part: &Value, record: &str) -> bool {
    match part {
        Value::Array(items) => items.iter().any(|item| names(item, record)),
        Value::Table(table) => {
            table.get("record").and_then(Value::as_str).map(str::trim) == Some(record)
                || table.values().any(|own| names(own, record))
        }
        _ => false,
    }
}

fn says(entry: &Value, text: Text) -> Option<&str> {
    Some(
        entry
            .get(text.key())?
            .get("says")?
            .as_str()?
            .trim_end_matches('.'),
    )
}
