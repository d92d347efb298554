//! Steps in plain English, from the sentence of each part.

use std::cell::RefCell;

use itertools::Itertools;

use super::part::{Binding, Part, Sort, Vocabulary};
use super::step::Step;
use super::term::Term;
use crate::rule::{PieceKind, capitalised, listed};

const MOVER: &str = "the player";
const SINGLE: &[&str] = &["here", "from", "it", "origin"];
const THEN: &str = "; then ";
/// How a part begins that picks some of its first argument.
const PICKS: &str = "those of {1} ";
/// A phrase of more bytes is hard to read inside another.
const SHORT: usize = 40;
/// A phrase of more bytes is not worth reading twice.
const LONG: usize = 64;
const LETTERS: &str = "ABCDEFGHJKLMNPQRSTUVWXYZ";

/// Without the last full stop.
pub fn sentence(steps: &[Step], vocabulary: &Vocabulary, kinds: &[PieceKind]) -> String {
    if steps.is_empty() {
        return "There is no such rule".to_owned();
    }
    let say = |phrases: &Phrases| steps.iter().map(|own| step(own, phrases)).join(". ");
    let mut phrases = Phrases::in_full(kinds);
    phrases.whole = Some(say(&phrases));
    let mut text = say(&phrases);
    for (letter, phrase) in LETTERS.chars().zip(phrases.lettered.take()) {
        text += &match letter {
            'A' => format!(". Here A stands for {phrase}"),
            _ => format!("; {letter} for {phrase}"),
        };
    }
    vocabulary.fill(&text)
}

/// What the steps of one rule share.
struct Phrases<'a> {
    kinds: &'a [PieceKind],
    /// The rule with every phrase in full. Without it, none gets a letter.
    whole: Option<String>,
    /// Those that are said once, at the end, and elsewhere by a letter.
    lettered: RefCell<Vec<String>>,
}

impl<'a> Phrases<'a> {
    fn in_full(kinds: &'a [PieceKind]) -> Self {
        Phrases {
            kinds,
            whole: None,
            lettered: RefCell::default(),
        }
    }

    fn letter(&self, phrase: &str) -> Option<char> {
        let mut all = self.lettered.borrow_mut();
        let known = all.iter().position(|own| own == phrase);
        let letter = LETTERS.chars().nth(known.unwrap_or(all.len()))?;
        all.extend(known.is_none().then(|| phrase.to_owned()));
        Some(letter)
    }
}

impl Vocabulary {
    pub fn fill(&self, text: &str) -> String {
        text.replace("{place}", &self.place)
            .replace("{piece}", &self.piece)
    }

    /// A part's sentence for a list of parts, with a letter for each argument.
    pub fn says(&self, part: &Part) -> String {
        let letters = ["A", "B", "C", "D"].map(str::to_owned);
        let text = Speaker::at(part, &Phrases::in_full(&[])).filled(&part.says, &letters);
        self.fill(&text)
    }
}

fn step(step: &Step, phrases: &Phrases) -> String {
    let speaker = Speaker::at(step.event, phrases);
    let said = |terms: &[Term]| terms.iter().map(|term| speaker.say(term)).collect_vec();
    let when = if step.otherwise {
        "otherwise"
    } else {
        &step.event.says
    };
    let conditions = listed(said(&step.conditions), "and");
    let effects = said(&step.effects).join(THEN);
    capitalised(&match conditions.as_str() {
        "" => format!("{when}: {effects}"),
        _ => format!("{when}, if {conditions}: {effects}"),
    })
}

struct Speaker<'a> {
    event: &'a Part,
    phrases: &'a Phrases<'a>,
    mover: String,
}

