//! Turns a manifest or a policy into a tree, and reads the parts that the two share.

mod block;
mod depth;
mod place;
mod reader;
mod source;
mod spelling;
mod tree;

pub use block::LanesBlock;
pub(super) use place::Place;
pub(super) use reader::{CUSTOM, Reader, written_twice};
pub use source::Source;
pub(super) use spelling::{nearest_or_all, same_name};
pub(super) use tree::Value;
