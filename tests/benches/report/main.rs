//! Whether each format's time and size grow in proportion to the cells.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lane_tests::report::generated;
use lane_types::Matrix;
use lane_types::report::{Report, Snapshot};

/// The usual size, ten times its cells, other shapes, and the largest matrix.
const SIZES: [(usize, usize); 6] = [(7, 12), (70, 12), (7, 120), (24, 36), (64, 64), (256, 256)];

/// One matrix, with the inputs of the jobs that do not start from it.
struct Input {
    matrix: Matrix,
    json: String,
    /// The same lanes and capabilities, with another reason in each declined cell.
    reworded: Snapshot,
}

/// A job gives the bytes that it wrote or read.
type Job = fn(&Input) -> usize;

const JOBS: [(&str, Job); 6] = [
    ("text", |it| Report::new(&it.matrix).text().len()),
    ("markdown", |it| Report::new(&it.matrix).markdown().len()),
    ("json", |it| Report::new(&it.matrix).json().len()),
    ("html", |it| Report::new(&it.matrix).html().len()),
    ("read json", |it| {
        black_box(Snapshot::from_json(&it.json).expect("our own JSON"));
        it.json.len()
    }),
    ("diff", |it| {
        Report::new(&it.matrix).diff(&it.reworded).text().len()
    }),
];

fn main() {
    let inputs = SIZES.map(|(lanes, capabilities)| {
        let matrix = generated(lanes, capabilities);
        let json = Report::new(&matrix).json();
        let reworded = Snapshot::from_json(&json.replace("nobody", "no one"));
        let reworded = reworded.expect("our own JSON");
        Input {
            matrix,
            json,
            reworded,
        }
    });
    println!("Ratios are per cell, against 7 × 12: at 1.00 or less, growth is in proportion.\n");
    println!("| Job | Lanes × capabilities | Time (ms) | Bytes | Time ratio | Size ratio |");
    println!("|---|---|--:|--:|--:|--:|");
    for (name, job) in JOBS {
        let mut baseline = None;
        for ((lanes, capabilities), input) in SIZES.into_iter().zip(&inputs) {
            let (seconds, bytes) = (fastest(job, input).as_secs_f64(), job(input));
            let cells = float(lanes * capabilities);
            let per_cell = (seconds / cells, float(bytes) / cells);
            let baseline = baseline.get_or_insert(per_cell);
            println!(
                "| {name} | {lanes} × {capabilities} | {:.3} | {bytes} | {:.2} | {:.2} |",
                seconds * 1e3,
                per_cell.0 / baseline.0,
                per_cell.1 / baseline.1,
            );
        }
    }
}

/// The best run in half a second, which is the one that other work disturbed least.
fn fastest(job: Job, input: &Input) -> Duration {
    let deadline = Instant::now() + Duration::from_millis(500);
    let mut best = Duration::MAX;
    let mut runs = 0;
    while runs < 10 || Instant::now() < deadline {
        let start = Instant::now();
        black_box(job(black_box(input)));
        best = best.min(start.elapsed());
        runs += 1;
    }
    best
}

fn float(count: usize) -> f64 {
    u32::try_from(count).expect("a count below 2³²").into()
}
