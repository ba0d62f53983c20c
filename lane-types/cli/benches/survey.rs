//! Times each command against parsing the same files on one thread, and takes its peak memory.
//!
//! With no argument it writes an engine, and then one ten times as large. With `FOLDER NAME` it
//! surveys that folder, test code included, so that both sides read the same files.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use wait4::Wait4;

const ROUNDS: usize = 5;
const MODULES: usize = 100;

fn main() {
    let arguments: Vec<String> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    match &*arguments {
        // A child's peak memory starts at its parent's, so the parsing is a process of its own.
        [mode, folder] if mode == "parse" => parse(Path::new(folder)),
        [folder, name] => measure(Path::new(folder), name),
        _ => {
            for modules in [MODULES, 10 * MODULES] {
                let folder = tempfile::tempdir().unwrap();
                write_engine(folder.path(), modules);
                measure(folder.path(), "Loop");
            }
        }
    }
}

fn parse(folder: &Path) {
    for path in sources(folder) {
        let _ = syn::parse_file(&fs::read_to_string(path).unwrap_or_default());
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

fn sources(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = ignore::Walk::new(folder)
        .flatten()
        .map(ignore::DirEntry::into_path);
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
}

fn measure(folder: &Path, name: &str) {
    let mut lines = 0;
    let mut bytes = 0;
    for text in sources(folder).flat_map(fs::read_to_string) {
        lines += text.lines().count();
        bytes += text.len();
    }
    println!("\n{lines} lines, {} KiB", bytes >> 10);

    let mut parse = Command::new(env::current_exe().unwrap());
    parse.arg("parse").arg(folder);
    let survey = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-lanes"));
        command
            .args(["survey", "--tests"])
            .args(arguments)
            .arg("--path")
            .arg(folder);
        command
    };
    let mut commands = [
        ("parse", parse),
        ("survey", survey(&[])),
        ("survey NAME", survey(&[name])),
    ];
    let mut runs = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, command), runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(run(command));
        }
    }
    let least = |runs: &[Cost], part: fn(&Cost) -> Duration| {
        runs.iter().map(part).min().unwrap().as_secs_f64()
    };
    let base_wall = least(&runs[0], |cost| cost.wall);
    let base_cpu = least(&runs[0], |cost| cost.cpu);
    for ((title, _), runs) in commands.iter().zip(&runs) {
        let wall = least(runs, |cost| cost.wall);
        let cpu = least(runs, |cost| cost.cpu);
        let peak = runs.iter().map(|cost| cost.peak_bytes).max().unwrap() >> 20;
        println!(
            "{title:12} wall {wall:6.2} s ({:.2})   cpu {cpu:6.2} s ({:.2})   peak {peak} MiB",
            wall / base_wall,
            cpu / base_cpu
        );
    }
}

struct Cost {
    wall: Duration,
    cpu: Duration,
    peak_bytes: u64,
}

fn run(command: &mut Command) -> Cost {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success());
    Cost {
        wall: start.elapsed(),
        cpu: ended.rusage.utime + ended.rusage.stime,
        peak_bytes: ended.rusage.maxrss,
    }
}

/// One loop with twelve sites, among modules of records, services and plain logic.
fn write_engine(folder: &Path, modules: usize) {
    fs::create_dir(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), "[package]\nname = 'engine'").unwrap();
    let mut library = String::from(
        "pub struct Loop { gate: Option<Arc<dyn Gate>>, hooks: Option<Arc<Hooks>>, web: bool }\n",
    );
    for module in 0..modules {
        writeln!(library, "mod part_{module};").unwrap();
        let mut source =
            String::from("use std::collections::HashMap;\nuse std::sync::Arc;\nuse crate::Loop;\n");
        for item in 0..16 {
            source += &SERVICE.replace('@', &format!("{module}x{item}"));
        }
        if module < 12 {
            let hooks = if module % 4 == 0 {
                "None"
            } else {
                "Some(host.hooks())"
            };
            writeln!(source, "fn lane(host: &Host) -> Loop {{ Loop {{ gate: host.gate(), hooks: {hooks}, web: true }} }}").unwrap();
        }
        fs::write(folder.join(format!("src/part_{module}.rs")), source).unwrap();
    }
    fs::write(folder.join("src/lib.rs"), library).unwrap();
}

const SERVICE: &str = r#"
/// What one request left behind.
#[derive(Debug, Clone, Default)]
pub struct Record@ {
    pub id: u64,
    pub title: Option<String>,
    pub is_done: bool,
}

pub struct Service@ {
    records: HashMap<u64, Record@>,
    store: Arc<dyn Store>,
}

impl Service@ {
    pub fn new(store: Arc<dyn Store>) -> Self {
        Self {
            records: HashMap::new(),
            store,
        }
    }

    /// Applies each change in order, and gives the ids that it touched.
    pub async fn apply(&mut self, changes: &[Change], limit: Option<usize>) -> Result<Vec<u64>> {
        let mut touched = Vec::with_capacity(changes.len());
        for change in changes.iter().take(limit.unwrap_or(usize::MAX)) {
            let record = match change {
                Change::Create { id, title } if !title.is_empty() => Record@ {
                    id: *id,
                    title: Some(title.trim().to_owned()),
                    is_done: false,
                },
                Change::Finish(id) => Record@ {
                    id: *id,
                    is_done: true,
                    ..Default::default()
                },
                other => return Err(Error::Unsupported(format!("{other:?} in {}", self.name()))),
            };
            if let Some(earlier) = self.records.insert(record.id, record.clone()) {
                tracing::debug!("replaced {} of {}", earlier.id, self.records.len());
            }
            self.store.save(&record).await.map_err(|error| Error::Store(error.to_string()))?;
            touched.push(record.id);
        }
        touched.sort_unstable_by(|left, right| right.cmp(left));
        Ok(touched)
    }
}
"#;
