//! The JSON that stored sums are taken of.
//!
//! How a float is written is up to each release of `serde_json`: 1.0.147 turned `1e16` into
//! `1e+16`. A sum must outlive that, so here this module decides.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

use super::{Usd, limits};

/// Compact JSON, except that a float which is no amount of money is written as its bits.
pub(super) fn stable_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Serializer::with_formatter(Vec::with_capacity(128), StableFloats);
    value
        .serialize(&mut json)
        .expect("plain data is always JSON");
    json.into_inner()
}

struct StableFloats;

impl Formatter for StableFloats {
    /// An amount has at most 15 digits, so it has just one shortest form. The notation is that of
    /// version 1 snapshots.
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, float: f64) -> io::Result<()> {
        let amount = Usd::from_dollars(float).filter(|&usd| usd <= limits::AMOUNT);
        let is_an_amount = amount.is_some_and(|usd| usd.dollars().to_bits() == float.to_bits());
        if !is_an_amount {
            write!(out, "{:#x}", float.to_bits())
        } else if float.fract() == 0.0 {
            write!(out, "{float}.0")
        } else if float < 1e-5 {
            write!(out, "{float:e}")
        } else {
            write!(out, "{float}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Usd, stable_json};

    #[test]
    fn an_amount_is_written_as_version_1_wrote_it() {
        let nanos = [0, 1, 9_999, 10_000, 30_000_000, 999_999_999_999_999];
        let amounts = (nanos.map(Usd::from_nanos), Usd::from_cents(100_000_000));
        let json = "[[0.0,1e-9,9.999e-6,0.00001,0.03,999999.999999999],1000000.0]";
        assert_eq!(stable_json(&amounts), json.as_bytes());
    }

    #[test]
    fn any_other_float_is_written_as_its_bits() {
        let json = "[0x4341c37937e08000,0xbff0000000000000,0x3fd5555555555555]";
        assert_eq!(stable_json(&[1e16, -1.0, 1.0 / 3.0]), json.as_bytes());
    }
}
