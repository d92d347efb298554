//! Gathers the rows of the wanted tables from a dump's statements. Nothing is run.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::row::{Row, Stop, value};
use super::schema::is_wanted;
use super::tokens::{Token, Tokens};
use crate::import::Batch;
use crate::import::batch::MAX_RECORDS;
use crate::import::lines::Lines;
use crate::import::message::excerpt;
use crate::record::pattern;

/// Link tables have several rows for each record.
pub const MAX_VALUES: usize = 40 * MAX_RECORDS;

/// The start of a statement that would change a table's rows, and the names in it that may be that table's.
static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?is)^(?:(INSERT|REPLACE|LOAD\s+DATA|COPY)|UPDATE|DELETE|TRUNCATE|DROP\s+TABLE|RENAME\s+TABLE)\b(.*?)(?:\b(?:SET|WHERE|VALUES?|SELECT)\b|[(;]|$)",
    )
});

/// Rows by their table's name, in lower case.
pub type Tables<'a> = HashMap<String, Vec<Row<'a>>>;

struct Reader<'a, 'b> {
    tokens: Tokens<'a>,
    lines: &'b Lines<'b>,
    batch: &'b mut Batch,
    declared: HashMap<String, Rc<[Cow<'a, str>]>>,
    tables: Tables<'a>,
    values: usize,
}

/// Nothing, if the dump is cut off or too broken for its rows to be trusted.
pub fn tables<'a>(text: &'a str, lines: &Lines, batch: &mut Batch) -> Option<Tables<'a>> {
    let mut reader = Reader {
        tokens: Tokens::new(text),
        lines,
        batch,
        declared: HashMap::new(),
        tables: Tables::new(),
        values: 0,
    };
    let mut outcome = Ok(());
    while outcome.is_ok()
        && let Some(first) = reader.tokens.next()
    {
        reader.warn_of_conditionals();
        outcome = reader.statement(&first);
    }
    reader.warn_of_conditionals();
    let (place, here) = (
        lines.place(reader.tokens.start),
        excerpt(text.get(reader.tokens.start..).unwrap_or_default()),
    );
    match outcome {
        Ok(()) if !reader.tokens.cut_off => return Some(reader.tables),
        Ok(()) | Err(Stop::End) => batch.error(place, format!("The dump ends in the middle of a statement, at {here}. It is cut off, or a quotation mark is not closed: download it again.")),
        Err(Stop::Unexpected(due)) => batch.error(place, format!("{here} stands where {due} should be. Look for an unclosed quotation mark before it, or download the dump again.")),
        Err(Stop::TooLarge) => batch.refuse_as_too_large(),
    }
    None
}

