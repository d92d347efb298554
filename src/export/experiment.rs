//! An experiment as CSV: a row for each figure, which stands by itself.

use std::io::{self, Write};

use super::csv::Writer;
use super::table::Cell;
use crate::experiment::Report;
use crate::record::guard::Guard;

const HEADINGS: &str = "ruleset,ruleset_revision,engine_version,program_version,seed,reading,rule,value,players,games,\
                        measure,side,estimate,low,high,difference,difference_low,difference_high,judgement";

impl Report {
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut table = Writer::new(out, Guard::Plain)?;
        table.row(HEADINGS.split(',').map(text))?;
        for trial in &self.trials {
            for (run, figure) in trial
                .runs
                .iter()
                .flat_map(|run| run.figures.iter().map(move |figure| (run, figure)))
            {
                let (label, estimate, effect) = (&trial.label, figure.estimate, figure.effect);
                let difference = effect.map(|effect| effect.difference);
                let number = |number: Option<f64>| number.map_or(Cell::Empty, Cell::Number);
                table.row([
                    text(&self.ruleset),
                    text(&self.ruleset_revision),
                    text(self.engine_version),
                    text(self.program_version),
                    text(self.seed),
                    text(&label.reading),
                    Cell::text(label.rule.as_ref()),
                    Cell::text(label.value.as_ref()),
                    text(&run.players),
                    text(run.games),
                    text(figure.measure),
                    Cell::text(figure.side.as_ref()),
                    Cell::Number(estimate.value),
                    Cell::Number(estimate.low),
                    Cell::Number(estimate.high),
                    number(difference.map(|own| own.value)),
                    number(difference.map(|own| own.low)),
                    number(difference.map(|own| own.high)),
                    Cell::text(effect.map(|effect| effect.judgement.to_string())),
                ])?;
            }
        }
        table.flush()
    }
}

fn text(value: impl ToString) -> Cell<'static> {
    Cell::Text(value.to_string().into())
}
