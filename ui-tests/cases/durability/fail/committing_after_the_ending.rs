//~ E0382
use lane_types::durability::{Error, ResumePoint};

fn turn(mut point: ResumePoint<u32>) -> Result<(), Error> {
    point.complete()?;
    point.commit(1)?;
    Ok(())
}

fn main() {}

// Fix: commit every step before the ending, which consumes the writer.
