//! Adds an outline to the index.

use super::Outline;
use crate::source::leads::Entry;
use crate::source::{File, Source};

impl Source {
    /// Adds a file's outline, with its ids moved past those of the earlier files.
    pub(in crate::source) fn append(&mut self, file: File, outline: Outline) {
        let earlier_scopes = self.scopes.len();
        let earlier_types = self.types.len();
        let earlier_impls = self.impls.len();
        let earlier_functions = self.functions.len();
        for mut scope in outline.scopes {
            scope.file = self.files.len();
            scope.parent = scope.parent.map(|parent| parent + earlier_scopes);
            for (_, module) in &mut scope.modules {
                *module += earlier_scopes;
            }
            self.scopes.push(scope);
        }
        for mut ty in outline.types {
            ty.scope += earlier_scopes;
            self.types.push(ty);
        }
        for mut block in outline.impls {
            block.scope += earlier_scopes;
            self.impls.push(block);
        }
        for mut function in outline.functions {
            function.scope += earlier_scopes;
            function.within = function.within.map(|within| within + earlier_impls);
            self.functions.push(function);
        }
        for mut matrix in outline.matrices {
            matrix.scope += earlier_scopes;
            for (_, ty) in &mut matrix.lanes {
                *ty += earlier_types;
            }
            self.matrices.push(matrix);
        }
        for entry in outline.leads {
            let function = entry.function() + earlier_functions;
            self.leads.push(Entry::new(entry.key, function));
        }
        self.files.push(file);
    }
}
