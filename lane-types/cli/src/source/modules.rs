//! Joins the files' outlines into trees of modules, and so learns which files are test code.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::{self, Listing};
use super::items::{Brings, Import};
use super::outline::{self, Declaration, Outline};
use super::packages::{self, Manifest, Package};
use super::parse::Refusal;
use super::{File, Place, ScopeId, Source, Tests, Unread};

pub(super) fn read(folder: &Path, listing: Listing, tests: Tests) -> Source {
    let mut linker = Linker {
        folder,
        tests,
        source: Source::default(),
        waiting: HashMap::new(),
        linked: HashMap::new(),
        declarations: VecDeque::new(),
    };
    linker.source.unread = listing.unread;
    let (packages, renames) = linker.packages(&listing.manifests);
    let package_folders: HashSet<&Path> = packages.iter().map(|package| &*package.folder).collect();
    let is_in_test_folder = |path: &Path| {
        let is_package = |above: &Path| package_folders.contains(above);
        tests == Tests::LeftOut
            && path
                .ancestors()
                .any(|above| packages::is_test_folder(above, is_package))
    };

    // One file at a time for each thread, since a few large ones can be most of the work.
    let sources = listing.sources.par_iter().with_max_len(1);
    let outlines = sources.map(|path| {
        let outline = (!is_in_test_folder(path)).then(|| outline::read(path, tests));
        (path.clone(), outline)
    });
    linker.waiting = outlines.collect();

    let mut roots = HashMap::new();
    for package in packages
        .iter()
        .filter(|package| !is_in_test_folder(&package.folder))
    {
        roots.insert(&*package.folder, linker.add_crates(package, &renames));
    }
    for path in packages.iter().flat_map(|package| &package.tests) {
        linker.add_root(path, &packages::module_name(path), tests == Tests::LeftOut);
    }
    linker.follow_declarations();

    let mut rest: Vec<&PathBuf> = listing
        .sources
        .iter()
        .filter(|path| linker.waiting.contains_key(*path))
        .collect();
    rest.retain(|path| !is_in_test_folder(path));
    rest.sort_by_key(|path| (path.components().count(), !is_named_as_a_root(path)));
    for path in rest {
        let crate_root = path.ancestors().find_map(|above| roots.get(above));
        linker.add_unreached(path, crate_root.copied().flatten());
    }
    linker.source
}

struct Linker<'a> {
    folder: &'a Path,
    tests: Tests,
    source: Source,
    /// The listed files that nothing has led to yet. Those in test folders were not parsed.
    waiting: HashMap<PathBuf, Option<Result<Outline, Refusal>>>,
    /// By canonical path. Test code and unread files have no scope.
    linked: HashMap<PathBuf, Option<ScopeId>>,
    /// Those for tests are at the back, so that a file which both use is not taken for a test.
    declarations: VecDeque<Pending>,
}

struct Pending {
    declaration: Declaration,
    /// The file that has it.
    file: PathBuf,
    /// Where that file's modules are.
    folder: PathBuf,
}

/// How a file was come upon.
#[derive(Clone, Copy)]
struct Entry<'a> {
    path: &'a Path,
    name: &'a str,
    parent: Option<ScopeId>,
    /// Its modules are beside it, and not in a folder of its name.
    owns_its_folder: bool,
    is_for_tests: bool,
}

