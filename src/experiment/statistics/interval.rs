//! Confidence intervals for shares and means, and for their differences.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// How many standard errors wide intervals must be for this many of them to hold together
/// 95 times in 100 (Bonferroni). For one interval it is the familiar 1.96.
pub fn critical_value(intervals: usize) -> f64 {
    let allowed = 0.05 / intervals.max(1) as f64;
    let (mut low, mut high) = (0.0, 10.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        // libm gives the same bits on every platform.
        if libm::erfc(middle / std::f64::consts::SQRT_2) > allowed {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

impl Estimate {
    /// Wilson's interval, which stays honest when a side never wins.
    pub fn share(count: u64, of: u64, critical: f64) -> Self {
        let (total, square) = (of as f64, critical * critical);
        let value = count as f64 / total;
        let centre = (count as f64 + square / 2.0) / (total + square);
        let reach =
            critical * (total * value * (1.0 - value) + square / 4.0).sqrt() / (total + square);
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    /// From the sum of the values and the sum of their squares. The normal interval trusts the spread that it
    /// has seen, so as Wilson's does, this one also leaves room for rare games that are quite unlike the rest.
    pub fn mean(sum: u64, squares: u64, of: u64, critical: f64) -> Self {
        let spread = (u128::from(of) * u128::from(squares) - u128::from(sum).pow(2)) as f64;
        let total = of as f64;
        let value = sum as f64 / total;
        let unseen = critical * value.max(1.0);
        let reach = critical * (spread / (total - 1.0).max(1.0) + unseen * unseen).sqrt() / total;
        Self {
            value,
            low: value - reach,
            high: value + reach,
        }
    }

    pub fn times(self, factor: f64) -> Self {
        let (one, other) = (self.low * factor, self.high * factor);
        Self {
            value: self.value * factor,
            low: one.min(other),
            high: one.max(other),
        }
    }

    /// Newcombe's way to combine two intervals. For means it is the usual sum of variances.
    pub fn minus(self, other: Self) -> Self {
        let combined = |one: f64, other: f64| (one * one + other * other).sqrt();
        let value = self.value - other.value;
        Self {
            value,
            low: value - combined(self.value - self.low, other.high - other.value),
            high: value + combined(self.high - self.value, other.value - other.low),
        }
    }
}
