//! The tour.

pub(crate) fn run() -> super::Outcome {
    Err("the tour is not built yet".into())
}
