//! Money, held as integers so that sums are exact.

use std::{fmt, iter::Sum, ops::Add};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const NANOS_PER_DOLLAR: u32 = 1_000_000_000;

/// An amount of US dollars, in whole billionths. Its JSON is a number of dollars.
///
/// ```
/// use lane_types::routing::Usd;
///
/// let sum = Usd::from_dollars(0.1).unwrap() + Usd::from_cents(20);
/// assert_eq!(sum.dollars(), 0.3);
/// assert_eq!(sum.to_string(), "$0.30");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usd(u128);

/// What some work cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = r#"a cost such as {"usd": 0.03}"#)]
pub struct Cost {
    /// The amount.
    pub usd: Usd,
    /// Whether any of it is an estimate.
    #[serde(default, deserialize_with = "false_if_null")]
    pub estimated: bool,
}

impl Usd {
    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// An amount of this many cents.
    pub const fn from_cents(cents: u64) -> Self {
        Self(cents as u128 * (NANOS_PER_DOLLAR / 100) as u128)
    }

    /// The nearest amount to `dollars`. It is `None` if that is negative, not a number or over
    /// 10<sup>18</sup>.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the range is checked"
    )]
    pub fn from_dollars(dollars: f64) -> Option<Self> {
        if !(0.0..=1e18).contains(&dollars) {
            return None;
        }
        let nanos = (dollars * f64::from(NANOS_PER_DOLLAR)).round();
        Some(Self(nanos as u128))
    }

    /// The amount in billionths of a dollar.
    pub const fn nanos(self) -> u128 {
        self.0
    }

    /// The amount in dollars, as near as a float comes.
    #[expect(clippy::cast_precision_loss, reason = "`nanos` is the exact form")]
    pub fn dollars(self) -> f64 {
        self.0 as f64 / f64::from(NANOS_PER_DOLLAR)
    }

    pub(crate) const fn from_nanos(nanos: u128) -> Self {
        Self(nanos)
    }

    /// This total, once one part of it has gone from `old` to `new`.
    pub(crate) fn with_part_changed(self, old: Self, new: Self) -> Self {
        Self(self.0 - old.0 + new.0)
    }
}

impl Add for Usd {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for Usd {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            usd: self.usd + other.usd,
            estimated: self.estimated || other.estimated,
        }
    }
}

impl From<Usd> for Cost {
    fn from(usd: Usd) -> Self {
        Self {
            usd,
            estimated: false,
        }
    }
}

impl fmt::Display for Usd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = u128::from(NANOS_PER_DOLLAR);
        let fraction = format!("{:09}", self.0 % unit);
        let fraction = fraction.trim_end_matches('0');
        f.pad(&format!("${}.{fraction:0<2}", self.0 / unit))
    }
}

impl Serialize for Usd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.dollars())
    }
}

impl<'de> Deserialize<'de> for Usd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let dollars = f64::deserialize(deserializer)?;
        Self::from_dollars(dollars).ok_or_else(|| {
            let fault = if dollars < 0.0 {
                "negative"
            } else {
                "too large"
            };
            de::Error::custom(format_args!("the amount {dollars:?} is {fault}"))
        })
    }
}

/// An event's own fields lose their nulls before serde sees them, but this one is nested.
fn false_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
