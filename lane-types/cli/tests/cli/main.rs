//! Runs `cargo-lanes` as a user does, on small workspaces that each test writes.

#![allow(clippy::needless_raw_string_hashes, reason = "expect-test writes them")]

mod calls;
mod draft;
mod files;
mod formats;
mod names;
mod never_wrongly_empty;
mod ranking;
mod shapes;
mod sites;
mod witnesses;
mod workspace;
