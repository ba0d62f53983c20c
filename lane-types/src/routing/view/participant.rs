//! A person, a harness or a transient child.

use crate::routing::event::Autonomy;
use crate::routing::state::Participant;
use crate::routing::{ParticipantId, Usd};

/// A person, a harness or a transient child.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticipantView<'a> {
    /// Its id.
    pub id: &'a ParticipantId,
    /// Its name, a child's label, or the id of a person who has no name.
    pub name: &'a str,
    /// `None` for a person. A child has its lead's owner and budget, and its lane's autonomy.
    pub harness: Option<HarnessView<'a>>,
}

/// The owner and the limits of a harness or a child.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct HarnessView<'a> {
    /// The person that it belongs to.
    pub owner: &'a ParticipantId,
    /// The most autonomy that its runs may have.
    pub autonomy: Autonomy,
    /// The router passes it on in `run.requested`, and does not enforce it.
    pub budget_usd: Option<Usd>,
}

impl<'a> ParticipantView<'a> {
    pub(super) fn of(participant: &'a Participant) -> Self {
        Self {
            id: &participant.id,
            name: participant.name(),
            harness: participant.harness.as_ref().map(|profile| HarnessView {
                owner: &profile.owner,
                autonomy: profile.autonomy,
                budget_usd: profile.budget_usd,
            }),
        }
    }
}
