//! A condition or an effect whose parts all exist, and fit each other and their event.

use super::part::{Binding, Part, Sort, Vocabulary};
use super::syntax::{Tree, parse};
use crate::rule::suggestion;

const MAX_NUMBER: i32 = 9999;
const MAX_NAME: usize = 24;

#[derive(Clone, Debug)]
pub enum Term {
    Number(i32),
    Name(Sort, String),
    Part(&'static Part, Vec<Term>),
}

impl Term {
    /// Itself and all that is inside it.
    pub fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Term)) {
        see(self);
        if let Term::Part(_, arguments) = self {
            arguments.iter().for_each(|term| term.visit(see));
        }
    }

    pub(super) fn is(&self, names: &[&str]) -> bool {
        matches!(self, Term::Part(part, _) if names.contains(&part.name.as_str()))
    }

    /// A figure, a name, or the place that a part around it has picked.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self, Term::Part(..)) || self.is(&["it"])
    }

    /// Whether it speaks of an `it` that only a part around it can give.
    pub(super) fn needs_it(&self) -> bool {
        match self {
            Term::Part(part, terms) if part.binds == Some(Binding::It) => terms[0].needs_it(),
            Term::Part(part, terms) => part.name == "it" || terms.iter().any(Term::needs_it),
            _ => false,
        }
    }
}

/// Where a term stands.
#[derive(Clone, Copy)]
pub struct Context {
    vocabulary: &'static Vocabulary,
    event: &'static Part,
    has_it: bool,
    is_nested: bool,
}

impl Context {
    pub fn new(vocabulary: &'static Vocabulary, event: &'static Part) -> Context {
        Context {
            vocabulary,
            event,
            has_it: false,
            is_nested: false,
        }
    }

    pub fn read(self, text: &str, sort: Sort) -> Result<Term, String> {
        self.term(&parse(text)?, sort)
    }

    fn term(self, tree: &Tree, sort: Sort) -> Result<Term, String> {
        let (name, is_bare) = (tree.name.as_str(), tree.arguments.is_empty());
        let digits = name.strip_prefix('-').unwrap_or(name);
        let is_number = is_bare && digits.bytes().all(|byte| byte.is_ascii_digit());
        match sort {
            Sort::Number | Sort::Numeral if is_number => name
                .parse()
                .ok()
                .filter(|number| (-MAX_NUMBER..=MAX_NUMBER).contains(number))
                .map(Term::Number)
                .ok_or(format!("a number may be at most {MAX_NUMBER}")),
            Sort::Point | Sort::Tally | Sort::Mark | Sort::Phase | Sort::Word if is_bare => {
                (name.chars().count() <= MAX_NAME)
                    .then(|| Term::Name(sort, name.to_owned()))
                    .ok_or(format!("a name may have at most {MAX_NAME} letters"))
            }
            _ if is_number => Err(format!("{name} stands where {} should", sort.words())),
            _ => self.applied(self.part(name, sort)?, &tree.arguments),
        }
    }

    fn part(self, name: &str, sort: Sort) -> Result<&'static Part, String> {
        let wanted = sort.words();
        let fitting = || self.vocabulary.parts().filter(|part| part.gives == sort);
        match self.vocabulary.part(&name.to_lowercase()) {
            Some(part) if !self.vocabulary.offers(part) => {
                Err(format!("this family cannot play `{name}`"))
            }
            Some(part) if part.gives == sort => self.fits_event(part).map(|()| part),
            Some(part) if part.gives == Sort::Places && sort == Sort::Number => Err(format!(
                "`{name}` gives places, where a number is needed; put contents(...) or count(...) around it, or compare places with in(..., ...)"
            )),
            Some(part) if part.gives == Sort::Player && sort == Sort::Number => Err(format!(
                "`{name}` gives a player, where a number is needed; compare players with is(..., ...)"
            )),
            Some(part) => Err(format!(
                "`{}` gives {}, where {wanted} is needed",
                part.sign.as_deref().unwrap_or(name),
                part.gives.words()
            )),
            None if fitting().next().is_none() => {
                Err(format!("`{name}` stands where {wanted} should"))
            }
            None if sort == Sort::Places && name.ends_with(|last: char| last.is_ascii_digit()) => {
                Err(format!("to name a place, write at({name}) or seen({name})"))
            }
            None => Err(format!(
                "no part `{name}` gives {wanted}; {}",
                suggestion(name, fitting().map(|part| part.name.as_str()))
            )),
        }
    }

    fn fits_event(self, part: &Part) -> Result<(), String> {
        let (name, event) = (part.name.as_str(), self.event);
        let lacks = match name {
            "here" => event.here.is_none(),
            "from" => event.from.is_none(),
            "amount" => event.amount.is_none(),
            _ => false,
        };
        let at = &event.name;
        Err(if lacks {
            format!("the event `{at}` has no `{name}`")
        } else if name == "it" && !self.has_it {
            "`it` means something only inside where, each, run-ahead or run-behind".to_owned()
        } else if !part.only.is_empty() && !part.only.contains(at) {
            let events = crate::rule::listed(&part.only, "or");
            format!("`{name}` can be used only at {events}, not at {at}")
        } else if at == "choice" && part.gives == Sort::Effect && part.only.is_empty() {
            format!("`{name}` cannot follow `choice`, which only forbids, prefers or allows a move")
        } else if event.judges && part.gives == Sort::Effect && part.only.is_empty() {
            format!("`{name}` cannot follow `{at}`, which only says where a piece can go")
        } else if part.asks && self.is_nested {
            format!("`{name}` waits for an answer, so it cannot stand inside another part")
        } else if part.asks && !event.waits {
            format!("`{name}` waits for an answer, which play cannot do at `{at}`")
        } else {
            return Ok(());
        })
    }

    fn applied(self, part: &'static Part, trees: &[Tree]) -> Result<Term, String> {
        let (wanted, given) = (part.takes.len(), trees.len());
        if given < wanted || (given > wanted && part.repeats.is_none()) {
            return Err(format!(
                "`{}` is written {}, but has {given} in its brackets here",
                part.name,
                part.form()
            ));
        }
        let argument = |(index, tree): (usize, &Tree)| {
            let inner = Context {
                has_it: self.has_it || (index > 0 && part.binds == Some(Binding::It)),
                is_nested: true,
                ..self
            };
            inner.term(tree, part.takes[index.min(wanted - 1)])
        };
        let arguments: Result<_, _> = trees.iter().enumerate().map(argument).collect();
        Ok(Term::Part(part, arguments?))
    }
}
