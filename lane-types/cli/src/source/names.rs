//! Works out what a path names, through modules, imports and aliases, as far as the source shows.

use super::by_name::equal_range;
use std::collections::HashSet;

use super::items::last_part;
use super::types::plain;
use super::{FunctionId, ScopeId, Source, TypeId, TypeKind};

/// Aliases and imports may form a ring, in code that does not compile.
const MAX_STEPS: usize = 64;

/// A workspace's own item of such a name is not what a module means that does not import it.
const PRELUDE: [&str; 10] = [
    "Option", "Result", "Box", "String", "Vec", "Default", "Some", "Ok", "Err", "drop",
];

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Meaning {
    Module(ScopeId),
    Type(TypeId),
    /// More than one where `cfg` chooses between them.
    Functions(Vec<FunctionId>),
    /// The imports do not lead to it, and several items have this name.
    Ambiguous(String),
    /// It is not in the source that was read.
    Outside,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Types,
    Functions,
}

/// The lookups that one question has made, so that none is made twice.
type Visited<'a> = HashSet<(ScopeId, &'a str, Namespace)>;

pub(crate) fn segments(path: &syn::Path) -> Vec<String> {
    path.segments
        .iter()
        .map(|segment| plain(&segment.ident))
        .collect()
}

impl Source {
    /// The crate and the modules that lead to a scope.
    pub(crate) fn module_path(&self, scope: ScopeId) -> Vec<&str> {
        let names = self.ancestors(scope).map(|scope| &*self.scopes[scope].name);
        let mut path: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        path.reverse();
        path
    }

    /// Whether a module of this name could not be added to the scope.
    pub(crate) fn is_taken(&self, scope: ScopeId, name: &str) -> bool {
        self.look_up(scope, name, Namespace::Types, &mut Visited::new())
            .is_some()
    }

    /// Follows an alias if it leads to a type in the source.
    pub(crate) fn resolve_type(&self, scope: ScopeId, path: &[impl AsRef<str>]) -> Meaning {
        let mut meaning = self.resolve_written(scope, path, Namespace::Types);
        for _ in 0..MAX_STEPS {
            let Meaning::Type(id) = meaning else { break };
            let TypeKind::Alias { path, .. } = &self.types[id].kind else {
                break;
            };
            let path: Vec<&str> = path.split("::").collect();
            match self.resolve_written(self.types[id].scope, &path, Namespace::Types) {
                Meaning::Outside => break,
                aliased => meaning = aliased,
            }
        }
        meaning
    }

    /// For a function that is in no `impl`.
    pub(crate) fn resolve_function(&self, scope: ScopeId, path: &[impl AsRef<str>]) -> Meaning {
        self.resolve_written(scope, path, Namespace::Functions)
    }

    fn resolve_written(
        &self,
        scope: ScopeId,
        path: &[impl AsRef<str>],
        space: Namespace,
    ) -> Meaning {
        let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
        let last = path.last().copied().unwrap_or_default();
        let is_declared = match space {
            Namespace::Types => !self.types_named(last).is_empty(),
            Namespace::Functions => !self.functions_named(last).is_empty(),
        };
        if !is_declared && !self.other_names.contains(last) {
            return Meaning::Outside;
        }
        let found = self.resolve(scope, &path, space, &mut Visited::new());
        found.unwrap_or_else(|| self.by_name_alone(last, space))
    }

    /// Gives nothing if the trail is lost, as where a macro writes a `mod` or a `use`.
    fn resolve<'a>(
        &'a self,
        scope: ScopeId,
        path: &[&'a str],
        space: Namespace,
        visited: &mut Visited<'a>,
    ) -> Option<Meaning> {
        let space_at = |position: usize| {
            if position + 1 == path.len() {
                space
            } else {
                Namespace::Types
            }
        };
        let mut meaning = match *path.first()? {
            "crate" => Meaning::Module(self.crate_of(scope)),
            "self" => Meaning::Module(self.module_of(scope)),
            "super" => Meaning::Module(self.module_above(scope)?),
            first => self
                .look_up(scope, first, space_at(0), visited)
                .or_else(|| self.outside_the_module(scope, first, path.len()))?,
        };
        for (position, name) in path.iter().enumerate().skip(1) {
            meaning = match meaning {
                Meaning::Module(module) if *name == "super" => {
                    Meaning::Module(self.module_above(module)?)
                }
                Meaning::Module(module) => {
                    self.look_up(module, name, space_at(position), visited)?
                }
                // An enum's variant, or something associated.
                _ => return Some(Meaning::Outside),
            };
        }
        Some(meaning)
    }

