//! The facet `family`: a record's own, or else that of its game.

use std::collections::HashMap;

use itertools::Itertools;

use super::column::{Additions, Column};
use super::{Catalogue, Facet};

impl Catalogue {
    pub(super) fn family_column(&self) -> Column {
        let (games, cards) = (self.column(Facet::Game), self.cards());
        let game_of = |card: usize| games.of(card).first().copied();
        // For each game and family, how many records show it, and whether the game's description names it.
        let mut votes = HashMap::<(Option<u32>, &str), (usize, bool)>::new();
        for (at, card) in cards.iter().enumerate() {
            if let Some(family) = &card.family {
                votes.entry((game_of(at), family)).or_default().0 += 1;
            } else if let Some(family) = &card.game_family {
                votes.entry((game_of(at), family)).or_default().1 = true;
            }
        }
        let leaders = votes
            .into_iter()
            .map(|((game, family), votes)| (game, (votes, family)))
            .into_group_map();
        let mut of_game = vec![None; games.values.len()];
        for (game, families) in leaders {
            // Where two families are level, the game has none.
            let best = families.into_iter().max_set_by_key(|&(votes, _)| votes);
            if let (Some(game), &[(_, family)]) = (game, best.as_slice()) {
                of_game[game as usize] = Some(family);
            }
        }
        let mut added = Additions::default();
        for (at, card) in cards.iter().enumerate() {
            let inherited = || of_game[game_of(at)? as usize];
            added.add_card(card.family.as_deref().or_else(inherited));
        }
        let origins = (0..cards.len() as u32).collect_vec();
        Column::default().revised(Facet::Family, added, &origins)
    }
}
