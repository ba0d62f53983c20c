//! Fixtures for the routing part.
