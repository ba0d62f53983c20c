//! Gives values to variables.

use std::rc::Rc;

use syn::visit::{self, Visit};
use syn::{Expr, Lit, Member, Pat, PatIdent, Type};

use super::Follower;
use super::library::Context;
use super::objects::{Fate, Origin, Rest};
use super::state::Local;
use super::value::{Access, Name, Presence, Spot, Text, Value};
use crate::source::cfg;
use crate::source::types::{Kind, plain};

/// A constructor's variable stands in the table for an expression that is longer than this.
const MAX_SUBSTITUTED_BYTES: usize = 80;

impl Follower<'_> {
    pub(super) fn declaration(&mut self, local: &syn::Local) {
        self.arrive(local.let_token.span);
        let Some(init) = &local.init else {
            return self.bind(&local.pat, Value::default());
        };
        let mut value = self.scrutinee(&init.expr, [&local.pat]);
        if self.is_a_copy(&value, &init.expr) {
            value = self.clone_of(value, &init.expr, local.let_token.span);
        }
        if self.is_inlined() {
            value = self.with_text(value, &init.expr);
            // Its name says more than all that it is made from.
            if let (Some(text), Some(binding)) = (&mut value.text, variable(&local.pat))
                && text.words.len() > MAX_SUBSTITUTED_BYTES
            {
                *text = Text {
                    is_code: false,
                    ..Text::code(binding.ident.to_string())
                };
            }
        }
        if let Some((_, otherwise)) = &init.diverge {
            self.perhaps(|follower| follower.evaluate(otherwise));
        }
        let shadowed =
            variable(&local.pat).and_then(|binding| self.run.state.find(&plain(&binding.ident)));
        if let Some(position) = shadowed {
            let old = self.run.state.locals[position].value.clone();
            value = self.in_place_of(&old, value);
            // In a build without this `let`, the name still means the earlier variable.
            if cfg::is_conditional(&local.attrs) {
                value = old.join(&value, None);
            }
        }
        let first_new = self.run.state.locals.len();
        self.bind(&local.pat, value);
        if cfg::is_conditional(&local.attrs) && variable(&local.pat).is_none() {
            for new in &mut self.run.state.locals[first_new..] {
                Rc::make_mut(new).value.presence = Presence::Computed;
            }
        }
    }

    /// Whether naming a value leaves the original where it was.
    fn is_a_copy(&self, value: &Value, expression: &Expr) -> bool {
        let is_named = matches!(expression, Expr::Path(_) | Expr::Field(_) | Expr::Unary(_));
        let ty = value
            .objects
            .first()
            .and_then(|object| self.run.births[*object].ty);
        is_named
            && value.access == Access::Owned
            && ty.is_some_and(|ty| self.source.types[ty].derives().copy)
    }

    pub(super) fn bind(&mut self, pattern: &Pat, mut value: Value) {
        match pattern {
            Pat::Ident(binding) if is_variable(binding) => {
                if let Some((_, inner)) = &binding.subpat {
                    self.bind(inner, value.clone());
                }
                self.declare(
                    plain(&binding.ident).into(),
                    value,
                    binding.mutability.is_some(),
                );
            }
            Pat::Type(typed) => {
                let value = self.annotated(value, &typed.ty);
                self.bind(&typed.pat, value);
            }
            Pat::Paren(inner) => self.bind(&inner.pat, value),
            Pat::Reference(inner) => self.bind(&inner.pat, value),
            Pat::Guard(guarded) => {
                self.bind(&guarded.pat, value);
                self.evaluate(&guarded.guard);
            }
            Pat::Tuple(tuple) if tuple.elems.len() == value.elements.len() => {
                for (part, element) in tuple.elems.iter().zip(value.elements) {
                    self.bind(part, element);
                }
            }
            Pat::TupleStruct(variant)
                if variant.elems.len() == 1
                    && (variant.path.is_ident("Some") || variant.path.is_ident("Ok")) =>
            {
                let payload = value.text.as_ref().and_then(Text::payload);
                self.bind(
                    &variant.elems[0],
                    Value {
                        text: payload,
                        ..value.unwrapped()
                    },
                );
            }
            Pat::Struct(structure) => {
                for field in &structure.fields {
                    let Member::Named(name) = &field.member else {
                        self.bind(&field.pat, Value::default());
                        continue;
                    };
                    let name: Name = plain(name).into();
                    let mut part = self.read_field(&value.objects, &name);
                    if value.access == Access::Mutable {
                        part.access = Access::Mutable;
                        part.place = Some(if value.objects.is_empty() {
                            Spot::Untyped {
                                field: name,
                                is_of_a_clone: false,
                            }
                        } else {
                            Spot::Field(value.objects.clone(), name)
                        });
                    }
                    let part = self.release(part);
                    self.bind(&field.pat, part);
                }
            }
            _ => {
                let mut variables = Variables::default();
                variables.visit_pat(pattern);
                if !variables.0.is_empty() {
                    self.advance(&std::mem::take(&mut value).all_objects(), Fate::Kept);
                }
                for binding in variables.0 {
                    self.declare(
                        plain(&binding.ident).into(),
                        Value::default(),
                        binding.mutability.is_some(),
                    );
                }
            }
        }
    }

    pub(super) fn declare(&mut self, name: Name, mut value: Value, is_mutable: bool) {
        value.place = None;
        // A mutable tuple's elements are not followed.
        for element in value.elements.iter_mut().filter(|_| is_mutable) {
            element.presence = Presence::Computed;
        }
        self.run.state.locals.push(Rc::new(Local {
            name,
            value,
            is_mutable,
        }));
    }

    /// What a written type adds to a value.
    fn annotated(&mut self, mut value: Value, ty: &Type) -> Value {
        let declared = self.library.declared(ty, self.context());
        let Some(ty) = declared.holds.filter(|_| value.objects.is_empty()) else {
            return value;
        };
        if value.presence == Presence::Default && declared.kind == Kind::Value {
            return self.default_of(ty);
        }
        if !value.presence.is_empty() {
            value.objects.push(match declared.access {
                Access::Owned => {
                    self.create_unseen(ty, Origin::Received, "it is made out of sight".to_owned())
                }
                Access::Shared | Access::Mutable => {
                    self.create(Some(ty), Origin::Found, Rest::Existing)
                }
            });
            if declared.access == Access::Mutable {
                value.access = Access::Mutable;
            }
        }
        value
    }

    pub(super) fn context(&self) -> Context {
        Context {
            scope: self.frame().scope,
            owner: self.frame().owner,
        }
    }
}

