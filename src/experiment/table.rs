//! An experiment as CSV: a row for each figure, which stands by itself.

use std::io::{self, Write};

use super::Report;
use crate::record::column::needs_guard;

const HEADINGS: &str = "ruleset,ruleset_revision,engine_version,program_version,seed,reading,rule,value,players,games,\
                        measure,side,estimate,low,high,difference,difference_low,difference_high,judgement";

impl Report {
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        // The ruleset's author chose these, and they must not become formulas.
        let guarded = |text: &str| {
            if needs_guard(text) {
                format!("'{text}")
            } else {
                text.to_owned()
            }
        };
        let mut table = csv::Writer::from_writer(out);
        table.write_record(HEADINGS.split(','))?;
        for trial in &self.trials {
            for (run, figure) in trial
                .runs
                .iter()
                .flat_map(|run| run.figures.iter().map(move |figure| (run, figure)))
            {
                let (label, estimate, effect) = (&trial.label, figure.estimate, figure.effect);
                let difference = effect.map(|effect| effect.difference);
                let row = (
                    (
                        guarded(&self.ruleset),
                        &self.ruleset_revision,
                        self.engine_version,
                        self.program_version,
                        self.seed,
                    ),
                    (
                        &label.reading,
                        &label.rule,
                        label.value.as_deref().map(guarded),
                        &run.players,
                        run.games,
                    ),
                    (
                        figure.measure,
                        figure.side.as_deref().map(guarded),
                        estimate.value,
                        estimate.low,
                        estimate.high,
                    ),
                    (
                        difference.map(|own| own.value),
                        difference.map(|own| own.low),
                        difference.map(|own| own.high),
                    ),
                    effect.map(|effect| effect.judgement),
                );
                table.serialize(row)?;
            }
        }
        table.flush()
    }
}
