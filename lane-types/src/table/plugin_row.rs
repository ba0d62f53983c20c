//! A row that a plugin adds to the table at load.

use alloc::{string::String, vec::Vec};

use super::ResumeAuthority;
use crate::LaneId;

/// A plugin lane as a row of the table: `plugins` makes one and `report` shows it.
///
/// It describes a grant and gives no power to assemble a lane.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PluginRow {
    /// The lane's id.
    pub id: LaneId,
    /// The plugin that declares it.
    pub plugin: String,
    /// Who reads what the lane leaves behind.
    pub authority: ResumeAuthority,
    /// Each capability's name with its outcome, in the matrix's order.
    pub cells: Vec<(&'static str, PluginCell)>,
}

/// What became of one capability on a plugin lane.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PluginCell {
    /// Requested and granted.
    Granted,
    /// Requested and refused.
    Withheld {
        /// Who refused.
        by: String,
        /// Why they did.
        reason: String,
    },
    /// The manifest declines it.
    Declined,
    /// The manifest does not mention it, so the lane holds nothing there.
    Defaulted,
}
