//! An experiment as CSV: a row for each figure, which stands by itself.

use std::io::{self, Write};

use super::csv::Writer;
use super::table::Cell;
use crate::experiment::Report;
use crate::record::guard::Guard;

const HEADINGS: &str = "ruleset,ruleset_revision,engine_version,program_version,seed,reading,rule,value,players,games,\
                        measure,side,estimate,low,high,difference,difference_low,difference_high,judgement,\
                        distinct_games,mover,holds,stage,check,address,game,rule_in_words,value_in_words,\
                        baseline_in_words,players_in_words,measure_in_words,estimate_in_words,judgement_in_words,\
                        finding,cautions,against,against_revision";

impl Report {
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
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
                    figure.judgement().map_or(Cell::Empty, text),
                    text(run.distinct_games),
                    figure.mover.map_or(Cell::Empty, text),
                    trial.holds.map_or(Cell::Empty, text),
                    text(self.stage),
                    text(&self.check),
                    Cell::text(self.address.as_ref()),
                    text(&self.game),
                    text(&label.title),
                    Cell::text(label.says.as_ref()),
                    Cell::text(label.instead_of.as_ref()),
                    text(run.who()),
                    text(figure.title()),
                    text(format!("{} ({})", figure.value(), figure.interval())),
                    (figure.judgement()).map_or(Cell::Empty, |own| text(own.words())),
                    Cell::text(run.finding.as_ref()),
                    text(trial.cautions.join(" ")),
                    Cell::text(label.against.as_ref()),
                    Cell::text(label.against_revision.as_ref()),
                ])?;
            }
        }
        table.flush()
    }
}

fn text(value: impl ToString) -> Cell<'static> {
    Cell::Text(value.to_string().into())
}
