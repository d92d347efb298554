//! Bytes to drafts and located messages, one file a format.

mod batch;
mod encoding;
mod lines;
mod message;
mod portal;

pub use batch::{Batch, Draft};
pub use message::{Message, Severity};

/// The largest file that is read, and the most that a zip or a workbook may hold once unpacked.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// Reads a file of any known form, which is recognised by its content. The name is for messages.
pub fn read(name: &str, bytes: &[u8]) -> Batch {
    let mut batch = Batch::new(name);
    if let Some(text) = encoding::decode(bytes, &mut batch) {
        portal::read(&text, &mut batch);
    }
    batch.finish()
}
