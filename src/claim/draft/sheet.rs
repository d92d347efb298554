//! The values of a draft while it is being made, each with its ground. Values are given as [`read_value`] takes them.

use std::fmt::Display;

use itertools::Itertools;

use super::Material;
use crate::claim::reader::Prose;
use crate::game::Board;
use crate::rule::{PieceKind, Question, Value, read_value};
use crate::ruleset::Text;
use crate::text::Span;

const UNREAD: &str = "The program did not read this in the record, and took a usual value.";
const UNFIT: &str = "The program could not make a game of what it read, so this stands in.";
const GUESSED: &str =
    "The program’s guess from some words of the record, which may mean something else.";

/// A rule, and the text in which something was read of it.
pub type Key = (String, Text);

#[derive(Default)]
pub struct Row {
    pub rule: String,
    pub stated: [Option<Stated>; 2],
    pub assumed: Option<Assumed>,
}

pub struct Stated {
    pub value: Value,
    pub words: Vec<Span>,
    /// To follow the rule's own sentence.
    pub remark: &'static str,
    /// False if the game does not play with it.
    pub is_played: bool,
}

pub struct Assumed {
    pub value: Value,
    pub why: &'static str,
    /// Those that it was guessed from.
    pub words: Vec<Span>,
}

pub struct Sheet<'a> {
    material: &'a Material<'a>,
    admits: &'a dyn Fn(&Key) -> bool,
    offered: Vec<Key>,
    pub prose: &'a Prose<'a>,
    pub rows: Vec<Row>,
    pub kinds: Vec<PieceKind>,
}

impl Row {
    pub fn played(&self, text: Text) -> Option<&Stated> {
        let stated = self.stated[text as usize].as_ref();
        stated.filter(|stated| stated.is_played)
    }
}

impl<'a> Sheet<'a> {
    /// With the claims that have a value.
    pub fn new(material: &'a Material<'a>, admits: &'a dyn Fn(&Key) -> bool) -> Self {
        let mut sheet = Sheet {
            material,
            admits,
            offered: Vec::new(),
            prose: &material.prose,
            rows: Vec::new(),
            kinds: Vec::new(),
        };
        // Without a gist, the text says more than the value does.
        for claim in material.claims.iter().filter(|claim| claim.gist.is_some()) {
            if let (Some(value), Some(_)) = (&claim.value, material.family.rule(&claim.rule)) {
                let words = claim.words.iter().map(|words| words.span).collect();
                sheet.state(&claim.rule, claim.text, value.clone(), words);
            }
        }
        sheet
    }

    /// What the text that is drafted from says, in place of any claim. Unless the words surely mean it, it is a guess.
    /// False if it is not played.
    pub fn read(&mut self, rule: &str, value: impl Display, words: &[Span], is_sure: bool) -> bool {
        let (text, read) = (self.material.text, read_value(&value.to_string()));
        let claimed = self.row(rule).stated[text as usize].as_ref();
        if claimed.is_some_and(|claimed| claimed.value == read) && is_sure {
            return self.row(rule).played(text).is_some();
        }
        self.retract(rule);
        // A source tells of rules in passing and by example, so only the reader's own claims on it stand.
        if is_sure && text == Text::Description {
            self.state(rule, text, read, words.to_vec())
        } else {
            self.guess(rule, value, words)
        }
    }

    /// An assumption that some words lead to, unless the rule has been read already. False if it is not played.
    pub fn guess(&mut self, rule: &str, value: impl Display, words: &[Span]) -> bool {
        let (text, value) = (self.material.text, read_value(&value.to_string()));
        let row = self.row(rule);
        let is_open = row.played(text).is_none() && row.assumed.is_none();
        let is_played = is_open && self.offer(rule, text, &value);
        if is_played {
            let (why, words) = (GUESSED, words.to_vec());
            self.row(rule).assumed = Some(Assumed { value, why, words });
        }
        is_played
    }

    /// For a rule that has no value yet.
    pub fn assume(&mut self, rule: &str, value: impl Display) {
        let is_unfit = self.offered.iter().any(|(own, _)| own == rule);
        self.assume_since(rule, value, if is_unfit { UNFIT } else { UNREAD });
    }

