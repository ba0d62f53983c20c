//! The durability part.
