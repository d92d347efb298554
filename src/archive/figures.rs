//! Attaches a source's pictures to records.

use imagesize::ImageType;

use super::{Archive, Error, Figure, Result, Signature, records};
use crate::store::figures::{self, NewFigure};

pub const MAX_FIGURE_BYTES: usize = 20 << 20;

pub struct Attachment<'a> {
    pub bytes: &'a [u8],
    pub caption: &'a str,
    pub credit: &'a str,
}

impl Attachment<'_> {
    /// The media type, width and height, from the bytes and never from a file's name.
    fn examine(&self) -> Result<(&'static str, i32, i32)> {
        let refuse = |message: &str| Error::Invalid(message.to_owned());
        if self.caption.trim().is_empty() || self.credit.trim().is_empty() {
            return Err(refuse(
                "A figure needs a caption that says what it shows, and a credit that says whose it is.",
            ));
        }
        if self.bytes.len() > MAX_FIGURE_BYTES {
            return Err(refuse(&format!(
                "The figure is larger than the limit of {} MiB. Scale it down.",
                MAX_FIGURE_BYTES >> 20
            )));
        }
        let (media_type, closing): (_, &[u8]) = match imagesize::image_type(self.bytes) {
            Ok(ImageType::Png) => ("image/png", b"IEND"),
            Ok(ImageType::Jpeg) => ("image/jpeg", b"\xFF\xD9"),
            _ => {
                return Err(refuse(
                    "The figure is neither a PNG nor a JPEG. Save it as one of them.",
                ));
            }
        };
        let whole = self
            .bytes
            .windows(closing.len())
            .rev()
            .any(|bytes| bytes == closing);
        let side = |pixels: usize| i32::try_from(pixels).ok().filter(|&pixels| pixels > 0);
        let size = imagesize::blob_size(self.bytes)
            .ok()
            .and_then(|size| side(size.width).zip(side(size.height)));
        match size {
            Some((width, height)) if whole => Ok((media_type, width, height)),
            _ => Err(refuse(
                "The figure's file is cut off or damaged. Save it again.",
            )),
        }
    }
}

impl Archive {
    pub fn attach(
        &self,
        id: &str,
        attachment: &Attachment,
        signature: &Signature,
    ) -> Result<Figure> {
        let (media_type, width, height) = attachment.examine()?;
        self.write(|db| {
            records::standing(db, id)?;
            let change_id = signature
                .sign(db, &format!("Attached a figure to {id}"))?
                .id;
            let (caption, credit) = (attachment.caption.trim(), attachment.credit.trim());
            let figure = NewFigure {
                change_id,
                record: id,
                media_type,
                width,
                height,
                caption,
                credit,
            };
            Ok(figures::append(db, &figure, attachment.bytes)?)
        })
    }

    /// Stops showing a figure. Its bytes stay in the archive.
    pub fn detach(&self, number: i32, signature: &Signature) -> Result<Figure> {
        self.write(|db| {
            let figure = figures::find(db, number)?.ok_or_else(|| no_figure(number))?;
            let change = signature.sign(
                db,
                &format!("Removed figure {number} from {}", figure.record),
            )?;
            figures::remove(db, number, change.id)?;
            Ok(figure)
        })
    }

    pub fn figures(&self, id: &str) -> Result<Vec<Figure>> {
        self.read(|db| Ok(figures::of_record(db, id)?))
    }

    pub fn figure(&self, number: i32) -> Result<(Figure, Vec<u8>)> {
        let figure = self.read(|db| figures::find(db, number)?.ok_or_else(|| no_figure(number)))?;
        let bytes = self.blob(&figure.sha256)?;
        Ok((figure, bytes))
    }
}

fn no_figure(number: i32) -> Error {
    Error::NotFound(format!(
        "The archive shows no figure with the number {number}."
    ))
}
