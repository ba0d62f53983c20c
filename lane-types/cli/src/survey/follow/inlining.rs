//! Steps into a constructor or a setter, with what the site gives it.

use std::mem;

use proc_macro2::Span;
use syn::Expr;

use super::objects::{Fate, ObjectId, Origin, Rest};
use super::state::Exit;
use super::value::{Access, Presence, Text, Value};
use super::{Follower, Frame, standard};
use crate::source::FunctionId;
use crate::source::types::Kind;

const MAX_FRAMES: usize = 8;

impl Follower<'_> {
    /// `functions` are alternatives, of which `cfg` or a trait chooses one.
    pub(super) fn step_into(
        &mut self,
        functions: &[FunctionId],
        arguments: &[Value],
        span: Option<Span>,
    ) -> Value {
        let first = functions[0];
        let is_open = |function: &FunctionId| {
            self.run
                .frames
                .iter()
                .any(|frame| frame.function == *function)
        };
        // Several `From` impls differ by a type, which cannot be seen.
        let is_overloaded =
            functions.len() > 1 && self.source.functions[first].name.ends_with("from");
        let first_new = self.run.births.len();
        let mut result = None;
        if self.run.frames.len() < MAX_FRAMES && !functions.iter().any(is_open) && !is_overloaded {
            let before = self.run.state.clone();
            for (index, function) in functions.iter().enumerate() {
                let earlier = mem::replace(&mut self.run.state, before.clone());
                if let Some(value) = self.walk_callee(*function, arguments) {
                    result = Some(result.map_or_else(
                        || value.clone(),
                        |earlier: Value| earlier.join(&value, None),
                    ));
                }
                if index > 0 {
                    self.merge(earlier, None);
                }
            }
        } else {
            for function in functions {
                for (position, value) in arguments.iter().enumerate() {
                    self.hand_to_helper(value, *function, position);
                }
            }
        }
        let mut result = self.completed(result.unwrap_or_default(), first, arguments);
        self.carry_over(&mut result, first, arguments, first_new);
        // What a constructor does to its own objects is no change by the site.
        self.run
            .changed_fields
            .retain(|(object, _)| *object < first_new);
        for object in result.all_objects() {
            if object >= first_new && self.run.births[object].origin.is_made() {
                self.adopt(object, first, arguments, span);
            }
        }
        result
    }

    fn walk_callee(&mut self, function: FunctionId, arguments: &[Value]) -> Option<Value> {
        let body = self.library.body(function)?;
        if self.run.log.is_none() {
            self.called.insert(function);
        }
        let before = self.run.state.clone();
        self.run.state.locals.clear();
        self.run.state.has_ended = false;
        self.enter(function);
        self.bind_parameters(function, arguments.to_vec());
        let exits = self.leave(&body);
        let result = self.join_exits(exits);
        self.run.frames.pop();
        if self.run.state.has_ended {
            self.run.state.heap = before.heap;
        }
        self.run.state.locals = before.locals;
        self.run.state.has_ended = before.has_ended;
        result
    }

    pub(super) fn enter(&mut self, function: FunctionId) {
        let definition = &self.source.functions[function];
        self.run.frames.push(Frame {
            function,
            scope: definition.scope,
            owner: self.source.owner(function),
            line: definition.line(),
            returns: Vec::new(),
            jumps: Vec::new(),
            open_loops: 0,
        });
    }

    /// Walks the current frame's body, and gives each way out of it.
    pub(super) fn leave(&mut self, body: &Expr) -> Vec<Exit> {
        let mut value = self.evaluate(body);
        let header = self.library.header(self.frame().function);
        if let ([result], Presence::Default) = (&*header.returns, value.presence)
            && let Some(ty) = result
                .holds
                .filter(|ty| self.reach.is_stepped_into(*ty) && result.kind == Kind::Value)
        {
            value = self.default_of(ty);
        }
        self.exit(value, false);
        mem::take(&mut self.frame_mut().returns)
    }

    fn bind_parameters(&mut self, function: FunctionId, mut arguments: Vec<Value>) {
        let header = self.library.header(function);
        if arguments.len() != header.parameters.len() {
            arguments = vec![Value::default(); header.parameters.len()];
        }
        for (parameter, mut value) in header.parameters.iter().zip(arguments) {
            value.access = parameter.declared.access;
            if let Some(ty) = parameter
                .declared
                .holds
                .filter(|_| value.objects.is_empty())
            {
                if value.presence == Presence::Default && parameter.declared.kind == Kind::Value {
                    value = Value {
                        text: value.text,
                        ..self.default_of(ty)
                    };
                } else if !value.presence.is_empty() {
                    value.objects.push(self.create_unseen(
                        ty,
                        Origin::Inner,
                        "it is made out of sight".to_owned(),
                    ));
                }
            }
            match &parameter.pattern {
                Some(pattern) => self.bind(pattern, value),
                None => self.declare(parameter.name.clone(), value, true),
            }
        }
    }

    /// For a function that is walked by itself, with no caller.
    pub(super) fn bind_unknown_parameters(&mut self, function: FunctionId) {
        let header = self.library.header(function);
        let returns_target = header
            .returns
            .iter()
            .any(|result| result.holds.is_some() && result.holds == self.target.ty());
        let mut arguments = Vec::new();
        for (position, parameter) in header.parameters.iter().enumerate() {
            let declared = parameter.declared;
            // A function that takes one for good, and changes it, finishes its assembly.
            let takes_it_over =
                declared.access == Access::Owned && parameter.pattern.is_some() && !returns_target;
            let object = declared.holds.map(|ty| {
                if takes_it_over && self.run.log.is_none() && Some(ty) == self.target.ty() {
                    self.create(
                        Some(ty),
                        Origin::Received,
                        Rest::CopiedFrom(Text::code(parameter.name.clone())),
                    )
                } else {
                    self.create(Some(ty), Origin::Parameter(position), Rest::Existing)
                }
            });
            arguments.push(Value {
                objects: Vec::from_iter(object),
                ..Value::default()
            });
        }
        self.bind_parameters(function, arguments);
    }

    /// Makes sure that a result has the objects that the signature promises.
    fn completed(&mut self, mut result: Value, function: FunctionId, arguments: &[Value]) -> Value {
        let header = self.library.header(function);
        let promised = header.returns.iter().find_map(|declared| declared.holds);
        result.objects.retain(|object| {
            header.returns.len() != 1
                || promised.is_none()
                || self.run.births[*object].ty == promised
        });
        if let [declared] = *header.returns {
            result.access = if declared.is_borrowed {
                declared.access
            } else {
                Access::Owned
            };
        }
        if promised.is_none() || !result.all_objects().is_empty() {
            return result;
        }
        // A setter with a body such as `todo!()` is taken to give back its receiver.
        let is_setter = self.source.functions[function].has_receiver()
            && promised == self.source.owner(function);
        match arguments
            .first()
            .filter(|_| is_setter && header.parameters[0].declared.access != Access::Shared)
        {
            Some(receiver) => {
                if standard::setter_field(&self.source.functions[function].name).is_none() {
                    let why = self.why(&format!(
                        "`{}` cannot be followed",
                        self.source.title(function)
                    ));
                    for object in &receiver.objects {
                        self.blur_all(*object, Access::Mutable, &why);
                    }
                }
                Value {
                    objects: receiver.objects.clone(),
                    ..Value::default()
                }
            }
            None => self.result_of(function),
        }
    }

    /// Where a function takes a value and builds it again, as with `Self { gate, ..self }`, the new
    /// one's fields are written to the old, which goes on as the same site.
    fn carry_over(
        &mut self,
        result: &mut Value,
        function: FunctionId,
        arguments: &[Value],
        first_new: ObjectId,
    ) {
        let Some(&new) = result.objects.iter().find(|object| **object >= first_new) else {
            return;
        };
        let header = self.library.header(function);
        let is_setter = self.is_named_as_a_setter(function);
        let pairs = header.parameters.iter().zip(arguments);
        let mut taken = pairs.filter(|(parameter, value)| {
            parameter.declared.access == Access::Owned
                || (is_setter && value.access == Access::Owned)
        });
        let ty = self.run.births[new].ty;
        let Some((_, old)) = taken.find(|(_, value)| {
            value
                .objects
                .first()
                .is_some_and(|old| self.run.births[*old].ty == ty)
        }) else {
            return;
        };
        let is_based_on_it = matches!(self.run.births[new].rest, Rest::CopiedFrom(_));
        for (field, _) in &self.shape_of(new).fields {
            let is_written = result
                .objects
                .iter()
                .any(|object| self.run.state.written(*object, field).is_some());
            let before = self.read_field(&old.objects, field);
            let after = self.read_field(&result.objects, field);
            let is_same = before.presence == after.presence
                && (before.text == after.text || after.presence == Presence::Copied);
            if (is_written || !is_based_on_it) && !is_same {
                self.write(&old.objects, field, &after);
            }
        }
        result.objects.clone_from(&old.objects);
    }

    fn is_named_as_a_setter(&self, function: FunctionId) -> bool {
        let definition = &self.source.functions[function];
        definition.has_receiver() && standard::setter_field(&definition.name).is_some()
    }

    /// Makes an object that has come out of a function the caller's own.
    fn adopt(
        &mut self,
        object: ObjectId,
        function: FunctionId,
        arguments: &[Value],
        span: Option<Span>,
    ) {
        let definition = &self.source.functions[function];
        let ty = self.run.births[object].ty;
        let is_changed = self.is_named_as_a_setter(function) && self.source.owner(function) == ty;
        let owner = self.source.owner(function);
        let is_of_a_builder = owner.is_some_and(|owner| self.reach.builders.contains(&owner));
        let origin = if self.is_inlined() {
            Origin::Inner
        } else if is_of_a_builder || (owner == ty && standard::is_constructor(&definition.name)) {
            Origin::Constructor
        } else {
            let is_told = arguments.iter().any(|value| {
                value.presence.is_stated()
                    || value
                        .objects
                        .iter()
                        .any(|object| self.run.births[*object].origin == Origin::Literal)
            });
            Origin::Returned {
                by: function,
                is_told,
            }
        };
        let birth = &mut self.run.births[object];
        birth.origin = origin;
        birth.is_changed = is_changed;
        birth.fate = Fate::Untouched;
        if let Some(span) = span {
            self.locate(object, span);
        }
    }
}
