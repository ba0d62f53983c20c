//! What a function's code mentions, kept as hashes, so that only the likely ones are parsed again.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Item, Lit, Member, PathSegment, ReturnType, Signature, Stmt, Token, Type};

use super::types::{self, plain};
use super::{Tests, cfg, macros};

pub(super) type Key = u32;

/// Fewer arguments than this are not a lane's capabilities.
pub(super) const MANY_ARGUMENTS: usize = 3;

/// Each macro's input is parsed again for every macro around it.
const MAX_MACRO_DEPTH: usize = 32;

#[derive(Clone, Copy, Hash)]
pub(crate) enum Lead<'a> {
    /// It has a literal of the type, names something in it, or gives a variable that type.
    Makes(&'a str),
    /// It names a function or a method.
    Calls(&'a str),
    /// It assigns to a field, borrows it mutably, or calls a method that fills it.
    Changes(&'a str),
    /// Its result holds the type by value.
    Returns(&'a str),
    /// It has a `&mut` parameter that holds the type.
    Borrows(&'a str),
    /// It gives `None` or `false` to this field of a type, or this position of a function.
    Empties(&'a str, &'a str),
    /// It gives anything else there.
    Fills(&'a str, &'a str),
    /// It has a literal of the type with a base.
    Extends(&'a str),
}

impl Lead<'_> {
    pub(super) fn key(self) -> Key {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(self);
        (hash >> Key::BITS)
            .try_into()
            .expect("half of the bits are left")
    }
}

/// Gathers the leads of one function.
pub(super) struct Finder<'a, 'syntax> {
    /// What `Self` stands for.
    owner: &'a str,
    tests: Tests,
    macro_depth: usize,
    pub(super) keys: Vec<Key>,
    /// The items in its body, which are indexed by themselves.
    pub(super) items: Vec<&'syntax Item>,
}

impl<'a> Finder<'a, '_> {
    pub(super) fn new(owner: &'a str, tests: Tests) -> Self {
        Self {
            owner,
            tests,
            macro_depth: 0,
            keys: Vec::new(),
            items: Vec::new(),
        }
    }

    pub(super) fn signature(&mut self, signature: &Signature) {
        if let ReturnType::Type(_, ty) = &signature.output {
            self.type_names(ty, |name| Lead::Returns(name));
        }
        for input in &signature.inputs {
            if let FnArg::Typed(parameter) = input
                && let Type::Reference(reference) = &*parameter.ty
                && reference.mutability.is_some()
            {
                self.type_names(&reference.elem, |name| Lead::Borrows(name));
            }
        }
    }

    /// For code that cannot be parsed, any word may be anything.
    pub(super) fn words(&mut self, call: &syn::Macro) {
        for word in macros::words(call.tokens.clone()) {
            self.add(Lead::Makes(&word));
            self.add(Lead::Calls(&word));
        }
    }

    fn add(&mut self, lead: Lead<'_>) {
        self.keys.push(lead.key());
    }

    fn name(&self, segment: &PathSegment) -> String {
        if segment.ident == "Self" {
            self.owner.to_owned()
        } else {
            plain(&segment.ident)
        }
    }

    fn type_names(&mut self, ty: &Type, lead: fn(&str) -> Lead<'_>) {
        if let Type::Tuple(tuple) = ty {
            for element in &tuple.elems {
                self.type_names(element, lead);
            }
        } else if let Some(segment) = types::head(ty) {
            match types::first_argument(segment) {
                Some(inner) => self.type_names(inner, lead),
                None if segment.ident == "String" || segment.ident == "bool" => return,
                None => {}
            }
            self.add(lead(&self.name(segment)));
        }
    }

    fn given(&mut self, receiver: &str, slot: &str, value: &Expr) {
        let is_empty = match value {
            Expr::Path(path) => path.path.is_ident("None"),
            Expr::Lit(literal) => matches!(&literal.lit, Lit::Bool(flag) if !flag.value),
            _ => false,
        };
        self.add(if is_empty {
            Lead::Empties(receiver, slot)
        } else {
            Lead::Fills(receiver, slot)
        });
    }

    fn arguments(&mut self, function: &str, arguments: &Punctuated<Expr, Token![,]>) {
        if arguments.len() >= MANY_ARGUMENTS {
            for (position, argument) in arguments.iter().enumerate() {
                self.given(function, &position.to_string(), argument);
            }
        }
    }

    /// Notes each field on the way to a place, as in `*a.b.c.lock() = …`.
    fn changed(&mut self, place: &Expr) {
        match place {
            Expr::Field(field) => {
                if let Member::Named(name) = &field.member {
                    self.add(Lead::Changes(&plain(name)));
                }
                self.changed(&field.base);
            }
            Expr::Unary(inner) => self.changed(&inner.expr),
            Expr::Paren(inner) => self.changed(&inner.expr),
            Expr::Try(inner) => self.changed(&inner.expr),
            Expr::Await(inner) => self.changed(&inner.base),
            Expr::MethodCall(call) => self.changed(&call.receiver),
            _ => {}
        }
    }
}

impl<'syntax> Visit<'syntax> for Finder<'_, 'syntax> {
    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    fn visit_item(&mut self, item: &'syntax Item) {
        self.items.push(item);
    }

    fn visit_stmt(&mut self, statement: &'syntax Stmt) {
        if !self.tests.leaves_out(cfg::of_statement(statement)) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_pat_type(&mut self, typed: &syn::PatType) {
        self.type_names(&typed.ty, |name| Lead::Makes(name));
    }

    fn visit_expr(&mut self, expression: &'syntax Expr) {
        match expression {
            Expr::Struct(literal) => self.literal(literal),
            Expr::Path(path) => self.path(path),
            Expr::Call(call) => {
                if let Expr::Path(path) = &*call.func
                    && let Some(last) = path.path.segments.last()
                {
                    let name = plain(&last.ident);
                    self.add(Lead::Calls(&name));
                    self.arguments(&name, &call.args);
                }
            }
            Expr::MethodCall(call) => {
                let name = plain(&call.method);
                self.add(Lead::Calls(&name));
                self.arguments(&name, &call.args);
                if FILLING.contains(&name.as_str()) {
                    self.changed(&call.receiver);
                }
            }
            Expr::Assign(assignment) => self.changed(&assignment.left),
            Expr::Reference(borrow) if borrow.mutability.is_some() => self.changed(&borrow.expr),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if self.macro_depth == MAX_MACRO_DEPTH {
            return self.words(call);
        }
        let statements = macros::statements(call);
        let mut inner = Finder::new(self.owner, self.tests);
        inner.macro_depth = self.macro_depth + 1;
        for statement in &statements {
            inner.visit_stmt(statement);
        }
        self.keys.append(&mut inner.keys);
    }
}

/// The methods that can put something into a field.
const FILLING: [&str; 9] = [
    "insert",
    "replace",
    "get_or_insert",
    "get_or_insert_with",
    "store",
    "set",
    "push",
    "extend",
    "clone_from",
];

impl Finder<'_, '_> {
    fn literal(&mut self, literal: &syn::ExprStruct) {
        let Some(last) = literal.path.segments.last() else {
            return;
        };
        let name = self.name(last);
        self.add(Lead::Makes(&name));
        if literal.rest.is_some() {
            self.add(Lead::Extends(&name));
        }
        for field in &literal.fields {
            if let Member::Named(member) = &field.member {
                self.given(&name, &plain(member), &field.expr);
            }
        }
    }

    fn path(&mut self, path: &syn::ExprPath) {
        let mut segments = path.path.segments.iter().rev();
        let (Some(last), owner) = (segments.next(), segments.next()) else {
            return;
        };
        if let Some(qualified) = &path.qself {
            self.type_names(&qualified.ty, |name| Lead::Makes(name));
        }
        if let Some(owner) = owner {
            self.add(Lead::Makes(&self.name(owner)));
        }
        if owner.is_some() || path.qself.is_some() {
            self.add(Lead::Calls(&plain(&last.ident)));
        }
    }
}
