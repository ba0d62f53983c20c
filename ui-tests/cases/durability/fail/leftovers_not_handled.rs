//~ E0005
use lane_types::LaneType;
use lane_types::durability::{Error, Handle, Opened, Records};

fn open<L: LaneType>(records: &Records) -> Result<Handle<u32, L>, Error> {
    let Opened::Fresh(handle) = records.open("chat")?;
    Ok(handle)
}

fn main() {}

// Fix: match on what opening gives, and either carry on or start fresh.
