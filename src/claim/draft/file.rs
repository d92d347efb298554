//! A draft as a ruleset file.

use itertools::Itertools;

use super::sheet::{Row, Sheet, Stated};
use super::{Draft, Material};
use crate::rule::{Names, PieceKind, Rule, Value};
use crate::ruleset::authoring::QUOTING_COMMENT;
use crate::ruleset::{FoldedTexts, Text, UNCHECKED};
use crate::text::Span;
use crate::text::anchor::first_place;
use crate::text::one_line;

const GUIDE: &str = "\
# A draft. Check each rule against its words, and add what is missing: `ludarium ruleset reference` lists the rules.
# Then put your name in `labelled`, and the texts that you have read through in `examined`.
";
const GUESSED_FAMILY: &str =
    "The texts do not show clearly which family the game is of, so that is a guess too.";
const UNFIT: &str = "The program could not make a game of this with the other rules.";

pub fn written(material: &Material, sheet: &Sheet) -> String {
    let subject = material.subject;
    let mut lines = Vec::from_iter(subject.id.map(|id| format!("id = {}", Value::from(id))));
    lines.extend([
        format!("evidence = {}", Value::from(subject.evidence)),
        format!("game = {}", quoted(subject.game)),
        format!("family = {}", quoted(material.family.name)),
        format!("labelled = {}", quoted(UNCHECKED)),
        "examined = []".to_owned(),
    ]);
    lines.extend(
        subject
            .texts
            .only()
            .map(|only| format!("texts = [\"{only}\"]")),
    );
    if material.is_family_guessed {
        lines.push(format!("notes = [{{ text = {} }}]", quoted(GUESSED_FAMILY)));
    }
    let mut names = material.family.usual_names();
    if !sheet.kinds.is_empty() {
        names.1.clone_from(&sheet.kinds);
        lines.push("\n[kinds]".to_owned());
        lines.extend(sheet.kinds.iter().map(kind));
    }
    let writer = Writer {
        texts: subject.texts.folded(),
        text: material.text,
        names: &names,
    };
    let rules = material.family.rules_for(names.kinds()).iter();
    for rule in rules.sorted_by_key(|rule| rule.topic) {
        let row = sheet.rows.iter().find(|row| row.rule == rule.name);
        lines.extend(row.and_then(|row| writer.section(rule, row)));
    }
    format!("{GUIDE}{}\n", lines.join("\n"))
}

pub fn uncovered(draft: &Draft) -> String {
    let comment = |words: &str| one_line(&words.replace(char::is_control, " "));
    let mut lines = (draft.uncovered.iter())
        .map(|sentence| format!("{QUOTING_COMMENT} {}\n", comment(sentence)));
    match lines.join("") {
        none if none.is_empty() => none,
        lines => format!(
            "\n# Sentences of the {} that are not played:\n{lines}",
            draft.text
        ),
    }
}

struct Writer<'a> {
    texts: FoldedTexts<'a>,
    text: Text,
    names: &'a Names,
}

impl Writer<'_> {
    fn section(&self, rule: &Rule, row: &Row) -> Option<String> {
        let mut lines = Vec::new();
        for text in Text::BOTH {
            // Else one reading would pass off the other text's value as its own.
            let is_told = |own: &&Stated| own.is_played || row.played(text.other()).is_some();
            if let Some(stated) = row.stated[text as usize].as_ref().filter(is_told) {
                let (said, words) = (self.said(rule, stated), self.words(text, &stated.words));
                lines.extend(
                    said.map(|said| format!("{} = {{ {said}, words = {words} }}", text.key())),
                );
            }
        }
        if let Some(assumed) = &row.assumed {
            let (value, why) = (&assumed.value, quoted(assumed.why));
            lines.push(format!("assumed = {{ value = {value}, why = {why} }}"));
            lines.extend((!assumed.words.is_empty()).then(|| {
                let (key, words) = (self.text.key(), self.words(self.text, &assumed.words));
                format!(
                    "notes = [{{ text = \"Guessed from these words.\", {key}.words = {words} }}]"
                )
            }));
        }
        (!lines.is_empty()).then(|| format!("\n[rules.{}]\n{}", rule.name, lines.join("\n")))
    }

    fn said(&self, rule: &Rule, stated: &Stated) -> Option<String> {
        let value = &stated.value;
        if stated.is_played && stated.remark.is_empty() {
            return Some(format!("value = {value}"));
        }
        let says = quoted(&(rule.words(value, self.names).ok()? + stated.remark));
        Some(if stated.is_played {
            format!("value = {value}, says = {says}")
        } else {
            format!("says = {says}, unplayable = {}", quoted(UNFIT))
        })
    }

    /// Words are found again at their first place in the text, so those that stand earlier too take their sentence along.
    fn words(&self, text: Text, spans: &[Span]) -> Value {
        let field = self.texts.of(text);
        let passage = |span: Span| {
            let first = first_place(span.of(field.text), field).current();
            let is_first = first.is_some_and(|first| first.overlaps(span));
            let span = if is_first { span } else { field.sentence(span) };
            one_line(span.of(field.text))
        };
        let joined = spans
            .iter()
            .copied()
            .sorted()
            .coalesce(|one, next| one.overlaps(next).then(|| one.to(next)).ok_or((one, next)));
        match joined.map(passage).unique().collect_vec().as_slice() {
            [only] => only.as_str().into(),
            several => several.to_vec().into(),
        }
    }
}

fn kind(kind: &PieceKind) -> String {
    let picture = kind.picture.map(|own| format!(", picture = \"{own}\""));
    let (name, picture) = (quoted(&kind.name), picture.unwrap_or_default());
    format!("{} = {{ name = {name}{picture} }}", kind.id)
}

fn quoted(text: &str) -> Value {
    one_line(text).into()
}
