//! Steps through the call of a function.

use super::callees::{Callee, names};
use proc_macro2::Span;
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

use super::objects::{Fate, Origin, Rest};
use super::value::{Access, Value};
use super::{Follower, standard};
use crate::source::types::{self};
use crate::source::{FunctionId, TypeId, cfg};

/// An argument's value, which has no text until one is needed, and its expression.
pub(super) type Argument<'a> = (Value, &'a Expr);

impl Follower<'_> {
    pub(super) fn call(&mut self, call: &syn::ExprCall) -> Value {
        let path = match &*call.func {
            Expr::Path(path)
                if path
                    .path
                    .get_ident()
                    .is_none_or(|name| self.run.state.find(&types::plain(name)).is_none()) =>
            {
                path
            }
            // A closure's body is walked where it is written, without these arguments.
            closure => {
                self.evaluate(closure);
                let arguments = self.arguments(&call.args);
                self.arrive(call.paren_token.span.open());
                let name = match closure {
                    Expr::Path(path) => names(path).join("::"),
                    _ => "a closure".to_owned(),
                };
                for (value, _) in &arguments {
                    self.hand_to_stranger(value, &name, value.access);
                }
                return Value::default();
            }
        };
        let names = names(path);
        let span = path
            .path
            .segments
            .first()
            .map_or(call.paren_token.span.open(), |segment| segment.ident.span());
        let arguments = self.arguments(&call.args);
        self.arrive(span);
        match self.callee(&names) {
            Callee::Functions(functions) => self.call_known(&functions, arguments, span),
            Callee::Generated(ty) => self.call_generated(ty, &names, arguments, span),
            Callee::Ambiguous => {
                if names
                    .iter()
                    .rev()
                    .take(2)
                    .any(|name| self.reach.is_spelled(name))
                {
                    self.doubt_name(&names);
                }
                let name = names.join("::");
                for (value, _) in &arguments {
                    self.hand_to_stranger(value, &name, value.access);
                }
                Value::default()
            }
            Callee::Outside => match self.call_standard(&names, &arguments, span) {
                Some(value) => value,
                None => self.call_outside(&names, &arguments),
            },
        }
    }

    pub(super) fn arguments<'e>(
        &mut self,
        list: &'e Punctuated<Expr, Token![,]>,
    ) -> Vec<Argument<'e>> {
        let mut arguments = Vec::new();
        for argument in list {
            if !self.is_left_out(cfg::of_expression(argument)) {
                arguments.push((self.evaluate(argument), argument));
            }
        }
        arguments
    }

    /// `arguments` begins with the receiver, if there is one.
    pub(super) fn call_known(
        &mut self,
        functions: &[FunctionId],
        arguments: Vec<Argument<'_>>,
        span: Span,
    ) -> Value {
        let mut fitting = functions.to_vec();
        fitting
            .retain(|function| self.library.header(*function).parameters.len() == arguments.len());
        // With `cfg` on a parameter, or in code that does not compile, none fits.
        let functions = if fitting.is_empty() {
            functions
        } else {
            &fitting
        };
        let first = functions[0];
        if functions.iter().any(|function| self.target.is(*function)) {
            self.add_call_site(first, &arguments, span);
        }

        let header = self.library.header(first);
        let owned = || {
            header
                .returns
                .iter()
                .filter_map(|result| result.holds.filter(|_| result.access != Access::Mutable))
        };
        let literals = self.literals_among(&arguments);
        let makes_a_site = owned().any(|ty| self.reach.leads_to_a_site(ty));
        let makes_a_part = literals.is_empty()
            && owned()
                .any(|ty| self.reach.is_stepped_into(ty) && self.source.owner(first) == Some(ty));
        let is_an_accessor = header.returns.iter().all(|result| result.is_borrowed);
        if (makes_a_site || makes_a_part) && !is_an_accessor {
            let values: Vec<Value> = arguments
                .into_iter()
                .map(|(value, expression)| self.with_text(value, expression))
                .collect();
            return self.step_into(functions, &values, Some(span));
        }

        for function in functions {
            for (position, (value, _)) in arguments.iter().enumerate() {
                self.hand_to_helper(value, *function, position);
            }
        }
        let mut result = self.result_of(first);
        if header
            .returns
            .iter()
            .any(|result| result.access == Access::Mutable)
        {
            self.lend_back(&mut result, &arguments);
        } else if !literals.is_empty()
            && !self.source.functions[first].has_receiver()
            && !header.returns.is_empty()
        {
            result.objects = literals;
        }
        result
    }

    /// What a function gives, going by its signature alone.
    pub(super) fn result_of(&mut self, function: FunctionId) -> Value {
        let mut elements = Vec::new();
        for result in &self.library.header(function).returns {
            let object = result.holds.map(|ty| match result.access {
                Access::Owned => {
                    let why = format!("it is made in `{}`", self.source.title(function));
                    self.create_unseen(ty, Origin::Received, why)
                }
                Access::Shared | Access::Mutable => {
                    self.create(Some(ty), Origin::Found, Rest::Existing)
                }
            });
            elements.push(Value {
                objects: Vec::from_iter(object),
                access: result.access,
                ..Value::default()
            });
        }
        if elements.len() == 1 {
            elements.remove(0)
        } else {
            Value {
                elements,
                ..Value::default()
            }
        }
    }

    /// The literals that a call such as `Exec::new(Io { … })` wraps, which stand for its result.
    fn literals_among(&self, arguments: &[Argument<'_>]) -> Vec<usize> {
        let owned = arguments
            .iter()
            .filter(|(value, _)| value.access == Access::Owned);
        let objects = owned.flat_map(|(value, _)| value.objects.iter().copied());
        objects
            .filter(|object| {
                self.run.births[*object].origin == Origin::Literal && !self.is_target(*object)
            })
            .collect()
    }

    pub(super) fn add_call_site(
        &mut self,
        function: FunctionId,
        arguments: &[Argument<'_>],
        span: Span,
    ) {
        let has_receiver = self.source.functions[function].has_receiver();
        let arguments = arguments
            .get(usize::from(has_receiver)..)
            .unwrap_or_default();
        let shape = self.reach.shape.clone();
        if arguments.len() != shape.fields.len() {
            return self.doubt(format!(
                "this call's arguments do not match the parameters of `{}`",
                self.target.name
            ));
        }
        let call = self.create(None, Origin::Literal, Rest::Existing);
        self.locate(call, span);
        for ((parameter, _), (value, expression)) in shape.fields.iter().zip(arguments) {
            let value = self.with_text(value.clone(), expression);
            self.store(call, parameter, value);
        }
        self.advance(&[call], Fate::Used);
    }

    fn call_generated(
        &mut self,
        ty: TypeId,
        names: &[String],
        mut arguments: Vec<Argument<'_>>,
        span: Span,
    ) -> Value {
        let name = names.join("::");
        let function = names.last().map_or("", String::as_str);
        let is_the_type_itself = self.derived_builder(&names[..names.len() - 1]).is_none();
        let value = match function {
            "clone" if arguments.len() == 1 => {
                let (value, expression) = arguments.remove(0);
                return self.clone_of(value, expression, span);
            }
            "default" if is_the_type_itself && self.reach.is_stepped_into(ty) => {
                self.default_of(ty)
            }
            _ => {
                let literals = self.literals_among(&arguments);
                self.call_outside(names, &arguments);
                if !literals.is_empty() && !self.reach.leads_to_a_site(ty) {
                    return Value {
                        objects: literals,
                        ..Value::default()
                    };
                }
                let origin = if standard::is_constructor(function) {
                    Origin::Constructor
                } else {
                    Origin::Received
                };
                Value::object(self.create_unseen(
                    ty,
                    origin,
                    format!("`{name}` is not in the source"),
                ))
            }
        };
        for object in &value.objects {
            self.locate(*object, span);
        }
        value
    }

    /// A function of another crate cannot name the fields, so it changes only what it borrows.
    fn call_outside(&mut self, names: &[String], arguments: &[Argument<'_>]) -> Value {
        let name = names.join("::");
        let mut result = Value {
            objects: self.literals_among(arguments),
            ..Value::default()
        };
        for (value, _) in arguments {
            self.hand_outside(value, &name);
            let is_a_function = names
                .iter()
                .all(|name| name.starts_with(char::is_lowercase));
            let takes_a_target = value.access == Access::Owned
                && value.objects.iter().any(|object| self.is_target(*object));
            if is_a_function && takes_a_target {
                result = self.why(&format!("it is handed to `{name}`"));
            }
        }
        result
    }
}
