//! How much one event may hold, and how much the router keeps.
//!
//! | What | At most | What happens past the limit |
//! |---|---|---|
//! | One event's JSON | 1 MiB; for `run.completed`, `run.failed` and `run.cancel`, 16 MiB | Refused as `malformed` |
//! | An idempotency key or an id, including an id that the router makes from a task's | 256 bytes | Refused as `too_long` |
//! | A name, label or title | 1 KiB | Refused as `too_long` |
//! | A goal, or the JSON of `origin`, `constraints` or `deadline` | 64 KiB | Refused as `too_long` |
//! | A summary, an error or a reason | 64 KiB | The text is cut to fit, and ends in ` [cut]` |
//! | One run's own cost, or a budget | $1,000,000 | Refused as `too_costly` |
//! | Members of a direct space | 16 | Refused as `too_many_members` |
//! | Levels of lanes | 3 | The task is flattened as `too_deep` |
//! | The live lanes that one run has opened | 1,024, or [what the host sets](super::Settings) | The task is flattened as `too_wide` |
//! | The live lanes in one tree | 1,024, or [what the host sets](super::Settings) | The task is flattened as `too_wide` |
//! | Idempotency keys and flattened tasks | 10,000 for each run, and 10,000 for the host | The router forgets the oldest |

use super::Usd;

/// The most bytes in one event's JSON, unless it ends a run.
pub const EVENT_BYTES: usize = 1024 * 1024;
/// The most bytes in the JSON of an event that ends a run.
pub const ENDING_BYTES: usize = 16 * EVENT_BYTES;
/// The most bytes in a goal, a summary, an error or a reason, or in the JSON of a task's
/// `origin`, `constraints` or `deadline`.
pub const TEXT_BYTES: usize = 64 * 1024;
pub(super) const ID_BYTES: usize = 256;
pub(super) const NAME_BYTES: usize = 1024;
/// Up to this amount, a JSON number of dollars is exact to the billionth.
pub(super) const AMOUNT: Usd = Usd::from_cents(100_000_000);
pub(super) const DIRECT_MEMBERS: usize = 16;
pub(super) const DEPTH: usize = 3;
pub(super) const RECENT_KEYS: usize = 10_000;

/// The text of an ending, which is cut and not refused: a refusal would leave the run live.
pub(crate) fn cut(text: &str) -> String {
    const MARK: &str = " [cut]";
    if text.len() <= TEXT_BYTES {
        return text.into();
    }
    [prefix(text, TEXT_BYTES - MARK.len()), MARK].concat()
}

/// The whole characters in the first `bytes` of `text`.
pub(crate) fn prefix(text: &str, bytes: usize) -> &str {
    let mut end = bytes.min(text.len());
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    &text[..end]
}
