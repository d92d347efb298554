//! Bytes to drafts and located messages, one file a format.
