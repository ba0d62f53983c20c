//! What a trybuild case cannot show: whole crates and workspaces, built and run by cargo.

mod hosts;
mod promise;
mod rustdoc;
pub(crate) mod scratch;
mod settings;
mod wide;
mod witnesses;
