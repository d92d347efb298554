//! On a printed map each mark has a number, which covers nothing, and the key says what lies there.

use std::f64::consts::FRAC_PI_4;

use itertools::Itertools;

use super::labels::{Patch, overlap};
use super::marks::{self, Mark};
use super::places::{Place, Places};
use super::view::View;
use crate::archive::catalogue::Card;
use crate::archive::importing::count;
use crate::archive::{Archive, Result};
use crate::web::atlas::Mention;
use crate::web::atlas::symbol::Symbol;
use crate::web::atlas::timeline::{in_words, span};
use crate::web::print::{Face, Paragraph, SIZE, width};

const MOST_RECORDS_NAMED: usize = 40;
const MOST_PLACES_NAMED: usize = 3;
const RADIUS: f64 = 4.2;
/// In eighths of a turn from the right: the places beside a mark, the most readable first.
const BEARINGS: [f64; 8] = [0.0, 4.0, 6.0, 2.0, 7.0, 5.0, 1.0, 3.0];

pub struct Number {
    pub patch: Patch,
    /// From the mark's edge to the number's, if the two stand apart.
    pub leader: Option<[f64; 4]>,
}

/// Marks that cover no other, from west to east, each with its places.
pub fn marks<'a>(
    places: &'a Places<'a>,
    view: &View,
    most: usize,
) -> Vec<(Mark, Vec<&'a Place<'a>>)> {
    let mut spacings = std::iter::successors(Some(2.0 * RADIUS), |own| Some(own * 1.2));
    let few = |spacing| Some(marks::gather(places, view, spacing)).filter(|own| own.len() <= most);
    let mut clusters = spacings.find_map(few).unwrap_or_default();
    let mark = |(pixel, members): &((f64, f64), Vec<&Place>)| {
        let small = |own: Symbol| Symbol {
            radius: RADIUS,
            count: 1,
            ..own
        };
        Mark::at(*pixel, &marks::symbols(members).map(small).collect_vec())
    };
    loop {
        let patches = clusters.iter().map(|own| mark(own).patch()).collect_vec();
        let mut pairs = (0..patches.len()).array_combinations();
        let Some([one, other]) =
            pairs.find(|&[one, other]| overlap(&patches[one], &patches[other]))
        else {
            break;
        };
        let (_, members) = clusters.remove(other);
        clusters[one].1.extend(members);
    }
    clusters.sort_by(|one, other| one.0.0.total_cmp(&other.0.0));
    clusters
        .into_iter()
        .map(|own| (mark(&own), own.1))
        .collect()
}

/// Each beside its mark if there is room, and otherwise at the end of a line.
pub fn set(marks: &[Mark], view: &View) -> Vec<Number> {
    let patches = marks.iter().map(Mark::patch).collect_vec();
    let mut numbers: Vec<Number> = Vec::new();
    for (index, &[x, y, wide, high]) in patches.iter().enumerate() {
        let half = [
            width(&(index + 1).to_string(), SIZE) / 2.0 + 1.0,
            SIZE / 2.0,
        ];
        let candidate = |(step, bearing): (u8, f64)| {
            let (down, across) = (bearing * FRAC_PI_4).sin_cos();
            // How far one goes on this bearing to leave a box.
            let edge = |wide: f64, high: f64| (wide / across.abs()).min(high / down.abs());
            let (near, gap) = (edge(wide, high), f64::from(step) * 7.0);
            let far = edge(wide + half[0], high + half[1]) + gap + 0.3;
            let at = |distance: f64| [x + across * distance, y + down * distance];
            let (from, to) = (at(near), at(far - edge(half[0], half[1])));
            Number {
                patch: [at(far)[0], at(far)[1], half[0], half[1]],
                leader: (step > 0).then_some([from[0], from[1], to[0], to[1]]),
            }
        };
        let others = || (patches.iter().enumerate()).filter(|(other, _)| *other != index);
        let is_free = |own: &Number| {
            let [x, y, wide, high] = own.patch;
            // Without a line, it must be plain to which mark a number belongs.
            let spare = if own.leader.is_some() { 1.0 } else { 4.0 };
            let clear = [x, y, wide + spare, high + spare];
            (wide..view.size.width - wide).contains(&x)
                && (high..view.size.height - 3.0 * high).contains(&y)
                && !others().any(|(_, mark)| overlap(&clear, mark))
                && !numbers.iter().any(|other| {
                    overlap(&[x, y, wide + 2.0, high], &other.patch) || other.crosses(&own.patch)
                })
        };
        let is_plain = |own: &Number| {
            !others().any(|(_, mark)| own.crosses(mark))
                && !numbers.iter().any(|other| own.crosses(&other.patch))
        };
        let free = |steps: u8| {
            let all = (0..steps).cartesian_product(BEARINGS);
            all.map(candidate).filter(is_free)
        };
        let best = free(9).find(is_plain).or_else(|| free(90).next());
        numbers.push(best.unwrap_or_else(|| candidate((0, 0.0))));
    }
    numbers
}

