//! Steps through one expression.

use syn::{BinOp, Expr, Lit, Member, UnOp};

use super::objects::Fate;
use super::value::{Access, Name, Presence, Spot, Text, Value};
use super::{Follower, MAX_STEPS, spelling};
use crate::source::types::plain;
use crate::source::{MAX_NESTING, cfg};

impl Follower<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Value {
        let value = self.evaluate_in_place(expression);
        self.release(value)
    }

    /// Lets a value go from its place. What is done through a `&mut` to that is not followed.
    pub(super) fn release(&mut self, mut value: Value) -> Value {
        if let Some(spot) = value.place.take()
            && value.access == Access::Mutable
        {
            let why = self.why("it is borrowed mutably");
            self.blur_spot(&spot, &why);
            value.presence = Presence::Computed;
        }
        value
    }

    /// For an expression that may yet be assigned to, or have a method called on it.
    pub(super) fn evaluate_in_place(&mut self, expression: &Expr) -> Value {
        self.run.steps += 1;
        if self.run.depth > MAX_NESTING {
            self.run.steps += MAX_STEPS;
        }
        if self.run.steps > MAX_STEPS {
            return Value::default();
        }
        self.run.depth += 1;
        let value = self.step(expression);
        self.run.depth -= 1;
        value
    }

    fn step(&mut self, expression: &Expr) -> Value {
        match expression {
            Expr::Path(path) => self.path(path),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(flag) if flag.value => Value::with(Presence::True),
                Lit::Bool(_) => Value::with(Presence::False),
                _ => Value::default(),
            },
            Expr::Field(field) => self.field(field),
            Expr::Struct(literal) => self.literal(literal),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method_call(call, expression),
            Expr::Macro(call) => self.macro_call(&call.mac),
            Expr::Assign(assignment) => self.assignment(assignment),
            Expr::Binary(binary) => self.binary(binary, expression),
            Expr::Reference(borrow) => {
                self.arrive(borrow.and_token.span);
                let access = if borrow.mutability.is_some() {
                    Access::Mutable
                } else {
                    Access::Shared
                };
                Value {
                    access,
                    text: None,
                    ..self.evaluate_in_place(&borrow.expr)
                }
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => Value {
                access: Access::Owned,
                text: None,
                ..self.evaluate_in_place(&unary.expr)
            },
            Expr::Paren(inner) => self.evaluate_in_place(&inner.expr),
            Expr::Group(inner) => self.evaluate_in_place(&inner.expr),
            Expr::Await(inner) => Value {
                text: None,
                ..self.evaluate_in_place(&inner.base)
            },
            Expr::Cast(inner) => Value {
                text: None,
                ..self.evaluate(&inner.expr)
            },
            Expr::Try(inner) => self.evaluate_in_place(&inner.expr).unwrapped(),
            Expr::Tuple(tuple) => {
                let elements = tuple
                    .elems
                    .iter()
                    .map(|element| self.evaluate(element))
                    .collect();
                Value {
                    elements,
                    ..Value::default()
                }
            }
            Expr::Array(array) => self.lose(&array.elems),
            Expr::Repeat(repeat) => self.lose([&*repeat.expr]),
            Expr::Index(index) => self.lose([&*index.expr, &*index.index]),
            Expr::Unary(unary) => self.lose([&*unary.expr]),
            Expr::Range(range) => self.lose(range.start.iter().chain(&range.end).map(|end| &**end)),
            Expr::Yield(inner) => self.lose(inner.expr.as_deref()),
            Expr::RawAddr(inner) => {
                let value = Value {
                    access: Access::Mutable,
                    ..self.evaluate_in_place(&inner.expr)
                };
                self.release(value)
            }
            _ => self.control(expression),
        }
    }

    /// Steps through expressions whose values go where they are not followed.
    pub(super) fn lose<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Value {
        for expression in expressions {
            if !self.is_left_out(cfg::of_expression(expression)) {
                let value = self.evaluate(expression);
                self.advance(&value.all_objects(), Fate::Kept);
            }
        }
        Value::default()
    }

    pub(super) fn is_left_out(&self, attributes: &[syn::Attribute]) -> bool {
        self.source.leaves_out(attributes)
    }

    fn path(&mut self, path: &syn::ExprPath) -> Value {
        if let Some(name) = path.path.get_ident()
            && let Some(position) = self.run.state.find(&plain(name))
        {
            let value = self.run.state.locals[position].value.clone();
            return Value {
                place: Some(Spot::Local(position)),
                ..value
            };
        }
        let mut parts = path
            .path
            .segments
            .iter()
            .rev()
            .map(|segment| &segment.ident);
        let is_none = parts.next().is_some_and(|last| last == "None");
        if is_none && parts.next().is_none_or(|owner| owner == "Option") {
            return Value::with(Presence::None);
        }
        self.named_without_a_call(path)
    }

    fn field(&mut self, field: &syn::ExprField) -> Value {
        let mut base = self.evaluate_in_place(&field.base);
        let name: Name = match &field.member {
            Member::Named(name) => plain(name).into(),
            Member::Unnamed(index) => {
                let position = index.index as usize;
                if position >= base.elements.len() {
                    return Value::default();
                }
                // The tuple may be changed through this, and has no places of its own.
                return base.elements.swap_remove(position).unwrapped();
            }
        };
        base.objects
            .retain(|object| self.declared(*object, &name).is_some());
        if base.objects.is_empty() {
            let place = Spot::Untyped {
                field: name,
                is_of_a_clone: base.is_untyped_clone,
            };
            return Value {
                place: Some(place),
                ..Value::default()
            };
        }
        let value = self.read_field(&base.objects, &name);
        Value {
            place: Some(Spot::Field(base.objects, name)),
            ..value
        }
    }

    fn assignment(&mut self, assignment: &syn::ExprAssign) -> Value {
        let value = self.spelled(&assignment.right);
        self.arrive(assignment.eq_token.span);
        self.assign_to(&assignment.left, value);
        Value::default()
    }

    fn assign_to(&mut self, left: &Expr, mut value: Value) {
        let parts: Vec<&Expr> = match left {
            Expr::Tuple(tuple) => tuple.elems.iter().collect(),
            Expr::Array(array) => array.elems.iter().collect(),
            Expr::Call(call) => call.args.iter().collect(),
            Expr::Struct(literal) => literal.fields.iter().map(|field| &field.expr).collect(),
            _ => {
                let old = self.evaluate_in_place(left);
                let is_through_a_pointer = matches!(left, Expr::Unary(_));
                match &old.place {
                    Some(Spot::Local(position)) if is_through_a_pointer => {
                        // A pattern such as `Loop { hooks, .. }` names a variable after its field.
                        if !value.presence.is_empty()
                            && let Some(local) = self.run.state.locals.get(*position)
                            && local.value.access != Access::Mutable
                        {
                            self.write_untyped(&local.name.clone());
                        }
                        self.advance(&value.all_objects(), Fate::Kept);
                        let why = self.why("it is replaced through a reference");
                        for object in old.objects {
                            self.blur_all(object, Access::Mutable, &why);
                        }
                    }
                    Some(spot) => {
                        let value = self.in_place_of(&old, value);
                        self.assign(spot, value);
                    }
                    None => self.advance(&value.all_objects(), Fate::Kept),
                }
                return;
            }
        };
        if value.elements.len() != parts.len() {
            self.advance(&value.all_objects(), Fate::Kept);
            value.elements = vec![Value::default(); parts.len()];
        }
        for (part, element) in parts.into_iter().zip(value.elements) {
            self.assign_to(part, element);
        }
    }

    /// In `engine = finish(engine)`, the result is taken for the same engine, changed in any way.
    pub(super) fn in_place_of(&mut self, old: &Value, mut new: Value) -> Value {
        if new.presence == Presence::Unknown && new.objects.is_empty() {
            for &object in &old.objects {
                self.blur_all(object, Access::Mutable, &new);
                self.mark_changed(object);
            }
            new.objects.clone_from(&old.objects);
        }
        new
    }

    fn binary(&mut self, binary: &syn::ExprBinary, whole: &Expr) -> Value {
        let left = self.evaluate_in_place(&binary.left);
        if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) && !has_let(&binary.right) {
            self.perhaps(|follower| follower.evaluate(&binary.right));
        } else {
            self.evaluate(&binary.right);
        }
        let assigns = matches!(
            binary.op,
            BinOp::AddAssign(_)
                | BinOp::SubAssign(_)
                | BinOp::MulAssign(_)
                | BinOp::DivAssign(_)
                | BinOp::RemAssign(_)
                | BinOp::BitXorAssign(_)
                | BinOp::BitAndAssign(_)
                | BinOp::BitOrAssign(_)
                | BinOp::ShlAssign(_)
                | BinOp::ShrAssign(_)
        );
        if let Some(spot) = left.place.filter(|_| assigns) {
            self.arrive(syn::spanned::Spanned::span(&binary.op));
            let value = Self::described_by(Presence::Computed, whole);
            self.assign(&spot, value);
        }
        Value::default()
    }

    /// A value whose text is the statement that changes it, which cannot stand in its place.
    pub(super) fn described_by(presence: Presence, statement: &Expr) -> Value {
        let text = Text {
            is_code: false,
            ..spelling::as_written(statement)
        };
        Value {
            text: Some(text),
            ..Value::with(presence)
        }
    }
}

/// Whether a condition binds variables, which the branch that it guards must see.
fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Let(_) => true,
        Expr::Binary(binary) => has_let(&binary.left) || has_let(&binary.right),
        _ => false,
    }
}
