//! The page for adding a record or correcting one.
//!
//! It is one form with a button for each act, so that every button sends all that was typed.
//! An act takes its own fields, and the page comes back with the rest.

use askama::Template;

use super::Submission;
use super::edits::{self, Edits};
use crate::archive::{Archive, Change, Dossier, Figure};
use crate::record::{Field, Fields};
use crate::web::frame::{refused, see_other};
use crate::web::{Failure, Frame, Reply, address, html};

#[derive(Template)]
#[template(path = "edit/record.html")]
pub struct RecordPage {
    frame: Frame,
    /// The record that is being corrected, at its latest revision.
    dossier: Option<Dossier>,
    edits: Edits,
    /// What was sent and is still to be dealt with.
    form: Submission,
    refusal: Option<Failure>,
    /// What has just been stored.
    done: Option<&'static str>,
}

impl RecordPage {
    pub fn to_add(frame: Frame, form: Submission) -> Self {
        let edits = Edits {
            fields: edits::typed(&form),
            ..Edits::default()
        };
        Self::new(frame, None, edits, form)
    }

    pub fn to_correct(
        archive: &Archive,
        frame: Frame,
        id: &str,
        form: Submission,
    ) -> Result<Self, Failure> {
        let dossier = archive.dossier(id, None)?;
        let edits = Edits::of(&form, archive, &dossier.revision)?;
        Ok(Self::new(frame, Some(dossier), edits, form))
    }

    fn new(mut frame: Frame, dossier: Option<Dossier>, edits: Edits, form: Submission) -> Self {
        frame.curator = frame.curator.map(|curator| curator.sending(&form));
        Self {
            frame,
            dossier,
            edits,
            form,
            refusal: None,
            done: None,
        }
    }

    pub fn refuse(self, refusal: Failure) -> Reply {
        let page = Self {
            refusal: Some(refusal.clone()),
            ..self
        };
        refused(&page, &refusal)
    }

    /// After an act, on to the record, unless that would drop something that was typed.
    pub fn carry_on(mut self, done: &'static str) -> Reply {
        match &self.dossier {
            Some(dossier) if !self.has_unsaved() => {
                Ok(see_other(&address::record(&dossier.revision.record.id)))
            }
            _ => {
                self.done = Some(done);
                html(&self)
            }
        }
    }

    pub fn has_unsaved(&self) -> bool {
        let is_typed = |name: &str| {
            ["why", "caption", "credit", "file"].contains(&name) || name.starts_with("why:")
        };
        let mut sent = self.form.fields();
        !self.edits.fields.is_empty()
            || sent.any(|(name, text)| is_typed(name) && !text.trim().is_empty())
    }

    fn action(&self) -> String {
        match &self.dossier {
            Some(dossier) => format!("/edit{}", address::record(&dossier.revision.record.id)),
            None => "/edit/new".to_owned(),
        }
    }

    fn fields(&self) -> Fields {
        let blank = Field::KNOWN.map(|field| (field, String::new()));
        let mut fields = Fields::from(blank);
        if let Some(dossier) = &self.dossier {
            fields.extend(dossier.revision.record.fields());
            fields.remove(&Field::Id);
        }
        fields.extend(self.edits.fields.clone());
        fields
    }

    /// A page cannot choose a file for its reader. Buttons that upload nothing send only its name.
    fn lost_picture(&self) -> Option<&str> {
        let uploaded = self.form.file_names.first().map(String::as_str);
        uploaded.or(self.form.all("file").find(|name| !name.is_empty()))
    }

    fn reason(&self, act: &str) -> &str {
        self.form.text(&format!("why:{act}"))
    }

    fn is_suppressed(&self, field: &Field) -> bool {
        let record = self.dossier.as_ref().map(|own| &own.revision.record);
        record.is_some_and(|record| record.notice(field).is_some())
    }

    fn suppresses_figure(&self, figure: &Figure) -> bool {
        self.form
            .all("suppress figure")
            .any(|own| own == figure.id.to_string())
    }

    fn stored(&self, field: &Field) -> String {
        let record = self.dossier.as_ref().map(|own| &own.revision.record);
        let text = record.and_then(|own| own.notice(field).map(Into::into).or(own.text(field)));
        text.unwrap_or_default().into_owned()
    }

    fn clash(&self, field: &Field) -> Option<&Change> {
        let clash = self.edits.clashes.iter().find(|(own, _)| own == field);
        clash.map(|(_, change)| change)
    }

    /// The correction's change, and the text that a later import gave, with its change.
    fn conflict(&self, field: &Field) -> Option<(&Change, &str, &Change)> {
        let corrections = &self.dossier.as_ref()?.corrections;
        let correction = corrections.iter().find(|own| own.field == *field)?;
        let (text, import) = correction.conflict.as_ref()?;
        Some((&correction.change, text, import))
    }

    fn is_from_a_bundle(&self, field: &Field) -> bool {
        let mut corrections = self.dossier.iter().flat_map(|own| &own.corrections);
        corrections.any(|own| own.field == *field && own.is_clash)
    }

    /// A one-line control would drop the line breaks of a text that has some.
    fn lines(field: &Field, text: &str) -> usize {
        let least = match field {
            Field::Rules | Field::Content => 8,
            Field::Source | Field::SourceUrls | Field::GameDescription => 3,
            _ if text.contains(['\n', '\r']) => 2,
            _ => 1,
        };
        least.max(text.lines().count().min(16))
    }

    fn hint(field: &Field) -> &'static str {
        match field {
            Field::Id => "Any text, but it can never change",
            Field::Location => {
                "Coordinates such as 12.2958, 76.6394, a region, or several parted by semicolons"
            }
            Field::Date => "Such as 1922, 1794-01-01 - 1868-12-31 or 2435 BCE - 525 BCE",
            Field::Rules => "The rules in the editor's words",
            Field::Content => "The source's own words in quotation marks, then a short citation",
            Field::Ruleset => {
                "The name that the record is filed under, if any. It does not make the game playable"
            }
            Field::Confidence => "From 0 to 100",
            Field::Ages
            | Field::Genders
            | Field::SocialStatus
            | Field::Spaces
            | Field::Uncertainty
            | Field::GameAliases => "Several are parted by semicolons",
            Field::GameDescription => {
                "This is also shown on the game's page, beside what its other records say"
            }
            Field::Source => "One work on each line",
            Field::SourceUrls => "On the same lines as their sources",
            _ => "",
        }
    }
}
