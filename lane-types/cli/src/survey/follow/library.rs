//! Parses structs and functions from the index when they are first needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::parse::Parse;
use syn::{
    Expr, FnArg, ItemStruct, Pat, ReceiverKind, ReturnType, Signature, Type, TypeParamBound,
};

use super::value::{Access, Name};
use crate::source::types::{self, Kind, plain};
use crate::source::{
    Excerpt, FunctionId, Meaning, Role, ScopeId, Source, TypeId, TypeKind, Unread, segments,
};

/// Besides pointers and locks, these stand for the value in them.
const HOLDERS: [&str; 3] = ["Option", "Result", "Guard"];
const MAX_ALIASES: usize = 8;

pub(super) struct Library<'a> {
    source: &'a Source,
    shapes: RefCell<HashMap<TypeId, Rc<Shape>>>,
    headers: RefCell<HashMap<FunctionId, Rc<Header>>>,
    bodies: RefCell<HashMap<FunctionId, Option<Rc<Expr>>>>,
    unread: RefCell<Vec<Unread>>,
}

/// A struct's fields, or a function's parameters.
#[derive(Default)]
pub(super) struct Shape {
    pub(super) fields: Vec<(Name, Declared)>,
}

/// What a written type says of a value.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub(super) kind: Kind,
    pub(super) access: Access,
    /// It is a reference or a guard, and not an `Arc`.
    pub(super) is_borrowed: bool,
    /// `&` is enough to change it.
    pub(super) is_locked: bool,
    /// The struct that it is, or that it holds one of.
    pub(super) holds: Option<TypeId>,
}

#[derive(Default)]
pub(super) struct Header {
    /// `self` is the first, if there is one.
    pub(super) parameters: Vec<Parameter>,
    /// One for each element if it is a tuple, and none if nothing is returned.
    pub(super) returns: Vec<Declared>,
}

pub(super) struct Parameter {
    pub(super) name: Name,
    /// `self` has none.
    pub(super) pattern: Option<Pat>,
    pub(super) declared: Declared,
}

/// Where a type is written.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) scope: ScopeId,
    pub(super) owner: Option<TypeId>,
}

impl Shape {
    pub(super) fn get(&self, field: &str) -> Option<Declared> {
        let found = self.fields.iter().find(|(name, _)| **name == *field);
        found.map(|(_, declared)| *declared)
    }
}

