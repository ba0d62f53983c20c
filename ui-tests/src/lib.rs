//! Proves with trybuild that each mistake fails to build.
