//! The example engine, run as a user runs it.
