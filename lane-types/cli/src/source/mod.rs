//! An index of a folder's Rust source: what it declares, and where to look for each name.
//!
//! Every file is outlined once, on all cores, and its syntax tree is dropped at once. A command then
//! parses only the functions that it needs, from the byte ranges kept here.

mod bodies;
mod by_name;
pub(crate) mod cfg;
mod files;
mod items;
mod leads;
pub(crate) mod macros;
mod matrices;
mod modules;
mod names;
mod outline;
mod packages;
mod parse;
mod token_shapes;
mod tokens;
pub(crate) mod types;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use rayon::slice::ParallelSliceMut;
use serde::Serialize;

use crate::outcome::Failure;
pub(crate) use items::{
    Excerpt, Function, FunctionId, Impl, Receiver, Role, Scope, ScopeId, TypeId, TypeItem, TypeKind,
};
pub(crate) use leads::Lead;
pub(crate) use matrices::Matrix;
pub(crate) use names::{Meaning, segments};
pub(crate) use parse::MAX_NESTING;

/// Enough for syntax that is nested `MAX_NESTING` deep, in a debug build too. Only the part that
/// is used takes memory.
const STACK_BYTES: usize = 512 << 20;

#[derive(Default)]
pub(crate) struct Source {
    pub(crate) files: Vec<File>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) types: Vec<TypeItem>,
    pub(crate) impls: Vec<Impl>,
    pub(crate) functions: Vec<Function>,
    pub(crate) matrices: Vec<Matrix>,
    pub(crate) unread: Vec<Unread>,
    tests: Tests,
    /// Sorted.
    leads: Vec<leads::Entry>,
    /// Sorted by name, then by scope.
    types_by_name: Vec<TypeId>,
    /// Sorted by name, then by the type that owns them.
    functions_by_name: Vec<FunctionId>,
    /// The root of each library, under every name that a manifest gives it.
    libraries: HashMap<String, Vec<ScopeId>>,
    /// The names of modules, and those that `use … as` gives.
    other_names: HashSet<Box<str>>,
}

pub(crate) struct File {
    path: PathBuf,
    /// Its path from the folder, with `/` on every platform.
    pub(crate) name: String,
    /// It lies in a package, and no `mod` that was read leads to it.
    pub(crate) is_stray: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) line: usize,
}

/// Source that could hide a site, or change one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Unread {
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) reason: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tests {
    Included,
    #[default]
    LeftOut,
}

/// Reads the folder, whose path is canonical, and runs `command` on threads that can parse.
pub(crate) fn with_source<T: Send>(
    folder: &Path,
    tests: Tests,
    command: impl FnOnce(&Source) -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    let pool = threads
        .build()
        .map_err(|error| Failure::BadInput(format!("cannot start a thread: {error}")))?;
    pool.install(|| {
        let listing = files::list(folder);
        if listing.sources.is_empty() {
            let folder = folder.display();
            return Err(Failure::BadInput(format!(
                "`{folder}` has no Rust source; name a workspace with `--path`"
            )));
        }
        let mut source = modules::read(folder, listing, tests);
        source.tests = tests;
        source.index_names();
        source.leads.par_sort_unstable();
        source.unread.sort();
        command(&source)
    })
}

impl Tests {
    fn leaves_out(self, attributes: &[syn::Attribute]) -> bool {
        self == Self::LeftOut && cfg::is_for_tests(attributes)
    }
}

impl Source {
    /// Whether code with these attributes is test code that was not asked for.
    pub(crate) fn leaves_out(&self, attributes: &[syn::Attribute]) -> bool {
        self.tests.leaves_out(attributes)
    }

    pub(crate) fn file_of(&self, scope: ScopeId) -> &File {
        &self.files[self.scopes[scope].file]
    }

    pub(crate) fn place(&self, scope: ScopeId, line: usize) -> Place {
        let file = self.file_of(scope).name.clone();
        Place { file, line }
    }

    /// The functions that have this lead, and now and then one whose lead only hashes alike.
    pub(crate) fn functions_with(
        &self,
        lead: Lead<'_>,
    ) -> impl ExactSizeIterator<Item = FunctionId> + use<'_> {
        let key = lead.key();
        let start = self.leads.partition_point(|entry| entry.key < key);
        let end = self.leads.partition_point(|entry| entry.key <= key);
        self.leads[start..end].iter().map(|entry| entry.function())
    }

    /// The type in whose `impl` a function stands.
    pub(crate) fn owner(&self, function: FunctionId) -> Option<TypeId> {
        self.impls[self.functions[function].within?].owner
    }

    /// A function's name, after its type's or its trait's if it has one.
    pub(crate) fn title(&self, function: FunctionId) -> String {
        let Function { name, within, .. } = &self.functions[function];
        match within {
            Some(within) => format!("{}::{name}", self.impls[*within].name()),
            None => name.to_string(),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.reason)
    }
}

impl Unread {
    /// About a file or a folder as a whole.
    fn whole(file: String, reason: String) -> Self {
        let place = Place { file, line: 1 };
        Self { place, reason }
    }
}
