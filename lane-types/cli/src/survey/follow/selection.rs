//! Picks the functions that are worth parsing for a target, by their leads.

use std::collections::{BTreeSet, HashSet};

use super::reach::Reach;
use super::{Extent, standard};
use crate::source::types::Kind;
use crate::source::{FunctionId, Lead, Receiver, Role, Source, TypeId};
use crate::survey::target::Target;

const CLONING: [&str; 4] = ["clone", "cloned", "to_owned", "unwrap_or_clone"];

impl Reach {
    /// The functions that could hold a site, or change a value that one has made.
    pub(super) fn functions_to_read(
        &self,
        source: &Source,
        target: &Target,
    ) -> BTreeSet<FunctionId> {
        let Some(ty) = target.ty() else {
            let callers = self
                .spellings
                .iter()
                .flat_map(|name| source.functions_with(Lead::Calls(name)));
            return callers.collect();
        };
        let mut functions = self.makers(source, ty);
        let mut changers = self.changers(source, ty);
        let methods = self.own_mutating_methods(source);
        let mut callers: BTreeSet<FunctionId> = methods
            .into_iter()
            .flat_map(|method| self.callers(source, method))
            .collect();
        // Any other change is to a value that has its site elsewhere.
        if !source.types[ty].derives().copy {
            let cloning = CLONING.map(Lead::Calls);
            let taking = self.spellings.iter().map(|name| Lead::Takes(name));
            let leads = cloning.into_iter().chain(taking);
            let owners: HashSet<_> = leads.flat_map(|lead| source.functions_with(lead)).collect();
            callers.retain(|function| owners.contains(function));
            if self.extent == Extent::Sites {
                changers.retain(|function| owners.contains(function));
            }
        }
        functions.append(&mut changers);
        functions.append(&mut callers);
        functions
    }

    /// The functions that name the struct, return it, or call one that returns it.
    fn makers(&self, source: &Source, ty: TypeId) -> BTreeSet<FunctionId> {
        let mut functions = BTreeSet::new();
        for name in &self.spellings {
            functions.extend(source.functions_with(Lead::Makes(name)));
            for function in source.functions_with(Lead::Returns(name)) {
                functions.insert(function);
                functions.extend(self.callers(source, function));
            }
        }
        for (function, definition) in source.functions.iter().enumerate() {
            if matches!(definition.role, Role::Macro) && source.owner(function) == Some(ty) {
                functions.insert(function);
            }
        }
        functions
    }

    /// The functions that may write one of the struct's fields, themselves or through a setter or a helper.
    fn changers(&self, source: &Source, ty: TypeId) -> BTreeSet<FunctionId> {
        let mut functions = BTreeSet::new();
        for &function in &self.borrowers {
            functions.insert(function);
            functions.extend(self.callers(source, function));
        }
        for (function, definition) in source.functions.iter().enumerate() {
            let is_setter =
                definition.has_receiver() && standard::setter_field(&definition.name).is_some();
            if is_setter && source.owner(function) == Some(ty) {
                functions.extend(self.callers(source, function));
            }
        }
        for (field, _) in &self.shape.fields {
            functions.extend(source.functions_with(Lead::Changes(field)));
            for setter in [format!("with_{field}"), format!("set_{field}")] {
                functions.extend(source.functions_with(Lead::Calls(&setter)));
            }
        }
        functions
    }

    /// The struct's methods that take `&mut self` or `mut self`.
    pub(super) fn own_mutating_methods(&self, source: &Source) -> Vec<FunctionId> {
        let is_one = |function: &FunctionId| {
            let is_mutating = matches!(
                source.functions[*function].role,
                Role::Function {
                    receiver: Some(Receiver::Mutable),
                    ..
                }
            );
            is_mutating
                && source
                    .owner(*function)
                    .is_some_and(|owner| self.target == Some(owner))
        };
        (0..source.functions.len()).filter(is_one).collect()
    }

    /// The methods of a nested struct that write one of its slots or flags.
    pub(super) fn methods_that_fill_a_part(&self, source: &Source) -> Vec<FunctionId> {
        let mut methods = Vec::new();
        for &part in &self.nested {
            let fields = source.types[part].fields().iter();
            for field in fields.filter(|field| field.kind != Kind::Value) {
                let writers = source.functions_with(Lead::Changes(&field.name));
                methods.extend(writers.filter(|writer| source.owner(*writer) == Some(part)));
            }
        }
        methods.retain(|method| source.functions[*method].has_receiver());
        methods
    }

    /// The functions that may call this one.
    pub(super) fn callers(&self, source: &Source, function: FunctionId) -> Vec<FunctionId> {
        let definition = &source.functions[function];
        if &*definition.name == "clone" {
            return Vec::new();
        }
        let calling = source.functions_with(if definition.is_method_of(0) {
            Lead::CallsWithoutArguments(&definition.name)
        } else {
            Lead::Calls(&definition.name)
        });
        match source
            .owner(function)
            .filter(|_| !definition.has_receiver())
        {
            None => calling.collect(),
            // A call such as `Engine::new` names the type too, and those are read in any case.
            Some(owner) if self.leads_to_a_site(owner) => Vec::new(),
            Some(owner) => {
                let name = &source.types[owner].name;
                let naming: HashSet<_> = source.functions_with(Lead::Makes(name)).collect();
                calling.filter(|caller| naming.contains(caller)).collect()
            }
        }
    }
}
