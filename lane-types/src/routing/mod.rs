//! Routed lanes: a lead hands a run to a specialist.
//!
//! A routed lane is a run that lives in its specialist's space, its *home*, and is linked into its
//! lead's. It shares only its name with the lanes of a matrix.
//!
//! - A host keeps one [`Router`]. An [`Event`] goes in; an [`Outcome`] comes out, or a [`Refusal`]
//!   that changes nothing. It reads the state through the types in [`view`].
//! - A harness makes its events with the types in [`handle`], so that a wrong order does not compile.
//!
//! ```
//! use lane_types::routing::event::{Delivery, Task};
//! use lane_types::routing::handle::{Heard, Routed, Run};
//! use lane_types::routing::{Router, Usd};
//!
//! let mut router = Router::default();
//! for fields in [
//!     r#""type":"person.added","person_id":"ada""#,
//!     r#""type":"harness.added","harness_id":"lead","name":"Lead","owner":"ada","autonomy":2"#,
//!     r#""type":"harness.added","harness_id":"tester","name":"Tester","owner":"ada","autonomy":3"#,
//!     r#""type":"space.opened","space_id":"team","members":["ada","lead"]"#,
//! ] {
//!     router.apply_json(&format!(r#"{{"actor":{{"kind":"system","id":"host"}},{fields}}}"#))?;
//! }
//!
//! // The lead sends a task.
//! let (lead, started) = Run::start("lead", "team", "run_1", "Ship the release");
//! router.apply(&started)?;
//! let (sent, task) = lead.task(Task::to_specialist("lane_a", "tester", "ada", "Run the suite"));
//! let opened = router.apply(&task)?;
//! let Routed::Lane(lane) = sent.acknowledged(&opened.ack)? else { panic!("flattened") };
//!
//! // The specialist takes it up in its home, and finishes.
//! let (run, _) = opened.events.iter().find_map(|event| Run::accept(event).ok()).unwrap();
//! let (_, completed) = run.complete("All green", Some(Usd::from_cents(3).into()));
//! let news = router.apply(&completed)?.events;
//!
//! // Finishing is not delivering: that takes the lead's word.
//! let Heard::Completed(lane) = lane.hear(&news[0]) else { panic!("not completed") };
//! assert_eq!(lane.summary(), "All green");
//! router.apply(&lane.delivered())?;
//!
//! assert_eq!(router.lane("lane_a").unwrap().delivery(), Delivery::Delivered);
//! assert_eq!(router.run("run_1").unwrap().lanes_cost(), Usd::from_cents(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cost;
pub mod event;
pub mod handle;
mod id;
pub mod limits;
mod outcome;
mod refusal;
mod router;
mod settings;
mod snapshot;
mod state;
pub mod view;

pub use cost::{Cost, Usd};
#[doc(no_inline)]
pub use event::Event;
pub use id::{AskId, IdempotencyKey, ParticipantId, RunId, SpaceId, TaskId};
pub use outcome::{Ack, Outcome};
pub use refusal::Refusal;
pub use router::Router;
pub use settings::Settings;
pub use snapshot::SnapshotError;