impl Number {
    fn crosses(&self, patch: &Patch) -> bool {
        self.leader.is_some_and(|[x, y, to_x, to_y]| {
            let mut shares = (0..=20).map(|step| f64::from(step) / 20.0);
            shares.any(|own| {
                let point = [x + own * (to_x - x), y + own * (to_y - y), 0.0, 0.0];
                overlap(&point, patch)
            })
        })
    }
}

/// For each number its places, with their games and dates while the records are few.
pub fn key(archive: &Archive, places: &Places, members: &[Vec<&Place>]) -> Result<Vec<Paragraph>> {
    let name = |place: &Place| {
        let remark = if place.is_derived { " (approx.)" } else { "" };
        format!("{}{remark}", places.heading(place).0)
    };
    let named = |cards: &[&Card]| -> Result<String> {
        // A card knows only years, and would show “from 1850” as “1850”.
        let revisions = archive.revisions(&cards.iter().map(|card| card.row).collect_vec())?;
        let mut records = cards.iter().zip(revisions).map(|(card, revision)| {
            let game = Mention::of(&places.matches.catalogue, card, None).game;
            let date = revision.record.date.map(|date| date.to_string());
            format!("{game}, {}", date.as_deref().unwrap_or("no date"))
        });
        Ok(records.join("; ") + ".")
    };
    let is_named =
        places.all.iter().map(|own| own.cards.len()).sum::<usize>() <= MOST_RECORDS_NAMED;
    let mut key = Vec::new();
    for (index, members) in members.iter().enumerate() {
        let mut entry = Paragraph {
            sign: format!(
                "<text x=\"13\" y=\"10\" font-size=\"10\" font-weight=\"700\" text-anchor=\"end\">{}</text>",
                index + 1
            ),
            indent: 21.0,
            ..Paragraph::default()
        };
        if is_named {
            for &place in members {
                entry = entry.then(Face::Italic, name(place) + ":");
                entry = entry.then(Face::Plain, named(&records(&[place]))?);
            }
        } else {
            let names = members.iter().map(|&own| name(own)).unique();
            let mut names = names.take(MOST_PLACES_NAMED + 1).collect_vec();
            if let Some(last) = names.get_mut(MOST_PLACES_NAMED) {
                "and others".clone_into(last);
            }
            let cards = records(members);
            let years = span(&cards).map(|own| format!(", {}", in_words(own)));
            let words = match cards.len() {
                1 => named(&cards)?,
                all => format!("{}{}.", count(all, "record"), years.unwrap_or_default()),
            };
            entry = (entry.then(Face::Italic, names.join("; ") + ":")).then(Face::Plain, words);
        }
        key.push(entry);
    }
    Ok(key)
}

/// Each once, the earliest first.
fn records<'a>(places: &[&Place<'a>]) -> Vec<&'a Card> {
    let cards = places.iter().flat_map(|own| own.cards.iter().copied());
    let cards = cards.unique_by(|card| card.row);
    cards.sorted_by_key(|card| card.years).collect()
}
