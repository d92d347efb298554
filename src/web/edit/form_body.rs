//! Reads a form's body. Past a limit it holds no more but reads on, so that the other fields can be given back.

use std::time::Duration;

use actix_multipart::Multipart;
use actix_web::dev::Payload;
use actix_web::error::PayloadError;
use actix_web::http::{StatusCode, header};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::Submission;
use crate::archive::importing::Input;
use crate::web::Failure;

const MAX_FIELDS: usize = 50_000;
/// What one long text leaves for the fields after it.
const RESERVE: usize = 64 << 10;
/// Not even passed over.
const MAX_BODY_BYTES: usize = 1 << 30;
const PATIENCE: Duration = Duration::from_secs(120);
/// With a body that has announced more than there is room for.
const LITTLE_PATIENCE: Duration = Duration::from_secs(1);

/// How many bytes may be held.
#[derive(Clone, Copy)]
pub struct Room {
    pub text: usize,
    pub files: usize,
}

/// Why a form is not all that was sent.
#[derive(Clone, Copy, PartialEq)]
pub enum Shortfall {
    /// With the limit.
    Text(usize),
    Files(usize),
    Broken,
}

impl From<Shortfall> for Failure {
    fn from(shortfall: Shortfall) -> Self {
        let too_large = |message| Self::new(StatusCode::PAYLOAD_TOO_LARGE, message);
        match shortfall {
            Shortfall::Text(limit) => too_large(format!(
                "The form holds more than the {} KiB of text that can be sent at once. Its longest text is cut short here, but your browser’s Back button may still have it whole.",
                limit >> 10
            )),
            Shortfall::Files(limit) => too_large(format!(
                "The upload is larger than the limit of {} MiB. Zip it, or send it in parts. The command ludarium import reads a database dump of any size.",
                limit >> 20
            )),
            Shortfall::Broken => Self::bad_request(
                "The form did not arrive whole. See that nothing is missing, and send it again.",
            ),
        }
    }
}

/// Sees each field's name and text, and may give more room to those that follow.
type Widen<'a> = &'a dyn Fn(&str, &str) -> Option<Room>;

pub async fn read(
    request: &HttpRequest,
    payload: Payload,
    room: Room,
    widen: Widen<'_>,
) -> (Submission, Option<Shortfall>) {
    let has_parts = request.content_type() == "multipart/form-data";
    let announced = request.headers().get(header::CONTENT_LENGTH);
    let announced = announced.and_then(|length| length.to_str().ok()?.parse().ok());
    let mut reader = Reader {
        form: Submission::default(),
        room,
        held: Room { text: 0, files: 0 },
        announced: announced.unwrap_or(0),
        has_parts,
        shortfall: None,
        widen,
    };
    let patience = reader.excess().map_or(PATIENCE, |_| LITTLE_PATIENCE);
    let chunks = bounded(payload, patience);
    let whole = if has_parts {
        let parts = Multipart::new(request.headers(), chunks);
        reader.parts(parts).await.is_ok()
    } else {
        reader.pairs(chunks).await.is_ok()
    };
    let broken = (!whole).then(|| reader.excess().unwrap_or(Shortfall::Broken));
    (reader.form, reader.shortfall.or(broken))
}

/// Fails when the sender stalls, or never stops.
fn bounded(
    payload: Payload,
    patience: Duration,
) -> impl Stream<Item = Result<Bytes, PayloadError>> {
    stream::try_unfold((payload, 0), move |(mut payload, read)| async move {
        match tokio::time::timeout(patience, payload.next()).await {
            Ok(None) => Ok(None),
            Ok(Some(chunk)) if read <= MAX_BODY_BYTES => {
                let chunk = chunk?;
                let read = read + chunk.len();
                Ok(Some((chunk, (payload, read))))
            }
            _ => Err(PayloadError::Incomplete(None)),
        }
    })
}

