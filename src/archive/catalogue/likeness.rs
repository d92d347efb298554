//! Which games are most like one another, by the rules that their records state.

use itertools::Itertools;

use super::{Catalogue, Facet, Value};

/// One shared rule is mostly chance.
const FEWEST_SHARED: usize = 2;
/// Counted against every pair, so that two games of which little is known do not come first.
const DOUBT: f64 = 4.0;

pub struct Likeness<'a> {
    pub game: &'a Value,
    /// The values that both have, rarest first.
    pub shared: Vec<&'a Value>,
    /// For each rule that both state with no value in common: the first game's values, and this one's.
    pub parted: Vec<[Vec<&'a Value>; 2]>,
}

impl Catalogue {
    /// Games of the same family, the most alike first. A value weighs more the fewer games have it.
    pub fn games_like(&self, key: &str, most: usize) -> Vec<Likeness<'_>> {
        let (games, rules) = (self.values(Facet::Game), self.values(Facet::Rule));
        let Some(own) = games.iter().position(|game| game.key == key) else {
            return Vec::new();
        };
        let [stated, families] = [Facet::Rule, Facet::Family].map(|facet| self.by_game(facet));
        let mut having = vec![0.0; rules.len()];
        stated.iter().flatten().for_each(|&at| having[at] += 1.0);
        let known = stated.iter().filter(|own| !own.is_empty()).count() as f64;
        let weight = |at: &usize| f64::ln_1p(known / having[*at]);
        let names = rules.iter().map(Value::rule).collect_vec();
        let own_rules = (stated[own].iter().copied()).into_group_map_by(|&at| names[at]);
        let own_rules = own_rules.into_iter().sorted().collect_vec();
        let values = |all: &[usize]| all.iter().map(|&at| &rules[at]).collect_vec();

        let compare = |other: usize| {
            let mut shared = stated[other].clone();
            shared.retain(|at| stated[own].binary_search(at).is_ok());
            let is_akin = families[own].iter().any(|at| families[other].contains(at));
            if other == own || !is_akin || shared.len() < FEWEST_SHARED {
                return None;
            }
            let (mut parted, mut against) = (Vec::new(), DOUBT);
            for (rule, ours) in &own_rules {
                let theirs = stated[other].iter().copied();
                let theirs = theirs.filter(|&at| names[at] == *rule).collect_vec();
                if !theirs.is_empty() && !theirs.iter().any(|at| ours.contains(at)) {
                    against += ours.iter().map(weight).fold(f64::MAX, f64::min);
                    parted.push([values(ours), values(&theirs)]);
                }
            }
            shared.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
            let score = shared.iter().map(weight).sum::<f64>() / against;
            let (game, shared) = (&games[other], values(&shared));
            Some((
                score,
                Likeness {
                    game,
                    shared,
                    parted,
                },
            ))
        };
        let mut all = (0..games.len()).filter_map(compare).collect_vec();
        all.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        all.into_iter().take(most).map(|(_, own)| own).collect()
    }

    /// For each game, the positions of the values that its records have in a facet.
    fn by_game(&self, facet: Facet) -> Vec<Vec<usize>> {
        let (games, column) = (self.column(Facet::Game), self.column(facet));
        let mut all = vec![Vec::new(); games.values.len()];
        for card in 0..self.cards().len() {
            for &game in games.of(card) {
                all[game as usize].extend(column.of(card).iter().map(|&at| at as usize));
            }
        }
        for own in &mut all {
            own.sort_unstable();
            own.dedup();
        }
        all
    }
}
