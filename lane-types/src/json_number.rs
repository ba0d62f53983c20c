//! Reads a whole number, however JSON spells it: `2`, `2.0` or `2e3`.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Number;

/// Past this, a float does not say which whole number was meant.
const EXACT: f64 = 9e15;

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the range is checked"
)]
pub(crate) fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let number = Number::deserialize(deserializer)?;
    let float = number
        .as_f64()
        .filter(|float| float.fract() == 0.0 && (0.0..EXACT).contains(float));
    (number.as_u64().or(float.map(|float| float as u64))).ok_or_else(|| {
        Error::custom(format_args!(
            "expected a whole number from 0 up, not {number}"
        ))
    })
}
