//! The parts of custom rules, as `rules/custom.toml` and the families' own files declare them.

use std::sync::LazyLock;

use serde::Deserialize;
use toml::Table;

/// What a part gives or takes. Those from `Numeral` on are written out, and are not parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    Event,
    Condition,
    Number,
    Player,
    Places,
    Direction,
    Effect,
    Numeral,
    Point,
    Tally,
    Mark,
    Phase,
    /// One that the family knows, such as a kind of piece.
    Word,
}

impl Sort {
    pub fn words(self) -> &'static str {
        match self {
            Sort::Event => "an event",
            Sort::Condition => "a condition",
            Sort::Number => "a number",
            Sort::Player => "a player",
            Sort::Places => "places",
            Sort::Direction => "a direction",
            Sort::Effect => "an effect",
            Sort::Numeral => "a number in figures",
            Sort::Point => "the name of a place",
            Sort::Tally => "the name of a tally",
            Sort::Mark => "the name of a mark",
            Sort::Phase => "the name of a phase",
            Sort::Word => "a name",
        }
    }
}

/// What a part sets for its later arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Binding {
    It,
    Mover,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    #[serde(skip)]
    pub name: String,
    pub gives: Sort,
    #[serde(default)]
    pub takes: Vec<Sort>,
    /// The last argument may be given several times, and this word joins them.
    pub repeats: Option<String>,
    /// `{1}` is its first argument.
    pub says: String,
    /// How a condition reads under `not`.
    pub denies: Option<String>,
    #[serde(default)]
    pub help: String,
    /// It may be written between its two arguments.
    pub sign: Option<String>,
    #[serde(default)]
    pub commutes: bool,
    pub binds: Option<Binding>,
    /// The events at which it can be used, if not at all.
    #[serde(default)]
    pub only: Vec<String>,
    /// What a family's engine must be able to do.
    needs: Option<String>,
    /// An effect that waits for a player's answer, or for chance.
    #[serde(default)]
    pub asks: bool,
    /// An effect after which no later step looks at the same event.
    #[serde(default)]
    pub decides: bool,
    /// An event at which play can wait for an answer.
    #[serde(default)]
    pub waits: bool,
    /// An event that only says where a piece can go, so that no effect can follow but those that name it.
    #[serde(default)]
    pub judges: bool,
    /// What an event calls these three, if it has them.
    pub here: Option<String>,
    pub from: Option<String>,
    pub amount: Option<String>,
}

/// The parts that one family's custom rules can use.
#[derive(Debug)]
pub struct Vocabulary {
    own: Vec<Part>,
    /// `transfers` or `further-moves`.
    can: Vec<String>,
    /// "hole", "square".
    pub place: String,
    pub piece: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Declared {
    place: Option<String>,
    piece: Option<String>,
    can: Vec<String>,
    parts: Table,
}

static SHARED: LazyLock<Vocabulary> = LazyLock::new(|| {
    let table = include_str!("../../../rules/custom.toml").parse();
    let read = table.map_err(|error| format!("{error}"));
    read.and_then(Vocabulary::read)
        .expect("rules/custom.toml is well formed")
});

impl Vocabulary {
    pub fn read(table: Table) -> Result<Vocabulary, String> {
        let declared: Declared = table.try_into().map_err(|error| format!("{error}"))?;
        let part = |(name, part): (String, toml::Value)| match part.try_into::<Part>() {
            Ok(part) => Ok(Part { name, ..part }),
            Err(error) => Err(format!("the part `{name}`: {}", error.message())),
        };
        let own: Result<_, _> = declared.parts.into_iter().map(part).collect();
        Ok(Vocabulary {
            own: own?,
            can: declared.can,
            place: declared.place.unwrap_or_else(|| "point".to_owned()),
            piece: declared.piece.unwrap_or_else(|| "piece".to_owned()),
        })
    }

    /// What all families have in common.
    pub fn shared() -> &'static Vocabulary {
        &SHARED
    }

    /// Those that the family adds, or words anew.
    pub fn own(&self) -> &[Part] {
        &self.own
    }

    /// Every part that can be used, the family's own first.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let shared = SHARED.own.iter().filter(|part| self.offers(part));
        let is_new = |part: &&Part| self.own.iter().all(|own| own.name != part.name);
        self.own.iter().chain(shared.filter(is_new))
    }

    /// Also one that the family's engine cannot play.
    pub fn part(&self, name: &str) -> Option<&Part> {
        let mut all = self.own.iter().chain(&SHARED.own);
        all.find(|part| part.name == name)
    }

    pub fn offers(&self, part: &Part) -> bool {
        part.needs
            .as_ref()
            .is_none_or(|need| self.can.contains(need))
    }
}

impl Part {
    /// How it is written: `ahead(places, number)`, `number + number`.
    pub fn form(&self) -> String {
        let more = if self.repeats.is_some() { ", ..." } else { "" };
        match (&self.sign, self.takes.as_slice()) {
            (_, []) => self.name.clone(),
            (Some(sign), [one, other]) => format!("{one} {sign} {other}"),
            (_, takes) => format!("{}({}{more})", self.name, itertools::join(takes, ", ")),
        }
    }
}
