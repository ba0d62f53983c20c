//! The routing part.
