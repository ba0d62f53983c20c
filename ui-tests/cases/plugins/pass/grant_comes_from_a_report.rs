use lane_types::plugins::{Grant, Report};

pub fn find(report: &Report) -> Option<Grant> {
    report.lane(&"trusted".parse().unwrap()).cloned()
}

pub fn main() {}
