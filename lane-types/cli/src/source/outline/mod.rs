//! Reduces one file's syntax tree to what the index keeps. Its ids count from 0 within the file.

mod append;
mod code;
mod modules;

use std::path::Path;

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Attribute, Fields, Ident, ImplItem, Item, TraitItem, Type, UseTree};

use super::bodies::Bodies;
use super::items::{Brings, Derives, ImplId, Import};
use super::leads::Entry;
use super::parse::{self, Refusal};
use super::types::{Field, plain, unwrapped};
use super::{
    Excerpt, Function, Impl, Matrix, Scope, ScopeId, Tests, TypeId, TypeItem, TypeKind, cfg,
    segments,
};
pub(super) use modules::Declaration;

#[derive(Default)]
pub(super) struct Outline {
    /// The first is the file's own.
    pub(super) scopes: Vec<Scope>,
    pub(super) types: Vec<TypeItem>,
    pub(super) impls: Vec<Impl>,
    pub(super) functions: Vec<Function>,
    pub(super) matrices: Vec<Matrix>,
    pub(super) leads: Vec<Entry>,
    /// The modules that are in other files.
    pub(super) declarations: Vec<Declaration>,
}

impl Outline {
    /// Every file's outline is held until all are read.
    fn shrink_to_fit(&mut self) {
        self.scopes.shrink_to_fit();
        self.types.shrink_to_fit();
        self.impls.shrink_to_fit();
        self.functions.shrink_to_fit();
        self.leads.shrink_to_fit();
        for scope in &mut self.scopes {
            scope.imports.shrink_to_fit();
        }
    }
}

pub(super) fn read(path: &Path, tests: Tests) -> Result<Outline, Refusal> {
    let outline = parse::file(path).and_then(|parsed| {
        let mut reader = Reader {
            outline: Outline::default(),
            tests,
            bodies: parsed.bodies,
            refusal: None,
            skipped: parsed.skipped,
            scope: 0,
            folders: Vec::new(),
            macro_depth: 0,
        };
        reader.outline.scopes.push(Scope::default());
        if reader.leaves_out(&parsed.syntax.attrs) {
            reader.test_modules(&parsed.syntax.items);
        } else {
            reader.items(&parsed.syntax.items);
        }
        reader.outline.shrink_to_fit();
        reader.refusal.map_or(Ok(reader.outline), Err)
    });
    // Otherwise the thread keeps the text of every file that it has parsed.
    proc_macro2::extra::invalidate_current_thread_spans();
    outline
}

struct Reader {
    outline: Outline,
    tests: Tests,
    bodies: Bodies,
    /// Set if the items in a body do not parse.
    refusal: Option<Refusal>,
    /// The bytes at the file's start that spans do not count.
    skipped: usize,
    scope: ScopeId,
    /// The folder of each inline module that is open.
    folders: Vec<String>,
    macro_depth: usize,
}

