//~ E0382
use lane_types::durability::{Error, FrameReader};

fn report(reader: FrameReader<u32>) -> Result<(), Error> {
    reader.wait()?;
    reader.wait()?;
    Ok(())
}

fn main() {}

// Fix: keep the frame that the first read gave.
