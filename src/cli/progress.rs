//! Shows how far long work has come.

use std::sync::Mutex;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on a terminal. In a log or a pipe, long work gives a line every few seconds instead.
pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(doing: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")
            .expect("the template is valid");
        Self {
            bar: ProgressBar::no_length()
                .with_style(style)
                .with_message(doing),
            last_line: Instant::now().into(),
        }
    }

    /// A message that the bar does not overwrite.
    pub fn tell(&self, line: impl std::fmt::Display) {
        self.bar.suspend(|| super::tell(line));
    }

    pub fn set(&self, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        if self.bar.is_hidden()
            && let Ok(mut last) = self.last_line.try_lock()
            && last.elapsed().as_secs() >= 2
        {
            *last = Instant::now();
            super::tell(format_args!("{} {done}/{total}", self.bar.message()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
