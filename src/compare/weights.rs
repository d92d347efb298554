//! What each sign is worth, as `benches/fit.py` has written it to `weights.toml`.

use std::sync::{LazyLock, Mutex};

use serde::Serialize;

use crate::text::{Span, Table};

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    Weights::read(include_str!("weights.toml")).expect("the weights are well formed")
});

/// Something that was observed, by its name in the file, and how much of it.
pub type Sign = (&'static str, f32);

pub struct Weights {
    /// For each question, the log-odds that one unit of each sign adds.
    tables: Table<String, Table<String, f32>>,
    /// The questions that are being fitted, and all that has been weighed for them.
    fitted: Vec<String>,
    cases: Mutex<Vec<Case>>,
}

/// The signs for one answer to a question.
#[derive(Serialize)]
pub struct Case {
    question: &'static str,
    /// The words that it was asked of, and those that would answer it.
    subject: Span,
    answer: Span,
    signs: Vec<Sign>,
}

impl Weights {
    pub fn read(file: &str) -> Result<Self, toml::de::Error> {
        Ok(Self {
            tables: toml::from_str(file)?,
            fitted: Vec::new(),
            cases: Mutex::default(),
        })
    }

    pub fn noting(self, fitted: Vec<String>) -> Self {
        Self { fitted, ..self }
    }

    pub fn take_cases(&mut self) -> Vec<Case> {
        self.cases.get_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Log-odds. A sign that has no weight counts for nothing.
    pub fn odds(&self, question: &'static str, subject: Span, answer: Span, signs: &[Sign]) -> f32 {
        let signs = signs.iter().filter(|sign| sign.1 != 0.0);
        if self.fitted.iter().any(|fitted| fitted == question)
            && let Ok(mut cases) = self.cases.lock()
        {
            cases.push(Case {
                question,
                subject,
                answer,
                signs: signs.clone().copied().collect(),
            });
        }
        let Some(table) = self.tables.get(question) else {
            return 0.0;
        };
        signs
            .filter_map(|&(name, amount)| Some(table.get(name)? * amount))
            .sum()
    }

    /// The chance that the program must give something before it says so.
    pub fn bar(&self, name: &str) -> f32 {
        let bar = self.tables.get("bars").and_then(|bars| bars.get(name));
        bar.copied().unwrap_or(1.0)
    }
}

pub fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}
