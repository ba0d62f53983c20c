//! Steps through the call of a method.

use super::standard_calls::some;
use proc_macro2::Span;
use syn::Expr;

use super::Follower;
use super::standard::{self};
use super::value::{Access, Name, Presence, Spot, Text, Value};
use crate::source::FunctionId;
use crate::source::types::{Kind, plain};

/// A method of no more bytes than this that takes `&mut self` and returns nothing is a setter.
const MAX_SETTER_BYTES: usize = 400;

impl Follower<'_> {
    pub(super) fn method_call(&mut self, call: &syn::ExprMethodCall, whole: &Expr) -> Value {
        let receiver = self.evaluate_in_place(&call.receiver);
        let name = plain(&call.method);
        let standard = standard::method(&name);
        let own = self.own_methods(&receiver, &name, call.args.len());
        // `Option<Agent>` stands for its agent, but `take` or `map` on it is the option's.
        let is_on_a_slot = standard.is_some() && self.kind_at(&receiver) == Some(Kind::Slot);
        if !own.is_empty() && name != "clone" && !is_on_a_slot {
            return self.own_method(&own, receiver, call);
        }
        let is_a_generated_setter = call.args.len() == 1
            && !is_on_a_slot
            && receiver
                .objects
                .iter()
                .any(|object| self.matters(*object) && self.declared(*object, &name).is_some());
        match standard {
            Some(method) if !is_a_generated_setter && !self.could_be_the_target(&name, call) => {
                self.standard_method(method, receiver, call, whole)
            }
            _ => self.other_method(receiver, call),
        }
    }

    fn own_methods(&self, receiver: &Value, name: &str, arguments: usize) -> Vec<FunctionId> {
        let ty = receiver
            .objects
            .first()
            .and_then(|object| self.run.births[*object].ty);
        let methods = ty.map_or(&[][..], |ty| self.source.methods(ty, name));
        methods
            .iter()
            .copied()
            .filter(|method| self.source.functions[*method].is_method_of(arguments))
            .collect()
    }

    fn could_be_the_target(&self, name: &str, call: &syn::ExprMethodCall) -> bool {
        self.target.ty().is_none()
            && self.reach.is_spelled(name)
            && call.args.len() == self.reach.shape.fields.len()
    }

    pub(super) fn kind_at(&self, value: &Value) -> Option<Kind> {
        match &value.place {
            Some(Spot::Field(objects, field)) => {
                Some(self.declared(*objects.first()?, field)?.kind)
            }
            _ => None,
        }
    }

    fn own_method(
        &mut self,
        methods: &[FunctionId],
        mut receiver: Value,
        call: &syn::ExprMethodCall,
    ) -> Value {
        // A temporary is used up by a method that only borrows it, and a variable is not.
        if receiver.place.take().is_some() && receiver.access == Access::Owned {
            receiver.access = Access::Shared;
        }
        let mut arguments = self.arguments(&call.args);
        self.arrive(call.method.span());
        let is_followed = receiver.objects.iter().any(|object| self.matters(*object));
        if !is_followed || self.target.is(methods[0]) || !self.is_setter(methods[0]) {
            arguments.insert(0, (receiver, &call.receiver));
            return self.call_known(methods, arguments, start_of(call));
        }

        let objects = receiver.objects.clone();
        let mut values = vec![self.with_text(receiver, &call.receiver)];
        values.extend(
            arguments
                .into_iter()
                .map(|(value, expression)| self.with_text(value, expression)),
        );
        let argument = values.get(1).cloned();
        let before = (self.run.writes, self.run.skipped_branches);
        let result = self.step_into(methods, &values, Some(start_of(call)));

        // A setter whose body cannot be followed is taken at its word.
        let name = plain(&call.method);
        if let Some(field) = standard::setter_field(&name).filter(|_| call.args.len() <= 1) {
            let field: Name = field.into();
            let is_same_type =
                |object: &usize| self.run.births[*object].ty == self.run.births[objects[0]].ty;
            let changed = if result.objects.first().is_some_and(is_same_type) {
                result.objects.clone()
            } else {
                objects
            };
            let has_done_nothing = before == (self.run.writes, self.run.skipped_branches);
            let is_lost = self.run.writes > before.0
                && self.read_field(&changed, &field).presence == Presence::Unknown;
            if has_done_nothing || is_lost {
                let parameter = self
                    .library
                    .header(methods[0])
                    .parameters
                    .get(1)
                    .map(|parameter| parameter.declared.kind);
                self.set_by_name(&changed, &field, argument, parameter.unwrap_or(Kind::Value));
            }
        }
        result
    }

    pub(super) fn is_setter(&self, method: FunctionId) -> bool {
        let definition = &self.source.functions[method];
        let header = self.library.header(method);
        let access = header
            .parameters
            .first()
            .map(|receiver| receiver.declared.access);
        let returns_itself = header
            .returns
            .iter()
            .any(|result| result.holds.is_some() && result.holds == self.source.owner(method));
        let is_short = header.returns.is_empty() && definition.body.len() <= MAX_SETTER_BYTES;
        standard::setter_field(&definition.name).is_some()
            || (returns_itself && access != Some(Access::Shared))
            || (is_short && access == Some(Access::Mutable))
    }

    /// Gives a field a setter's argument, whose type is of the kind `parameter`.
    pub(super) fn set_by_name(
        &mut self,
        objects: &[usize],
        field: &Name,
        argument: Option<Value>,
        parameter: Kind,
    ) {
        let kind = objects
            .iter()
            .find_map(|object| self.declared(*object, field))
            .map(|declared| declared.kind);
        let mut value = argument.unwrap_or_else(|| Value {
            text: Some(Text::code("true")),
            ..Value::with(Presence::True)
        });
        let is_an_option =
            parameter == Kind::Slot || matches!(value.presence, Presence::None | Presence::Some);
        match kind {
            Some(Kind::Slot) if !is_an_option => value = some(value),
            None if parameter == Kind::Value
                && matches!(
                    value.presence,
                    Presence::Computed | Presence::Default | Presence::Copied
                ) =>
            {
                value.presence = Presence::Some;
            }
            _ => {}
        }
        self.write(objects, field, &value);
    }
}

/// Where a chain of calls begins.
pub(super) fn start_of(call: &syn::ExprMethodCall) -> Span {
    let mut expression = &*call.receiver;
    loop {
        expression = match expression {
            Expr::MethodCall(inner) => &inner.receiver,
            Expr::Call(inner) => &inner.func,
            Expr::Field(inner) => &inner.base,
            Expr::Await(inner) => &inner.base,
            Expr::Try(inner) => &inner.expr,
            Expr::Path(path) if !path.path.segments.is_empty() => {
                return path.path.segments[0].ident.span();
            }
            _ => return call.method.span(),
        };
    }
}
