//! Finds the types and the functions that have a name.

use super::Meaning;
use super::items::{Brings, last_part};
use super::{FunctionId, Role, Source, TypeId, TypeKind};

impl Source {
    pub(super) fn index_names(&mut self) {
        let mut types: Vec<TypeId> = (0..self.types.len()).collect();
        types.sort_by_key(|id| (&self.types[*id].name, self.types[*id].scope));
        self.types_by_name = types;
        for scope in &self.scopes {
            self.other_names
                .extend(scope.modules.iter().map(|(name, _)| name.clone()));
            for import in &scope.imports {
                if let Brings::Renamed(name) = &import.brings {
                    self.other_names.insert(name.clone());
                }
            }
        }
        for id in 0..self.impls.len() {
            let path: Vec<&str> = self.impls[id].path.split("::").collect();
            if let Meaning::Type(owner) = self.resolve_type(self.impls[id].scope, &path) {
                self.impls[id].owner = Some(owner);
            }
        }
        let mut functions: Vec<FunctionId> = (0..self.functions.len()).collect();
        functions.retain(|id| matches!(self.functions[*id].role, Role::Function { .. }));
        functions.sort_by_key(|id| (&self.functions[*id].name, self.owner(*id)));
        self.functions_by_name = functions;
    }

    pub(crate) fn types_named(&self, name: &str) -> &[TypeId] {
        equal_range(&self.types_by_name, &name, |id| &*self.types[id].name)
    }

    /// Methods too.
    pub(crate) fn functions_named(&self, name: &str) -> &[FunctionId] {
        equal_range(&self.functions_by_name, &name, |id| {
            &*self.functions[id].name
        })
    }

    /// The functions of this name in any `impl` for the type.
    pub(crate) fn methods(&self, ty: TypeId, name: &str) -> &[FunctionId] {
        equal_range(self.functions_named(name), &Some(ty), |id| self.owner(id))
    }

    /// A name, and those that imports and aliases anywhere give to something of that name.
    pub(crate) fn spellings(&self, name: &str) -> Vec<String> {
        let mut renames = Vec::new();
        for import in self.scopes.iter().flat_map(|scope| &scope.imports) {
            if let Brings::Renamed(new) = &import.brings {
                renames.push((last_part(&import.path), &**new));
            }
        }
        for ty in &self.types {
            if let TypeKind::Alias { path, .. } = &ty.kind {
                renames.push((last_part(path), &ty.name));
            }
        }
        let mut spellings = vec![name.to_owned()];
        let mut next = 0;
        while let Some(known) = spellings.get(next).cloned() {
            for (old, new) in &renames {
                if *old == known && !spellings.iter().any(|spelling| spelling == new) {
                    spellings.push((*new).to_owned());
                }
            }
            next += 1;
        }
        spellings
    }

    pub(super) fn free_functions(&self, name: &str) -> Vec<FunctionId> {
        let unowned = equal_range(self.functions_named(name), &None, |id| self.owner(id));
        unowned
            .iter()
            .copied()
            .filter(|id| self.functions[*id].within.is_none())
            .collect()
    }
}

/// The ids whose key is `wanted`, in a list that is sorted by that key.
pub(super) fn equal_range<'a, Key: Ord>(
    ids: &'a [usize],
    wanted: &Key,
    key: impl Fn(usize) -> Key,
) -> &'a [usize] {
    let start = ids.partition_point(|id| key(*id) < *wanted);
    let length = ids[start..].partition_point(|id| key(*id) == *wanted);
    &ids[start..start + length]
}
