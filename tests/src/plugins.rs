//! Fixtures for the plugins part.