    pub fn assume_since(&mut self, rule: &str, value: impl Display, why: &'static str) {
        if self.value(rule).is_none() {
            let (value, words) = (read_value(&value.to_string()), Vec::new());
            self.row(rule).assumed = Some(Assumed { value, why, words });
        }
    }

    /// Takes back a claim on the text that is drafted from, and one on the other text that only agreed with it.
    pub fn retract(&mut self, rule: &str) {
        let text = self.material.text;
        let row = self.row(rule);
        if let Some(own) = row.stated[text as usize].take() {
            row.stated[text.other() as usize].take_if(|other| other.value == own.value);
        }
    }

    /// Takes back a claim on the other text.
    pub fn retract_other(&mut self, rule: &str) {
        let other = self.material.text.other();
        self.row(rule).stated[other as usize] = None;
    }

    /// Adds to the words of a rule that has been read those of each place where a cue fits.
    pub fn support(&mut self, rule: &str, cue: &str) {
        let (text, prose) = (self.material.text, self.prose);
        if let Some(stated) = &mut self.row(rule).stated[text as usize] {
            stated.words.extend(prose.all(cue).map(|hit| hit.span));
        }
    }

    /// For a number of pieces that the reader is not sure of.
    pub fn guess_pieces(&mut self) {
        if let Some(hit) = self.prose.find("some-pieces") {
            self.guess("pieces", hit.number().unwrap_or(0), &[hit.clause]);
        }
    }

    pub fn remark(&mut self, rule: &str, remark: &'static str) {
        let text = self.material.text;
        if let Some(stated) = &mut self.row(rule).stated[text as usize] {
            stated.remark = remark;
        }
    }

    /// As the game that is tried has it.
    pub fn value(&self, rule: &str) -> Option<&Value> {
        let row = self.rows.iter().find(|row| row.rule == rule)?;
        let stated = |text| row.played(text).map(|stated| &stated.value);
        let assumed = row.assumed.as_ref().map(|assumed| &assumed.value);
        (stated(Text::Description).or(assumed)).or(stated(Text::Quotation))
    }

    pub fn number(&self, rule: &str) -> Option<usize> {
        self.value(rule)?.as_integer()?.try_into().ok()
    }

    pub fn is(&self, rule: &str, choice: &str) -> bool {
        self.value(rule).and_then(Value::as_str) == Some(choice)
    }

    pub fn board(&self) -> Option<Board> {
        Board::from_value(self.value("board")?).ok()
    }

    /// The board comes first and the numbers of pieces next, since a game is least itself without them.
    pub fn offered(&self) -> Vec<Key> {
        let weight = |(name, text): &Key| {
            let mut rules = self.material.family.rules.iter();
            let place = rules.position(|rule| rule.name == name);
            let answers = place.and_then(|place| self.material.family.rules[place].answers);
            let is_minor = !matches!(answers, Some(Question::Board | Question::Pieces));
            (*text != self.material.text, is_minor, place)
        };
        let all = self.offered.iter().cloned();
        all.sorted_by_key(weight).collect()
    }

    fn state(&mut self, rule: &str, text: Text, value: Value, words: Vec<Span>) -> bool {
        let is_played = self.offer(rule, text, &value);
        self.row(rule).stated[text as usize].get_or_insert(Stated {
            value,
            words,
            remark: "",
            is_played,
        });
        is_played
    }

    fn offer(&mut self, rule: &str, text: Text, value: &Value) -> bool {
        let key = (rule.to_owned(), text);
        let declared = self.material.family.rule(rule);
        let is_admitted =
            (self.admits)(&key) && declared.is_none_or(|rule| rule.check(value).is_ok());
        self.offered.push(key);
        is_admitted
    }

    fn row(&mut self, rule: &str) -> &mut Row {
        let known = self.rows.iter().position(|row| row.rule == rule);
        let place = known.unwrap_or(self.rows.len());
        self.rows.extend(known.is_none().then(|| Row {
            rule: rule.to_owned(),
            ..Row::default()
        }));
        &mut self.rows[place]
    }
}
