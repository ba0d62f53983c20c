//! Outlines modules: those written in place, and the declarations of those in other files.

use syn::{Attribute, Expr, Item, ItemMod, Lit, LitStr, Meta};

use super::Reader;
use crate::source::types::plain;
use crate::source::{Matrix, ScopeId, TypeKind, cfg, macros, matrices};

/// A `mod name;`, or an `include!`.
#[derive(Clone)]
pub(in crate::source) struct Declaration {
    pub(in crate::source) scope: ScopeId,
    /// An included file has none.
    pub(in crate::source) name: Option<String>,
    /// The folders of the inline modules around it.
    pub(in crate::source) folders: Vec<String>,
    pub(in crate::source) path: Option<String>,
    pub(in crate::source) is_for_tests: bool,
    /// A build may do without it, so its file need not exist.
    pub(in crate::source) is_optional: bool,
    pub(in crate::source) line: usize,
}

impl Reader {
    pub(super) fn module(&mut self, module: &ItemMod) {
        if self.leaves_out(&module.attrs) {
            return self.test_module(module);
        }
        let Some((_, items)) = &module.content else {
            return self.declare(module, false);
        };
        let scope = self.add_scope(&plain(&module.ident), false);
        self.folders.push(folder(module));
        self.within_scope(scope, |reader| {
            reader.items(items);
            reader.matrix(module);
        });
        self.folders.pop();
    }

    /// Notes only which files these items make test code.
    pub(super) fn test_modules(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Mod(module) = item {
                self.test_module(module);
            }
        }
    }

    /// Whether the call is an `include!` of a file that it names outright.
    pub(super) fn include(&mut self, call: &syn::Macro) -> bool {
        let is_include = macros::name(call) == "include";
        let Some(path) = is_include
            .then(|| call.parse_body::<LitStr>().ok())
            .flatten()
        else {
            return false;
        };
        self.outline.declarations.push(Declaration {
            scope: self.scope,
            name: None,
            folders: Vec::new(),
            path: Some(path.value()),
            is_for_tests: false,
            is_optional: false,
            line: path.span().start().line,
        });
        true
    }

    fn test_module(&mut self, module: &ItemMod) {
        let Some((_, items)) = &module.content else {
            return self.declare(module, true);
        };
        self.folders.push(folder(module));
        self.test_modules(items);
        self.folders.pop();
    }

    fn declare(&mut self, module: &ItemMod, is_for_tests: bool) {
        let conditional_paths = conditional_paths(&module.attrs);
        let is_optional = !conditional_paths.is_empty() || cfg::is_conditional(&module.attrs);
        let usual = path(&module.attrs);
        for path in conditional_paths.into_iter().map(Some).chain([usual]) {
            self.outline.declarations.push(Declaration {
                scope: self.scope,
                name: Some(plain(&module.ident)),
                folders: self.folders.clone(),
                path,
                is_for_tests,
                is_optional,
                line: module.ident.span().start().line,
            });
        }
    }

    /// Adds the module `lanes` that the macro would generate, so that paths resolve to its types.
    fn matrix(&mut self, module: &ItemMod) {
        let Some(variants) = matrices::live_lanes(module) else {
            return;
        };
        let generated = self.add_scope("lanes", false);
        let mut lanes = Vec::new();
        self.within_scope(generated, |reader| {
            for lane in variants {
                let ty = reader.add_type(&lane.ident, TypeKind::Lane);
                lanes.push((matrices::wire_name(module, lane), ty));
            }
        });
        let scope = self.scope;
        self.outline.matrices.push(Matrix { scope, lanes });
    }
}

fn folder(module: &ItemMod) -> String {
    path(&module.attrs).unwrap_or_else(|| plain(&module.ident))
}

fn path(attributes: &[Attribute]) -> Option<String> {
    attributes
        .iter()
        .find_map(|attribute| path_in(&attribute.meta))
}

fn conditional_paths(attributes: &[Attribute]) -> Vec<String> {
    let conditional = attributes
        .iter()
        .filter(|attribute| cfg::is_named(attribute, "cfg_attr"));
    let entries = conditional.flat_map(|attribute| cfg::arguments(&attribute.meta));
    entries.filter_map(|entry| path_in(&entry)).collect()
}

fn path_in(meta: &Meta) -> Option<String> {
    if let Meta::NameValue(option) = meta
        && option.path.is_ident("path")
        && let Expr::Lit(literal) = &option.value
        && let Lit::Str(path) = &literal.lit
    {
        return Some(path.value());
    }
    None
}
