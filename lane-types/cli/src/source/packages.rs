//! Finds the crates of each package from its manifest, without running cargo.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

/// The folders whose crates are tests.
const TEST_FOLDERS: [&str; 2] = ["tests", "benches"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Manifest {
    package: Option<Target>,
    lib: Target,
    bin: Vec<Target>,
    example: Vec<Target>,
    test: Vec<Target>,
    bench: Vec<Target>,
    dependencies: BTreeMap<String, toml::Value>,
    workspace: Option<Box<Manifest>>,
}

#[derive(Default, Deserialize)]
struct Target {
    name: Option<String>,
    path: Option<PathBuf>,
}

pub(super) struct Package {
    pub(super) folder: PathBuf,
    /// As a path spells it, with `_` for `-`.
    pub(super) name: String,
    pub(super) library: Root,
    /// The crates that the manifest lists, and the usual ones, which may not exist.
    pub(super) programs: Vec<Root>,
    pub(super) tests: Vec<PathBuf>,
}

pub(super) struct Root {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

impl Manifest {
    pub(super) fn read(path: &Path) -> Result<Self, String> {
        let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
        toml::from_str(&text).map_err(|error| error.message().to_owned())
    }

    /// Stands in for one that cannot be read.
    pub(super) fn usual() -> Self {
        Self {
            package: Some(Target::default()),
            ..Self::default()
        }
    }

    /// Each dependency that has a name of its own here, with its package's name.
    pub(super) fn renames(&self) -> Vec<(String, String)> {
        let mut renames = self.workspace.as_deref().map_or(vec![], Self::renames);
        for (name, dependency) in &self.dependencies {
            if let Some(package) = dependency.get("package").and_then(toml::Value::as_str) {
                renames.push((in_paths(name), in_paths(package)));
            }
        }
        renames
    }

    pub(super) fn into_package(self, folder: &Path) -> Option<Package> {
        let name = in_paths(&self.package?.name.unwrap_or_else(|| stem(folder)));
        let library = Root {
            name: self.lib.name.unwrap_or_else(|| name.clone()),
            path: folder.join(self.lib.path.unwrap_or_else(|| "src/lib.rs".into())),
        };
        let mut programs = vec![Root {
            name: name.clone(),
            path: folder.join("src/main.rs"),
        }];
        let listed = self.bin.into_iter().chain(self.example);
        let listed = listed.filter_map(|target| Some(folder.join(target.path?)));
        let usual = ["src/bin", "examples"].map(|place| crates_in(&folder.join(place)));
        let build_script = folder.join("build.rs");
        for path in listed
            .chain(usual.into_iter().flatten())
            .chain([build_script])
        {
            let name = in_paths(&module_name(&path));
            programs.push(Root { name, path });
        }
        let tests = self.test.into_iter().chain(self.bench);
        let tests = tests.filter_map(|target| Some(folder.join(target.path?)));
        Some(Package {
            folder: folder.to_owned(),
            name,
            library,
            programs,
            tests: tests.collect(),
        })
    }
}

/// Whether `folder` is the `tests` or `benches` of a folder that `is_package` accepts.
pub(super) fn is_test_folder(folder: &Path, is_package: impl Fn(&Path) -> bool) -> bool {
    let is_named = TEST_FOLDERS.iter().any(|name| folder.ends_with(name));
    is_named && folder.parent().is_some_and(is_package)
}

/// The name of the module or the crate that a file would be.
pub(super) fn module_name(path: &Path) -> String {
    match (stem(path).as_str(), path.parent()) {
        ("main" | "mod", Some(folder)) => stem(folder),
        (name, _) => name.to_owned(),
    }
}

/// The files in a folder that cargo takes for crates.
fn crates_in(folder: &Path) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_source = path.extension().is_some_and(|extension| extension == "rs");
        roots.push(if is_source {
            path
        } else {
            path.join("main.rs")
        });
    }
    roots.sort();
    roots
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn in_paths(name: &str) -> String {
    name.replace('-', "_")
}
