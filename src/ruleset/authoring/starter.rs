//! A new ruleset file for a record, with what is already known filled in and the rest laid out.

use itertools::Itertools;
use textwrap::{Options, WordSplitter};

use super::QUOTING_COMMENT;
use crate::game::Family;
use crate::rule::{Names, Need, PieceKind, Rule, Value};
use crate::ruleset::{Text, Texts};
use crate::text::anchor::collapsed;

const LINE_CHARS: usize = 110;
const GUIDE: &str = "A ruleset to finish. Replace each \"?\", and check each suggested value against its words. \
    Say what a text says with `described` or `quoted`, copying its `words`; where neither says, write \
    assumed = { value = ..., why = \"...\" }. To use a rule that is commented out, remove the # from its last two lines. \
    Then run: ludarium ruleset check FILE";

const KINDS: &str = "The kinds of piece, one to a line, such as: shah = { name = \"Shah\", picture = \"king\" }. \
    The one with the picture of a king is the king. Each needs its move, such as [rules.shah-move], and can have \
    the further rules that are shown below for the last of them.";

/// A value that one of the texts seems to give.
pub struct Prefill {
    pub rule: &'static str,
    pub text: Text,
    pub value: Value,
    pub words: String,
}

pub struct Starter<'a> {
    pub evidence: &'a str,
    /// An id of its own, if the record's is taken by another ruleset.
    pub id: Option<String>,
    pub game: &'a str,
    pub family: &'static Family,
    pub texts: Texts<'a>,
    /// Those that the description lists, in a family that has kinds of piece.
    pub kinds: Vec<PieceKind>,
    pub prefills: Vec<Prefill>,
}

impl Starter<'_> {
    pub fn file(&self) -> String {
        let mut file = comment("#", GUIDE) + "\n";
        file.extend(
            self.id
                .as_deref()
                .map(|id| format!("id = {}\n", quoted(id))),
        );
        file += &format!(
            "evidence = {}\ngame = {}\nfamily = {}\n",
            quoted(self.evidence),
            quoted(self.game),
            quoted(self.family.name)
        );
        file +=
            "labelled = \"Started from the program's suggestions. Say here who has checked it.\"\n";
        file += "# Once you have entered all that a text says, name it here: [\"description\", \"quotation\"]\nexamined = []\n";
        for text in Text::BOTH
            .into_iter()
            .filter(|&text| !self.texts.of(text).is_empty())
        {
            file += &format!(
                "\n{}",
                comment(
                    QUOTING_COMMENT,
                    &format!("The {text}: {}", self.texts.of(text))
                )
            );
        }
        let mut names = self.family.usual_names();
        if !self.kinds.is_empty() {
            names.1.clone_from(&self.kinds);
        }
        if self.family.has_kinds() {
            let kinds = names.kinds().iter().map(kind_line).join("");
            file += &format!("\n{}[kinds]\n{kinds}", comment("#", KINDS));
        }
        let rules = self.family.rules_for(names.kinds());
        let (needed, optional): (Vec<&Rule>, Vec<&Rule>) =
            (rules.iter().sorted_by_key(|rule| rule.topic)).partition(|rule| {
                matches!(rule.need, Need::Required) || self.suggested(rule, &names).next().is_some()
            });
        file.extend(needed.into_iter().map(|rule| self.needed(rule, &names)));
        file += "\n# ---- Rules that only some games have ----\n";
        // One kind's rules show how every kind's are written.
        let samples = self
            .family
            .rules_for(names.kinds().last().map_or(&[], std::slice::from_ref));
        let is_sample = |rule: &&Rule| samples.iter().any(|sample| sample.name == rule.name);
        for rule in optional.into_iter().filter(is_sample) {
            let unsaid = rule
                .default()
                .map(|value| format!(" Left out, it is {value}."))
                .unwrap_or_default();
            file += &format!(
                "{}# [rules.{}]\n# {BLANK}\n",
                heading(rule, &names, &unsaid),
                rule.name
            );
        }
        file
    }

    /// Only values that the rule takes.
    fn suggested(&self, rule: &Rule, names: &Names) -> impl Iterator<Item = &Prefill> {
        self.prefills.iter().filter(|prefill| {
            prefill.rule == rule.name && rule.words(&prefill.value, names).is_ok()
        })
    }

    fn needed(&self, rule: &Rule, names: &Names) -> String {
        let statement = |prefill: &Prefill| {
            let key = prefill.text.key();
            format!(
                "{key} = {{ value = {}, words = {} }} # suggested",
                prefill.value,
                quoted(&prefill.words)
            )
        };
        let statements = self.suggested(rule, names).map(statement).join("\n");
        let statements = if statements.is_empty() {
            BLANK
        } else {
            &statements
        };
        format!(
            "{}[rules.{}]\n{statements}\n",
            heading(rule, names, ""),
            rule.name
        )
    }
}

fn kind_line(kind: &PieceKind) -> String {
    let picture = kind
        .picture
        .map(|picture| format!(", picture = \"{picture}\""));
    let (name, picture) = (quoted(&kind.name), picture.unwrap_or_default());
    format!("{} = {{ name = {name}{picture} }}\n", kind.id)
}

const BLANK: &str = r#"described = { value = "?", words = "?" }"#;

fn heading(rule: &Rule, names: &Names, more: &str) -> String {
    let help = format!(
        "{}. {} It takes {}.{more}",
        names.fill(rule.title),
        names.fill(rule.help),
        rule.kind.form()
    );
    format!("\n{}", comment("#", &help))
}

fn quoted(text: &str) -> String {
    Value::from(collapsed(text)).to_string()
}

/// Wrapped lines. TOML allows no control character in a comment.
fn comment(mark: &str, text: &str) -> String {
    let indent = format!("{mark} ");
    // Words stay whole, so that they can be copied into `words`.
    let wrapping = Options::new(LINE_CHARS)
        .initial_indent(&indent)
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&collapsed(&text.replace(char::is_control, " ")), wrapping) + "\n"
}
