//! The types that keep one authority's [`Handle`](super::Handle) apart from another's.

/// The lane resumes itself.
#[derive(Debug)]
pub enum Own {}

/// The lane's parent reports on it.
#[derive(Debug)]
pub enum Parent {}

/// A supervisor runs the lane again.
#[derive(Debug)]
pub enum Redispatch {}

/// One of the three: what [`Handle::into_any`](super::Handle::into_any) gives a turn loop.
#[derive(Debug)]
pub enum Any {}
