//! What a ruleset does for its custom rules beyond what it does for any rule.

use itertools::Itertools;

use super::{Entry, Fault, Reading, Ruleset, VARIANT, Variant, suggestion};
use crate::game::AnyGame;
use crate::rule::{Rule, Sort, Term, Value, write_value};

/// For each reading, if some step keeps failing to fire.
const TRIAL_ACTIONS: usize = 200_000;

impl Entry {
    pub fn is_custom(&self) -> bool {
        self.rule.is_some_and(Rule::is_custom)
    }

    /// The steps that the file gives, each under the word that stands for it in an address.
    fn named_steps(&self) -> Vec<(String, Value)> {
        let stated = |text: &Option<super::Statement>| text.as_ref()?.value.clone();
        let decided = |own: &Option<super::Authored>| Some(own.as_ref()?.value.clone());
        let supported = self.support.as_ref().and_then(|own| own.value.clone());
        let own = [
            ("off", Some(Value::Array(Vec::new()))),
            ("described", stated(&self.described)),
            ("quoted", stated(&self.quoted)),
            ("emended", decided(&self.emended)),
            ("assumed", decided(&self.assumed)),
            (
                self.footing().key(),
                supported.filter(|_| self.assumed.is_none()),
            ),
        ];
        let own = own.into_iter();
        let own = own.filter_map(|(word, value)| Some((word.to_owned(), value?)));
        let others = (1..).zip(&self.others);
        let varied = self.varied.iter();
        own.chain(others.map(|(number, value)| (format!("other-{number}"), value.clone())))
            .chain(varied.map(|(name, value)| (format!("variant-{name}"), value.clone())))
            .collect()
    }

    /// The steps that a word such as `quoted` stands for. Any other value is itself.
    pub(super) fn spelt_out(&self, value: &Value) -> Value {
        let word = value.as_str().filter(|_| self.is_custom());
        let found = word.and_then(|word| self.named_steps().into_iter().find(|own| own.0 == word));
        found.map_or_else(|| value.clone(), |(_, steps)| steps)
    }

    /// A custom rule is switched only to steps that its file gives, so an address never brings steps of its own.
    pub(super) fn word_for(&self, value: &Value) -> Result<Value, String> {
        let (named, steps) = (self.named_steps(), self.spelt_out(value));
        let found = named.iter().find(|(_, own)| self.same(own, &steps));
        found.map(|(word, _)| word.as_str().into()).ok_or_else(|| {
            let words = named.iter().map(|(word, _)| word.as_str());
            let hint = suggestion(value.as_str().unwrap_or_default(), words);
            format!("`{}` has no such value in this ruleset; {hint}", self.name)
        })
    }
}

impl Ruleset {
    /// A value as `set` takes it. Steps go by their word.
    pub fn written(&self, name: &str, value: &Value) -> String {
        let custom = self.entry(name).filter(|entry| entry.is_custom());
        let word = custom.and_then(|entry| entry.word_for(value).ok());
        write_value(word.as_ref().unwrap_or(value))
    }

    /// In the order of the file, which is the order in which their steps are tried.
    pub(super) fn custom_entries(&self) -> impl Iterator<Item = (&Entry, &'static Rule)> {
        let custom = self.entries.iter().filter(|entry| entry.is_custom());
        let in_order = custom.sorted_by_key(|entry| entry.offset);
        in_order.filter_map(|entry| Some((entry, entry.rule?)))
    }

