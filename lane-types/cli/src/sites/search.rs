//! Finds each path that names a lane's `builder`.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt, Type};

use super::Site;
use crate::source::{
    FunctionId, Lead, Matrix, Meaning, Role, Source, TypeId, Unread, cfg, macros, segments,
};

pub(super) struct Found<'a> {
    pub(super) matrices: Vec<&'a Matrix>,
    /// By the lane's type.
    pub(super) sites: HashMap<TypeId, Vec<Site>>,
    pub(super) unread: Vec<Unread>,
}

pub(super) fn search(source: &Source) -> Found<'_> {
    // A stray file is not compiled, unless a macro declares its module. That can be assumed only
    // if there is no other matrix.
    let is_stray = |matrix: &Matrix| source.file_of(matrix.scope).is_stray;
    let trusts_strays = source.matrices.iter().all(is_stray);
    let mut matrices: Vec<&Matrix> = source
        .matrices
        .iter()
        .filter(|matrix| trusts_strays || !is_stray(matrix))
        .collect();
    matrices.sort_by_key(|matrix| &source.file_of(matrix.scope).name);
    let mut search = Search {
        source,
        trusts_strays,
        function: 0,
        found: Found {
            matrices,
            sites: HashMap::new(),
            unread: source.unread.clone(),
        },
    };
    let functions = source.functions_with(Lead::Calls("builder"));
    for function in functions.chain(source.functions_with(Lead::Calls("lane_matrix"))) {
        search.function = function;
        if let Err(unread) = search.read() {
            search.found.unread.push(unread);
        }
        proc_macro2::extra::invalidate_current_thread_spans();
    }
    search.found.unread.sort();
    search.found.unread.dedup();
    search.found
}

struct Search<'a> {
    source: &'a Source,
    trusts_strays: bool,
    function: FunctionId,
    found: Found<'a>,
}

impl Search<'_> {
    fn read(&mut self) -> Result<(), Unread> {
        let function = &self.source.functions[self.function];
        if !matches!(function.role, Role::Macro) {
            let body: Expr = self.source.parse(function.scope, &function.body)?;
            self.visit_expr(&body);
            return Ok(());
        }
        let words = macros::words(
            self.source
                .parse::<TokenStream>(function.scope, &function.body)?,
        );
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        if has("lane_matrix") && self.counts() {
            self.doubt(
                function.line(),
                "a macro may declare a matrix here, and macros are not expanded",
            );
        } else if has("builder")
            && (has("lanes") || words.iter().any(|word| self.is_a_lanes_name(word)))
            && self.counts()
        {
            self.doubt(
                function.line(),
                "a macro may assemble a lane here, and macros are not expanded",
            );
        }
        Ok(())
    }

    /// Whether the current function is compiled.
    fn counts(&self) -> bool {
        self.trusts_strays
            || !self
                .source
                .file_of(self.source.functions[self.function].scope)
                .is_stray
    }

    fn lanes(&self) -> impl Iterator<Item = TypeId> {
        self.found
            .matrices
            .iter()
            .flat_map(|matrix| &matrix.lanes)
            .map(|(_, ty)| *ty)
    }

    fn is_a_lanes_name(&self, name: &str) -> bool {
        self.lanes()
            .any(|lane| *self.source.types[lane].name == *name)
    }

    fn doubt(&mut self, line: usize, reason: &str) {
        let place = self
            .source
            .place(self.source.functions[self.function].scope, line);
        self.found.unread.push(Unread {
            place,
            reason: reason.to_owned(),
        });
    }

    /// `owner` is the path in front of `::builder`.
    fn builder(&mut self, owner: &[String], line: usize) {
        let function = &self.source.functions[self.function];
        let meaning = match self.source.owner(self.function) {
            Some(ty) if owner == ["Self"] => Meaning::Type(ty),
            _ => self.source.resolve_type(function.scope, owner),
        };
        match meaning {
            Meaning::Type(ty) if !self.lanes().any(|lane| lane == ty) => {}
            Meaning::Type(_) if !self.counts() => {
                self.doubt(
                    line,
                    "this site does not count, since no `mod` leads to its file",
                );
            }
            Meaning::Type(ty) => {
                let site = Site {
                    place: self.source.place(function.scope, line),
                    function: function.name.to_string(),
                };
                self.found.sites.entry(ty).or_default().push(site);
            }
            Meaning::Ambiguous(name) if self.is_a_lanes_name(&name) && self.counts() => {
                self.doubt(
                    line,
                    &format!("the imports do not show which `{name}` this is"),
                );
            }
            _ => {}
        }
    }
}

impl Visit<'_> for Search<'_> {
    /// The index has it as a function of its own.
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_stmt(&mut self, statement: &Stmt) {
        if !self.source.leaves_out(cfg::of_statement(statement)) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        if !self.source.leaves_out(&arm.attrs) {
            visit::visit_arm(self, arm);
        }
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if !self.source.leaves_out(&field.attrs) {
            visit::visit_field_value(self, field);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        for statement in &macros::statements(call) {
            self.visit_stmt(statement);
        }
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        let Some(last) = path
            .path
            .segments
            .last()
            .filter(|last| last.ident == "builder")
        else {
            return;
        };
        let mut owner = segments(&path.path);
        owner.pop();
        if let Some(Type::Path(qualified)) = path.qself.as_ref().map(|qualified| &*qualified.ty) {
            owner = segments(&qualified.path);
        }
        let first_line = self.source.functions[self.function].body.line as usize;
        self.builder(&owner, first_line + last.ident.span().start().line - 1);
    }
}
