//! How much one event may hold, and how much the router keeps.
//!
//! | What | At most | Past that |
//! |---|---|---|
//! | One event's JSON | 1 MiB; for `run.completed`, `run.failed` and `run.cancel`, 16 MiB | `malformed` |
//! | An id, minted or not, or an idempotency key | 256 bytes | `too_long` |
//! | A name, label or title | 1 KiB | `too_long` |
//! | A goal; the JSON of `origin`, `constraints` or `deadline` | 64 KiB | `too_long` |
//! | A summary, an error or a reason | 64 KiB | Cut to fit, and marked ` [cut]` |
//! | One run's own cost, or a budget | $1,000,000 | `too_costly` |
//! | Members of a direct space | 16 | `too_many_members` |
//! | Levels of lanes | 3 | Flattened as `too_deep` |
//! | One run's live lanes; one tree's | 1,024 each, or [what the host sets](super::Settings) | Flattened as `too_wide` |
//! | Idempotency keys and flattened tasks | The latest 10,000 of each run, and 10,000 of the host's own | The oldest is dropped |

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
/// Up to here a JSON number holds every billionth.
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
    (0..=bytes.min(text.len()))
        .rev()
        .find_map(|end| text.get(..end))
        .unwrap_or_default()
}