/// Whether a value matches, if its presence settles that.
pub(super) fn matches(pattern: &Pat, presence: Presence) -> Option<bool> {
    let is_full = match presence {
        Presence::Some | Presence::True => true,
        Presence::None | Presence::False => false,
        _ => return None,
    };
    match pattern {
        Pat::Ident(binding) if binding.ident == "None" => Some(!is_full),
        Pat::TupleStruct(variant) if variant.path.is_ident("Some") => {
            let takes_any = variant
                .elems
                .iter()
                .all(|inner| variable(inner).is_some() || matches!(inner, Pat::Wild(_)));
            (takes_any || !is_full).then_some(is_full)
        }
        Pat::Lit(literal) => match &literal.lit {
            Lit::Bool(flag) => Some(flag.value == is_full),
            _ => None,
        },
        _ => None,
    }
}

/// Whether a pattern cannot bind the whole of what it is matched with.
pub(super) fn only_looks_inside(pattern: &Pat) -> bool {
    match pattern {
        Pat::Guard(guarded) => only_looks_inside(&guarded.pat),
        Pat::Ident(binding) => !is_variable(binding),
        _ => matches!(
            pattern,
            Pat::TupleStruct(_) | Pat::Wild(_) | Pat::Path(_) | Pat::Lit(_)
        ),
    }
}

/// Whether a pattern has a `ref mut`.
pub(super) fn borrows_mutably(pattern: &Pat) -> bool {
    let mut variables = Variables::default();
    variables.visit_pat(pattern);
    variables
        .0
        .iter()
        .any(|binding| binding.by_ref.is_some() && binding.mutability.is_some())
}

/// The names that the patterns within an expression bind.
pub(super) fn variables_in(expression: &Expr) -> Vec<String> {
    let mut variables = Variables::default();
    variables.visit_expr(expression);
    variables
        .0
        .iter()
        .map(|binding| binding.ident.to_string())
        .collect()
}

/// The variable, if the pattern is only that.
fn variable(pattern: &Pat) -> Option<&PatIdent> {
    match pattern {
        Pat::Ident(binding) if is_variable(binding) && binding.subpat.is_none() => Some(binding),
        Pat::Type(typed) => variable(&typed.pat),
        _ => None,
    }
}

/// `None` and other constants parse as variables do.
fn is_variable(binding: &PatIdent) -> bool {
    !binding.ident.to_string().starts_with(char::is_uppercase)
}

#[derive(Default)]
struct Variables<'a>(Vec<&'a PatIdent>);

impl<'a> Visit<'a> for Variables<'a> {
    fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
        if is_variable(binding) {
            self.0.push(binding);
        }
        visit::visit_pat_ident(self, binding);
    }
}
