//! The lane × capability table, as plain data.

mod authority;
mod capability;
mod lane;
mod plugin_row;
mod posture;

pub use authority::ResumeAuthority;
pub use capability::{Capability, Participation};
pub use lane::Lane;
pub use plugin_row::{PluginCell, PluginRow};
pub use posture::Posture;

/// Every decision of one declaration. `#[lane_matrix]` emits it as the static `MATRIX`.
///
/// It has no generics, so a crate that knows none of the slot types can read it.
#[derive(Debug, PartialEq, Eq)]
pub struct Matrix {
    /// The name of the module that declares it.
    pub name: &'static str,
    /// The columns, in the order of the struct's fields.
    pub capabilities: &'static [Capability],
    /// The rows, in the order of the enum's variants, retired lanes too.
    pub lanes: &'static [Lane],
    /// The authorities that the engine has a resume handle for.
    pub authorities: &'static [ResumeAuthority],
}

impl Matrix {
    /// The lane with this wire name.
    pub fn lane(&self, name: &str) -> Option<&'static Lane> {
        self.lanes.iter().find(|lane| lane.name == name)
    }

    /// The capability with this name.
    pub fn capability(&self, name: &str) -> Option<&'static Capability> {
        self.capabilities.iter().find(|it| it.name == name)
    }

    /// What a lane decided for a capability: `None` for an unknown name or a retired lane.
    pub fn posture(&self, lane: &str, capability: &str) -> Option<&'static Posture> {
        let column = self
            .capabilities
            .iter()
            .position(|it| it.name == capability)?;
        self.lane(lane)?.postures().nth(column)
    }
}
