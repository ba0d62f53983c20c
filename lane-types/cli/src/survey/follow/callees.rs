//! Works out which function a path names.

use super::value::Value;
use super::{Follower, standard};
use crate::source::{FunctionId, Meaning, TypeId, segments};

/// What a path in front of arguments names.
pub(super) enum Callee {
    Functions(Vec<FunctionId>),
    /// A function that the source does not define, of a struct that it does.
    Generated(TypeId),
    Ambiguous,
    Outside,
}

impl Follower<'_> {
    pub(super) fn callee(&self, names: &[String]) -> Callee {
        let Some((last, owner)) = names.split_last() else {
            return Callee::Outside;
        };
        if owner
            .last()
            .is_some_and(|name| name.starts_with(char::is_uppercase))
        {
            return match self.type_named(owner) {
                Meaning::Type(ty) => match self.source.methods(ty, last) {
                    [] if self.source.types[ty].is_struct() => Callee::Generated(ty),
                    [] => Callee::Outside,
                    functions => Callee::Functions(functions.to_vec()),
                },
                Meaning::Ambiguous(_) => Callee::Ambiguous,
                _ => self
                    .derived_builder(owner)
                    .map_or(Callee::Outside, Callee::Generated),
            };
        }
        match self.source.resolve_function(self.frame().scope, names) {
            Meaning::Functions(functions) => Callee::Functions(functions),
            Meaning::Ambiguous(_) => Callee::Ambiguous,
            _ => Callee::Outside,
        }
    }

    /// The target, if the path is `TargetBuilder` and no such type is defined.
    pub(super) fn derived_builder(&self, path: &[String]) -> Option<TypeId> {
        let ty = self.target.ty()?;
        let built = path.last()?.strip_suffix("Builder")?;
        let item = &self.source.types[ty];
        (item.derives().builder && *built == *item.name).then_some(ty)
    }

    /// A constant, or a function that is handed on as a value.
    pub(super) fn named_without_a_call(&mut self, path: &syn::ExprPath) -> Value {
        let names = names(path);
        if !names
            .iter()
            .rev()
            .take(2)
            .any(|name| self.reach.is_spelled(name) || name == "Self")
        {
            return Value::default();
        }
        let may_make_one = match self.callee(&names) {
            Callee::Functions(functions) => functions
                .iter()
                .any(|function| self.target.is(*function) || self.makes_target(*function)),
            Callee::Generated(ty) => {
                Some(ty) == self.target.ty() && names.last().is_some_and(|name| name == "default")
            }
            Callee::Ambiguous | Callee::Outside => false,
        };
        if let Some(last) = path.path.segments.last().filter(|_| may_make_one) {
            self.arrive(last.ident.span());
            self.doubt(format!(
                "`{}` is handed on as a value, so its call is not seen",
                names.join("::")
            ));
        }
        Value::default()
    }

    fn makes_target(&self, function: FunctionId) -> bool {
        let definition = &self.source.functions[function];
        self.target.ty().is_some()
            && self.source.owner(function) == self.target.ty()
            && standard::is_constructor(&definition.name)
    }
}

/// A path's parts. `<Loop as Default>::default` is taken as `Loop::default`.
pub(super) fn names(path: &syn::ExprPath) -> Vec<String> {
    let mut names = segments(&path.path);
    if let Some(qualified) = &path.qself {
        let mut owner = match &*qualified.ty {
            syn::Type::Path(ty) => segments(&ty.path),
            _ => vec!["Default".to_owned()],
        };
        owner.extend(names.pop());
        return owner;
    }
    names
}
