//~ is not the type of a live lane
use lane_types::durability::Records;

fn open(records: &Records) {
    let _ = records.open::<u32, String>("chat");
}

fn main() {}

// Fix: name the lane by its type, such as `turn::lanes::Lead`.
