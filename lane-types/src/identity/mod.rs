//! Which lane a turn runs on.

mod lane_id;
mod turn_lane;
mod unknown_lane;

pub use lane_id::{InvalidLaneId, LaneId};
pub use turn_lane::TurnLane;
pub use unknown_lane::UnknownLane;
