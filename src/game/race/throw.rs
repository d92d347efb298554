//! What each fall of the dice is worth.

use arrayvec::ArrayVec;
use itertools::Itertools;

use crate::game::dice::{Dice, Fall, Kit, MAX_DICE, is_doubles};
use crate::game::purse::Values;
use crate::rule::{Settings, Unplayable};

/// A move for each die, and a bonus step.
pub const MAX_STEPS: usize = MAX_DICE as usize + 1;

pub struct Throw {
    pub value: u8,
    /// The moves that it gives, none of them 0.
    pub steps: ArrayVec<u8, MAX_STEPS>,
    pub bonus: bool,
    pub again: bool,
    pub probability: f64,
}

pub fn dice(settings: &Settings) -> Result<Dice, Unplayable> {
    let kit = Kit::read(settings.value("dice")).map_err(Unplayable::blame("dice"))?;
    let lone: Vec<u8> = settings.numbers("lone-lot-values")?;
    if !lone.is_empty() && (kit.numbered().is_some() || lone.len() != usize::from(kit.count())) {
        let message = format!(
            "it takes one value for each cowrie or stick, and the game has {}",
            kit.words()
        );
        return Err(Unplayable::new("lone-lot-values", message));
    }
    Dice::new(kit, settings.number("lot-odds")?, &lone).map_err(Unplayable::blame("dice"))
}

/// One for each fall of the dice, in the same order.
pub fn throws(settings: &Settings, dice: &Dice) -> Result<Vec<Throw>, Unplayable> {
    let table = table(settings, &dice.kit)?;
    let (extra, bonuses) = (
        Values::read(settings, "extra-throws")?,
        Values::read(settings, "bonus-throws")?,
    );
    let each_die = settings.is("throw-values", "each-die")?;
    let zero_again = settings.is("zero-throw", "throw-again")?;
    let throw = |(fall, probability): &(Fall, f64)| {
        let (parts, doubles) = match fall {
            Fall::Up(up) => (
                table.get(usize::from(*up)).copied().into_iter().collect(),
                false,
            ),
            Fall::Lone(value) => (vec![*value], false),
            Fall::Faces(faces) => (faces.clone(), is_doubles(faces)),
        };
        let value = parts.iter().sum();
        let parts = if each_die { parts } else { vec![value] };
        let bonus = bonuses.contains(value);
        Throw {
            steps: parts
                .into_iter()
                .chain([u8::from(bonus)])
                .filter(|&step| step > 0)
                .collect(),
            again: extra.contains(value)
                || (doubles && settings.flag("doubles-throw-again"))
                || (value == 0 && zero_again),
            probability: *probability,
            value,
            bonus,
        }
    };
    let throws: Vec<Throw> = dice.falls.iter().map(throw).collect();
    clashes! {
        "throw-values" if throws.iter().all(|throw| throw.steps.is_empty())
            => "no throw moves a piece";
        "extra-throws" if throws.iter().all(|throw| throw.again)
            => "every throw earns another, so the turn never passes";
    }
    Ok(throws)
}

/// The value of each number of lots up. Numbered dice need none.
fn table(settings: &Settings, kit: &Kit) -> Result<Vec<u8>, Unplayable> {
    let unplayable = |message: String| Err(Unplayable::new("throw-values", message));
    let for_dice =
        settings.is("throw-values", "sum")? || settings.is("throw-values", "each-die")?;
    match (kit.numbered().is_some(), for_dice) {
        (true, true) => return Ok(Vec::new()),
        (true, false) => {
            return unplayable("numbered dice take \"sum\" or \"each-die\"".to_owned());
        }
        (false, true) => {
            return unplayable("cowries and sticks take \"count\" or a list of values".to_owned());
        }
        (false, false) => {}
    }
    if settings.is("throw-values", "count")? {
        return Ok((0..=kit.count()).collect());
    }
    let (values, falls) = (
        settings.numbers("throw-values")?,
        usize::from(kit.count()) + 1,
    );
    if values.len() != falls {
        return unplayable(format!(
            "{} can fall in {falls} ways, each of which needs a value",
            kit.words()
        ));
    }
    Ok(values)
}

/// Each length of move that the dice give, with how often it comes in one throw.
pub fn step_odds(throws: &[Throw]) -> Vec<(u8, f32)> {
    let steps = throws.iter().flat_map(|throw| {
        throw
            .steps
            .iter()
            .map(|&step| (step, throw.probability as f32))
    });
    let sorted = steps.sorted_by_key(|&(step, _)| step);
    sorted
        .coalesce(|one, other| {
            if one.0 == other.0 {
                Ok((one.0, one.1 + other.1))
            } else {
                Err((one, other))
            }
        })
        .collect()
}
