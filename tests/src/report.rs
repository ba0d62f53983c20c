//! Fixtures for the report part.
