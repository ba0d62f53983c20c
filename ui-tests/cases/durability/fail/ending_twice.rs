//~ E0382
use lane_types::durability::{Error, ParentWriter};

fn turn(writer: ParentWriter<u32>) -> Result<(), Error> {
    writer.fail("no model answered")?;
    writer.complete()
}

fn main() {}

// Fix: choose the one ending first, then write it.
