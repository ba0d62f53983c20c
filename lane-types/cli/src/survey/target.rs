//! The struct or the function that a survey is of, and how a name picks it.

use crate::outcome::Failure;
use crate::source::{FunctionId, Place, ScopeId, Source, TypeId};

/// A wrong name is told of those within this many edits.
const MAX_EDITS: usize = 2;

pub(super) struct Target {
    pub(super) subject: Subject,
    /// With as many of its modules as tell it from the others of its name.
    pub(super) name: String,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Subject {
    Struct(TypeId),
    /// More than one where `cfg` chooses between them.
    Function(Vec<FunctionId>),
}

impl Target {
    pub(super) fn new(source: &Source, subject: Subject) -> Self {
        let path = subject.path(source);
        let others = Subject::all_named(source, path[path.len() - 1]);
        let others = others.iter().filter(|other| **other != subject);
        let other_paths: Vec<Vec<&str>> = others.map(|other| other.path(source)).collect();
        let mut endings = (0..path.len()).rev().map(|start| &path[start..]);
        let own_ending =
            endings.find(|ending| !other_paths.iter().any(|other| other.ends_with(ending)));
        let name = match own_ending {
            Some(ending) => ending.join("::"),
            None => format!("{}@{}", path[path.len() - 1], subject.place(source)),
        };
        Self { subject, name }
    }

    /// Each struct or function that `Name`, `module::Name` or `Name@file:line` may mean.
    pub(super) fn find(source: &Source, name: &str) -> Result<Vec<Self>, Failure> {
        let (path, place) = name
            .trim()
            .split_once('@')
            .map_or((name.trim(), None), |(path, place)| (path, Some(place)));
        let path = path.strip_prefix("crate::").unwrap_or(path);
        let ending: Vec<&str> = path
            .split("::")
            .map(|part| part.trim_start_matches("r#"))
            .collect();
        let last = ending[ending.len() - 1];
        let mut subjects = Subject::all_named(source, last);
        subjects.retain(|subject| {
            subject.path(source).ends_with(&ending)
                && place.is_none_or(|place| subject.place(source).to_string() == place)
        });
        if subjects.is_empty() {
            return Err(Failure::BadInput(not_found(source, name, last)));
        }
        Ok(subjects
            .into_iter()
            .map(|subject| Self::new(source, subject))
            .collect())
    }

    pub(super) fn ty(&self) -> Option<TypeId> {
        match self.subject {
            Subject::Struct(ty) => Some(ty),
            Subject::Function(_) => None,
        }
    }

    pub(super) fn is(&self, function: FunctionId) -> bool {
        matches!(&self.subject, Subject::Function(functions) if functions.contains(&function))
    }

    pub(super) fn bare_name<'a>(&self, source: &'a Source) -> &'a str {
        self.subject.bare_name(source)
    }
}

impl Subject {
    fn all_named(source: &Source, name: &str) -> Vec<Self> {
        let mut structs = source.types_named(name).to_vec();
        structs.retain(|ty| source.types[*ty].is_struct());
        // Paths lead to the first of those that `cfg` chooses between.
        structs.dedup_by_key(|ty| source.types[*ty].scope);
        let mut subjects: Vec<Self> = structs.into_iter().map(Self::Struct).collect();

        let home = |function: &FunctionId| match source.owner(*function) {
            Some(owner) => (Some(owner), None, 0),
            None => (
                None,
                source.functions[*function].within,
                source.declaring_scope(*function),
            ),
        };
        let mut functions = source.functions_named(name).to_vec();
        functions.sort_by_key(home);
        let alternatives = functions.chunk_by(|a, b| home(a) == home(b));
        subjects.extend(alternatives.map(|functions| Self::Function(functions.to_vec())));
        subjects
    }

    pub(super) fn of_function(source: &Source, function: FunctionId) -> Self {
        let mut all = Self::all_named(source, &source.functions[function].name).into_iter();
        let found = all.find(
            |subject| matches!(subject, Self::Function(functions) if functions.contains(&function)),
        );
        found.unwrap_or_else(|| Self::Function(vec![function]))
    }

    pub(super) fn bare_name<'a>(&self, source: &'a Source) -> &'a str {
        match self {
            Self::Struct(ty) => &source.types[*ty].name,
            Self::Function(functions) => &source.functions[functions[0]].name,
        }
    }

    /// The module that declares it.
    pub(super) fn scope(&self, source: &Source) -> ScopeId {
        match self {
            Self::Struct(ty) => source.types[*ty].scope,
            Self::Function(functions) => source.declaring_scope(functions[0]),
        }
    }

    pub(super) fn place(&self, source: &Source) -> Place {
        let line = match self {
            Self::Struct(ty) => source.types[*ty].line,
            Self::Function(functions) => source.functions[functions[0]].line(),
        };
        source.place(self.scope(source), line)
    }

    fn path<'a>(&self, source: &'a Source) -> Vec<&'a str> {
        let mut path = source.module_path(self.scope(source));
        if let Self::Function(functions) = self {
            path.extend(
                source.functions[functions[0]]
                    .within
                    .map(|within| source.impls[within].name()),
            );
        }
        path.push(self.bare_name(source));
        path
    }
}

fn not_found(source: &Source, name: &str, last: &str) -> String {
    let mut lines = vec![format!(
        "no struct with named fields and no function is called `{name}`"
    )];
    let namesakes = Subject::all_named(source, last).into_iter();
    let mut similar: Vec<String> = namesakes
        .map(|subject| Target::new(source, subject).name)
        .collect();
    if similar.is_empty() {
        let structs = source
            .types
            .iter()
            .filter(|ty| ty.is_struct())
            .map(|ty| &ty.name);
        let names = structs.chain(source.functions.iter().map(|function| &function.name));
        let is_close = |other: &str| {
            other != last
                && strsim::osa_distance(&other.to_lowercase(), &last.to_lowercase()) <= MAX_EDITS
        };
        similar.extend(
            names
                .filter(|other| is_close(other))
                .map(ToString::to_string),
        );
        similar.sort_by_key(|other| (strsim::osa_distance(other, last), other.clone()));
        similar.dedup();
    }
    similar.truncate(5);
    if !similar.is_empty() {
        lines.push(format!("help: did you mean `{}`?", similar.join("`, `")));
    }
    lines.push(
        "help: `cargo lanes survey` lists the likely ones; test code is read only with `--tests`"
            .to_owned(),
    );
    lines.extend(
        source
            .unread
            .iter()
            .map(|unread| format!("note: not read: {unread}")),
    );
    lines.join("\n")
}
