//~ unused `FrameReader`
#![deny(unused_must_use)]

use lane_types::durability::FrameReader;

fn spawn_child() -> FrameReader<u32> {
    todo!()
}

fn main() {
    spawn_child();
}

// Fix: hand the reader to the parent or the supervisor, and read the frame there.
