//! Cells decided for a lanes enum of another crate, through a re-exported dependency.

use lane_tests::sample::protocol::BuiltinLane;
use lane_types::{ResolveError, ResumeAuthority, TurnLane};

mod facade {
    pub(super) use lane_types as lanes;
}

#[facade::lanes::lane_matrix(crate = self::facade::lanes)]
mod turn {
    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) budget: Option<u32>,
    }

    #[lanes(remote = lane_tests::sample::protocol::BuiltinLane)]
    enum BuiltinLane {
        #[resume(Own)]
        #[bound(budget)]
        Lead,

        #[lane(name = "worker.v2")]
        #[resume(Parent)]
        #[inherited(budget)]
        Worker,

        #[resume(Redispatch)]
        #[retired(reason = "it moved")]
        Batch,
    }
}

struct Host;

impl turn::Resolve for Host {
    type Error = ();

    fn lead(self) -> Result<turn::Ready<turn::lanes::Lead>, ()> {
        Ok(turn::lanes::Lead::builder().budget(3).resume_own().ready())
    }
}

#[test]
fn the_remote_enum_is_the_lane_type() {
    let lead = turn::resolve(Host, BuiltinLane::Lead).unwrap();
    let worker = turn::lanes::Worker::builder(&lead).resume_parent().build();
    assert_eq!(
        (worker.lane(), worker.budget),
        (TurnLane::Builtin(BuiltinLane::Worker), Some(3))
    );
    assert_eq!(
        serde_json::to_string(&lead.lane()).unwrap(),
        r#"{"builtin":"lead"}"#
    );
    assert!(matches!(
        turn::resolve(Host, BuiltinLane::Batch),
        Err(ResolveError::Retired { .. })
    ));
}

#[test]
fn the_module_offers_the_helpers() {
    assert_eq!(turn::ALL.map(turn::name), ["lead", "worker.v2", "batch"]);
    assert_eq!(turn::ALL.map(turn::is_retired), [false, false, true]);
    assert_eq!(
        turn::authority(BuiltinLane::Worker),
        ResumeAuthority::Parent
    );
    assert_eq!(turn::from_name("worker.v2"), Ok(BuiltinLane::Worker));
    assert_eq!(turn::from_name("worker").unwrap_err().name(), "worker");
}
