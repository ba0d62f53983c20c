//! Steps through the call of a method whose definition cannot be told from its receiver.

use super::calls::Argument;
use super::methods::start_of;
use super::objects::Fate;
use super::standard::{self};
use super::value::{Access, Spot, Value};
use super::{Extent, Follower};
use crate::source::types::{Kind, plain};
use crate::source::{FunctionId, TypeId};

impl Follower<'_> {
    /// A method that the receiver's type does not define in the source, or that has no known type.
    pub(super) fn other_method(
        &mut self,
        mut receiver: Value,
        call: &syn::ExprMethodCall,
    ) -> Value {
        let name = plain(&call.method);
        let mut arguments = self.arguments(&call.args);
        self.arrive(call.method.span());
        let named = self.source.functions_named(&name).iter().copied();
        let mut candidates: Vec<FunctionId> = named
            .filter(|method| self.source.functions[*method].is_method_of(arguments.len()))
            .collect();
        let is_typed = !receiver.objects.is_empty();
        if !is_typed {
            self.on_unknown_receiver(&receiver, &name, &candidates);
        } else if let Some(result) =
            self.on_known_receiver(&receiver, &name, &arguments, &candidates)
        {
            return result;
        }
        if let Some(spot) = receiver
            .place
            .take()
            .filter(|spot| self.is_optional_at(spot))
        {
            let why = self.why(&format!("`{name}` is called on it"));
            self.blur_spot(&spot, &why);
        }

        if candidates.is_empty() {
            for (value, _) in &arguments {
                self.hand_outside(value, &name);
            }
            return Value::default();
        }
        for candidate in &candidates {
            for (position, (value, _)) in arguments.iter().enumerate() {
                self.hand_to_helper(value, *candidate, position + 1);
            }
        }
        let is_the_only_one = candidates
            .iter()
            .all(|candidate| self.target.is(*candidate));
        if is_the_only_one {
            arguments.insert(0, (receiver, &call.receiver));
            self.add_call_site(candidates[0], &arguments, start_of(call));
        } else if candidates
            .iter()
            .any(|candidate| self.target.is(*candidate))
        {
            self.doubt(format!(
                "the receiver's type cannot be seen, so this `{name}` may or may not be `{}`",
                self.target.name
            ));
        }
        // The only method of its name gives the result's type, unless that would invent a site.
        candidates.dedup_by_key(|candidate| self.source.owner(*candidate));
        let is_of = |method: FunctionId, test: &dyn Fn(TypeId) -> bool| {
            self.source.owner(method).is_some_and(test)
        };
        match *candidates {
            [only] if is_typed && is_of(only, &|owner| self.source.types[owner].is_struct()) => {
                Value::default()
            }
            [only] if is_of(only, &|owner| self.reach.leads_to_a_site(owner)) => Value::default(),
            [only] => self.result_of(only),
            _ => Value::default(),
        }
    }

    /// Whether a method that takes `&mut self` could fill or empty what is there.
    fn is_optional_at(&self, spot: &Spot) -> bool {
        match spot {
            Spot::Local(position) => self
                .run
                .state
                .locals
                .get(*position)
                .is_some_and(|local| local.is_mutable),
            Spot::Field(objects, field) => objects.iter().any(|object| {
                self.declared(*object, field)
                    .is_some_and(|declared| declared.kind != Kind::Value)
            }),
            Spot::Untyped { .. } => false,
        }
    }

    /// The receiver may be any object that has got out of sight.
    fn on_unknown_receiver(&mut self, receiver: &Value, name: &str, candidates: &[FunctionId]) {
        let is_the_targets = |method: &FunctionId| {
            self.target.ty().is_some() && self.source.owner(*method) == self.target.ty()
        };
        // A name of one word may as well be another crate's.
        let is_certain = candidates.iter().all(is_the_targets) && name.contains('_');
        for &method in candidates {
            let Some(owner) = self.source.owner(method) else {
                continue;
            };
            let is_the_targets = self.target.ty() == Some(owner);
            let is_named_as_a_setter = standard::setter_field(name).is_some();
            if is_the_targets
                && receiver.is_untyped_clone
                && (is_named_as_a_setter || is_certain)
                && self.is_setter(method)
            {
                self.doubt_clone(name);
            }
            let may_show = match self.reach.extent {
                Extent::Sites => is_the_targets && is_named_as_a_setter,
                Extent::LaterWrites => is_the_targets || self.reach.is_nested(owner),
            };
            if may_show {
                self.apply_untyped(method, 0);
            }
        }
    }

    /// Gives a result if the method is taken for a generated setter, or for a builder's end.
    fn on_known_receiver(
        &mut self,
        receiver: &Value,
        name: &str,
        arguments: &[Argument<'_>],
        candidates: &[FunctionId],
    ) -> Option<Value> {
        let mut objects = receiver.objects.clone();
        objects.retain(|object| self.matters(*object));
        if objects.is_empty() || self.kind_at(receiver) == Some(Kind::Slot) {
            return None;
        }
        let same = Value {
            place: None,
            text: None,
            ..receiver.clone()
        };
        if standard::ends_a_builder(name) {
            return Some(same);
        }
        let optional = name
            .strip_prefix("maybe_")
            .or_else(|| name.strip_suffix("_opt"));
        let plain_field = Some(name)
            .filter(|name| arguments.len() == 1 && self.declared(objects[0], name).is_some());
        if let Some(field) = optional
            .or(standard::setter_field(name))
            .or(plain_field)
            .filter(|_| arguments.len() <= 1)
        {
            let argument = arguments
                .first()
                .map(|(value, expression)| self.with_text(value.clone(), expression));
            let parameter = if optional.is_some() {
                Kind::Slot
            } else {
                Kind::Value
            };
            self.set_by_name(&objects, &field.into(), argument, parameter);
            return Some(same);
        }

        let is_read_only = |method: &FunctionId| {
            self.library
                .header(*method)
                .parameters
                .first()
                .is_some_and(|parameter| parameter.declared.access == Access::Shared)
        };
        let is_immutable = match &receiver.place {
            Some(Spot::Local(position)) => {
                self.run
                    .state
                    .locals
                    .get(*position)
                    .is_some_and(|local| !local.is_mutable)
                    && receiver.access != Access::Mutable
            }
            _ => receiver.access == Access::Shared,
        };
        let is_shared =
            is_immutable || (!candidates.is_empty() && candidates.iter().all(is_read_only));
        let why = self.why(&format!(
            "`{name}`, which is not in the source, is called on it"
        ));
        self.advance(&objects, if is_shared { Fate::Kept } else { Fate::Used });
        for &object in &objects {
            self.blur_all(
                object,
                if is_shared {
                    Access::Shared
                } else {
                    Access::Mutable
                },
                &why,
            );
        }
        // In a chain, it may well give the receiver back.
        receiver
            .place
            .is_none()
            .then_some(same)
            .filter(|_| candidates.is_empty())
    }
}
