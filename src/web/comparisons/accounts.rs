//! Across sources: what each of a game's records says of its rules, in one table.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use crate::archive::Revision;
use crate::archive::catalogue::Year;
use crate::compare::{Side, Statement, Topic, account};
use crate::record::Record;
use crate::text::fold;
use crate::web::address;

/// Records that say the same on every topic.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Account {
    /// Earliest first.
    records: Vec<String>,
    /// Picked out by the program, with the words of the first record.
    statements: Vec<Said>,
    #[serde(skip)]
    date: Option<String>,
    #[serde(skip)]
    years: Option<(i32, i32)>,
    #[serde(skip)]
    places: Vec<String>,
}

#[derive(Serialize, utoipa::ToSchema)]
struct Said {
    /// board, pieces, dice, direction, capture or win.
    #[schema(value_type = String)]
    topic: Topic,
    value: String,
    words: String,
    /// Whether the words are the quotation's, because the record has no description.
    quoted: bool,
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
            // Punctuation makes no variant, and words that a cell has no room for may make one.
            let words = |statement: &Statement| match (&record.rules, statement.value.contains('…'))
            {
                (Some(rules), true) => fold::key(statement.passage.span.of(rules)),
                _ => fold::key(&statement.value),
            };
            let key = statements
                .iter()
                .map(|statement| (statement.topic, words(statement)))
                .collect_vec();
            let position = *positions.entry(key).or_insert_with(|| {
                accounts.push(Self::new(record, statements));
                accounts.len() - 1
            });
            accounts[position].add(record);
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
            }
        };
        let date = record.date.as_ref().map(ToString::to_string);
        Self {
            records: Vec::new(),
            statements: statements.iter().map(said).collect(),
            date,
            years: None,
            places: Vec::new(),
        }
    }

    fn add(&mut self, record: &Record) {
        self.records.push(record.id.clone());
        let years = self
            .years
            .into_iter()
            .chain(record.date.as_ref().and_then(crate::record::Date::years));
        self.years = years.reduce(|(start, end), (from, to)| (start.min(from), end.max(to)));
        let point = record.points.first().filter(|_| record.regions.is_empty());
        for place in record
            .regions
            .iter()
            .cloned()
            .chain(point.map(ToString::to_string))
        {
            if !self.places.contains(&place) {
                self.places.push(place);
            }
        }
    }

    fn on(&self, topic: &Topic) -> Option<&Said> {
        self.statements.iter().find(|said| said.topic == *topic)
    }

    fn when(&self) -> String {
        match (self.years, &self.date) {
            (Some((start, end)), _) if start == end => Year(start).to_string(),
            (Some((start, end)), _) => format!("{} – {}", Year(start), Year(end)),
            (None, Some(date)) => date.clone(),
            (None, None) => "Undated".to_owned(),
        }
    }

    fn place(&self) -> String {
        match self.places.as_slice() {
            [first, more @ ..] if more.len() > 1 => {
                format!("{first} and {} other places", more.len())
            }
            few => few.join("; "),
        }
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
        Topic::VARIANTS.iter().partition(|topic| {
            self.accounts
                .iter()
                .any(|account| account.on(topic).is_some())
        })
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
            .any(|earlier| earlier.value.eq_ignore_ascii_case(&said.value))
    }
}
