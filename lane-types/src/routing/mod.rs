#![doc = include_str!("manual.md")]

mod cost;
mod digest;
pub mod event;
pub mod handle;
mod id;
pub mod limits;
mod outcome;
mod refusal;
mod router;
mod settings;
mod snapshot;
mod stable_json;
mod state;
#[cfg(feature = "durability")]
mod stored;
mod validate;
pub mod view;

pub use cost::{Cost, Usd};
#[doc(no_inline)]
pub use event::Event;
pub use id::{AskId, IdempotencyKey, ParticipantId, RunId, SpaceId, TaskId};
pub use outcome::{Ack, Outcome};
pub use refusal::Refusal;
pub use router::{Checked, Router};
pub use settings::Settings;
pub use snapshot::SnapshotError;
#[cfg(feature = "durability")]
pub use stored::{OpenError, StoredRouter};