    /// What a path's first part names if the module has no such name.
    fn outside_the_module(&self, scope: ScopeId, first: &str, parts: usize) -> Option<Meaning> {
        if let Some(libraries) = self.libraries.get(first) {
            let from = &self.file_of(scope).name;
            let nearness = |library: &&ScopeId| {
                let pairs = from.bytes().zip(self.file_of(**library).name.bytes());
                pairs.take_while(|(ours, theirs)| ours == theirs).count()
            };
            return libraries
                .iter()
                .max_by_key(nearness)
                .copied()
                .map(Meaning::Module);
        }
        let is_a_crate = parts > 1 && !self.other_names.contains(first);
        let is_standard = ["std", "core", "alloc"].contains(&first) || PRELUDE.contains(&first);
        (is_a_crate || is_standard).then_some(Meaning::Outside)
    }

    fn look_up<'a>(
        &'a self,
        scope: ScopeId,
        name: &'a str,
        space: Namespace,
        visited: &mut Visited<'a>,
    ) -> Option<Meaning> {
        if let Some(meaning) = self.declared_in(scope, name, space) {
            return Some(meaning);
        }
        if !visited.insert((scope, name, space)) {
            return None;
        }
        let here = &self.scopes[scope];
        let mut meaning = None;
        for import in here
            .imports
            .iter()
            .filter(|import| import.name() == Some(name))
        {
            let path: Vec<&str> = import.path.split("::").collect();
            let found = self.resolve(scope, &path, space, visited);
            match found.unwrap_or_else(|| self.by_name_alone(last_part(&import.path), space)) {
                Meaning::Outside => meaning = Some(Meaning::Outside),
                found => return Some(found),
            }
        }
        meaning = meaning.or_else(|| self.look_through_globs(scope, name, space, visited));
        if meaning.is_none() && here.is_block {
            meaning = self.look_up(here.parent?, name, space, visited);
        }
        // A name that was found may be asked for again, on the way to another.
        if meaning.is_some() {
            visited.remove(&(scope, name, space));
        }
        meaning
    }

    fn look_through_globs<'a>(
        &'a self,
        scope: ScopeId,
        name: &'a str,
        space: Namespace,
        visited: &mut Visited<'a>,
    ) -> Option<Meaning> {
        // A crate's name would otherwise be sought through every glob, for each path that has it.
        if space == Namespace::Types
            && self.types_named(name).is_empty()
            && !self.other_names.contains(name)
        {
            return None;
        }
        let mut outside = None;
        for import in self.scopes[scope]
            .imports
            .iter()
            .filter(|import| import.name().is_none())
        {
            let path: Vec<&str> = import.path.split("::").collect();
            if let Some(Meaning::Module(module)) =
                self.resolve(scope, &path, Namespace::Types, visited)
            {
                match self.look_up(module, name, space, visited) {
                    // That may be the module's private import, which a glob does not bring.
                    Some(Meaning::Outside) => outside = Some(Meaning::Outside),
                    Some(meaning) => return Some(meaning),
                    None => {}
                }
            }
        }
        outside
    }

    fn declared_in(&self, scope: ScopeId, name: &str, space: Namespace) -> Option<Meaning> {
        if space == Namespace::Functions {
            let mut functions = self.free_functions(name);
            functions.retain(|id| self.declaring_scope(*id) == scope);
            return (!functions.is_empty()).then_some(Meaning::Functions(functions));
        }
        let types = equal_range(self.types_named(name), &scope, |id| self.types[id].scope);
        let mut modules = self.scopes[scope].modules.iter();
        let module = modules
            .find(|(other, _)| **other == *name)
            .map(|(_, id)| Meaning::Module(*id));
        types.first().copied().map(Meaning::Type).or(module)
    }

    fn by_name_alone(&self, name: &str, space: Namespace) -> Meaning {
        let mut meanings: Vec<Meaning> = match space {
            Namespace::Types => self
                .types_named(name)
                .iter()
                .copied()
                .map(Meaning::Type)
                .collect(),
            Namespace::Functions => {
                let functions = self.free_functions(name).into_iter();
                functions.map(|id| Meaning::Functions(vec![id])).collect()
            }
        };
        if meanings.len() > 1 {
            return Meaning::Ambiguous(name.to_owned());
        }
        meanings.pop().unwrap_or(Meaning::Outside)
    }

    /// A function's own scope is its body's, if that declares anything.
    pub(crate) fn declaring_scope(&self, id: FunctionId) -> ScopeId {
        let function = &self.functions[id];
        let scope = &self.scopes[function.scope];
        match scope.parent {
            Some(parent) if scope.is_block && scope.name == function.name => parent,
            _ => function.scope,
        }
    }

    fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |scope| self.scopes[*scope].parent)
    }

    pub(crate) fn crate_of(&self, scope: ScopeId) -> ScopeId {
        self.ancestors(scope).last().unwrap_or(scope)
    }

    fn module_of(&self, scope: ScopeId) -> ScopeId {
        self.ancestors(scope)
            .find(|scope| !self.scopes[*scope].is_block)
            .unwrap_or(scope)
    }

    fn module_above(&self, scope: ScopeId) -> Option<ScopeId> {
        Some(self.module_of(self.scopes[self.module_of(scope)].parent?))
    }
}
