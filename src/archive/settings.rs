//! What the keeper says about the archive as a whole.

use std::sync::Mutex;

use serde::Serialize;
use strum::VariantArray;

use super::{Archive, Error, Result, Signature, State};
use crate::store::{self, Db};

/// The kebab-case names are stored.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Setting {
    Title,
    Keeper,
    Licence,
    BaseUrl,
    BundledRulesets,
}

impl Setting {
    pub fn named(name: &str) -> Result<Self> {
        name.trim()
            .replace('_', "-")
            .replace("license", "licence")
            .parse()
            .map_err(|_| {
                let names = itertools::join(Self::VARIANTS, ", ");
                Error::Invalid(format!(
                    "There is no setting “{name}”. The settings are: {names}."
                ))
            })
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Title => "The archive's name, on every page and in citations",
            Self::Keeper => "The person or institution that citations name as the publisher",
            Self::Licence => "The terms on which others may use the data, such as CC-BY-4.0",
            Self::BaseUrl => {
                "Where the archive is public, such as https://games.example.org; permanent addresses start with it"
            }
            Self::BundledRulesets => {
                "yes or no: whether rulesets that come with the program are added to this archive"
            }
        }
    }

    /// The value as it is stored. An empty one brings back the default.
    fn check(self, value: &str) -> Result<&str> {
        let value = value.trim();
        let refuse = |wanted: &str| {
            Err(Error::Invalid(format!(
                "The setting {self} cannot be “{value}”: {wanted}."
            )))
        };
        match self {
            _ if value.is_empty() => Ok(value),
            _ if value.chars().count() > 500 || value.contains(char::is_control) => {
                refuse("keep it to one line of at most 500 characters")
            }
            Self::BaseUrl => {
                let address = value.trim_end_matches('/');
                let rest = address
                    .strip_prefix("https://")
                    .or_else(|| address.strip_prefix("http://"));
                let plain =
                    |letter: char| letter.is_ascii_alphanumeric() || "-._~:/%[]".contains(letter);
                match rest {
                    Some(rest) if rest.chars().all(plain) => Ok(address),
                    _ => refuse(
                        "give an address that starts with https:// or http://, with no spaces, ? or #",
                    ),
                }
            }
            Self::BundledRulesets if !matches!(value, "yes" | "no") => refuse("say yes or no"),
            _ => Ok(value),
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Settings {
    pub title: String,
    pub keeper: Option<String>,
    pub licence: Option<String>,
    /// Without a closing slash.
    pub base_url: Option<String>,
    pub bundled_rulesets: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: "Ludarium".into(),
            keeper: None,
            licence: None,
            base_url: None,
            bundled_rulesets: true,
        }
    }
}

impl Settings {
    pub(super) fn as_of(db: &mut Db, change: i32) -> Result<Self> {
        let mut settings = Self::default();
        for (name, value) in store::settings::as_of(db, change)? {
            let value = (!value.is_empty()).then_some(value);
            match Setting::named(&name)? {
                Setting::Title => settings.title = value.unwrap_or_else(|| Self::default().title),
                Setting::Keeper => settings.keeper = value,
                Setting::Licence => settings.licence = value,
                Setting::BaseUrl => settings.base_url = value,
                Setting::BundledRulesets => {
                    settings.bundled_rulesets = value.as_deref() != Some("no");
                }
            }
        }
        Ok(settings)
    }

    pub fn text(&self, setting: Setting) -> &str {
        match setting {
            Setting::Title => &self.title,
            Setting::Keeper => self.keeper.as_deref().unwrap_or_default(),
            Setting::Licence => self.licence.as_deref().unwrap_or_default(),
            Setting::BaseUrl => self.base_url.as_deref().unwrap_or_default(),
            Setting::BundledRulesets if self.bundled_rulesets => "yes",
            Setting::BundledRulesets => "no",
        }
    }
}

/// The settings last read, since every request needs them.
#[derive(Default)]
pub struct Held(Mutex<Option<(State, Settings)>>);

impl Archive {
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.present()?.1)
    }

    /// The latest state and its settings, for the price of one query.
    pub fn present(&self) -> Result<(State, Settings)> {
        self.read_without_transaction(|db| self.present_in(db))
    }

    pub(super) fn present_in(&self, db: &mut Db) -> Result<(State, Settings)> {
        let state = store::seals::latest(db)?;
        let held = || store::locked(&self.settings.0);
        if let Some(present) = held().clone().filter(|(of, _)| *of == state) {
            return Ok(present);
        }
        let settings = Settings::as_of(db, state.change)?;
        Ok(held().insert((state, settings)).clone())
    }

    pub fn change_settings(
        &self,
        values: &[(Setting, String)],
        signature: &Signature,
    ) -> Result<()> {
        self.write(|db| {
            let before = Settings::as_of(db, i32::MAX)?;
            let mut changed = Vec::new();
            for (setting, value) in values {
                let value = setting.check(value)?;
                if value != before.text(*setting) {
                    changed.push((setting.to_string(), value));
                }
            }
            if !changed.is_empty() {
                let names = itertools::join(changed.iter().map(|(name, _)| name), ", ");
                let change = signature.sign(db, &format!("Set {names}"))?;
                for (name, value) in changed {
                    store::settings::append(db, change.id, &name, value)?;
                }
            }
            Ok(())
        })?;
        self.refresh_bundled_rulesets()
    }
}
