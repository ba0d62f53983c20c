//! Fixtures for the plugins part.

use std::fmt::Write;

pub mod turn {
    //! A small table with a chain of requirements and no handle for `redispatch`.
    use lane_types::Participation::{self, Arbiter, Observer, Steering};
    use lane_types::{Capability, Lane, Matrix, Posture, ResumeAuthority};

    const fn cap(
        name: &'static str,
        participation: Participation,
        requires: &'static [&'static str],
        sync_only: bool,
    ) -> Capability {
        Capability {
            name,
            docs: "",
            participation,
            requires,
            exclusive: false,
            sync_only,
        }
    }
    const fn lane(name: &'static str, variant: &'static str) -> Lane {
        Lane {
            name,
            variant,
            docs: "",
            authority: ResumeAuthority::Own,
            handle: Posture::Bound,
            decisions: &[],
            cells: &[],
        }
    }
    /// The table.
    pub static MATRIX: Matrix = Matrix {
        name: "turn",
        capabilities: &[
            cap("gate", Arbiter, &[], false),
            cap("steering", Steering, &[], false),
            cap("approval_log", Observer, &["hook_approvals"], false),
            cap("hooks", Steering, &[], false),
            cap("hook_approvals", Steering, &["hooks"], false),
            cap("bus", Observer, &[], true),
        ],
        lanes: &[
            lane("lead", "Lead"),
            lane("subagent_fork", "SubagentFork"),
            lane("batch", "Batch"),
        ],
        authorities: &[ResumeAuthority::Own, ResumeAuthority::Parent],
    };
}

/// A valid manifest of `count` lanes, in no order, that request different things.
pub fn manifest_of(count: usize) -> String {
    const BODIES: [&str; 4] = [
        "resume = \"parent\"\ncapabilities = [\"bus\", \"steering\"]\ndeclined = [\"gate\"]\nblocking = false",
        "resume = \"own\"\ncapabilities = [\"gate\", \"hooks\", \"hook_approvals\", \"steering\"]\ndeclined = [\"bus\"]",
        "resume = \"parent\"\ncapabilities = [\"hooks\"]",
        "resume = \"own\"\ncapabilities = [\"bus\", \"gate\", \"hooks\"]\ndeclined = [\"steering\", \"hook_approvals\"]\nblocking = false",
    ];
    (0..count).fold(String::new(), |mut text, lane| {
        let (id, body) = (lane_id(lane), BODIES[lane % BODIES.len()]);
        writeln!(text, "[lanes.custom.\"{id}\"]\n{body}\n").unwrap();
        text
    })
}

/// The id of a lane of [`manifest_of`].
pub fn lane_id(lane: usize) -> String {
    format!("acme.task-{}", lane * 7919 % 100_003)
}
