//! Which lane a turn runs on.

pub mod authority;
mod lane_id;
mod lane_type;
mod turn_lane;
mod unknown_lane;

pub use lane_id::{InvalidLaneId, LaneId};
pub use lane_type::{AnyLane, ExternalLane, LaneType};
pub use turn_lane::TurnLane;
pub use unknown_lane::UnknownLane;
