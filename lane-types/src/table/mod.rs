//! The lane × capability table, as plain data.
//!
//! Each type has a parameter for its texts. A declaration's are `&'static str`, the default; a
//! plugin's lane and a report that was read back own theirs.

mod authority;
mod capability;
mod cell;
pub(crate) mod declared;
mod lane;
#[cfg(any(feature = "plugins", feature = "report"))]
mod owned;

pub use authority::ResumeAuthority;
pub use capability::{Capability, Effect, Kind, Participation};
pub use cell::{Cell, Posture, Presence};
pub use lane::{Lane, Origin, Parents};

/// Every decision of one declaration. Only `#[lane_matrix]` makes one, as the static `MATRIX`.
///
/// It has no generics, so a crate that knows none of the slot types can read it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matrix {
    /// The name of the module that declares it.
    pub name: &'static str,
    /// The columns, in the order of the struct's fields.
    pub capabilities: &'static [Capability],
    /// The rows, in the order of the enum's variants, retired lanes too.
    pub lanes: &'static [Lane],
    /// The authorities that the engine has a resume handle for.
    pub authorities: &'static [ResumeAuthority],
    /// Why code outside the declaration may assemble lanes of its own, if it may.
    pub external: Option<&'static str>,
}

impl Matrix {
    /// The lane with this wire name.
    pub fn lane(&self, name: &str) -> Option<&'static Lane> {
        self.lanes.iter().find(|lane| lane.name == name)
    }

    /// The capability with this name.
    pub fn capability(&self, name: &str) -> Option<&'static Capability> {
        self.capabilities.get(self.column(name)?)
    }

    /// One lane's cell for one capability: `None` for an unknown name or a retired lane.
    pub fn cell(&self, lane: &str, capability: &str) -> Option<&'static Cell> {
        self.lane(lane)?.cells().nth(self.column(capability)?)
    }

    /// What a lane decided for a capability: `None` for an unknown name or a retired lane.
    pub fn posture(&self, lane: &str, capability: &str) -> Option<&'static Posture> {
        self.cell(lane, capability).map(|cell| &cell.posture)
    }

    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        self.capabilities
            .iter()
            .position(|capability| capability.name == name)
    }
}
