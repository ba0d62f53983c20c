//! The calls that many threads and tasks make at once, each kind sent in batches.

mod claims;
mod queue;
mod reads;
mod writes;

use std::sync::Arc;

use super::{driver::Driver, lease::Leases, session::Session};
pub(super) use writes::Write;

/// What a store and its claims share. The driver stops when the last of them is dropped.
pub(super) struct Calls {
    pub(super) session: Session,
    pub(super) leases: Arc<Leases>,
    pub(super) claims: claims::Claims,
    pub(super) reads: reads::Reads,
    pub(super) writes: writes::Writes,
    _driver: Driver,
}

impl Calls {
    pub(super) fn start(session: Session, driver: Driver) -> Self {
        let leases = Leases::start(&session);
        Self {
            claims: claims::Claims::start(&session),
            reads: reads::Reads::start(&session, &leases),
            writes: writes::Writes::start(&session),
            leases,
            session,
            _driver: driver,
        }
    }
}