impl Reader {
    fn items<'a>(&mut self, items: impl IntoIterator<Item = &'a Item>) {
        for item in items {
            match item {
                Item::Mod(module) => self.module(module),
                _ if self.leaves_out(attributes(item)) => {}
                _ => self.item(item),
            }
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Use(import) => self.import("", &import.tree),
            Item::ExternCrate(library) => {
                if let Some((_, name)) = &library.rename {
                    self.add_import(plain(&library.ident), Brings::Renamed(plain(name).into()));
                }
            }
            Item::Struct(definition) => self.structure(definition),
            Item::Enum(definition) => drop(self.add_type(&definition.ident, TypeKind::Other)),
            Item::Union(definition) => drop(self.add_type(&definition.ident, TypeKind::Other)),
            Item::Type(alias) => {
                let path = path_of(&alias.ty).into();
                let ty = self.excerpt(alias.ty.span(), alias.ty.span());
                self.add_type(&alias.ident, TypeKind::Alias { path, ty });
            }
            Item::Fn(function) => self.function(None, &function.sig, &function.block),
            Item::Const(constant) => self.constant(None, &constant.ident, &constant.expr),
            Item::Static(constant) => self.constant(None, &constant.ident, &constant.expr),
            Item::Impl(block) => self.implementation(block),
            Item::Trait(definition) => self.trait_definition(definition),
            Item::Macro(call) => self.item_macro(call),
            _ => {}
        }
    }

    fn structure(&mut self, definition: &syn::ItemStruct) {
        let Fields::Named(named) = &definition.fields else {
            self.add_type(&definition.ident, TypeKind::Other);
            return;
        };
        let mut fields = Vec::new();
        for field in &named.named {
            if let Some(name) = &field.ident
                && !self.leaves_out(&field.attrs)
            {
                fields.push(Field::new(&plain(name), &field.ty));
            }
        }

        let start = match (definition.attrs.first(), &definition.vis) {
            (Some(attribute), _) => attribute.pound_token.span,
            (None, syn::Visibility::Inherited) => definition.struct_token.span,
            (None, visibility) => visibility.span(),
        };
        let kind = TypeKind::Struct {
            item: self.excerpt(start, named.brace_token.span.join()),
            fields: fields.into(),
            derives: derives(definition),
        };
        self.add_type(&definition.ident, kind);
    }

    fn implementation(&mut self, block: &syn::ItemImpl) {
        let within = self.add_impl(path_of(unwrapped(&block.self_ty).0));
        for item in &block.items {
            match item {
                ImplItem::Fn(method) if !self.leaves_out(&method.attrs) => {
                    self.function(Some(within), &method.sig, &method.block);
                }
                ImplItem::Const(constant) if !self.leaves_out(&constant.attrs) => {
                    self.constant(Some(within), &constant.ident, &constant.expr);
                }
                ImplItem::Macro(call) if !self.leaves_out(&call.attrs) => {
                    self.unparsed(Some(within), &call.mac);
                }
                _ => {}
            }
        }
    }

    fn trait_definition(&mut self, definition: &syn::ItemTrait) {
        self.add_type(&definition.ident, TypeKind::Other);
        let within = self.add_impl(plain(&definition.ident));
        for item in &definition.items {
            if let TraitItem::Fn(method) = item
                && let Some(body) = &method.default
                && !self.leaves_out(&method.attrs)
            {
                self.function(Some(within), &method.sig, body);
            }
        }
    }

    /// `prefix` is empty, or ends in `::`.
    fn import(&mut self, prefix: &str, tree: &UseTree) {
        let whole = |last: &Ident| match prefix.strip_suffix("::") {
            Some(module) if last == "self" => module.to_owned(),
            _ => format!("{prefix}{}", plain(last)),
        };
        match tree {
            UseTree::Path(part) => self.import(&format!("{}::", whole(&part.ident)), &part.tree),
            UseTree::Name(last) => self.add_import(whole(&last.ident), Brings::LastPart),
            UseTree::Rename(last) => {
                self.add_import(
                    whole(&last.ident),
                    Brings::Renamed(plain(&last.rename).into()),
                );
            }
            UseTree::Glob(_) => {
                self.add_import(prefix.trim_end_matches(':').to_owned(), Brings::Everything);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(prefix, tree);
                }
            }
        }
    }

    fn add_import(&mut self, path: String, brings: Brings) {
        let path = path.into();
        self.outline.scopes[self.scope]
            .imports
            .push(Import { path, brings });
    }

    fn add_type(&mut self, name: &Ident, kind: TypeKind) -> TypeId {
        self.outline.types.push(TypeItem {
            name: plain(name).into(),
            scope: self.scope,
            line: name.span().start().line,
            kind,
        });
        self.outline.types.len() - 1
    }

    fn add_impl(&mut self, path: String) -> ImplId {
        self.outline.impls.push(Impl {
            scope: self.scope,
            path: path.into(),
            owner: None,
        });
        self.outline.impls.len() - 1
    }

    /// Adds a scope inside the current one.
    fn add_scope(&mut self, name: &str, is_block: bool) -> ScopeId {
        let id = self.outline.scopes.len();
        self.outline.scopes.push(Scope {
            name: name.into(),
            parent: Some(self.scope),
            is_block,
            ..Scope::default()
        });
        if !is_block {
            self.outline.scopes[self.scope]
                .modules
                .push((name.into(), id));
        }
        id
    }

    fn within_scope(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, scope);
        read(self);
        self.scope = outer;
    }

    fn leaves_out(&self, attributes: &[Attribute]) -> bool {
        self.tests.leaves_out(attributes)
    }

    fn excerpt(&self, first: Span, last: Span) -> Excerpt {
        let narrow = |number: usize| u32::try_from(number).expect("a file's size is limited");
        let start = narrow(first.byte_range().start + self.skipped);
        let end = narrow(last.byte_range().end + self.skipped);
        Excerpt {
            bytes: start..end,
            line: narrow(first.start().line),
        }
    }
}

fn derives(definition: &syn::ItemStruct) -> Derives {
    let names = cfg::derives(&definition.attrs);
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    // Some crates have a `Default` of their own, which takes a value for each field.
    let has_own_default = |field: &syn::Field| {
        field.default.is_some()
            || field
                .attrs
                .iter()
                .any(|attribute| cfg::is_named(attribute, "default"))
    };
    Derives {
        default: has("Default") && !definition.fields.iter().any(has_own_default),
        copy: has("Copy"),
        serde: has("Serialize") || has("Deserialize"),
        builder: names.iter().any(|name| name.ends_with("Builder")),
    }
}

fn path_of(ty: &Type) -> String {
    match ty {
        Type::Path(path) if path.qself.is_none() => segments(&path.path).join("::"),
        _ => String::new(),
    }
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}
