//! Loading, validating and granting, against a parse of the same text into `toml::Table`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use lane_tests::plugins::{lane_id, manifest_of, turn::MATRIX};
use lane_types::plugins::{Manifest, Plugins, Policy, Report, Source};

const OPERATOR: &str =
    "[plugins.acme]\nallow = [\"bus\", \"steering\", \"hooks\", \"hook_approvals\"]\n";

fn main() {
    println!("| Lanes | Input | Parse | Load and grant | Ratio |");
    println!("|--:|---|--:|--:|--:|");
    // A manifest holds at most 1,000 lanes, so ten times that is ten manifests.
    for (manifests, lanes) in [(1, 10), (1, 100), (1, 1000), (10, 1000)] {
        let texts: Vec<_> = (0..manifests)
            .map(|n| manifest_of(lanes).replace("acme.", &format!("acme{n}.")))
            .collect();
        compare(&texts, lanes, "tables", &[OPERATOR.into()]);
        let inline: Vec<_> = texts.iter().map(|text| as_inline_tables(text)).collect();
        compare(&inline, lanes, "inline tables", &[OPERATOR.into()]);
        let scopes = [OPERATOR.into(), narrowing_each_of(lanes)];
        compare(&texts, lanes, "tables and a second policy", &scopes);
        // Each entry is searched for among the lanes, and starts as they do.
        let scopes = [
            OPERATOR.into(),
            narrowing_each_of(lanes).replace("task", "chore"),
        ];
        compare(
            &texts,
            lanes,
            "a second policy that matches nothing",
            &scopes,
        );
    }
}

fn as_inline_tables(manifest: &str) -> String {
    let lanes = manifest
        .replace("[lanes.custom.", "")
        .replace("\"]\nresume", "\" = { resume");
    let rows: Vec<_> = lanes
        .split_terminator("\n\n")
        .map(|it| it.replace('\n', ", "))
        .collect();
    format!("[lanes.custom]\n{} }}\n", rows.join(" }\n"))
}

/// A policy with an entry for each lane of the first manifest.
fn narrowing_each_of(lanes: usize) -> String {
    (0..lanes).fold(String::new(), |mut text, lane| {
        let id = lane_id(lane).replace("acme.", "acme0.");
        let allow = r#"["bus", "hook_approvals", "steering"]"#;
        writeln!(text, "[lanes.custom.\"{id}\"]\nallow = {allow}\n").unwrap();
        text
    })
}

fn load_and_grant(manifests: &[String], policies: &[String]) -> Report {
    let source = |text| Source::new("bench.toml", text);
    let manifests = manifests.iter().map(|it| Manifest::new("acme", source(it)));
    let policy = Policy::load(&MATRIX, policies.iter().map(source));
    Plugins::load(&MATRIX, manifests).grant(&[&policy])
}

fn compare(manifests: &[String], lanes_each: usize, label: &str, policies: &[String]) {
    let lanes = lanes_each * manifests.len();
    let report = load_and_grant(manifests, policies);
    assert_eq!(report.lanes().len(), lanes);
    assert!(report.errors().is_empty());

    let parse = || {
        for text in manifests.iter().chain(policies) {
            black_box(black_box(text).parse::<toml::Table>().unwrap());
        }
    };
    let load = || drop(black_box(load_and_grant(black_box(manifests), policies)));
    // The fastest round counts. A round is about one time slice, so a busy machine skews a median.
    let rounds = (100_000 / lanes).max(60);
    let times = (0..rounds).map(|_| (time(parse), time(load)));
    let (parse, load) = times.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    let ratio = load.as_secs_f64() / parse.as_secs_f64();
    println!("| {lanes} | {label} | {parse:.1?} | {load:.1?} | {ratio:.2} |");
}

fn time(work: impl Fn()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
