//~ E0005
use lane_types::durability::{Error, Opened, Records, ResumePoint};

fn open(records: &Records) -> Result<ResumePoint<u32>, Error> {
    let Opened::Fresh(point) = records.own("chat", "lead")?;
    Ok(point)
}

fn main() {}

// Fix: match on what opening gives, and either carry on or start fresh.
