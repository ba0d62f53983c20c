//! What a `--store` argument names: a folder, or a PostgreSQL URL.

use std::{path::Path, time::Duration};

use lane_types::durability::{FolderStore, PostgresStore, Records};

use crate::Fallible;

/// The records in a store. A folder is created if it is missing.
pub(crate) fn create(store: &Path) -> Fallible<Records> {
    with_lease(store, None)
}

/// The same for a command that adds nothing, to which a mistyped folder or schema is an error.
pub(crate) fn open(store: &Path) -> Fallible<Records> {
    match url(store) {
        Some(url) => Ok(Records::new(
            PostgresStore::builder(url).create(false).connect()?,
        )),
        None => Ok(Records::new(FolderStore::open(store)?)),
    }
}

/// A folder needs no lease, since its locks end with their process.
pub(crate) fn with_lease(store: &Path, lease: Option<Duration>) -> Fallible<Records> {
    let Some(url) = url(store) else {
        return Ok(Records::new(FolderStore::create(store)?));
    };
    let builder = PostgresStore::builder(url);
    let builder = match lease {
        Some(lease) => builder.lease(lease),
        None => builder,
    };
    Ok(Records::new(builder.connect()?))
}

/// With any scheme, so that a mistyped one is an error and not a folder named after a password.
fn url(store: &Path) -> Option<&str> {
    let is_url = |text: &&str| text.contains("://") || text.starts_with("postgres:");
    store.to_str().filter(is_url)
}
