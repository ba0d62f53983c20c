//! Every behaviour test, in one binary so that the suite links once.

mod durability;
mod plugins;
mod report;
mod routing;
