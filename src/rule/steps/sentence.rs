//! Steps in plain English, from the sentence of each part.

use itertools::Itertools;

use super::part::{Binding, Part, Sort, Vocabulary};
use super::step::Step;
use super::term::Term;
use crate::rule::{PieceKind, capitalised, listed};

const MOVER: &str = "the player";
/// How a part begins that picks some of its first argument.
const PICKS: &str = "those of {1} ";

/// Without the last full stop.
pub fn sentence(steps: &[Step], vocabulary: &Vocabulary, kinds: &[PieceKind]) -> String {
    if steps.is_empty() {
        return "There is no such rule".to_owned();
    }
    vocabulary.fill(&steps.iter().map(|own| step(own, kinds)).join(". "))
}

impl Vocabulary {
    pub fn fill(&self, text: &str) -> String {
        text.replace("{place}", &self.place)
            .replace("{piece}", &self.piece)
    }

    /// A part's sentence for a list of parts, with a letter for each argument.
    pub fn says(&self, part: &Part) -> String {
        let letters = ["A", "B", "C", "D"].map(str::to_owned);
        let text = Speaker::at(part, &[]).filled(&part.says, &letters);
        self.fill(&text)
    }
}

fn step(step: &Step, kinds: &[PieceKind]) -> String {
    let speaker = Speaker::at(step.event, kinds);
    let said = |terms: &[Term]| terms.iter().map(|term| speaker.say(term)).collect_vec();
    let when = if step.otherwise {
        "otherwise"
    } else {
        &step.event.says
    };
    let effects = said(&step.effects).join("; then ");
    capitalised(&match listed(said(&step.conditions), "and") {
        conditions if conditions.is_empty() => format!("{when}: {effects}"),
        conditions => format!("{when}, if {conditions}: {effects}"),
    })
}

struct Speaker<'a> {
    event: &'a Part,
    kinds: &'a [PieceKind],
    mover: String,
}

impl<'a> Speaker<'a> {
    fn at(event: &'a Part, kinds: &'a [PieceKind]) -> Speaker<'a> {
        let mover = MOVER.to_owned();
        Speaker {
            event,
            kinds,
            mover,
        }
    }

    fn say(&self, term: &Term) -> String {
        match term {
            Term::Number(number) => number.to_string(),
            Term::Name(Sort::Word, id) => {
                let kind = self.kinds.iter().find(|kind| kind.id == *id);
                kind.map_or(id, |kind| &kind.name).clone()
            }
            Term::Name(_, name) => name.clone(),
            Term::Part(part, terms) => match terms.as_slice() {
                [Term::Part(inner, terms)]
                    if part.name == "not"
                        && let Some(denies) = &inner.denies =>
                {
                    self.applied(inner, denies, terms)
                }
                [one @ Term::Part(place, _), all @ Term::Part(several, _)]
                    if part.name == "in"
                        && ["here", "from"].contains(&&*place.name)
                        && ["both", "join"].contains(&&*several.name) =>
                {
                    format!("{} is {}", self.say(one), self.among(all))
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
            Term::Part(part, terms) if part.name == "both" => {
                format!("both {}", each(terms, " and "))
            }
            Term::Part(part, terms) if part.name == "join" && terms.len() > 1 => {
                format!("either {}", each(terms, " or "))
            }
            _ => format!("among {}", self.say(places)),
        }
    }

    fn applied(&self, part: &Part, template: &str, terms: &[Term]) -> String {
        let other = terms.first().filter(|_| part.binds == Some(Binding::Mover));
        let other = other.map(|player| Speaker {
            event: self.event,
            kinds: self.kinds,
            mover: self.say(player),
        });
        let picks = |term: &Term| matches!(term, Term::Part(own, _) if own.says.starts_with(PICKS));
        // A pick from a pick is one pick with two clauses.
        let further = template
            .strip_prefix(PICKS)
            .filter(|_| terms.first().is_some_and(picks));
        let template = further.map_or(template.to_owned(), |clause| format!("{{1}} and {clause}"));
        let argument = |(number, term): (usize, &Term)| {
            let text = other.as_ref().unwrap_or(self).say(term);
            let Term::Part(inner, _) = term else {
                return text;
            };
            // Brackets show where a long phrase ends, if it could run into the words around it.
            let is_last = template.ends_with(&format!("{{{number}}}"));
            let is_long = match inner.gives {
                Sort::Number if part.gives == Sort::Condition => false,
                Sort::Number => inner.sign.is_some() || !(is_last || part.sign.is_some()),
                _ if further.is_some() && number == 1 => false,
                _ if inner.name == "except" => !is_last,
                _ => picks(term) && (!is_last || part.gives == Sort::Places),
            };
            if is_long { format!("({text})") } else { text }
        };
        let mut arguments = (1..).zip(terms).map(argument).collect_vec();
        if let Some(joined) = &part.repeats {
            let repeated = arguments.split_off(part.takes.len() - 1);
            arguments.push(listed(repeated, joined));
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
