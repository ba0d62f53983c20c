//! Steps through the calls of `Option`'s, a pointer's and a lock's functions.

use super::Follower;
use super::calls::Argument;
use super::methods::start_of;
use super::standard::Method;
use super::value::{Access, Presence, Spot, Text, Value};
use crate::source::types::{Kind, plain};
use crate::source::types::{LATE_SLOTS, LOCKS, POINTERS};
use proc_macro2::Span;
use syn::Expr;

impl Follower<'_> {
    pub(super) fn call_standard(
        &mut self,
        names: &[String],
        arguments: &[Argument<'_>],
        span: Span,
    ) -> Option<Value> {
        let mut parts = names.iter().rev().map(String::as_str);
        let function = parts.next()?;
        let owner = parts.next().unwrap_or_default();
        let is_wrapper =
            POINTERS.contains(&owner) || LOCKS.contains(&owner) || owner == "AtomicBool";
        if arguments.is_empty() {
            return match function {
                "default" if is_wrapper || ["Default", "Option", "bool", ""].contains(&owner) => {
                    Some(Value::with(Presence::Default))
                }
                "new" | "default" | "empty" if LATE_SLOTS.contains(&owner) => {
                    Some(Value::with(Presence::None))
                }
                _ => None,
            };
        }
        let [(value, expression)] = arguments else {
            return None;
        };
        let value = Value {
            text: None,
            ..value.clone()
        };
        Some(match (owner, function) {
            ("" | "Option", "Some") => Value {
                presence: Presence::Some,
                note: None,
                ..value
            },
            ("" | "Result", "Ok") | ("Arc" | "Rc", "make_mut" | "get_mut") => value.unwrapped(),
            ("Clone", "clone") | ("Arc" | "Rc", "unwrap_or_clone") => {
                self.clone_of(value, expression, span)
            }
            (_, "clone" | "new" | "pin" | "from" | "from_pointee" | "Owned" | "Borrowed")
                if is_wrapper =>
            {
                value
            }
            ("" | "mem", "drop") => Value::default(),
            _ => return None,
        })
    }

    pub(super) fn standard_method(
        &mut self,
        method: Method,
        receiver: Value,
        call: &syn::ExprMethodCall,
        whole: &Expr,
    ) -> Value {
        let argument = self.first_argument(method, &receiver, call);

        match method {
            Method::Clones => self.clone_of(receiver, &call.receiver, start_of(call)),
            // `false.into()` may be `Some(false)`.
            Method::Converts
                if call.method == "into"
                    && !matches!(receiver.presence, Presence::None | Presence::Some) =>
            {
                Value {
                    place: None,
                    ..receiver.unwrapped()
                }
            }
            Method::Converts => Value {
                place: None,
                text: None,
                ..receiver
            },
            Method::Maps => {
                let is_kept = matches!(
                    receiver.presence,
                    Presence::None | Presence::Some | Presence::Unknown
                );
                let presence = if is_kept {
                    receiver.presence
                } else {
                    Presence::Computed
                };
                let is_a_closure =
                    matches!(call.args.first(), Some(Expr::Closure(_))) && call.method == "map";
                let contents = if is_a_closure {
                    argument
                } else {
                    receiver.clone()
                };
                Value {
                    presence,
                    note: receiver.note,
                    place: None,
                    ..contents.unwrapped()
                }
            }
            Method::Unwraps
                if call.method == "unwrap_or_default" && receiver.presence == Presence::None =>
            {
                Value::with(Presence::Default)
            }
            Method::Unwraps => receiver.unwrapped(),
            Method::FallsBack if receiver.presence == Presence::None => argument,
            Method::FallsBack => {
                let is_full = call.method.to_string().starts_with("or")
                    && [&receiver, &argument]
                        .iter()
                        .any(|value| value.presence == Presence::Some);
                let presence = if is_full {
                    Presence::Some
                } else {
                    Presence::Computed
                };
                Value {
                    presence,
                    ..receiver.join(&argument, None).unwrapped()
                }
            }
            Method::Locks => {
                for object in &receiver.objects {
                    self.run.births[*object].is_behind_a_lock = true;
                }
                Value {
                    access: Access::Mutable,
                    ..receiver.unwrapped()
                }
            }
            Method::Reads => Value::with(match (receiver.presence, plain(&call.method).as_str()) {
                (Presence::Some, "is_some") | (Presence::None, "is_none") => Presence::True,
                (Presence::None, "is_some") | (Presence::Some, "is_none") => Presence::False,
                _ => Presence::Computed,
            }),
            Method::Fills | Method::Stores | Method::Edits => {
                self.change_in_place(method, &receiver, argument, call, whole)
            }
        }
    }

    /// Steps through all the arguments.
    fn first_argument(
        &mut self,
        method: Method,
        receiver: &Value,
        call: &syn::ExprMethodCall,
    ) -> Value {
        let mut results = Vec::new();
        for argument in &call.args {
            results.push(match argument {
                Expr::Closure(closure)
                    if method != Method::FallsBack && method != Method::Unwraps =>
                {
                    let contents = Value {
                        place: None,
                        ..receiver.clone().unwrapped()
                    };
                    self.closure(closure, &contents)
                }
                Expr::Closure(closure) => self.closure(closure, &Value::default()),
                _ if matches!(method, Method::Fills | Method::Stores) => self.spelled(argument),
                _ => self.evaluate(argument),
            });
        }
        self.arrive(call.method.span());
        if !matches!(method, Method::Maps | Method::FallsBack) {
            for result in &results {
                self.hand_outside(result, &plain(&call.method));
            }
        }
        results.into_iter().next().unwrap_or_default()
    }

    fn change_in_place(
        &mut self,
        method: Method,
        receiver: &Value,
        argument: Value,
        call: &syn::ExprMethodCall,
        whole: &Expr,
    ) -> Value {
        let kind = self.kind_at(receiver);
        let is_an_option = kind == Some(Kind::Slot)
            || matches!(receiver.presence, Presence::None | Presence::Some);
        let value = match method {
            Method::Fills
                if is_an_option
                    && (call.method == "insert" || call.method == "replace")
                    && call.args.len() == 1 =>
            {
                some(argument)
            }
            Method::Fills if is_an_option => Value {
                objects: receiver.objects.clone(),
                ..Self::described_by(Presence::Some, whole)
            },
            Method::Stores
                if kind == Some(Kind::Flag)
                    || matches!(argument.presence, Presence::None | Presence::Some) =>
            {
                argument
            }
            // On a string it changes nothing.
            Method::Fills if call.method == "replace" && call.args.len() == 2 => {
                return Value::default();
            }
            _ => Value {
                objects: receiver.objects.clone(),
                ..Self::described_by(Presence::Computed, whole)
            },
        };
        let objects = value.objects.clone();
        match &receiver.place {
            Some(Spot::Local(_)) if !receiver.presence.is_stated() => {}
            Some(spot) => self.assign(spot, value),
            None => {}
        }
        Value {
            objects,
            ..Value::default()
        }
    }

    pub(super) fn clone_of(&mut self, original: Value, expression: &Expr, span: Span) -> Value {
        let mut clone = Value {
            place: None,
            access: Access::Owned,
            text: None,
            ..original.clone()
        };
        clone.is_untyped_clone = clone.objects.is_empty();
        if !clone.objects.is_empty() {
            let text = self
                .with_text(original, expression)
                .text
                .unwrap_or_else(|| Text::code(""));
            for object in &mut clone.objects {
                *object = self.cloned(*object, &text);
                self.locate(*object, span);
            }
        }
        clone
    }
}

/// `Some(value)`.
pub(super) fn some(value: Value) -> Value {
    let text = value.text.as_ref().map(|text| Text {
        is_code: text.is_code,
        ..Text::code(format!("Some({})", text.words))
    });
    Value {
        presence: Presence::Some,
        text,
        note: None,
        ..value
    }
}
