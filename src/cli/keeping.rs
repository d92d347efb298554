//! The commands that look after the archive as a whole.

use std::path::{Path, PathBuf};

use strum::VariantArray;

use super::{Context, Outcome, Output, Progress, say, say_json, tell};
use crate::archive::importing::count;
use crate::archive::settings::Setting;
use crate::archive::{Archive, Signature, Start};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a new archive
    Init {
        /// Leave out the bundled records and rulesets
        #[arg(long)]
        empty: bool,
    },
    /// Show or change the title, keeper, licence, base-url and bundled-rulesets
    Settings {
        /// Such as "title=Games of the Deccan"; nothing after = brings back the default
        #[arg(value_name = "NAME=VALUE")]
        changes: Vec<String>,
        /// Who makes the change
        #[arg(long, value_name = "NAME")]
        by: Option<String>,
    },
    /// List the archive's changes, whose numbers `export --as-of` takes
    Changes,
    /// List the imported files, or give back the exact bytes of one
    Files {
        /// The file's name, or the start of its SHA-256
        file: Option<String>,
        #[command(flatten)]
        output: Output,
    },
    /// Check all that is stored against its hashes, and the indexes
    Verify,
    /// Rebuild the search index and the stored findings
    Reindex,
    /// Copy the archive safely, even while it is in use, and verify the copy
    Backup {
        /// The copy's file, which must not exist yet
        target: PathBuf,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Init { empty } => {
                init(context, if empty { Start::Empty } else { Start::Bundled })
            }
            Self::Settings { changes, by } => settings(context, &changes, by.as_deref()),
            Self::Changes => context.list(&context.open()?.changes()?, |change| {
                let (by, why) = (
                    change.by.as_deref().unwrap_or_default(),
                    change.why.as_deref().unwrap_or_default(),
                );
                format!(
                    "{}\t{}\t{}\t{by}\t{why}",
                    change.id,
                    change.when(),
                    change.summary
                )
            }),
            Self::Files { file: None, .. } => context.list(&context.open()?.files()?, |file| {
                format!(
                    "{}\tchange {}\t{} bytes\t{}",
                    file.sha256, file.change, file.size, file.name
                )
            }),
            Self::Files {
                file: Some(file),
                output,
            } => {
                let archive = context.open()?;
                let (_, bytes) = archive.file(&file)?;
                output.write(&archive, |out| out.write_all(&bytes))
            }
            Self::Verify => verify(context),
            Self::Reindex => {
                context.open()?.reindex()?;
                tell("The indexes were rebuilt.");
                Ok(())
            }
            Self::Backup { target } => backup(context, &target),
        }
    }
}

fn init(context: &Context, start: Start) -> Outcome {
    let path = context.path().display();
    let archive = Archive::create(context.path(), start)?
        .ok_or_else(|| format!("There is an archive at {path} already. It was left as it is."))?;
    let (records, rulesets) = (
        archive.catalogue()?.cards().len(),
        archive.rulesets()?.len(),
    );
    tell(format_args!(
        "Made {path}, with {} and {}.",
        count(records, "record"),
        count(rulesets, "ruleset")
    ));
    Ok(())
}

fn settings(context: &Context, changes: &[String], by: Option<&str>) -> Outcome {
    let archive = context.open()?;
    let mut values = Vec::new();
    for change in changes {
        let (name, value) = change
            .split_once('=')
            .ok_or_else(|| format!("Write “{change}” as NAME=VALUE."))?;
        values.push((Setting::named(name)?, value.to_owned()));
    }
    if !values.is_empty() {
        archive.change_settings(&values, &Signature::optional(by, None)?)?;
    }
    let settings = archive.settings()?;
    if context.json {
        return say_json(&settings);
    }
    let describe = |&setting: &Setting| {
        say(format_args!(
            "# {}\n{setting}={}",
            setting.help(),
            settings.text(setting)
        ))
    };
    Setting::VARIANTS.iter().try_for_each(describe)
}

fn backup(context: &Context, target: &Path) -> Outcome {
    let (archive, progress) = (context.open()?, Progress::new("Checking the copy"));
    let faults = (archive.backup(target, &|done, total| progress.set(done, total))?).faults;
    drop(progress);
    let target = target.display();
    if !faults.is_empty() {
        faults.iter().for_each(tell);
        let faults = count(faults.len(), "fault");
        return Err(format!(
            "The archive was copied to {target}, but it has {faults}. Keep your earlier backups."
        )
        .into());
    }
    tell(format_args!(
        "Copied the archive to {target}. The copy is sound."
    ));
    if archive.has_secrets()? {
        tell(
            "It holds suppressed text or private selections, so keep it to yourself. To share your work, send a bundle.",
        );
    }
    Ok(())
}

fn verify(context: &Context) -> Outcome {
    let progress = Progress::new("Checking revisions");
    let result = context
        .open()?
        .verify(&|done, total| progress.set(done, total))?;
    drop(progress);
    let checked = [
        (result.revisions, "revision"),
        (result.files, "file"),
        (result.rulesets, "ruleset"),
    ];
    let checked = checked.map(|(number, noun)| count(number, noun)).join(", ");
    if result.faults.is_empty() {
        return context.answer(
            &result,
            format_args!("The archive is sound. Checked: {checked}, and the indexes."),
        );
    }
    context.answer(&result, result.faults.join("\n"))?;
    Err(format!(
        "The archive has {}. Restore a backup unless a fault names another cure.",
        count(result.faults.len(), "fault")
    )
    .into())
}
