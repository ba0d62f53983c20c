//! What an assembly site is given.

use lane_types::durability::Records;

use crate::host::Host;

/// The inputs of one turn.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) host: &'a Host,
    pub(crate) records: &'a Records,
    pub(crate) key: &'a str,
    /// A supervisor wants the job carried on, and not run again once it has completed.
    pub(crate) is_supervised: bool,
}

impl<'a> Request<'a> {
    pub(crate) fn new(host: &'a Host, key: &'a str) -> Self {
        Self {
            host,
            records: &host.records,
            key,
            is_supervised: false,
        }
    }
}
