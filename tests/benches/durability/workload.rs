//! The steps that are committed, and how runs are compared.

use serde::{Deserialize, Serialize};

const STEP_BYTES: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Step {
    role: String,
    text: String,
    tokens: u32,
}

/// Seeded prose, with the line breaks and quotes that JSON must escape.
pub(crate) fn steps(count: usize) -> Vec<Step> {
    let words = [
        "the ",
        "test ",
        "passes ",
        "after ",
        "\"cargo\" ",
        "builds ",
        "it.\n",
        "naïve ",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let step = |tokens| {
        let mut text = String::new();
        while text.len() < STEP_BYTES {
            text.push_str(words[random.usize(..words.len())]);
        }
        let role = "assistant".into();
        Step { role, text, tokens }
    };
    (0..).map(step).take(count).collect()
}

/// Whether the command line names this part of a benchmark, or names none.
pub(crate) fn is_asked_for(part: &str) -> bool {
    let mut named = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .peekable();
    named.peek().is_none() || named.any(|word| word == part)
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(&mut Vec::from_iter(values), 50)
}

pub(crate) fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[(values.len() * percent / 100).min(values.len() - 1)]
}

/// How many things were done in each second.
#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
pub(crate) fn rate(count: usize, started: std::time::Instant) -> f64 {
    count as f64 / started.elapsed().as_secs_f64()
}
