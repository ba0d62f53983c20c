//! Has the real macro judge random declarations, and follows its advice until it accepts them.
//!
//! The test does not know the rule here, so whatever the macro lets through is run.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use fastrand::Rng;
use serde_json::Value;

use super::sample::help::{Edit, Error};
use super::sample::{Posture, Sample, When};
use super::sites;
use crate::scratch::Workspace;

const FIELDS: usize = 12;
/// Beside those that chance makes against the rule for children.
const MISTAKES: usize = 5;
/// After these, a field that still has an error is taken out.
const ROUNDS_OF_ADVICE: usize = 4;

pub(super) struct Candidate {
    pub(super) seed: u64,
    pub(super) sample: Sample,
    /// The errors whose advice it has taken.
    pub(super) mended: Vec<Error>,
    rng: Rng,
}

pub(super) fn candidates(seeds: Range<u64>) -> Vec<Candidate> {
    let mut unjudged: Vec<_> = seeds.map(Candidate::new).collect();
    let mut accepted = Vec::new();
    for round in 0..ROUNDS_OF_ADVICE + 2 {
        let mut errors = errors_in(&unjudged);
        for mut candidate in std::mem::take(&mut unjudged) {
            let Some(errors) = errors.remove(&candidate.seed) else {
                accepted.push(candidate);
                continue;
            };
            if round < ROUNDS_OF_ADVICE {
                candidate.follow_advice(errors);
            } else {
                candidate.remove_fields(&errors);
            }
            unjudged.push(candidate);
        }
    }
    accepted
}

impl Candidate {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut sample = Sample::random(FIELDS, &mut rng);
        for _ in 0..MISTAKES {
            sample.make_a_mistake(&mut rng);
        }
        Self {
            seed,
            sample,
            mended: Vec::new(),
            rng,
        }
    }

    fn follow_advice(&mut self, errors: Vec<Error>) {
        // Once a field has a new word, the advice on its other cells is out of date.
        let mut marked = Vec::new();
        for error in errors {
            let is_out_of_date = error.fields.iter().any(|name| marked.contains(name));
            let mut ways = error.ways();
            ways.retain(|way| !borrows_a_condition(way, error.lane));
            let Some(way) = self.rng.choice(ways).filter(|_| !is_out_of_date) else {
                continue;
            };
            self.sample.follow(&error, &way);
            if way.iter().any(|edit| matches!(edit, Edit::Mark(_))) {
                marked.extend(error.fields.iter().cloned());
            }
            self.mended.push(error);
        }
    }

    fn remove_fields(&mut self, errors: &[Error]) {
        for name in errors.iter().flat_map(|error| &error.fields) {
            self.sample.fields.retain(|field| field.name != *name);
            for field in &mut self.sample.fields {
                field.requires.take_if(|required| required == name);
            }
            self.mended.retain(|error| !error.fields.contains(name));
        }
    }
}

/// The runner's sites agree on the common condition alone, so another lane's own would be untrue here.
fn borrows_a_condition(way: &[Edit], lane: Option<usize>) -> bool {
    matches!(way, [Edit::Decide(_, Posture::Conditional(When::Of(row), _)), ..] if Some(*row) != lane)
}

/// By seed.
fn errors_in(candidates: &[Candidate]) -> BTreeMap<u64, Vec<Error>> {
    let mut root = String::new();
    let mut files = Vec::new();
    for Candidate { seed, sample, .. } in candidates {
        writeln!(root, "mod seed_{seed};").unwrap();
        files.push((format!("src/seed_{seed}.rs"), sites::declaration(sample)));
    }
    // rustc gives up at a file that it cannot read. By then the macros have run, in a tenth of the
    // time that a whole check takes.
    root.push_str("include!(\"stop.rs\");");
    files.push(("src/stop.rs".to_owned(), "(".to_owned()));
    files.push(("src/lib.rs".to_owned(), root));
    let mut workspace = Workspace::new("advised");
    workspace.package("advised", "2024", "", &super::borrowed(&files));
    let printed = workspace.fails("check --message-format=json");
    assert!(printed.contains("unclosed delimiter"), "{printed}");

    let mut errors = BTreeMap::<_, Vec<_>>::new();
    for line in printed.lines().filter(|line| line.starts_with('{')) {
        let message = &serde_json::from_str::<Value>(line).unwrap()["message"];
        let file = message["spans"][0]["file_name"]
            .as_str()
            .unwrap_or_default();
        if let Some((_, seed)) = file.split_once("seed_")
            && message["level"] == "error"
        {
            let seed = seed.trim_end_matches(".rs").parse().unwrap();
            let text = message["message"].as_str().unwrap();
            errors.entry(seed).or_default().push(Error::new(text));
        }
    }
    errors
}
