//! What users pay: the compiler's CPU time beside bon and typed-builder.
//!
//! `cargo bench -p lane-tests --bench compile` runs every part. Name parts after `--` to run only
//! those: `check`, `debug`, `rebuild`, `cold`, `memory`.

mod engine;
mod scratch;
mod source;

use std::time::Duration;

use engine::{Engine, Style};
use scratch::{Output, Scratch};
use source::Way;

const SIZES: [(usize, usize); 4] = [(9, 12), (24, 36), (7, 120), (90, 12)];

/// The first impl of a standard trait in a crate makes rustc load all its other impls. Most crates
/// have paid for that before they add a matrix, whose lanes enum has these traits.
const NEIGHBOUR: &str =
    "#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)] pub struct Id;";

fn main() {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let wanted = |part: &str| asked.is_empty() || asked.iter().any(|it| it == part);
    let scratch = Scratch::new();
    if wanted("check") {
        compare("cargo check", |source| {
            scratch.compile(source, Output::Metadata).cpu
        });
    }
    if wanted("debug") {
        compare("Debug build", |source| {
            scratch.compile(source, Output::Library).cpu
        });
    }
    if wanted("rebuild") {
        compare("Debug rebuild after editing one site", |source| {
            scratch.compile(source, Output::Library);
            scratch
                .recompile(&source::edited(source), Output::Library)
                .cpu
        });
    }
    if wanted("cold") {
        cold_builds(&scratch);
    }
    if wanted("memory") {
        largest(&scratch);
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Each figure is the least of several rounds, and a round takes every way in turn, so that a busy
/// spell on the machine cannot favour one of them.
fn least<const N: usize>(rounds: usize, mut measure: impl FnMut(usize) -> Duration) -> [f64; N] {
    let mut least = [Duration::MAX; N];
    for _ in 0..rounds {
        for (index, least) in least.iter_mut().enumerate() {
            *least = measure(index).min(*least);
        }
    }
    least.map(milliseconds)
}

fn compare(title: &str, measure: impl Fn(&str) -> Duration) {
    println!("\n{title}: CPU milliseconds added to the struct literals\n");
    println!("| Engine | Literals | lane-types | bon | typed-builder | Ratio | One shared bon |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let row = |engine: &Engine, note: &str, neighbour: &str| {
        let sources = Way::ALL.map(|way| source::library(engine, way) + neighbour);
        let rounds = if engine.lanes.len() * engine.slots.len() < 500 {
            15
        } else {
            3
        };
        let [floor, times @ ..] = least::<5>(rounds, |way| measure(&sources[way]));
        let [ours, bon, typed, shared] = times.map(|time| time - floor);
        let ratio = bon.min(typed) / ours;
        println!(
            "| {engine}{note} | {floor:.0} | {ours:.0} | {bon:.0} | {typed:.0} | **{ratio:.1}** | {shared:.0} |"
        );
    };
    row(&Engine::new(10, 41, Style::Real), "", "");
    for style in Style::AT_EACH_SIZE {
        for (lanes, capabilities) in SIZES {
            row(&Engine::new(lanes, capabilities, style), "", "");
        }
    }
    row(
        &Engine::new(9, 12, Style::Plain),
        ", with a neighbour",
        NEIGHBOUR,
    );
}

fn cold_builds(scratch: &Scratch) {
    const FEATURES: [&str; 6] = [
        "serde",
        "durability",
        "postgres",
        "plugins",
        "report",
        "routing",
    ];
    let mut names = ["bon", "typed-builder", "lane-types"]
        .map(String::from)
        .to_vec();
    names.extend(FEATURES.map(|feature| format!("with `{feature}`")));
    let mut dependencies = vec![
        scratch::BON.to_owned(),
        scratch::TYPED_BUILDER.to_owned(),
        scratch::lane_types(""),
    ];
    dependencies.extend(FEATURES.map(scratch::lane_types));
    let times =
        least::<{ 3 + FEATURES.len() }>(3, |index| scratch.cold_build(&dependencies[index]));
    println!("\nCold debug build of the dependency and all that it needs\n");
    println!("| Dependency | CPU seconds | ÷ bon | ÷ typed-builder |\n|---|--:|--:|--:|");
    for (name, time) in names.iter().zip(times) {
        let (seconds, of_bon, of_typed) = (time / 1000.0, time / times[0], time / times[1]);
        println!("| {name} | {seconds:.1} | {of_bon:.2} | {of_typed:.2} |");
    }
}

fn largest(scratch: &Scratch) {
    println!("\ncargo check of the largest matrix, with a site for each lane\n");
    println!("| Engine | CPU seconds | Peak MiB |\n|---|--:|--:|");
    for style in [Style::Plain, Style::Varied] {
        let engine = Engine::new(256, 256, style);
        let usage = scratch.compile(&source::library(&engine, Way::LaneTypes), Output::Metadata);
        println!(
            "| {engine} | {:.1} | {} |",
            usage.cpu.as_secs_f64(),
            usage.peak_bytes >> 20
        );
    }
}
