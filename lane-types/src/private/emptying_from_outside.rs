//! Tells `cargo lanes witnesses` which cells this process holds, and empties the one that it chose.
//!
//! Only that command's build has this. The two talk through files in a folder whose path is built in,
//! so a program that a test starts with no environment takes part too. The other side is `channel.rs`
//! in the command.

extern crate std;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use core::ptr;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::{Emptiable, HANDLE};
use crate::{Lane, Matrix};

const FOLDER: Option<&str> = option_env!("LANE_TYPES_WITNESS_FOLDER");

/// The key of the cell to empty, or an empty string.
static CHOSEN: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string(folder().join("chosen")).unwrap_or_default());

/// The row's address and the column of each cell that this process has noted.
static NOTED: Mutex<BTreeSet<(usize, usize)>> = Mutex::new(BTreeSet::new());

/// Tells the command of each of the lane's cells that is held for the first time in this process.
pub(super) fn note(
    declared_at: &str,
    matrix: &'static Matrix,
    lane: &'static Lane,
    holds: &dyn Fn(usize) -> bool,
) {
    // Held to the end, so that no other thread passes over the chosen cell before it is being emptied.
    let mut noted = NOTED.lock().unwrap_or_else(PoisonError::into_inner);
    let fields = matrix.capabilities.iter().map(|field| field.name);
    let mut lines = String::new();
    for (column, field) in fields.enumerate().chain([(HANDLE, "")]) {
        if holds(column) && noted.insert((ptr::from_ref(lane).addr(), column)) {
            let key = format!("{declared_at}\t{}\t{}\t{field}", matrix.name, lane.variant);
            if key == *CHOSEN {
                Emptiable { lane, column }.empty();
            }
            lines.push_str(&key);
            lines.push('\n');
        }
    }
    if !lines.is_empty() {
        append(&lines);
    }
}

fn append(lines: &str) {
    let run = std::env::var_os("LANE_TYPES_WITNESS_RUN").unwrap_or_else(|| "unknown".into());
    let path = folder().join("held").join(run);
    let file = OpenOptions::new().create(true).append(true).open(&path);
    // One write, so that the lines of two processes do not mix.
    if let Err(error) = file.and_then(|mut file| file.write_all(lines.as_bytes())) {
        let path = path.display();
        panic!("this build is for `cargo lanes witnesses`, and cannot write to `{path}`: {error}");
    }
}

fn folder() -> &'static Path {
    let Some(folder) = FOLDER else {
        panic!("only `cargo lanes witnesses` may build with `--cfg lane_types_witnesses`");
    };
    Path::new(folder)
}
