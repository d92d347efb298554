//! The commands. Results go to standard output, and messages to standard error.

mod bibliography;
mod comparisons;
mod conflicts;
mod context;
mod curation;
mod desktop;
mod experiment;
mod export;
mod filters;
mod find;
mod games;
mod gathering;
mod import;
mod import_columns;
mod import_report;
mod keeping;
mod names;
mod output;
mod place;
mod progress;
mod publish;
mod read;
mod reread;
mod ruleset;
mod selection;
mod serve;
mod signed;
mod stored_ruleset;
mod suppression;
mod table;
mod undo;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::context::Context;
use self::output::Output;
use self::progress::Progress;

/// A command's error is a whole sentence for the person who typed it.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An archive of evidence for traditional games. With no command, it serves its pages.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the archive in a browser, making it first if there is none
    Serve(serve::Serve),
    /// Load records, rulesets, reviews and bundles from files, folders or standard input
    Import(import::Import),
    /// Write a spreadsheet to fill in and import
    Template(import::Template),
    /// List the records that answer a search
    Find(find::Find),
    /// Write records as CSV, JSON or another format
    Export(export::Export),
    /// Keep named lists of records for a paper, with private notes
    Selection(selection::Selection),
    /// Write a table of records and their rules, for a paper
    Table(table::Table),
    /// Write the records' sources as one BibTeX, RIS or CSL-JSON file
    Bibliography(bibliography::Bibliography),
    /// Write the archive, or some records as a paper's supplement, as a static site that needs no server
    Publish(publish::Publish),
    #[command(flatten)]
    Comparisons(comparisons::Command),
    /// Have a language model of your choice compare records' texts, and store its labels
    Read(read::Read),
    #[command(flatten)]
    Games(games::Command),
    /// Play each doubtful rule against its other values, and say whether it changes the game
    Experiment(experiment::Experiment),
    /// List, start, check, copy and withdraw rulesets
    #[command(subcommand)]
    Ruleset(ruleset::Command),
    #[command(flatten)]
    Curation(curation::Command),
    #[command(flatten)]
    Names(names::Command),
    /// List the names of regions with where they are placed, or place one
    Place(place::Place),
    /// List the conflicts that co-authors' bundles have left, or settle one
    Conflicts(conflicts::Conflicts),
    /// Reverse an import, an edit or any other change, as a new change
    Undo(undo::Undo),
    /// Store what this version reads differently in dates, places and lists, as one change
    Reread(reread::Reread),
    #[command(flatten)]
    Suppression(suppression::Command),
    #[command(flatten)]
    Keeping(keeping::Command),
}

pub fn run() -> ExitCode {
    let Arguments { context, command } =
        Arguments::parse_from(find::with_excluded_words(std::env::args_os()));
    let is_attended = command.is_none() && desktop::is_attended();
    let unasked = || Command::Serve(serve::Serve::unasked(is_attended));
    let outcome = match command.unwrap_or_else(unasked) {
        Command::Serve(command) => command.run(&context),
        Command::Import(command) => command.run(&context),
        Command::Template(command) => command.run(),
        Command::Find(command) => command.run(&context),
        Command::Export(command) => command.run(&context),
        Command::Selection(command) => command.run(&context),
        Command::Table(command) => command.run(&context),
        Command::Bibliography(command) => command.run(&context),
        Command::Publish(command) => command.run(&context),
        Command::Comparisons(command) => command.run(&context),
        Command::Read(command) => command.run(&context),
        Command::Games(command) => command.run(&context),
        Command::Experiment(command) => command.run(&context),
        Command::Ruleset(command) => command.run(&context),
        Command::Curation(command) => command.run(&context),
        Command::Suppression(command) => command.run(&context),
        Command::Names(command) => command.run(&context),
        Command::Place(command) => command.run(&context),
        Command::Conflicts(command) => command.run(&context),
        Command::Undo(command) => command.run(&context),
        Command::Reread(command) => command.run(&context),
        Command::Keeping(command) => command.run(&context),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has had all that it wanted.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(format_args!("error: {error}"));
            if is_attended {
                desktop::hold_window();
            }
            ExitCode::FAILURE
        }
    }
}

/// A line of the result. Unlike `println!`, it does not panic on a closed pipe.
fn say(line: impl std::fmt::Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{}", harmless(line))?)
}

/// A message. If even standard error is closed, nobody is left to tell.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

/// Imported text must not steer the terminal.
fn harmless(line: impl std::fmt::Display) -> String {
    let steers = |letter: char| {
        (letter.is_control() && !"\n\t".contains(letter)) || "\u{202d}\u{202e}".contains(letter)
    };
    line.to_string()
        .replace("\r\n", "\n")
        .replace(steers, "\u{FFFD}")
}

fn say_json(data: &impl serde::Serialize) -> Outcome {
    output::to_standard_output(|out| {
        serde_json::to_writer_pretty(&mut *out, data)?;
        writeln!(out)
    })
}