impl<'a> Library<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            shapes: RefCell::default(),
            headers: RefCell::default(),
            bodies: RefCell::default(),
            unread: RefCell::default(),
        }
    }

    pub(super) fn into_unread(self) -> Vec<Unread> {
        self.unread.into_inner()
    }

    pub(super) fn shape(&self, ty: TypeId) -> Rc<Shape> {
        let mut shapes = self.shapes.borrow_mut();
        shapes
            .entry(ty)
            .or_insert_with(|| Rc::new(self.read_shape(ty).unwrap_or_default()))
            .clone()
    }

    pub(super) fn header(&self, function: FunctionId) -> Rc<Header> {
        let mut headers = self.headers.borrow_mut();
        let read = || Rc::new(self.read_header(function).unwrap_or_default());
        headers.entry(function).or_insert_with(read).clone()
    }

    /// A body that will be stepped into again.
    pub(super) fn body(&self, function: FunctionId) -> Option<Rc<Expr>> {
        let body = self.body_once(function);
        self.bodies.borrow_mut().insert(function, body.clone());
        body
    }

    /// A body that is not worth its memory afterwards.
    pub(super) fn body_once(&self, function: FunctionId) -> Option<Rc<Expr>> {
        let definition = &self.source.functions[function];
        let known = self.bodies.borrow().get(&function).cloned();
        known.unwrap_or_else(|| self.parse(definition.scope, &definition.body).map(Rc::new))
    }

    pub(super) fn tokens(&self, function: FunctionId) -> Option<TokenStream> {
        let definition = &self.source.functions[function];
        self.parse(definition.scope, &definition.body)
    }

    pub(super) fn declared(&self, ty: &Type, context: Context) -> Declared {
        self.declared_through(ty, context, MAX_ALIASES)
    }

    fn declared_through(&self, ty: &Type, context: Context, aliases: usize) -> Declared {
        let (inner, is_locked) = types::unwrapped(ty);
        let mut declared = Declared {
            kind: Kind::of(inner),
            access: access_of(ty),
            is_borrowed: matches!(ty, Type::Reference(_)) || access_of(ty) == Access::Mutable,
            is_locked,
            holds: None,
        };
        let Type::Path(path) = inner else {
            if takes_an_option(inner) {
                declared.kind = Kind::Slot;
            }
            return declared;
        };
        let path = segments(&path.path);
        let is_holder = path
            .last()
            .is_some_and(|name| HOLDERS.iter().any(|holder| name.ends_with(holder)));
        let argument = types::head(inner).and_then(types::first_argument);
        if let Some(argument) = argument.filter(|_| is_holder || declared.kind == Kind::Slot) {
            let held = self.declared_through(argument, context, aliases);
            declared.holds = held.holds;
            declared.is_locked |= held.is_locked && held.holds.is_some();
            if declared.access == Access::Owned {
                declared.access = held.access;
                declared.is_borrowed = held.is_borrowed;
            }
            return declared;
        }
        let named = match self.source.resolve_type(context.scope, &path) {
            _ if path == ["Self"] => context.owner,
            Meaning::Type(id) => Some(id),
            _ => None,
        };
        let Some(named) = named else { return declared };
        let item = &self.source.types[named];
        match &item.kind {
            TypeKind::Struct { .. } => declared.holds = Some(named),
            TypeKind::Alias { ty, .. } if aliases > 0 => {
                if let Some(written) = self.parse(item.scope, ty) {
                    let context = Context {
                        scope: item.scope,
                        owner: None,
                    };
                    let inner = self.declared_through(&written, context, aliases - 1);
                    let access = if declared.access == Access::Owned {
                        inner.access
                    } else {
                        declared.access
                    };
                    declared = Declared {
                        access,
                        is_borrowed: declared.is_borrowed,
                        is_locked: is_locked || inner.is_locked,
                        ..inner
                    };
                }
            }
            _ => {}
        }
        declared
    }

    fn read_shape(&self, ty: TypeId) -> Option<Shape> {
        let item = &self.source.types[ty];
        let TypeKind::Struct { item: excerpt, .. } = &item.kind else {
            return None;
        };
        let definition: ItemStruct = self.parse(item.scope, excerpt)?;
        let context = Context {
            scope: item.scope,
            owner: Some(ty),
        };
        let mut shape = Shape::default();
        for field in &definition.fields {
            let name = plain(field.ident.as_ref()?);
            // The index has left out those for tests, and `cfg` may give one name twice.
            if item.has_field(&name) && shape.get(&name).is_none() {
                shape
                    .fields
                    .push((name.into(), self.declared(&field.ty, context)));
            }
        }
        Some(shape)
    }

    fn read_header(&self, function: FunctionId) -> Option<Header> {
        let definition = &self.source.functions[function];
        let Role::Function { signature, .. } = &definition.role else {
            return None;
        };
        let signature: Signature = self.parse(definition.scope, signature)?;
        let context = Context {
            scope: definition.scope,
            owner: self.source.owner(function),
        };
        let mut header = Header::default();
        let mut names = types::parameters(&signature)
            .into_iter()
            .map(|(name, _)| name);
        for input in &signature.inputs {
            header.parameters.push(match input {
                FnArg::Receiver(receiver) => self.receiver(receiver, context.owner),
                FnArg::Typed(parameter) => Parameter {
                    name: names.next()?.into(),
                    pattern: Some((*parameter.pat).clone()),
                    declared: self.declared(&parameter.ty, context),
                },
            });
        }
        if let ReturnType::Type(_, ty) = &signature.output {
            header.returns = match tuple_in(ty) {
                Some(tuple) => tuple
                    .elems
                    .iter()
                    .map(|element| self.declared(element, context))
                    .collect(),
                None => vec![self.declared(ty, context)],
            };
        }
        Some(header)
    }

    fn receiver(&self, receiver: &syn::Receiver, owner: Option<TypeId>) -> Parameter {
        let access = match &receiver.kind {
            ReceiverKind::Reference(_, _, Some(_)) => Access::Mutable,
            ReceiverKind::Reference(..) => Access::Shared,
            ReceiverKind::Typed(_, ty) => access_of(ty),
            _ => Access::Owned,
        };
        let holds = owner.filter(|owner| self.source.types[*owner].is_struct());
        Parameter {
            name: "self".into(),
            pattern: None,
            declared: Declared {
                kind: Kind::Value,
                access,
                is_borrowed: access != Access::Owned,
                is_locked: false,
                holds,
            },
        }
    }

    fn parse<T: Parse>(&self, scope: ScopeId, excerpt: &Excerpt) -> Option<T> {
        let parsed = self.source.parse(scope, excerpt);
        parsed
            .map_err(|unread| self.unread.borrow_mut().push(unread))
            .ok()
    }
}

fn access_of(ty: &Type) -> Access {
    match (ty, types::head(ty)) {
        (Type::Reference(reference), _) if reference.mutability.is_some() => Access::Mutable,
        (Type::Reference(_), _) => Access::Shared,
        (_, Some(head)) if head.ident == "Arc" || head.ident == "Rc" => Access::Shared,
        (_, Some(head)) if head.ident.to_string().ends_with("Guard") => Access::Mutable,
        (_, Some(head)) if head.ident == "Pin" => {
            types::first_argument(head).map_or(Access::Owned, access_of)
        }
        _ => Access::Owned,
    }
}

/// The tuple that a type is, perhaps in a `Result` or an `Option`.
fn tuple_in(ty: &Type) -> Option<&syn::TypeTuple> {
    if let Type::Tuple(tuple) = ty {
        return Some(tuple);
    }
    let head = types::head(ty)?;
    let name = head.ident.to_string();
    HOLDERS.iter().find(|holder| name.ends_with(*holder))?;
    tuple_in(types::first_argument(head)?)
}

/// Whether it is `impl Into<Option<…>>`.
fn takes_an_option(ty: &Type) -> bool {
    let Type::ImplTrait(bounds) = ty else {
        return false;
    };
    bounds.bounds.iter().any(|bound| {
        let TypeParamBound::Trait(bound) = bound else {
            return false;
        };
        let into = bound
            .path
            .segments
            .last()
            .filter(|segment| segment.ident == "Into");
        into.and_then(types::first_argument)
            .is_some_and(|inner| Kind::of(inner) == Kind::Slot)
    })
}
