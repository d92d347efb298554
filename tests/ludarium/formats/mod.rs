//! Files in and out, and citations, through the real program.

mod citing;
mod exporting;
