//! Across sources: what each of a game's records says of its rules, in one table.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use crate::archive::Revision;
use crate::archive::catalogue::Year;
use crate::compare::{Origin, Side, Statement, Topic, account};
use crate::record::{Date, Record};
use crate::web::address;

/// Records that say the same on every topic.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Account {
    /// Earliest first.
    records: Vec<String>,
    /// With the words of the first record.
    statements: Vec<Said>,
    /// Always `suggestion`: the program picks the statements out, and may be wrong.
    origin: Origin,
    /// One for each record.
    #[serde(skip)]
    settings: Vec<Setting>,
}

/// When and where one record is from.
struct Setting {
    years: Option<(i32, i32)>,
    /// As given, for a date that could not be read.
    date: Option<String>,
    places: Vec<String>,
}

impl Setting {
    fn of(record: &Record) -> Self {
        let point = record.points.first().filter(|_| record.regions.is_empty());
        let regions = record.regions.iter().cloned();
        Self {
            years: record.date.as_ref().and_then(Date::years),
            date: record.date.as_ref().map(ToString::to_string),
            places: regions.chain(point.map(ToString::to_string)).collect(),
        }
    }
}

fn when(settings: &[Setting]) -> String {
    let years = settings.iter().filter_map(|setting| setting.years);
    match years.reduce(|(start, end), (from, to)| (start.min(from), end.max(to))) {
        Some((start, end)) if start == end => Year(start).to_string(),
        Some((start, end)) => format!("{} – {}", Year(start), Year(end)),
        None => (settings.iter().find_map(|setting| setting.date.clone()))
            .unwrap_or_else(|| "Undated".to_owned()),
    }
}

fn place(settings: &[Setting]) -> String {
    let places = settings.iter().flat_map(|setting| &setting.places);
    match places.unique().collect_vec().as_slice() {
        [first, more @ ..] if more.len() > 1 => format!("{first} and {} other places", more.len()),
        few => few.iter().join("; "),
    }
}

#[derive(Serialize, utoipa::ToSchema)]
struct Said {
    /// board, marks, pieces, dice, direction, capture or win.
    #[schema(value_type = String)]
    topic: Topic,
    value: String,
    words: String,
    /// Whether the words are the quotation's, because the record has no description.
    quoted: bool,
    #[serde(skip)]
    gist: String,
}

impl Account {
    /// `revisions` are in date order, and so are the accounts.
    pub fn gather(revisions: &[Revision]) -> Vec<Self> {
        let (mut accounts, mut positions) = (Vec::<Self>::new(), HashMap::new());
        // Most of a large game's records repeat a few descriptions.
        let mut read = HashMap::new();
        for record in revisions.iter().map(|revision| &revision.record) {
            let text = record.rules.as_ref().ok_or((&record.content, &record.kind));
            let statements: &Vec<Statement> = read.entry(text).or_insert_with(|| account(record));
            if statements.is_empty() {
                continue;
            }
            let key = statements
                .iter()
                .map(|statement| (statement.topic, statement.gist.clone()))
                .collect_vec();
            let position = *positions.entry(key).or_insert_with(|| {
                accounts.push(Self::new(record, statements));
                accounts.len() - 1
            });
            accounts[position].records.push(record.id.clone());
            accounts[position].settings.push(Setting::of(record));
        }
        accounts
    }

    fn new(record: &Record, statements: &[Statement]) -> Self {
        let said = |statement: &Statement| {
            let quoted = statement.passage.side == Side::Content;
            let text = if quoted {
                &record.content
            } else {
                &record.rules
            };
            let words = statement
                .passage
                .span
                .of(text.as_deref().unwrap_or_default())
                .to_owned();
            Said {
                topic: statement.topic,
                value: statement.value.clone(),
                words,
                quoted,
                gist: statement.gist.clone(),
            }
        };
        Self {
            records: Vec::new(),
            statements: statements.iter().map(said).collect(),
            origin: Origin::Suggestion,
            settings: Vec::new(),
        }
    }

    fn on(&self, topic: &Topic) -> Option<&Said> {
        self.statements.iter().find(|said| said.topic == *topic)
    }

    /// Each record's id with its own setting, and the address of its words.
    fn members(&self) -> impl Iterator<Item = (&String, &[Setting], String)> {
        let topic = self.statements.first().map(|said| anchor(&said.topic));
        let topic = topic.unwrap_or_default();
        (self.records.iter().zip(self.settings.chunks(1)))
            .map(move |(id, own)| (id, own, format!("{}#{topic}", address::comparison(id))))
    }
}

fn heading(topic: &Topic) -> &'static str {
    match topic {
        Topic::Board => "Board",
        Topic::Marks => "Marked spaces",
        Topic::Pieces => "Pieces",
        Topic::Dice => "Dice",
        Topic::Direction => "Direction",
        Topic::Capture => "Capture",
        Topic::Win => "Win",
    }
}

/// The id of the words on a topic, on their record's comparison page.
pub fn anchor(topic: &Topic) -> String {
    format!("account-{topic}")
}

#[derive(Template)]
#[template(path = "comparisons/accounts.html")]
pub struct Accounts<'a> {
    pub accounts: &'a [Account],
    /// How many records were read, and how many the game has.
    pub read: usize,
    pub total: usize,
}

impl askama::filters::HtmlSafe for Accounts<'_> {}

impl Accounts<'_> {
    /// Those on which some record speaks, and the others.
    fn topics(&self) -> (Vec<Topic>, Vec<Topic>) {
        let (spoken, mut others): (_, Vec<Topic>) = Topic::VARIANTS.iter().partition(|topic| {
            self.accounts
                .iter()
                .any(|account| account.on(topic).is_some())
        });
        // Most boards have none.
        others.retain(|&topic| topic != Topic::Marks);
        (spoken, others)
    }

    fn rests_on_quotations(&self) -> bool {
        self.accounts
            .iter()
            .flat_map(|account| &account.statements)
            .any(|said| said.quoted)
    }

    fn silent(&self) -> usize {
        self.read
            - self
                .accounts
                .iter()
                .map(|account| account.records.len())
                .sum::<usize>()
    }

    /// Whether an earlier row has said the same.
    fn is_repeated(&self, row: usize, said: &Said) -> bool {
        self.accounts
            .iter()
            .take(row)
            .filter_map(|account| account.on(&said.topic))
            .any(|earlier| earlier.gist == said.gist)
    }
}
