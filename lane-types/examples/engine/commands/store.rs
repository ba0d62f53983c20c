//! What a `--store` argument names.

use std::path::Path;

use lane_types::durability::{FolderStore, Records};

use crate::Fallible;

/// The records in a folder, which is created if it is missing.
pub(crate) fn create(store: &Path) -> Fallible<Records> {
    Ok(Records::new(FolderStore::create(store)?))
}

/// The same for a command that adds nothing, to which a mistyped folder is an error.
pub(crate) fn open(store: &Path) -> Fallible<Records> {
    Ok(Records::new(FolderStore::open(store)?))
}
