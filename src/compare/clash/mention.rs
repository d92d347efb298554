//! Something that a text says and another can gainsay: a number, one side of a contrast, or an act that it allows or denies.

use itertools::Itertools;

use crate::claim::prose::concept::Concept;
use crate::claim::prose::count::Count;
use crate::claim::prose::counted::Counted;
use crate::claim::prose::opposites::{Pole, Scope};
use crate::claim::prose::term::{Pause, Role, Term};
use crate::claim::prose::vocabulary::VOCABULARY;
use crate::claim::prose::{Prose, Stretch};
use crate::text::Span;

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub stretch: &'a Stretch,
    sentence: &'a [Stretch],
    /// The place of its first term, and the place after its last.
    pub start: usize,
    pub end: usize,
    /// The telling terms on either side of it.
    before: &'a [Term],
    after: &'a [Term],
    pub kind: Kind<'a>,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Number(Counted<'a>, u32),
    Opposite(&'a Pole),
    Act,
}

impl<'a> Mention<'a> {
    pub fn all(prose: &'a Prose, at: usize) -> Vec<Self> {
        let (stretch, sentence) = (&prose.stretches[at], prose.sentence(at));
        let telling_before = |at: usize| {
            let terms = stretch.terms[..at].iter();
            terms.filter(|term| term.weight > 0).count()
        };
        let at = |start, end, kind| Self {
            stretch,
            sentence,
            start,
            end,
            before: &stretch.telling[..telling_before(start)],
            after: &stretch.telling[telling_before(end)..],
            kind,
        };
        let mut all = Vec::new();
        for counted in Counted::all(stretch) {
            for place in counted.count.at.clone() {
                let value = stretch.terms[place].number.map(|number| number.value);
                all.extend(value.map(|value| at(place, place + 1, Kind::Number(counted, value))));
            }
        }
        for pole in stretch.poles.iter().filter(|pole| pole.scope.is_anywhere()) {
            all.push(at(pole.at.start, pole.at.end, Kind::Opposite(pole)));
        }
        // What a condition denies, the rule need not. A denial bears plainly only on its first act, and on a direction or the like.
        let stated = stretch
            .terms
            .iter()
            .enumerate()
            .filter(|(_, term)| is_act(term) && term.role == Role::Statement);
        let acts = stated.dedup_by(|&(_, a), &(place, b)| {
            let mut poles = stretch.poles.iter();
            a.denied
                && b.denied
                && a.phrase == b.phrase
                && !poles.any(|pole| pole.scope == Scope::Firm && pole.at.contains(&place))
        });
        all.extend(acts.map(|(place, _)| at(place, place + 1, Kind::Act)));
        all
    }

