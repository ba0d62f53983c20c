//! The stored form of a record, and the name that it is stored under.
//!
//! A record is lines of JSON: a header, and then each attempt's beginning, steps and ending. Now and
//! then a *mark* sums up the attempt so far. `tail.rs` writes lines, `record.rs` reads them all, and
//! `summary.rs` reads only from the last mark on.

mod compact;
mod completion;
mod entry;
mod line;
mod mend;
mod outcome;
mod record;
mod summary;
mod tail;
mod torn;

use sha2::{Digest, Sha256};

pub(super) use completion::Completion;
pub(super) use entry::{Begin, Entry, Header, Progress};
pub(super) use mend::mend_version_1;
pub(super) use outcome::Outcome;
pub(super) use record::{Record, lines};
pub(super) use summary::Summary;
pub(super) use tail::Tail;

pub(super) const VERSION: u64 = 3;

/// How much of a key shows in its record's name.
const HINT_CHARS: usize = 24;

/// A name that is safe on any file system. The hash keeps keys apart; the rest is for people.
pub(super) fn record_name(key: &str) -> String {
    let mut hint = String::new();
    for character in key.chars().take(HINT_CHARS) {
        if character.is_ascii_alphanumeric() {
            hint.push(character.to_ascii_lowercase());
        } else {
            hint.push('_');
        }
    }
    format!("{hint}_{:032x}", hash(key))
}

/// The first 128 bits of SHA-256.
fn hash(text: impl AsRef<[u8]>) -> u128 {
    let digest = Sha256::digest(text);
    u128::from_be_bytes(core::array::from_fn(|index| digest[index]))
}
