//! An engine to copy: a lead that carries on after a crash, and a child that reviews its work.
//!
//! ```sh
//! cargo run --example minimal -- --crash   # dies after two steps
//! cargo run --example minimal              # carries on with the third
//! ```
//!
//! Your own crate needs the features `durability` and, for the test of the table, `report`.

use std::error::Error;

use lane_types::durability::{Ending, FolderStore, Opened, Records};
use turn::lanes::{Lead, Review};

/// What the engine owns, and lends to each turn.
struct Host {
    records: Records,
    model: String,
    token_limit: u32,
}

#[lane_types::lane_matrix]
mod turn {
    /// What the expressions below call `context`.
    #[context]
    pub(crate) type Context<'a> = &'a super::Host;

    /// Add a field, and the build fails until each lane has decided it.
    #[capabilities]
    pub(crate) struct Capabilities<'a> {
        /// Every lane uses the host's.
        #[capability(shared = &context.model)]
        pub model: &'a str,
        /// A child may go without it, and has it only if its parent does.
        #[capability(power)]
        pub may_edit: bool,
        /// A child may not drop it, and gets the lower of its own and its parent's.
        #[capability(restriction, narrow = Ord::min)]
        pub token_limit: Option<u32>,
    }

    /// Each lane saves its steps through one of these. Here a step is a `String`.
    #[resume]
    pub(crate) type Resume<L> = lane_types::durability::Handle<String, L>;

    #[lanes]
    pub(crate) enum Lane {
        /// The turn that a person started.
        #[resume(Own)]
        #[bound(may_edit)]
        #[fixed(token_limit = context.token_limit, reason = "the person set it")]
        Lead,

        /// It judges the lead's work. After a crash, the lead starts a new one.
        #[parents(Lead)]
        #[resume(Parent)]
        #[declined(may_edit, reason = "a reviewer only reads")]
        #[inherited(token_limit, narrowed = "a review is short")]
        Review,
    }
}

/// Runs the lead to its end, and returns all its steps. It panics before the step `crash_at`.
fn run_lead(host: &Host, crash_at: Option<&str>) -> Result<Vec<String>, Box<dyn Error>> {
    let handle = match host.records.open::<String, Lead>("chat")? {
        Opened::Fresh(handle) => handle,
        Opened::Leftovers(leftovers) => match leftovers.last().ending {
            Some(Ending::Completed) => leftovers.start_fresh()?,
            _ => leftovers.carry_on()?,
        },
    };
    // Leave out `.may_edit()`, and this does not build.
    let lead = Lead::builder(host).may_edit().resume_own(handle).build();
    let (lead, handle) = lead.into_parts();
    let mut handle = handle.expect("every lane here has a handle");

    let steps_done = handle.transcript().len();
    println!(
        "attempt {} starts with {steps_done} steps",
        handle.attempt()
    );
    for step in ["read", "edit", "test"].into_iter().skip(steps_done) {
        assert!(crash_at != Some(step), "crashing on purpose");
        // The step is on disk before this returns.
        handle.commit(take_step(&lead, step))?;
    }
    run_review(host, &lead)?;

    let steps = handle.transcript().to_vec();
    handle.complete()?;
    Ok(steps)
}

fn run_review(host: &Host, lead: &turn::Held<'_>) -> Result<(), Box<dyn Error>> {
    let handle = host.records.open::<String, Review>("chat/review")?;
    // Add `.may_edit()`, and the error says that a reviewer only reads.
    let review = Review::builder(lead)?
        .token_limit(2_000)
        .resume_parent(handle.start_fresh()?)
        .build();
    let (review, handle) = review.into_parts();
    let mut handle = handle.expect("every lane here has a handle");
    handle.commit(take_step(&review, "review"))?;
    handle.complete()?;
    Ok(())
}

/// Stands for your turn loop. It reads what the turn holds, and never asks which lane it is on.
fn take_step(turn: &turn::Held<'_>, step: &str) -> String {
    let access = if turn.may_edit { "editing" } else { "reading" };
    let limit = turn.token_limit.unwrap_or(u32::MAX);
    println!("{step} ({} model, {access}, {limit} tokens)", turn.model);
    step.to_owned()
}

fn host(folder: impl AsRef<std::path::Path>) -> Result<Host, Box<dyn Error>> {
    Ok(Host {
        records: Records::new(FolderStore::create(folder)?),
        model: "large".to_owned(),
        token_limit: 50_000,
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let should_crash = std::env::args().any(|argument| argument == "--crash");
    let host = host("target/minimal-records")?;
    let steps = run_lead(&host, should_crash.then_some("test"))?;
    println!("the lead completed: {}", steps.join(", "));
    Ok(())
}

/// `LANE_TYPES_UPDATE=1 cargo test --example minimal` rewrites the file.
#[test]
fn the_checked_in_table_is_current() {
    let table = lane_types::report::Report::new(&turn::MATRIX).markdown();
    lane_types::report::assert_current("examples/minimal.md", &table);
}

#[test]
fn the_lead_carries_on_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let attempt = |crash_at| run_lead(&host(&folder).unwrap(), Some(crash_at)).unwrap();
    assert!(std::panic::catch_unwind(|| attempt("test")).is_err());
    // A lead that began again would crash at its first step.
    assert_eq!(attempt("read"), ["read", "edit", "test"]);
}
