//! Tests of the plugins part.