impl Linker<'_> {
    /// The packages, and the other names that their dependents give them.
    fn packages(&mut self, manifests: &[PathBuf]) -> (Vec<Package>, Vec<(String, String)>) {
        let mut packages = Vec::new();
        let mut renames = Vec::new();
        for path in manifests {
            let manifest = Manifest::read(path).unwrap_or_else(|cause| {
                let reason =
                    format!("cargo's usual layout is assumed, since it cannot be read: {cause}");
                self.note(path, 1, reason);
                Manifest::usual()
            });
            renames.extend(manifest.renames());
            packages.extend(manifest.into_package(path.parent().unwrap_or(self.folder)));
        }
        (packages, renames)
    }

    /// Gives the package's first crate.
    fn add_crates(&mut self, package: &Package, renames: &[(String, String)]) -> Option<ScopeId> {
        let mut first = self.add_root(&package.library.path, &package.library.name, false);
        if let Some(library) = first {
            let renames = renames
                .iter()
                .filter(|(_, renamed)| *renamed == package.name);
            for name in renames.map(|(name, _)| name).chain([&package.library.name]) {
                self.source
                    .libraries
                    .entry(name.clone())
                    .or_default()
                    .push(library);
            }
        }
        for program in &package.programs {
            first = first.or(self.add_root(&program.path, &program.name, false));
        }
        first
    }

    fn add_root(&mut self, path: &Path, name: &str, is_for_tests: bool) -> Option<ScopeId> {
        self.add_file(Entry {
            path,
            name,
            parent: None,
            owns_its_folder: true,
            is_for_tests,
        })
    }

    /// Adds a file that no `mod` leads to. A macro may, or a file that did not parse.
    fn add_unreached(&mut self, path: &Path, crate_root: Option<ScopeId>) {
        let name = packages::module_name(path);
        let is_in_tests = files::name(self.folder, path)
            .split('/')
            .any(|part| part == "tests");
        let is_a_test = name == "tests" || is_in_tests;
        let is_root = is_named_as_a_root(path)
            || path
                .parent()
                .is_some_and(|folder| folder.ends_with("tests"));
        let first_file = self.source.files.len();
        self.add_file(Entry {
            path,
            name: &name,
            parent: crate_root.filter(|_| !is_root || path.ends_with("mod.rs")),
            owns_its_folder: is_root,
            is_for_tests: is_a_test && self.tests == Tests::LeftOut,
        });
        self.follow_declarations();
        for file in &mut self.source.files[first_file..] {
            file.is_stray = crate_root.is_some() && !is_a_test;
        }
    }

    fn follow_declarations(&mut self) {
        while let Some(pending) = self.declarations.pop_front() {
            let declaration = &pending.declaration;
            let Some(path) = pending.locate() else {
                if !declaration.is_for_tests && !declaration.is_optional {
                    let name = declaration.path.as_ref().or(declaration.name.as_ref());
                    let reason = format!(
                        "the file of `{}` is missing",
                        name.map_or("", String::as_str)
                    );
                    self.note(&pending.file, declaration.line, reason);
                }
                continue;
            };
            let scope = self.add_file(Entry {
                path: &path,
                name: declaration.name.as_deref().unwrap_or_default(),
                parent: Some(declaration.scope),
                owns_its_folder: declaration.path.is_some() || path.ends_with("mod.rs"),
                is_for_tests: declaration.is_for_tests,
            });
            if let Some(scope) = scope.filter(|_| !declaration.is_for_tests) {
                self.attach(declaration, scope);
            }
        }
    }

    fn attach(&mut self, declaration: &Declaration, scope: ScopeId) {
        // An included file is a block, whose names its parent imports from a name that no code has.
        let name = declaration
            .name
            .clone()
            .unwrap_or_else(|| format!("#{scope}"));
        if declaration.name.is_none() {
            self.source.scopes[scope].is_block = true;
            let import = Import {
                path: name.as_str().into(),
                brings: Brings::Everything,
            };
            self.source.scopes[declaration.scope].imports.push(import);
        }
        self.source.scopes[declaration.scope]
            .modules
            .push((name.into(), scope));
    }

    fn add_file(&mut self, entry: Entry<'_>) -> Option<ScopeId> {
        let canonical = if self.waiting.contains_key(entry.path) {
            entry.path.to_owned()
        } else {
            fs::canonicalize(entry.path)
                .ok()
                .filter(|path| path.is_file())?
        };
        if let Some(scope) = self.linked.get(&canonical) {
            return *scope;
        }
        let is_inside = canonical.starts_with(self.folder);
        let outline = match self.waiting.remove(&canonical) {
            Some(Some(outline)) => outline,
            // It was not listed, so it is ignored.
            None if is_inside => return None,
            _ => outline::read(&canonical, self.tests),
        };
        let shown = if is_inside { &canonical } else { entry.path };
        let scope = match outline {
            Ok(outline) => self.add_outline(outline, entry, shown),
            Err(_) if entry.is_for_tests => None,
            Err(refusal) => {
                self.note(shown, refusal.line, refusal.reason);
                None
            }
        };
        self.linked.insert(canonical, scope);
        scope
    }

    fn add_outline(
        &mut self,
        mut outline: Outline,
        entry: Entry<'_>,
        shown: &Path,
    ) -> Option<ScopeId> {
        let root = self.source.scopes.len();
        let mut folder = entry.path.with_extension("");
        if entry.owns_its_folder {
            folder.pop();
        }
        for mut declaration in outline.declarations.drain(..) {
            declaration.scope += root;
            declaration.is_for_tests |= entry.is_for_tests;
            let pending = Pending {
                declaration,
                file: entry.path.to_owned(),
                folder: folder.clone(),
            };
            if pending.declaration.is_for_tests {
                self.declarations.push_back(pending);
            } else {
                self.declarations.push_front(pending);
            }
        }
        if entry.is_for_tests {
            return None;
        }
        let name = files::name(self.folder, shown);
        let file = File {
            path: shown.to_owned(),
            name,
            is_stray: false,
        };
        self.source.append(file, outline);
        self.source.scopes[root].name = entry.name.into();
        self.source.scopes[root].parent = entry.parent;
        Some(root)
    }

    fn note(&mut self, path: &Path, line: usize, reason: String) {
        let place = Place {
            file: files::name(self.folder, path),
            line,
        };
        self.source.unread.push(Unread { place, reason });
    }
}

impl Pending {
    /// The file, by rustc's rules.
    fn locate(&self) -> Option<PathBuf> {
        let Declaration {
            name,
            folders,
            path,
            ..
        } = &self.declaration;
        let mut folder = self.folder.clone();
        folder.extend(folders);
        let candidates = match (path, name) {
            (Some(path), _) if folders.is_empty() => vec![self.file.parent()?.join(path)],
            (Some(path), _) => vec![folder.join(path)],
            (None, Some(name)) => vec![
                folder.join(format!("{name}.rs")),
                folder.join(name).join("mod.rs"),
            ],
            (None, None) => vec![],
        };
        candidates.into_iter().find(|path| path.is_file())
    }
}

fn is_named_as_a_root(path: &Path) -> bool {
    ["lib.rs", "main.rs", "mod.rs"]
        .iter()
        .any(|name| path.ends_with(name))
}