struct Reader<'a> {
    form: Submission,
    room: Room,
    held: Room,
    announced: usize,
    has_parts: bool,
    shortfall: Option<Shortfall>,
    widen: Widen<'a>,
}

impl Reader<'_> {
    /// What the announced length alone shows.
    fn excess(&self) -> Option<Shortfall> {
        let Room { text, files } = self.room;
        if self.has_parts {
            (self.announced > text + files).then_some(Shortfall::Files(files))
        } else {
            (self.announced > text).then_some(Shortfall::Text(text))
        }
    }

    async fn pairs(
        &mut self,
        chunks: impl Stream<Item = Result<Bytes, PayloadError>>,
    ) -> Result<(), PayloadError> {
        let (mut chunks, mut pair) = (std::pin::pin!(chunks), Vec::new());
        while let Some(chunk) = chunks.try_next().await? {
            if self.form.fields.len() == MAX_FIELDS {
                self.shortfall = Some(Shortfall::Text(self.room.text));
                continue;
            }
            for (index, piece) in chunk.split(|&byte| byte == b'&').enumerate() {
                if index > 0 {
                    self.add_pair(&std::mem::take(&mut pair));
                }
                self.hold_text(&mut pair, piece);
            }
        }
        self.add_pair(&pair);
        Ok(())
    }

    async fn parts(&mut self, mut parts: Multipart) -> Result<(), actix_multipart::MultipartError> {
        while let Some(mut part) = parts.try_next().await? {
            let file_name = part
                .content_disposition()
                .and_then(|part| part.get_filename())
                .map(str::to_owned);
            let name = self.held_name(part.name().unwrap_or_default());
            let mut bytes = Vec::new();
            let Some(file_name) = file_name else {
                while let Some(chunk) = part.try_next().await? {
                    self.hold_text(&mut bytes, &chunk);
                }
                self.add(name, String::from_utf8_lossy(&bytes).into_owned());
                continue;
            };
            self.form.file_control = Some(name);
            let name = self.held_name(&file_name);
            // A browser sends a file without a name when none was chosen.
            if name.is_empty() || !self.has_place(self.form.file_names.len()) {
                continue;
            }
            self.form.file_names.push(name.clone());
            while let Some(chunk) = part.try_next().await? {
                self.hold_file(&mut bytes, &chunk);
            }
            self.form.files.push(Input { name, bytes });
        }
        Ok(())
    }

    fn hold_text(&mut self, text: &mut Vec<u8>, more: &[u8]) {
        let left = self.room.text.saturating_sub(self.held.text) + text.len();
        let longest = left.saturating_sub(RESERVE).max(left / 2);
        let kept = more.len().min(longest.saturating_sub(text.len()));
        text.extend(&more[..kept]);
        self.held.text += kept;
        if kept < more.len() {
            self.shortfall = Some(Shortfall::Text(self.room.text));
        }
    }

    fn held_name(&mut self, name: &str) -> String {
        let mut held = Vec::new();
        self.hold_text(&mut held, name.as_bytes());
        String::from_utf8_lossy(&held).into_owned()
    }

    fn hold_file(&mut self, file: &mut Vec<u8>, more: &[u8]) {
        self.held.files += more.len();
        if self.held.files > self.room.files || self.excess().is_some() {
            self.shortfall
                .get_or_insert(Shortfall::Files(self.room.files));
        } else {
            file.extend(more);
        }
    }

    fn add_pair(&mut self, pair: &[u8]) {
        if let Some((name, text)) = form_urlencoded::parse(pair).into_owned().next() {
            self.add(name, text);
        }
    }

    fn add(&mut self, name: String, text: String) {
        self.room = (self.widen)(&name, &text).unwrap_or(self.room);
        if self.has_place(self.form.fields.len()) {
            self.form.fields.push((name, text));
        }
    }

    fn has_place(&mut self, taken: usize) -> bool {
        if taken == MAX_FIELDS {
            self.shortfall = Some(Shortfall::Text(self.room.text));
        }
        taken < MAX_FIELDS
    }
}
