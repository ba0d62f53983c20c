//! The plugins part.
