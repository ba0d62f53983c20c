//! The pages of the manual that belong to no item. This module has no code.

#[doc = include_str!("guide.md")]
pub mod guide {}

#[doc = include_str!("workspaces.md")]
pub mod workspaces {}

#[doc = include_str!("limits.md")]
pub mod limits {}

#[doc = include_str!("comparison.md")]
pub mod comparison {}
