//! `witnesses` on 100 cells and 1,000 tests, against one `cargo test` for each cell.
//!
//! Ten lanes hold ten powers each. Either every test or one in five assembles a lane, so 100 or 20 tests
//! hold each cell. No test is named after a capability. Both sides are timed with their builds fresh.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

const LANES: usize = 10;
const POWERS: usize = 10;
const CELLS: u32 = 100;
const TESTS: usize = 1000;

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("witnesses-benchmark");
    write_engine(&folder);
    println!(
        "| A test takes | Tests that assemble | Cells needed | `cargo test` | `witnesses` | Ratio |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    let suites = [(10, 5, 5), (10, 1, 10), (10, 1, 0), (0, 1, 5)];
    for (milliseconds, one_in, needed_powers) in suites {
        let command = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(&folder);
            command.env("CARGO_TARGET_DIR", folder.join("target"));
            command.env("TEST_MILLISECONDS", milliseconds.to_string());
            command.env("ONE_IN", one_in.to_string());
            command.env("NEEDED_POWERS", needed_powers.to_string());
            command
        };
        let cargo_lanes = env!("CARGO_BIN_EXE_cargo-lanes");
        timed(command(env!("CARGO"), &["test", "--no-run"]));
        timed(command(cargo_lanes, &["witnesses", "--", "--no-run"]));

        // A suite that sleeps takes the same time in each run, and a quick one does not.
        let rounds = if milliseconds == 0 { 9 } else { 1 };
        let mut suite_times = Vec::new();
        for _ in 0..rounds {
            let (took, output) = timed(command(env!("CARGO"), &["test"]));
            assert!(output.status.success(), "{output:?}");
            suite_times.push(took);
        }
        suite_times.sort();
        let suite = suite_times[rounds / 2];

        let (took, output) = timed(command(cargo_lanes, &["witnesses", "--format=json"]));
        let json = String::from_utf8_lossy(&output.stdout);
        let needed = json.matches("\"needed\"").count();
        let not_needed = json.matches("\"not_needed\"").count();
        assert_eq!(needed, LANES * needed_powers, "{output:?}");
        assert_eq!(needed + not_needed, LANES * POWERS, "{output:?}");

        let ratio = took.div_duration_f64(suite * CELLS);
        let assembling = TESTS / one_in;
        println!(
            "| {milliseconds} ms | {assembling} | {needed} | {suite:.2?} | {took:.2?} | {ratio:.3} |"
        );
    }
}

fn timed(mut command: Command) -> (Duration, Output) {
    let began = Instant::now();
    let output = command.output().unwrap();
    (began.elapsed(), output)
}

fn write_engine(folder: &Path) {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest = format!(
        "[package]\nname = 'engine'\nedition = '2024'\n[workspace]\n[lib]\ndoctest = false\n\
         [dependencies]\nlane-types = {{ path = '{}' }}\n",
        library.display()
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(library.join("../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("src/lib.rs"), declaration() + &suite()).unwrap();
}

fn declaration() -> String {
    let powers: Vec<String> = (0..POWERS).map(|power| format!("power{power}")).collect();
    let mut fields = String::new();
    for power in &powers {
        writeln!(fields, "#[capability(power)] pub {power}: bool,").unwrap();
    }
    let mut lanes = String::new();
    let mut sites = String::new();
    for lane in 0..LANES {
        let resume = "#[resume(Own, declined(reason = \"it is short\"))]";
        writeln!(
            lanes,
            "{resume} #[bound({})] Lane{lane},",
            powers.join(", ")
        )
        .unwrap();
        let builder = format!(
            "turn::lanes::Lane{lane}::builder().{}()",
            powers.join("().")
        );
        writeln!(
            sites,
            "pub fn lane{lane}() -> turn::Assembly {{ {builder}.build() }}"
        )
        .unwrap();
    }
    format!(
        "#[lane_types::lane_matrix] pub mod turn {{
            #[capabilities] pub struct Capabilities {{ {fields} }}
            #[lanes] pub enum Lane {{ {lanes} }}
        }}
        {sites}"
    )
}

/// One test in ten may need a power, so the tests that a lane's cells wait for are evenly spread.
fn suite() -> String {
    let mut suite = String::from(
        r#"#[cfg(test)] fn run(site: fn() -> turn::Assembly, place_in_lane: usize, needs: Option<usize>) {
            let setting = |name| std::env::var(name).unwrap().parse::<usize>().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(setting("TEST_MILLISECONDS") as u64));
            if place_in_lane % setting("ONE_IN") != 0 {
                return;
            }
            let assembly = site();
            if let Some(power) = needs.filter(|&power| power < setting("NEEDED_POWERS")) {
                assert!(assembly.names().contains(&format!("power{power}").as_str()));
            }
        }"#,
    );
    for test in 0..TESTS {
        let lane = test % LANES;
        let place_in_lane = test / LANES;
        let needs = (place_in_lane % 10 == 5).then_some((place_in_lane / 10 + lane) % POWERS);
        writeln!(
            suite,
            "#[test] fn test{test:04}() {{ run(lane{lane}, {place_in_lane}, {needs:?}); }}"
        )
        .unwrap();
    }
    suite
}
