//! Fixtures for the durability part.
