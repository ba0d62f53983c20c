//! Adds an outline to the index.

use super::Outline;
use crate::source::{File, Source};

impl Source {
    /// Adds a file's outline, with its ids moved past those of the earlier files.
    pub(in crate::source) fn append(&mut self, file: File, outline: Outline) {
        let (scopes, types) = (self.scopes.len(), self.types.len());
        let (impls, functions) = (self.impls.len(), self.functions.len());
        for mut scope in outline.scopes {
            scope.file = self.files.len();
            scope.parent = scope.parent.map(|parent| parent + scopes);
            for (_, module) in &mut scope.modules {
                *module += scopes;
            }
            self.scopes.push(scope);
        }
        for mut ty in outline.types {
            ty.scope += scopes;
            self.types.push(ty);
        }
        for mut block in outline.impls {
            block.scope += scopes;
            self.impls.push(block);
        }
        for mut function in outline.functions {
            function.scope += scopes;
            function.within = function.within.map(|within| within + impls);
            self.functions.push(function);
        }
        for mut matrix in outline.matrices {
            matrix.scope += scopes;
            for (_, ty) in &mut matrix.lanes {
                *ty += types;
            }
            self.matrices.push(matrix);
        }
        let leads = outline.leads.into_iter();
        self.leads
            .extend(leads.map(|(key, function)| (key, function + functions)));
        self.files.push(file);
    }
}
