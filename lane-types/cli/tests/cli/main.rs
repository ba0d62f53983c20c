//! Runs `cargo-lanes` as a user does, on small workspaces that each test writes.

mod calls;
mod workspace;
