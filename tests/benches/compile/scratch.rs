//! A folder in which the dependencies are built once, and rustc is run as cargo would run it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

pub(crate) const BON: &str = "bon = \"=3.11.0\"";
pub(crate) const TYPED_BUILDER: &str = "typed-builder = \"=0.23.2\"";

pub(crate) fn lane_types(feature: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../lane-types");
    let features: Vec<_> = feature.split_whitespace().collect();
    format!(
        "lane-types = {{ path = '{}', features = {features:?} }}",
        path.display()
    )
}

#[derive(Clone, Copy)]
pub(crate) enum Output {
    Metadata,
    Library,
}

pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
}

pub(crate) struct Scratch {
    folder: PathBuf,
    /// The compiler itself, without rustup's proxy in front of it.
    rustc: PathBuf,
    /// The arguments that give rustc the dependencies, from a debug build.
    externs: Vec<String>,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compile");
        let sysroot = stdout(Command::new("rustc").args(["--print", "sysroot"]));
        let rustc = Path::new(sysroot.trim()).join("bin/rustc");
        let externs = build_dependencies(&folder.join("dependencies"));
        Self {
            folder,
            rustc,
            externs,
        }
    }

    /// Compiles with an empty incremental cache.
    pub(crate) fn compile(&self, source: &str, output: Output) -> Usage {
        empty(&self.folder.join("incremental"));
        self.recompile(source, output)
    }

    pub(crate) fn recompile(&self, source: &str, output: Output) -> Usage {
        let emit = match output {
            Output::Metadata => "--emit=dep-info,metadata",
            Output::Library => "--emit=dep-info,metadata,link",
        };
        let dev = [
            "--crate-type=lib",
            "-Cembed-bitcode=no",
            "-Cdebuginfo=2",
            "-Cincremental=incremental",
        ];
        usage(self.rustc(source).arg(emit).args(dev).args(&self.externs))
    }

    pub(crate) fn cold_build(&self, dependency: &str) -> Duration {
        let package = self.folder.join("cold");
        empty(&package);
        write_package(&package, dependency);
        stdout(cargo(&package).arg("fetch"));
        usage(cargo(&package).args(["build", "--offline"])).cpu
    }

    fn rustc(&self, source: &str) -> Command {
        fs::write(self.folder.join("engine.rs"), source).unwrap();
        let mut rustc = Command::new(&self.rustc);
        rustc
            .current_dir(&self.folder)
            .args(["--edition=2024", "engine.rs"]);
        rustc
    }
}

fn build_dependencies(package: &Path) -> Vec<String> {
    write_package(package, &[BON, TYPED_BUILDER, &lane_types("")].join("\n"));
    let messages = stdout(cargo(package).args(["build", "--message-format=json"]));
    let mut externs = Vec::new();
    for message in messages.lines() {
        let message: serde_json::Value = serde_json::from_str(message).unwrap();
        if let Some(name @ ("bon" | "typed_builder" | "lane_types")) =
            message["target"]["name"].as_str()
            && let Some(file) = message["filenames"][0].as_str()
        {
            let folder = Path::new(file).parent().unwrap().display();
            externs.extend([
                format!("--extern={name}={file}"),
                format!("-Ldependency={folder}"),
            ]);
        }
    }
    externs.sort();
    externs.dedup();
    externs
}

fn write_package(package: &Path, dependencies: &str) {
    fs::create_dir_all(package.join("src")).unwrap();
    fs::write(package.join("src/lib.rs"), "").unwrap();
    let manifest = format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n[workspace]\n[dependencies]\n{dependencies}\n"
    );
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
}

fn cargo(package: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(package)
        .env("CARGO_TARGET_DIR", package.join("target"))
        .arg("--quiet");
    // Cargo compiles only workspace and path crates incrementally, and users get us from a registry.
    cargo.env("CARGO_INCREMENTAL", "0");
    cargo
}

fn empty(folder: &Path) {
    if folder.exists() {
        fs::remove_dir_all(folder).unwrap();
    }
}

fn stdout(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}

fn usage(command: &mut Command) -> Usage {
    let used = command.spawn().and_then(|mut child| child.wait4()).unwrap();
    assert!(used.status.success(), "{command:?} failed");
    Usage {
        cpu: used.rusage.utime + used.rusage.stime,
        peak_bytes: used.rusage.maxrss,
    }
}
