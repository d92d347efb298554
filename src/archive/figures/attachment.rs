//! A picture that someone wants to attach, and what it must be.

use imagesize::ImageType;

use crate::archive::signature::MAX_CHARS;
use crate::archive::{Error, Result};
use crate::store::figures::NewFigure;

pub const MAX_FIGURE_BYTES: usize = 20 << 20;

pub struct Attachment<'a> {
    pub bytes: &'a [u8],
    pub caption: &'a str,
    pub credit: &'a str,
}

impl Attachment<'_> {
    pub(in crate::archive) fn row<'a>(&'a self, id: &'a str, change: i32) -> Result<NewFigure<'a>> {
        let (media_type, width, height) = self.examine()?;
        Ok(NewFigure {
            change_id: change,
            record: id,
            media_type,
            width,
            height,
            caption: self.caption.trim(),
            credit: self.credit.trim(),
        })
    }

    /// The media type, width and height, from the bytes and never from a file's name.
    pub(in crate::archive) fn examine(&self) -> Result<(&'static str, i32, i32)> {
        let refuse = |message: &str| Error::Invalid(message.to_owned());
        if self.caption.trim().is_empty() || self.credit.trim().is_empty() {
            return Err(refuse(
                "A figure needs a caption that says what it shows, and a credit that says whose it is.",
            ));
        }
        for (what, text) in [("caption", self.caption), ("credit", self.credit)] {
            if text.trim().chars().count() > MAX_CHARS {
                return Err(refuse(&format!(
                    "The {what} is longer than {MAX_CHARS} characters. Shorten it."
                )));
            }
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
