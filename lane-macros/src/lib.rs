//! The procedural macros of `lane-types`.
