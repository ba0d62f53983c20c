//! What a `--store` argument names: a folder, or a PostgreSQL URL.

use std::{path::Path, time::Duration};

use lane_types::durability::{FolderStore, Records};

use crate::Fallible;

/// The records in a store. A folder is created if it is missing.
pub(crate) fn create(store: &Path) -> Fallible<Records> {
    with_lease(store, None)
}

/// The same for a command that adds nothing, to which a mistyped folder or schema is an error.
pub(crate) fn open(store: &Path) -> Fallible<Records> {
    match url(store) {
        Some(url) => server::open(url),
        None => Ok(Records::new(FolderStore::open(store)?)),
    }
}

/// A folder needs no lease, since its locks end with their process.
pub(crate) fn with_lease(store: &Path, lease: Option<Duration>) -> Fallible<Records> {
    match url(store) {
        Some(url) => server::create(url, lease),
        None => Ok(Records::new(FolderStore::create(store)?)),
    }
}

/// With any scheme, so that a mistyped one is an error and not a folder named after a password.
fn url(store: &Path) -> Option<&str> {
    let is_url = |text: &&str| text.contains("://") || text.starts_with("postgres:");
    store.to_str().filter(is_url)
}

#[cfg(feature = "postgres")]
mod server {
    use lane_types::durability::PostgresStore;

    use super::{Duration, Fallible, Records};

    pub(super) fn open(url: &str) -> Fallible<Records> {
        let store = PostgresStore::builder(url).create(false).connect()?;
        Ok(Records::new(store))
    }

    pub(super) fn create(url: &str, lease: Option<Duration>) -> Fallible<Records> {
        let mut builder = PostgresStore::builder(url);
        if let Some(lease) = lease {
            builder = builder.lease(lease);
        }
        Ok(Records::new(builder.connect()?))
    }
}

#[cfg(not(feature = "postgres"))]
mod server {
    use super::{Duration, Fallible, Records};

    /// It leaves the URL out, since that may hold a password.
    const NOT_BUILT: &str = "the store is a URL, and this build has no PostgreSQL driver: add \
        `--features postgres`, as in `cargo run --example engine --features postgres -- …`";

    pub(super) fn open(_url: &str) -> Fallible<Records> {
        Err(NOT_BUILT.into())
    }

    pub(super) fn create(_url: &str, _lease: Option<Duration>) -> Fallible<Records> {
        Err(NOT_BUILT.into())
    }
}