impl<'a> Reader<'a, '_> {
    fn next(&mut self) -> Result<Token<'a>, Stop> {
        self.tokens.next().ok_or(Stop::End)
    }

    fn statement(&mut self, first: &Token<'a>) -> Result<(), Stop> {
        if first.is("INSERT") || first.is("REPLACE") {
            return self.insert();
        } else if first.is("CREATE") {
            return self.create();
        } else if first.is("DELIMITER") {
            // Triggers and procedures stand between two of these, and their statements are not data.
            self.tokens.skip_past("DELIMITER");
        } else if first.is("PRAGMA") {
            self.tokens.backslashes = false;
        }
        let at = self.tokens.start;
        self.finish(first.clone())?;
        self.warn_of_change(at, self.tokens.since(at));
        Ok(())
    }

    fn warn_of_conditionals(&mut self) {
        for (at, statement) in std::mem::take(&mut self.tokens.conditionals) {
            self.warn_of_change(at, statement);
        }
    }

    /// Warns of a statement that is passed over, if a database that ran it would hold other records.
    fn warn_of_change(&mut self, at: usize, statement: &str) {
        let Some(change) = CHANGE.captures(&statement[..statement.floor_char_boundary(500)]) else {
            return;
        };
        let adds_rows = change.get(1).is_some();
        let has_rows = |name: &str| {
            self.tables
                .get(&name.to_lowercase())
                .is_some_and(|rows| !rows.is_empty())
        };
        let mut names = change[2].split(|c: char| !c.is_alphanumeric() && c != '_');
        if let Some(table) = names.find(|name| is_wanted(name) && (adds_rows || has_rows(name))) {
            let text = format!(
                "{} would change the table {table}, but was passed over: only plain INSERT statements are read, and no SQL is run. If the change matters, load the dump into MySQL and dump it again.",
                excerpt(statement)
            );
            self.batch.warning(self.lines.place(at), text);
        }
    }

    fn finish(&mut self, mut token: Token<'a>) -> Result<(), Stop> {
        while token != Token::Sign(';') {
            token = self.next()?;
        }
        Ok(())
    }

    /// The last name before a list or a keyword, which passes over `IF NOT EXISTS` and the database's name.
    fn table_name(&mut self) -> Result<(String, Token<'a>), Stop> {
        let mut name = String::new();
        loop {
            match self.next()? {
                token @ Token::Sign('(' | ';') => return Ok((name, token)),
                token
                    if ["VALUES", "VALUE", "SET", "SELECT"]
                        .iter()
                        .any(|keyword| token.is(keyword)) =>
                {
                    return Ok((name, token));
                }
                Token::Word(word) => name = word.to_lowercase(),
                Token::Quoted(word) => name = word.to_lowercase(),
                Token::Sign(_) => {}
            }
        }
    }

    /// The first name of each item of a list in brackets, leaving out keys and constraints.
    fn names(&mut self) -> Result<Rc<[Cow<'a, str>]>, Stop> {
        const NOT_COLUMNS: [&str; 9] = [
            "PRIMARY",
            "KEY",
            "UNIQUE",
            "INDEX",
            "CONSTRAINT",
            "FOREIGN",
            "FULLTEXT",
            "SPATIAL",
            "CHECK",
        ];
        let (mut names, mut depth, mut at_item) = (Vec::new(), 1_usize, true);
        while depth > 0 {
            let token = self.next()?;
            let next_is_item = depth == 1 && matches!(token, Token::Sign(',' | '['));
            match token {
                Token::Sign('(') => depth += 1,
                Token::Sign(')') => depth -= 1,
                _ if !at_item || NOT_COLUMNS.iter().any(|keyword| token.is(keyword)) => {}
                Token::Word(name) => names.push(name.into()),
                Token::Quoted(name) => names.push(name),
                Token::Sign(_) => {}
            }
            at_item = next_is_item;
            if names.len() > 4096 {
                return Err(Stop::Unexpected("the end of the list of columns"));
            }
        }
        Ok(names.into())
    }

    fn create(&mut self) -> Result<(), Stop> {
        let kind = self.next()?;
        if !kind.is("TABLE") {
            return self.finish(kind);
        }
        let (name, token) = self.table_name()?;
        if token == Token::Sign('(') && is_wanted(&name) {
            let columns = self.names()?;
            self.tables.entry(name.clone()).or_default();
            self.declared.insert(name, columns);
        }
        self.finish(token)
    }

    fn insert(&mut self) -> Result<(), Stop> {
        let (name, mut token) = self.table_name()?;
        if !is_wanted(&name) {
            return self.finish(token);
        }
        let mut columns = self.declared.get(&name).cloned();
        if token == Token::Sign('(') {
            columns = Some(self.names()?);
            token = self.next()?;
        }
        if !token.is("VALUES") && !token.is("VALUE") {
            return Err(Stop::Unexpected("VALUES"));
        }
        let columns = columns.ok_or(Stop::Unexpected(
            "the names of the columns (the dump has no CREATE TABLE that gives them)",
        ))?;
        loop {
            self.row(&name, &columns)?;
            match self.next()? {
                Token::Sign(',') => {}
                token if token == Token::Sign(';') || token.is("ON") => return self.finish(token),
                _ => return Err(Stop::Unexpected("a comma or a semicolon")),
            }
        }
    }

    fn row(&mut self, table: &str, columns: &Rc<[Cow<'a, str>]>) -> Result<(), Stop> {
        if self.next()? != Token::Sign('(') {
            return Err(Stop::Unexpected("the opening bracket of a row"));
        }
        let (at, mut starts) = (self.tokens.start, Vec::with_capacity(columns.len()));
        loop {
            starts.push(self.tokens.end() - at);
            let (_, after) = value(&mut self.tokens)?;
            self.values += 1;
            match after {
                _ if self.values > MAX_VALUES => return Err(Stop::TooLarge),
                Token::Sign(',') => {}
                Token::Sign(')') => break,
                _ => return Err(Stop::Unexpected("a comma or a closing bracket")),
            }
        }
        let text = self.tokens.since(at);
        if starts.len() == columns.len() {
            self.tables.entry(table.to_owned()).or_default().push(Row {
                at,
                text,
                columns: columns.clone(),
                starts: starts.into(),
                backslashes: self.tokens.backslashes,
            });
        } else {
            let fault = format!(
                "The row {} has {} values, but its table has {} columns. Download the dump again.",
                excerpt(text),
                starts.len(),
                columns.len()
            );
            self.batch.error(self.lines.place(at), fault);
        }
        Ok(())
    }
}
