//! The option `--column`, and what `import` says of how each column was read.

use itertools::Itertools;
use serde::Serialize;

use crate::archive::importing::{Delivery, Report};
use crate::import::{Layout, Message};
use crate::record::column::Column;

/// A heading may itself hold an equals sign.
pub fn parse(argument: &str) -> Result<(String, Column), String> {
    let (heading, meaning) = (argument
        .rsplit_once('=')
        .filter(|(heading, _)| !heading.trim().is_empty()))
    .ok_or("Give a heading and its meaning, as in \"Find spot=location\".")?;
    Ok((heading.trim().to_owned(), meaning.parse()?))
}

#[derive(Serialize)]
struct Sheet<'a> {
    file: &'a str,
    sheet: &'a str,
    columns: Vec<Read<'a>>,
    game: Option<&'a str>,
    made_ids: bool,
    remembered: bool,
}

#[derive(Serialize)]
struct Read<'a> {
    heading: &'a str,
    read_as: &'a str,
}

/// The report as `--json` gives it, with every message by itself.
pub fn with_report<'a>(report: &'a Report, delivery: &'a Delivery) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        report: &'a Report,
        sheets: Vec<Sheet<'a>>,
        messages: &'a [Message],
    }
    Whole {
        report,
        sheets: delivery.layouts().map(sheet).collect(),
        messages: delivery.messages(),
    }
}

fn sheet(layout: &Layout) -> Sheet<'_> {
    let columns = layout.shown().map(|(_, own)| Read {
        heading: &own.title,
        read_as: own.column.name(),
    });
    Sheet {
        file: &layout.file,
        sheet: &layout.part,
        columns: columns.collect(),
        game: layout.game.as_deref(),
        made_ids: layout.makes_ids(),
        remembered: layout.is_remembered,
    }
}

/// A few lines for each set of headings. Only a dry run lists those that hold no surprise.
pub fn lines(delivery: &Delivery, is_dry_run: bool) -> Vec<String> {
    let is_plain = |layout: &Layout| {
        layout.is_export
            || layout.game.is_none()
                && layout
                    .shown()
                    .all(|(_, own)| own.title == own.column.name())
    };
    let layouts = delivery.layouts().unique_by(|own| &own.key);
    let most = if is_dry_run { usize::MAX } else { 12 };
    layouts
        .filter(|own| is_dry_run || !is_plain(own))
        .map(|own| describe(own, most))
        .collect()
}

fn describe(layout: &Layout, most: usize) -> String {
    let name = [&layout.file, &layout.part]
        .into_iter()
        .filter(|part| !part.is_empty())
        .join(", ");
    if layout.is_export {
        return format!("columns  {name}: an export of Ludarium, read as it is");
    }
    let readings = || layout.shown().map(|(_, own)| own);
    let mut read = readings()
        .filter(|own| own.column.is_of_record())
        .map(|own| match own.column.name() {
            name if name == own.title => name.to_owned(),
            name => format!("{} → {name}", own.title),
        });
    let how = if layout.is_remembered {
        " (as chosen at an earlier import)"
    } else {
        ""
    };
    let read = Some(read.join(", ")).filter(|read| !read.is_empty());
    let mut lines = vec![format!(
        "columns  {name}{how}: {}",
        read.as_deref().unwrap_or("no heading is known")
    )];
    lines.extend(
        layout
            .game
            .iter()
            .map(|game| format!("the game of every row: {game}")),
    );
    for (words, name) in [
        ("kept as your own", Column::OWN.name()),
        ("left out", Column::Skipped.name()),
    ] {
        let titles = readings()
            .filter(|own| own.column.name() == name)
            .map(|own| &own.title)
            .collect_vec();
        let rest = match titles.len().saturating_sub(most) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        if !titles.is_empty() {
            lines.push(format!(
                "{words}: {}{rest}",
                titles.iter().take(most).join(", ")
            ));
        }
    }
    lines.join("\n         ")
}
