//! Sets a description against its quotation.