    /// Its table of the weights.
    pub fn question(self) -> &'static str {
        match self.kind {
            Kind::Number(..) => "number",
            Kind::Opposite(_) => "opposite",
            Kind::Act => "denial",
        }
    }

    /// Its sort, since editors supply some sorts much more often than others.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Number(_, 0 | 1) => "none: one",
            Kind::Number(counted, _) if counted.count.ordinal => "none: ordinal",
            Kind::Number(counted, _) if counted.count.thing.is_none() => "none: bare number",
            Kind::Number(..) => "none: count",
            Kind::Opposite(pole) => pole.name,
            Kind::Act if self.term().denied => "none: denied",
            Kind::Act => "none: affirmed",
        }
    }

    pub fn contrast(self) -> &'static str {
        match self.kind {
            Kind::Opposite(pole) => pole.name.split(':').next().unwrap_or_default(),
            _ => "none: no contrast",
        }
    }

    pub fn term(self) -> &'a Term {
        &self.stretch.terms[self.start]
    }

    /// The telling terms before it, the nearest first, but for denials.
    pub fn before(self) -> impl Iterator<Item = &'a Term> + Clone {
        self.before.iter().rev().filter(|term| !term.denies())
    }

    pub fn after(self) -> impl Iterator<Item = &'a Term> + Clone {
        self.after.iter().filter(|term| !term.denies())
    }

    pub fn span(self) -> Span {
        self.term().span.to(self.stretch.terms[self.end - 1].span)
    }

    /// What a reader is shown of it.
    pub fn words(self) -> Span {
        match self.kind {
            Kind::Number(counted, _) => counted.count.span,
            _ => self.stretch.around(self.start..self.end),
        }
    }

    /// None if neither bears on the other.
    pub fn agrees_with(self, other: Self) -> Option<bool> {
        let (own, their) = (self.term(), other.term());
        match (self.kind, other.kind) {
            (Kind::Number(count, value), Kind::Number(rival, other_value)) => {
                let within = rival.count.is_range()
                    && count.count.values.len() == 1
                    && rival.count.values.contains(&value);
                if value == other_value || within || count.amounts_to(rival) {
                    return Some(true);
                }
                // So many mouths up are not so many backs up.
                let may_clash = self.face() == other.face()
                    && count.may_be_rivalled_by(rival)
                    && !self.makes(count.count, other_value)
                    && !(other.makes(rival.count, value) && self.counts().count() == 1);
                may_clash.then_some(false)
            }
            // "Not empty" may be "full", and whether it gainsays "empty" is a question of denial.
            (Kind::Opposite(pole), Kind::Opposite(rival)) => {
                let is_same = pole.sides_with(rival)?;
                let is_excepted = (own.role == Role::Exception) != (their.role == Role::Exception);
                if own.denied == their.denied {
                    (is_same || !is_excepted && !self.is_converse_of(other)).then_some(is_same)
                } else {
                    (!is_same).then_some(true)
                }
            }
            (Kind::Act, Kind::Act) if own.is_like(their) => {
                let is_excepted = self.is_exception_to(other) || other.is_exception_to(self);
                (!is_excepted).then_some(own.denied == their.denied)
            }
            _ => None,
        }
    }

    /// Whether the word beside it is reversed too, as in "the goats win" and "the tiger loses".
    fn is_converse_of(self, other: Self) -> bool {
        let beside = |own: Self| {
            let poles = own
                .stretch
                .poles
                .iter()
                .filter(|pole| pole.scope == Scope::Firm);
            poles.filter(move |pole| pole.at.end == own.start || pole.at.start == own.end)
        };
        beside(self).any(|own| beside(other).any(|their| own.sides_with(their) == Some(false)))
    }

    /// "May move back when it captures" is an exception to "never moves back", and to "cannot, unless it captures".
    fn is_exception_to(self, rule: Self) -> bool {
        let has = |own: Self, role| {
            own.sentence
                .iter()
                .flat_map(|stretch| &stretch.terms)
                .any(|term| term.role == role)
        };
        !self.term().denied
            && rule.term().denied
            && has(self, Role::Condition)
            && (has(rule, Role::Exception) || !has(rule, Role::Condition))
    }

    /// "May not move back" leaves "moves forward" standing, but not "moves in any direction".
    pub fn bans_another_way(self, allowed: Self) -> bool {
        let mut banned = self.stretch.poles.iter().filter(|pole| {
            let term = &self.stretch.terms[pole.at.start];
            pole.scope == Scope::Firm && term.denied && term.phrase == self.term().phrase
        });
        banned.any(|pole| {
            let theirs = allowed.stretch.poles.iter();
            let mut covering = theirs.filter_map(|their| {
                Some(pole.sides_with(their)? || their.name.ends_with("any direction"))
            });
            covering.all_equal_value() == Ok(false)
        })
    }

    /// Whether it allows what a rule bans, in a sentence that says that it departs from a rule. `text` is its own.
    pub fn departs_from(self, rule: Self, text: &str) -> bool {
        const DEPARTURES: [&str; 4] =
            ["on the other hand", "no longer", "exception", "by contrast"];
        let is_marked = |stretch: &Stretch| {
            let words = stretch.span.of(text).to_lowercase();
            DEPARTURES.iter().any(|mark| words.contains(mark))
        };
        matches!(self.kind, Kind::Act) && rule.term().denied && self.sentence.iter().any(is_marked)
    }

    /// Whether a passage that has only its rival cannot attest it.
    pub fn is_firm(self) -> bool {
        match self.kind {
            Kind::Number(..) => false,
            Kind::Opposite(pole) => pole.scope == Scope::Firm,
            Kind::Act => true,
        }
    }

    pub fn is_part_of(self, whole: Self) -> bool {
        matches!((self.kind, whole.kind), (Kind::Number(own, _), Kind::Number(whole, _)) if own.is_part_of(whole))
    }

    /// "Three counters, making four" gives a hole's contents before the last counter and after it, and a source may give either.
    fn makes(self, count: &Count, other: u32) -> bool {
        count
            .single()
            .is_some_and(|value| value.abs_diff(other) == 1)
            && self
                .sentence
                .iter()
                .any(|stretch| stretch.implied.has(Concept::Piece))
            && self.counts().any(|next| next.single() == Some(other))
    }

    fn counts(self) -> impl Iterator<Item = &'a Count> {
        self.sentence.iter().flat_map(|stretch| &stretch.counts)
    }

    /// The word for the side of a die that it counts, as in "two mouths up".
    fn face(self) -> Option<u64> {
        let next = self.stretch.terms.get(self.end)?;
        (next.is(Concept::FaceUp) && next.pause == Pause::None).then_some(next.stem)
    }
}

pub fn is_act(term: &Term) -> bool {
    term.concepts.meets(VOCABULARY.rules) && !term.denies() && !term.is(Concept::Must)
}
