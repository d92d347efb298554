//! An experiment as a picture: a row for each value, a panel for each measure.

use askama::Template;

use crate::experiment::{Figure, Players, Report};

const LABEL_WIDTH: f64 = 330.0;
const LABEL_CHARS: usize = 54;
const PANELS_WIDTH: f64 = 760.0;
const GAP: f64 = 26.0;
const TOP: f64 = 92.0;
const ROW: f64 = 42.0;
/// No usual font's letters are wider than this on average, at the sizes used.
const LETTER: f64 = 7.0;
const LINE: f64 = 14.0;

#[derive(Template)]
#[template(path = "experiments/plot.svg")]
pub struct Plot<'a> {
    report: &'a Report,
    rows: Vec<Row>,
    panels: Vec<Panel>,
    bottom: f64,
    /// In lines, since SVG breaks none by itself.
    method: Vec<String>,
}

impl askama::filters::HtmlSafe for Plot<'_> {}

struct Row {
    top: f64,
    title: String,
    says: String,
    clear: bool,
}

struct Panel {
    title: Vec<String>,
    left: f64,
    right: f64,
    ticks: Vec<(f64, String)>,
    dots: Vec<Dot>,
}

struct Dot {
    x: f64,
    low: f64,
    high: f64,
    y: f64,
    players: Players,
    baseline: bool,
    clear: bool,
}

impl<'a> Plot<'a> {
    const WIDTH: f64 = LABEL_WIDTH + PANELS_WIDTH;

    pub fn of(report: &'a Report) -> Self {
        let shorten = |text: &str| match text.char_indices().nth(LABEL_CHARS) {
            Some((end, _)) => format!(
                "{}…",
                text[..end]
                    .rsplit_once(' ')
                    .map_or(&text[..end], |(start, _)| start)
            ),
            None => text.to_owned(),
        };
        let rows = (0..).zip(&report.trials).map(|(index, trial)| Row {
            top: TOP + ROW * f64::from(index),
            title: shorten(&trial.label.title),
            says: shorten(trial.label.says.as_deref().unwrap_or(if index == 0 {
                "The baseline"
            } else {
                "All its rules at once"
            })),
            clear: trial
                .runs
                .iter()
                .flat_map(|run| &run.figures)
                .any(Figure::is_clear),
        });
        let rows: Vec<Row> = rows.collect();
        // A measure that is zero throughout would be an empty panel; the table still has it.
        let measures = report
            .trials
            .iter()
            .take(1)
            .flat_map(|trial| trial.runs.first())
            .flat_map(|run| &run.figures);
        let shown: Vec<&Figure> = measures
            .filter(|measure| figures(report, measure).any(|(.., own)| own.estimate.value > 0.0))
            .collect();
        let step = PANELS_WIDTH / shown.len().max(1) as f64;
        let panels = (0..).zip(shown).map(|(index, measure)| {
            Panel::of(
                report,
                measure,
                LABEL_WIDTH + step * f64::from(index),
                step - GAP,
            )
        });
        Self {
            report,
            method: lines(&report.method(), Self::WIDTH),
            bottom: TOP + ROW * rows.len() as f64,
            rows,
            panels: panels.collect(),
        }
    }
}

fn lines(text: &str, width: f64) -> Vec<String> {
    let lines = textwrap::wrap(text, (width / LETTER) as usize);
    lines.into_iter().map(String::from).collect()
}

/// Every figure for one measure, with its row and its players.
fn figures<'a>(
    report: &'a Report,
    measure: &'a Figure,
) -> impl Iterator<Item = (u32, Players, &'a Figure)> {
    (0..).zip(&report.trials).flat_map(move |(row, trial)| {
        trial
            .runs
            .iter()
            .filter_map(move |run| Some((row, run.kind, run.like(measure)?)))
    })
}

impl Panel {
    fn of(report: &Report, measure: &Figure, left: f64, width: f64) -> Self {
        let highest = figures(report, measure)
            .map(|(.., figure)| figure.estimate.high)
            .fold(1.0, f64::max);
        let end = if measure.kind.is_share() {
            1.0
        } else {
            round_up(highest)
        };
        let x = |value: f64| (10.0 * (left + width * value / end)).round() / 10.0;
        let tick = |value: f64| (x(value), measure.show(value).replace(".0", ""));
        let dots = figures(report, measure).map(|(row, players, figure)| Dot {
            x: x(figure.estimate.value),
            low: x(figure.estimate.low),
            high: x(figure.estimate.high),
            y: TOP + ROW * f64::from(row) + 9.0 + 12.0 * f64::from(players as u8),
            players,
            baseline: row == 0,
            clear: figure.is_clear(),
        });
        Self {
            title: lines(&measure.title(), width + GAP),
            left: x(0.0),
            right: x(end),
            ticks: [0.0, end / 2.0, end].map(tick).into(),
            dots: dots.collect(),
        }
    }
}

/// The next round number, for the end of an axis.
fn round_up(value: f64) -> f64 {
    let power = 10f64.powi(value.log10().floor() as i32);
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&end| end >= value)
        .unwrap_or(10.0 * power)
}
