//! A form that a curator really sent.

use std::pin::Pin;

use actix_multipart::Multipart;
use actix_web::http::StatusCode;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev};
use futures_util::TryStreamExt;

use super::Curator;
use crate::archive::Signature;
use crate::archive::importing::Input;
use crate::import::MAX_FILE_BYTES;
use crate::web::Failure;

/// As an argument of a handler, it lets through only a curator's own forms. Every write goes through it.
#[derive(Default)]
pub struct Submission {
    fields: Vec<(String, String)>,
    pub files: Vec<Input>,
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

    pub(super) fn unchecked(body: &[u8]) -> Self {
        Self {
            fields: form_urlencoded::parse(body).into_owned().collect(),
            files: Vec::new(),
        }
    }

    async fn with_files(mut parts: Multipart) -> Result<Self, Failure> {
        let garbled = |_| Failure::bad_request("The upload did not arrive whole. Send it again.");
        let (mut submission, mut room) = (Self::default(), MAX_FILE_BYTES as usize);
        while let Some(mut part) = parts.try_next().await.map_err(garbled)? {
            let name = part.name().unwrap_or_default().to_owned();
            let file_name = part
                .content_disposition()
                .and_then(|part| part.get_filename())
                .map(str::to_owned);
            let bytes = part
                .bytes(room)
                .await
                .map_err(|_| too_large())?
                .map_err(garbled)?;
            room -= bytes.len();
            match file_name {
                // A browser sends this when no file was chosen.
                Some(name) if name.is_empty() => {}
                Some(name) => submission.files.push(Input {
                    name,
                    bytes: bytes.into(),
                }),
                None => submission
                    .fields
                    .push((name, String::from_utf8_lossy(&bytes).into_owned())),
            }
        }
        Ok(submission)
    }
}

fn too_large() -> Failure {
    let message = format!(
        "The upload is larger than the limit of {} MiB. Send it in parts.",
        MAX_FILE_BYTES >> 20
    );
    Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message)
}

impl FromRequest for Submission {
    type Error = actix_web::Error;
    type Future = Pin<Box<dyn Future<Output = actix_web::Result<Self>>>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        let (request, mut payload) = (request.clone(), payload.take());
        Box::pin(async move {
            // Before the body is read, so that a stranger cannot make us hold an upload.
            let curator = Curator::of(&request)?;
            let submission = if request.content_type() == "multipart/form-data" {
                Self::with_files(Multipart::from_request(&request, &mut payload).await?).await?
            } else {
                Self::unchecked(&Bytes::from_request(&request, &mut payload).await?)
            };
            curator.vouch(&request, submission.text("token"))?;
            Ok(submission)
        })
    }
}