impl<'a> Speaker<'a> {
    fn at(event: &'a Part, phrases: &'a Phrases) -> Speaker<'a> {
        let mover = MOVER.to_owned();
        Speaker {
            event,
            phrases,
            mover,
        }
    }

    fn say(&self, term: &Term) -> String {
        match term {
            Term::Number(number) => number.to_string(),
            Term::Name(Sort::Word, id) => {
                let kind = self.phrases.kinds.iter().find(|kind| kind.id == *id);
                kind.map_or(id, |kind| &kind.name).clone()
            }
            Term::Name(_, name) => name.clone(),
            Term::Part(part, terms) => match (part.name.as_str(), terms.as_slice()) {
                ("not", [Term::Part(inner, terms)]) if let Some(denies) = &inner.denies => {
                    match (inner.name.as_str(), terms.as_slice()) {
                        ("is", [_, other]) if other.is(&["nobody"]) => {
                            self.applied(inner, "somebody is {1}", terms)
                        }
                        ("in", [one, all]) if one.is(SINGLE) && all.is(&["at", "seen"]) => {
                            format!("{} is not {}", self.say(one), self.among(all))
                        }
                        _ => self.applied(inner, denies, terms),
                    }
                }
                ("in", [one, all]) if one.is(SINGLE) => {
                    format!("{} is {}", self.say(one), self.among(all))
                }
                ("where", [_, condition]) if !condition.needs_it() => {
                    self.applied(part, "{1}, but only if {2}", terms)
                }
                _ => self.applied(part, &part.says, terms),
            },
        }
    }

    /// Where a single place lies, which can be said without brackets.
    fn among(&self, places: &Term) -> String {
        let each =
            |terms: &[Term], joined: &str| terms.iter().map(|own| self.among(own)).join(joined);
        match places {
            Term::Part(_, terms) if places.is(&["both"]) => {
                format!("both {}", each(terms, " and "))
            }
            Term::Part(_, terms) if places.is(&["join"]) && terms.len() > 1 => {
                format!("either {}", each(terms, " or "))
            }
            Term::Part(part, terms) if places.is(&["at", "seen"]) => {
                let names = listed(terms.iter().map(|own| self.say(own)), "or");
                self.filled(&part.says, &[names])
            }
            _ => format!("among {}", self.phrase(places, false, false)),
        }
    }

    /// An argument: by a letter if it is long and comes twice, or would put brackets inside a phrase.
    fn phrase(&self, term: &Term, could_run_on: bool, is_inner: bool) -> String {
        let text = self.say(term);
        let in_full = || {
            let (phrases, mover) = (&Phrases::in_full(self.phrases.kinds), self.mover.clone());
            let event = self.event;
            Speaker {
                event,
                phrases,
                mover,
            }
            .say(term)
        };
        if let Some(whole) = &self.phrases.whole
            && matches!(term, Term::Part(own, _) if matches!(own.gives, Sort::Number | Sort::Places))
            && ((could_run_on && is_inner && text.len() > SHORT)
                || (text.len() > LONG && whole.matches(&in_full()).count() > 1))
            && !term.needs_it()
            && let Some(letter) = self.phrases.letter(&text)
        {
            letter.to_string()
        } else if could_run_on && text.contains(' ') {
            format!("({text})")
        } else {
            text
        }
    }

    fn applied(&self, part: &Part, template: &str, terms: &[Term]) -> String {
        let other = terms.first().filter(|_| part.binds == Some(Binding::Mover));
        let other = other.map(|player| Speaker {
            mover: self.say(player),
            ..*self
        });
        let speaker = other.as_ref().unwrap_or(self);
        let picks = |term: &Term| matches!(term, Term::Part(own, _) if own.says.starts_with(PICKS));
        let is_sum = |own: &Part| matches!(own.name.as_str(), "plus" | "minus");
        let argument = |(number, term): (usize, &Term)| {
            let Term::Part(inner, inside) = term else {
                return speaker.say(term);
            };
            let is_last = template.ends_with(&format!("{{{number}}}"));
            let could_run_on = match inner.gives {
                Sort::Number if part.gives == Sort::Condition => false,
                Sort::Number if is_last && part.gives == Sort::Effect => false,
                Sort::Number if number == 1 && is_sum(part) && is_sum(inner) => false,
                Sort::Number if inner.sign.is_some() => true,
                Sort::Number if is_last || part.sign.is_some() => false,
                Sort::Number => part.gives == Sort::Places || !inside.iter().all(Term::is_plain),
                _ if inner.name == "except" => !is_last,
                _ => picks(term) && (!is_last || part.gives == Sort::Places),
            };
            let is_inner = matches!(part.gives, Sort::Number | Sort::Places);
            speaker.phrase(term, could_run_on, is_inner)
        };
        let mut template = template.to_owned();
        let mut arguments = Vec::new();
        // A pick from a pick is one pick with two clauses.
        if let (Some(clause), Some(first)) = (template.strip_prefix(PICKS), terms.first())
            && picks(first)
        {
            let picked = self.say(first);
            if picked.starts_with("those of") {
                template = format!("{{1}} and {clause}");
            }
            arguments.push(picked);
        }
        let rest = (1..).zip(terms).skip(arguments.len());
        arguments.extend(rest.map(argument));
        if let Some(joined) = &part.repeats {
            let repeated = arguments.split_off(part.takes.len() - 1);
            arguments.push(match repeated.join(THEN) {
                _ if part.takes.last() != Some(&Sort::Effect) => listed(repeated, joined),
                all if part.name != "for" && all.contains(THEN) => format!("({all})"),
                all => all,
            });
        }
        self.filled(&template, &arguments)
    }

    fn filled(&self, template: &str, arguments: &[String]) -> String {
        let next = match self.mover.as_str() {
            MOVER => "the next player".to_owned(),
            mover => format!("the player after {mover}"),
        };
        let event = self.event;
        let named = [
            ("{mover}", self.mover.as_str()),
            ("{next}", &next),
            (
                "{here}",
                event.here.as_deref().unwrap_or("the event's {place}"),
            ),
            (
                "{from}",
                event
                    .from
                    .as_deref()
                    .unwrap_or("the {place} that it came from"),
            ),
            (
                "{amount}",
                event.amount.as_deref().unwrap_or("the event's number"),
            ),
        ];
        let numbered = ["{1}", "{2}", "{3}", "{4}"].into_iter();
        let numbered = numbered.zip(arguments.iter().map(String::as_str));
        let all = named.into_iter().chain(numbered);
        all.filter(|(key, _)| template.contains(key))
            .fold(template.to_owned(), |text, (key, words)| {
                text.replace(key, words)
            })
    }
}
