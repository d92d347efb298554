//! Orders findings by who found them and how surely. The program ranks its own suggestions.

use crate::compare::Label;

/// What a person vouches for: an outright fault, something missing or in doubt, and something missing in part.
pub const FAULT: u8 = 100;
pub const GAP: u8 = 60;
pub const PARTIAL_GAP: u8 = 40;

/// A difference that one reader sees and another does not, or that its own reader doubts.
pub const ARGUABLE: u8 = 46;
/// What only one text says is seldom a fault, since an editor may have read more than was quoted.
pub const ONE_SIDED: u8 = 35;

/// Who has found a difference in one clause.
pub struct Finders<'a> {
    /// The clause's label, whatever its verdict.
    pub label: Option<&'a Label>,
    pub is_in_label: bool,
    /// The rank that a ruleset alone would give it, and whether a model wrote that.
    pub ruleset: Option<(u8, bool)>,
    pub is_suggested: bool,
}

impl Finders<'_> {
    pub fn rank(&self) -> u8 {
        let weight = self.label.and_then(|label| label.weight);
        let rank = match (self.is_in_label, weight, self.ruleset) {
            (true, Some(3), Some((own, _))) => 96 + u8::from(own > 91),
            (true, Some(3), None) => 93,
            (true, Some(2) | None, Some(_)) => 91,
            (true, Some(2), None) => 72,
            (true, None, None) => 65,
            (true, _, Some(_)) => 55,
            (false, _, Some((_, true))) if self.label.is_some() => ARGUABLE,
            (false, _, Some((own, true))) if !self.is_suggested => own.min(70),
            (false, _, Some((own, _))) => own,
            (_, _, None) => ARGUABLE,
        };
        rank + 2 * u8::from(self.is_suggested)
    }
}
