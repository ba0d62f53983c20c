//! Tests of the durability part.
