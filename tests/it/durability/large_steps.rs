//! A commit needs a few times its step's JSON in memory, whatever the step's shape.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Serialize, Deserialize)]
struct Screenshot {
    png: Vec<u8>,
    meta: HashMap<String, String>,
}

#[test]
fn bytes_beside_a_map_take_less_than_three_times_their_json() {
    let step = Screenshot {
        png: vec![7; 1 << 17],
        meta: (0..8).map(|key| (key.to_string(), "v".into())).collect(),
    };
    let json_len = serde_json::to_vec(&step).unwrap().len() as u64;
    let folder = Folder::new();
    let mut handle = fresh::<_, Lane>(&folder.records, KEY);
    let used = allocation_counter::measure(|| handle.commit(step).unwrap());
    assert!(
        (json_len..3 * json_len).contains(&used.bytes_max),
        "{used:?}"
    );
}