    /// Names that belong to a declared rule, and tallies, marks and phases that are read but never set.
    pub(super) fn custom_faults(&self) -> Vec<Fault> {
        let (mut faults, mut read, mut set) = (Vec::new(), Vec::new(), Vec::new());
        let at = |entry: &Entry, message| Fault::at(&self.text, entry.offset, message);
        for (entry, rule) in self.custom_entries() {
            if self.declared(rule.name).is_some() {
                let message = format!("the family has a rule `{}`; choose another name", rule.name);
                faults.push(at(entry, message));
            }
            let values = entry.named_steps().into_iter();
            for step in values.flat_map(|(_, value)| rule.steps(&value).unwrap_or_default()) {
                step.visit(&mut |term| {
                    let Term::Part(part, terms) = term else {
                        return;
                    };
                    for term in terms {
                        let Term::Name(sort @ (Sort::Tally | Sort::Mark | Sort::Phase), name) =
                            term
                        else {
                            continue;
                        };
                        if part.gives == Sort::Effect && part.name != "unmark" {
                            set.push((*sort, name.clone()));
                        } else {
                            read.push((entry, (*sort, name.clone())));
                        }
                    }
                });
            }
        }
        for (entry, (sort, name)) in read.iter().filter(|(_, used)| !set.contains(used)) {
            let known = set.iter().filter(|own| own.0 == *sort);
            let known = known.map(|own| own.1.as_str()).unique().collect_vec();
            let hint = match known.as_slice() {
                [] => String::new(),
                _ => format!("; {}", suggestion(name, known)),
            };
            faults.push(at(entry, format!("no step sets the {sort} `{name}`{hint}")));
        }
        faults.sort();
        faults.dedup();
        faults
    }

    /// Plays random games, and remarks on each step that never fires or is too costly. It can take a few seconds.
    pub fn idle_steps(&self) -> Vec<Fault> {
        let mut remarks = Vec::new();
        let steps_in = |reading: Reading| self.custom_values(&reading.into());
        let texts = |reading| steps_in(reading).into_iter().map(|own| own.1.to_string());
        let distinct = Reading::ALL.into_iter();
        for reading in distinct.unique_by(|&reading| texts(reading).collect_vec()) {
            let Ok(AnyGame::Custom(game)) = self.game(&reading.into()) else {
                continue;
            };
            for tried in game.try_steps(TRIAL_ACTIONS) {
                let what = if tried.ran_out_of_fuel {
                    "took too long to work out"
                } else if tried.has_fired || self.fires_when_switched(tried.rule, tried.index) {
                    continue;
                } else {
                    "never fired"
                };
                let (number, name) = (tried.index + 1, tried.rule);
                let offset = self.entry(name).map_or(0, |entry| entry.offset);
                let message = format!(
                    "step {number} of `{name}` {what} in trial games of the reading `{reading}`"
                );
                remarks.push(Fault::at(&self.text, offset, message));
            }
        }
        remarks.sort();
        remarks
    }

    /// A step may be meant for another value that the file offers, such as more players.
    fn fires_when_switched(&self, rule: &str, index: usize) -> bool {
        let named = self.entries.iter().filter(|entry| !entry.is_custom());
        let offered = named.flat_map(|entry| entry.others.iter().map(move |value| (entry, value)));
        let offered = offered.map(|(entry, value)| (entry.name.as_str(), value.clone()));
        let varied = self
            .variants
            .iter()
            .map(|own| (VARIANT, Value::from(own.name.as_str())));
        let mut switched = offered
            .chain(varied)
            .filter_map(|(name, value)| self.switch(&Variant::default(), name, value).ok());
        switched.any(|variant| match self.game(&variant) {
            Ok(AnyGame::Custom(game)) => (game.try_steps(TRIAL_ACTIONS / 100).iter())
                .any(|own| (own.rule, own.index) == (rule, index) && own.has_fired),
            _ => false,
        })
    }

    /// Whether a step names one player, or places that are the same whoever moves, and so may treat the sides differently.
    pub fn may_favour_a_side(&self, reading: Reading) -> bool {
        let mut found = false;
        for (rule, value) in self.custom_values(&reading.into()) {
            for step in rule.steps(&value).unwrap_or_default() {
                step.visit(&mut |term| {
                    found |= matches!(term, Term::Part(part, _) if part.name == "player" || part.name == "at");
                });
            }
        }
        found
    }

    pub(super) fn custom_values(&self, variant: &Variant) -> Vec<(&'static Rule, Value)> {
        let entries = self.custom_entries();
        entries
            .filter_map(|(entry, rule)| Some((rule, entry.ruling(variant)?.value)))
            .collect()
    }
}
