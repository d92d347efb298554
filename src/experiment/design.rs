//! What an experiment is asked to play, and the stages in which it does.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::play::Player;
use crate::ruleset::{Reading, Ruleset, suggestion};
use crate::text::segment::segment;

const FEWEST_GAMES: u64 = 30;
/// No stage but the last reports on fewer games than this.
const FEWEST_IN_A_STAGE: u64 = 25;
const MOST_LOOKS: u32 = 4;
/// Stronger players look at this many times the positions, and play this many times fewer games.
const STRONGER: (u32, u64) = (8, 4);

/// The kinds of player, weakest first. Each is seated on every side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Players {
    Random,
    Searching,
    Stronger,
}

impl Players {
    pub const ALL: [Self; 3] = [Self::Random, Self::Searching, Self::Stronger];
}

/// Another ruleset, to be played whole against the baseline.
#[derive(Clone, Debug)]
pub struct Rival(pub Arc<Ruleset>);

impl PartialEq for Rival {
    /// By text, since a revision stays when words in it are suppressed.
    fn eq(&self, other: &Self) -> bool {
        self.0.text() == other.0.text()
    }
}

/// All that a result depends on, beside the ruleset's revision and the program's version.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// What each other value is set against.
    pub reading: Reading,
    /// Only these rules, if any are named.
    pub rules: BTreeSet<String>,
    /// Tried in place of any rule.
    pub against: Option<Rival>,
    pub seed: u64,
    /// For each value, as are the other numbers of games.
    pub random_games: u64,
    pub search_games: u64,
    /// Follows from `search_games` if it is not given.
    pub stronger_games: Option<u64>,
    /// The positions that a searching player looks at for each move.
    pub nodes: u32,
}

/// One look at the figures of one kind of player.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub players: Players,
    /// In all, once it is played.
    pub games: u64,
    /// This look may run one part in so many of the risk of a wrong interval. The parts of one kind of
    /// player add up to the whole, so a reader may stop at whichever stage they like.
    pub risk_parts: usize,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            reading: Reading::default(),
            rules: BTreeSet::new(),
            against: None,
            seed: 1,
            random_games: 10_000,
            search_games: 200,
            stronger_games: None,
            nodes: 500,
        }
    }
}

impl Design {
    pub fn check(&self, ruleset: &Ruleset) -> Result<(), String> {
        if let Some(unknown) = self.rules.iter().find(|name| ruleset.entry(name).is_none()) {
            let names = ruleset.entries().iter().map(|entry| entry.name.as_str());
            let hint = suggestion(unknown, names);
            return Err(format!("The ruleset has no rule `{unknown}`; {hint}"));
        }
        match &self.against {
            Some(_) if !self.rules.is_empty() => {
                return Err(
                    "Ask about rules or about another ruleset, and not both at once.".into(),
                );
            }
            Some(Rival(rival)) if rival.revision() == ruleset.revision() => {
                return Err("A ruleset cannot be compared with itself. Name another.".into());
            }
            _ => {}
        }
        let games = Players::ALL.map(|players| self.games(players));
        match games.into_iter().filter(|&games| games > 0).min() {
            Some(FEWEST_GAMES..) => Ok(()),
            _ => Err(format!(
                "Play at least {FEWEST_GAMES} games: fewer say too little."
            )),
        }
    }

    pub fn check_stage(&self, stage: usize) -> Result<(), String> {
        match self.stages().len() {
            stages if (1..=stages).contains(&stage) => Ok(()),
            stages => Err(format!(
                "There is no stage {stage}: this experiment's last is {stages}."
            )),
        }
    }

    pub(super) fn games(&self, players: Players) -> u64 {
        match (players, self.stronger_games) {
            (Players::Random, _) => self.random_games,
            (Players::Stronger, Some(games)) => games,
            (Players::Stronger, None) if self.search_games > 0 => {
                (self.search_games / STRONGER.1).max(FEWEST_GAMES)
            }
            _ => self.search_games,
        }
    }

    pub(super) fn player(&self, players: Players) -> Player {
        match players {
            Players::Random => Player::Random,
            Players::Searching => Player::Search { nodes: self.nodes },
            Players::Stronger => Player::Search {
                nodes: self.nodes.saturating_mul(STRONGER.0),
            },
        }
    }

    /// Roughly how many random games one game is worth in time.
    pub(super) fn cost(&self, players: Players) -> u64 {
        match self.player(players) {
            Player::Random => 1,
            Player::Search { nodes } => 2 * u64::from(nodes),
        }
    }

    /// Cheapest first. They are numbers of games and not of seconds, so each is the same on any machine.
    pub(super) fn stages(&self) -> Vec<Stage> {
        let mut stages = Vec::new();
        for players in Players::ALL {
            let growth: u64 = if players == Players::Random { 4 } else { 2 };
            let last = self.games(players);
            let earlier = (1..MOST_LOOKS).map(|back| last / growth.pow(back));
            let earlier: Vec<u64> = earlier.filter(|&own| own >= FEWEST_IN_A_STAGE).collect();
            let stage = |games, risk_parts| Stage {
                players,
                games,
                risk_parts,
            };
            // The last look keeps half of the risk, and the others share the rest.
            stages.extend(earlier.iter().map(|&own| stage(own, 2 * earlier.len())));
            stages.extend((last > 0).then(|| stage(last, 1 + earlier.len().min(1))));
        }
        // Random play says little of the balance, so its longer stages wait for the first searched games.
        stages.sort_by_key(|stage| {
            let cost = stage.games * self.cost(stage.players).max(16);
            (cost, Reverse(stage.players))
        });
        stages
    }

    /// The server plays only the usual numbers of games, with the usual seed.
    pub(super) fn is_usual(&self) -> bool {
        let usual = Self::default();
        let plays_alike = |players| self.games(players) == usual.games(players);
        (self.seed, self.nodes) == (usual.seed, usual.nodes)
            && Players::ALL.into_iter().all(plays_alike)
    }

    /// Where the server plays it, for this very revision of the ruleset.
    pub fn address(&self, ruleset: &Ruleset) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("revision", ruleset.revision());
        if self.reading != Reading::default() {
            query.append_pair("reading", &self.reading.to_string());
        }
        query.extend_pairs(self.rules.iter().map(|rule| ("rule", rule)));
        if let Some(Rival(rival)) = &self.against {
            query.append_pair("against", rival.id());
            query.append_pair("against_revision", rival.revision());
        }
        format!("/experiments/{}?{}", segment(ruleset.id()), query.finish())
    }

    /// The options with which the command plays it.
    pub(super) fn options(&self, ruleset: &Ruleset) -> String {
        let mut rules: String = self
            .rules
            .iter()
            .map(|rule| format!(" --rule {rule}"))
            .collect();
        rules.extend((self.against.iter()).map(|rival| format!(" --against {}", rival.0.id())));
        let [random, search, stronger] = Players::ALL.map(|players| self.games(players));
        format!(
            "--reading {}{rules} --random-games {random} --search-games {search} --stronger-games {stronger} --nodes {} --seed {}",
            ruleset.reading_name(self.reading),
            self.nodes,
            self.seed
        )
    }
}
