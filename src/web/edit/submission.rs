//! A form as it was sent.

use crate::archive::Signature;
use crate::archive::importing::Input;
use crate::web::Failure;

/// As an argument of a handler under `/edit/`, it is a curator's own form, sent for the first time.
/// If the handler fails, the form comes back as it was typed: see [`super::guard`].
#[derive(Default)]
pub struct Submission {
    pub(super) fields: Vec<(String, String)>,
    pub files: Vec<Input>,
    /// The name of its control for files, if it has one.
    pub(super) file_control: Option<String>,
    /// Of the files that were chosen, even those that were not held.
    pub(super) file_names: Vec<String>,
}

impl Submission {
    /// A field's text, or nothing if it was not sent.
    pub fn text(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields()
            .filter(move |(own, _)| *own == name)
            .map(|(_, value)| value)
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn number(&self, name: &str) -> Result<i32, Failure> {
        self.text(name)
            .parse()
            .map_err(|_| Failure::bad_request(format!("The form's field {name} must be a number.")))
    }

    /// From the fields `by` and `why`.
    pub fn signature(&self) -> Result<Signature, Failure> {
        Ok(Signature::new(self.text("by"), self.text("why"))?)
    }

    /// The field with the reason for one act. Only a form for several acts needs more than `why`.
    pub(super) fn reason_field<'a>(&self, own: &'a str) -> &'a str {
        self.all(own).next().map_or("why", |_| own)
    }

    pub(super) fn remove(&mut self, unwanted: impl Fn(&str) -> bool) {
        self.fields.retain(|(name, _)| !unwanted(name));
    }

    /// All but the files' bytes.
    pub(super) fn typed(&self) -> Self {
        Self {
            fields: self.fields.clone(),
            files: Vec::new(),
            file_control: self.file_control.clone(),
            file_names: self.file_names.clone(),
        }
    }
}
