//! The structs that a function touches: where each came from, and what its fields read as.

use std::rc::Rc;

use super::Follower;
use super::library::{Declared, Shape};
use super::state::State;
use super::value::{Name, Presence, Text, Value};
use crate::source::{FunctionId, TypeId};

pub(super) type ObjectId = usize;

/// How far fields of fields are followed.
pub(super) const MAX_FIELD_DEPTH: usize = 4;

/// What holds of an object on every path.
#[derive(Clone)]
pub(super) struct Birth {
    /// A call of the target function is an object with no type, whose fields are its parameters.
    pub(super) ty: Option<TypeId>,
    pub(super) origin: Origin,
    /// The line and the column where it appears in the outermost function.
    pub(super) position: (usize, usize),
    pub(super) rest: Rest,
    /// The object and the field that it was read from.
    pub(super) part_of: Option<(ObjectId, Name)>,
    /// What it was cloned from, with which it shares whatever is behind an `Arc`.
    pub(super) original: Option<ObjectId>,
    /// It was reached through a lock, so it may be the same value as its original.
    pub(super) is_behind_a_lock: bool,
    pub(super) is_changed: bool,
    pub(super) fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Literal,
    /// `new`, `default`, or a builder's end.
    Constructor,
    /// Any other function that returns one. An argument may have stated a cell.
    Returned {
        by: FunctionId,
        is_told: bool,
    },
    Clone,
    /// It is the function's to keep, and was made out of sight.
    Received,
    /// A parameter by its position, in which `self` comes first.
    Parameter(usize),
    /// It lives in something else.
    Found,
    /// It was made in a function that was stepped into, and has not come out.
    Inner,
}

/// What the fields read as that have not been written.
#[derive(Clone)]
pub(super) enum Rest {
    /// The same as in this.
    CopiedFrom(Text),
    /// Whatever they are when the program runs.
    Existing,
    /// Why they cannot be seen.
    Unseen(Name),
}

/// Each follows from those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Untouched,
    Used,
    /// It is stored or returned, so other code can change it.
    Kept,
    /// It only served to make another, and is no site.
    Absorbed,
}

impl Origin {
    /// Whether the walk saw it being made.
    pub(super) fn is_made(self) -> bool {
        !matches!(self, Self::Parameter(_) | Self::Found)
    }
}

impl Follower<'_> {
    pub(super) fn create(&mut self, ty: Option<TypeId>, origin: Origin, rest: Rest) -> ObjectId {
        let is_inner = self.is_inlined() && origin.is_made();
        let object = self.run.births.len();
        self.run.births.push(Birth {
            ty,
            origin: if is_inner { Origin::Inner } else { origin },
            position: (self.run.frames[0].line, 0),
            rest,
            part_of: None,
            original: None,
            is_behind_a_lock: false,
            is_changed: false,
            fate: Fate::Untouched,
        });
        self.run.state.heap.insert(object, Rc::default());
        object
    }

    /// Puts an object down to `span`, unless that is in a function that was stepped into.
    pub(super) fn locate(&mut self, object: ObjectId, span: proc_macro2::Span) {
        if !self.is_inlined() {
            self.run.births[object].position = (self.line_of(span), span.start().column);
        }
    }

    pub(super) fn create_unseen(&mut self, ty: TypeId, origin: Origin, why: String) -> ObjectId {
        self.create(Some(ty), origin, Rest::Unseen(why.into()))
    }

    pub(super) fn is_target(&self, object: ObjectId) -> bool {
        self.run.births[object].ty == self.target.ty()
    }

    /// The object, then each that it is a part of.
    pub(super) fn lineage(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        let whole = |part: &ObjectId| Some(self.run.births[*part].part_of.as_ref()?.0);
        std::iter::successors(Some(object), whole)
    }

    pub(super) fn whole_of(&self, object: ObjectId) -> ObjectId {
        self.lineage(object).last().unwrap_or(object)
    }

    /// The fields that lead from `whole` to its part.
    pub(super) fn path_within(&self, whole: ObjectId, part: ObjectId) -> Vec<Name> {
        let parts = self.lineage(part).take_while(|object| *object != whole);
        let links = parts.filter_map(|object| self.run.births[object].part_of.as_ref());
        let mut path: Vec<Name> = links.map(|(_, field)| field.clone()).collect();
        path.reverse();
        path
    }

    /// Whether what happens to the object could show in the table.
    pub(super) fn matters(&self, object: ObjectId) -> bool {
        self.lineage(object).any(|whole| {
            let birth = &self.run.births[whole];
            let is_followed = birth.ty.is_some_and(|ty| self.reach.is_stepped_into(ty));
            match birth.origin {
                Origin::Parameter(_) if self.run.log.is_some() => true,
                Origin::Literal => true,
                origin => self.is_target(whole) || (is_followed && origin.is_made()),
            }
        })
    }

    pub(super) fn shape_of(&self, object: ObjectId) -> Rc<Shape> {
        match self.run.births[object].ty {
            Some(ty) => self.library.shape(ty),
            None => self.reach.shape.clone(),
        }
    }

    pub(super) fn declared(&self, object: ObjectId, field: &str) -> Option<Declared> {
        self.shape_of(object).get(field)
    }

    pub(super) fn advance(&mut self, objects: &[ObjectId], fate: Fate) {
        for object in objects {
            let birth = &mut self.run.births[*object];
            birth.fate = birth.fate.max(fate);
        }
    }

    /// A field of whichever of the objects have it.
    pub(super) fn read_field(&mut self, objects: &[ObjectId], field: &Name) -> Value {
        let mut result: Option<Value> = None;
        for &object in objects {
            if self.declared(object, field).is_none() {
                continue;
            }
            let mut value = match self.run.state.written(object, field) {
                Some(value) => value.clone(),
                None => self.unwritten(object, field),
            };
            let is_of_a_target = self.lineage(object).any(|whole| self.is_target(whole));
            if value.presence == Presence::Copied && (!is_of_a_target || self.target.ty().is_none())
            {
                value.presence = Presence::Computed;
            }
            let leads_to_a_site = self.run.births[object]
                .ty
                .is_some_and(|ty| self.reach.leads_to_a_site(ty));
            if value.presence == Presence::Unseen && !is_of_a_target && !leads_to_a_site {
                value = value.unwrapped();
            }
            result =
                Some(result.map_or_else(|| value.clone(), |earlier| earlier.join(&value, None)));
        }
        result.unwrap_or_default()
    }

    pub(super) fn field_in(&mut self, state: &State, object: ObjectId, field: &Name) -> Value {
        match state.written(object, field) {
            Some(value) => value.clone(),
            None => self.unwritten(object, field),
        }
    }

    fn unwritten(&mut self, object: ObjectId, field: &Name) -> Value {
        let Some(declared) = self.declared(object, field) else {
            return Value::with(Presence::Unseen);
        };
        let (mut value, rest) = match &self.run.births[object].rest {
            Rest::CopiedFrom(original) => {
                let place = original.followed_by(&format!(".{}", super::spelling::raw(field)));
                let text = Some(place.followed_by(".clone()"));
                (
                    Value {
                        text,
                        ..Value::with(Presence::Copied)
                    },
                    Rest::CopiedFrom(place),
                )
            }
            Rest::Existing if self.is_target(object) => {
                (Value::with(Presence::Copied), Rest::Existing)
            }
            Rest::Existing => (Value::default(), Rest::Existing),
            Rest::Unseen(why) => {
                let note = Some(why.clone());
                (
                    Value {
                        note,
                        ..Value::with(Presence::Unseen)
                    },
                    Rest::Unseen(why.clone()),
                )
            }
        };
        if declared.holds.is_some() && self.lineage(object).count() <= 2 * MAX_FIELD_DEPTH {
            let births = &mut self.run.births;
            let part = self
                .run
                .parts
                .entry((object, field.clone()))
                .or_insert_with(|| {
                    births.push(Birth {
                        ty: declared.holds,
                        origin: Origin::Found,
                        position: births[object].position,
                        rest,
                        part_of: Some((object, field.clone())),
                        original: None,
                        is_behind_a_lock: false,
                        is_changed: false,
                        fate: Fate::Untouched,
                    });
                    births.len() - 1
                });
            value.objects.push(*part);
        }
        value
    }

    /// A site's own clone is copied throughout, whatever is known of the original. A setter's or
    /// a builder's keeps what is known.
    pub(super) fn cloned(&mut self, original: ObjectId, text: &Text) -> ObjectId {
        let Birth {
            ty, origin, rest, ..
        } = self.run.births[original].clone();
        let keeps_fields = origin.is_made() && (self.is_inlined() || !self.is_target(original));
        let rest = if keeps_fields {
            rest
        } else {
            Rest::CopiedFrom(text.clone())
        };
        let clone = self.create(ty, Origin::Clone, rest);
        self.run.births[clone].original = Some(original);
        if origin.is_made() {
            self.advance(&[original], Fate::Kept);
        }
        if keeps_fields {
            let mut fields = self
                .run
                .state
                .heap
                .get(&original)
                .map(|fields| (**fields).clone())
                .unwrap_or_default();
            for value in fields.values_mut() {
                self.detach(value, MAX_FIELD_DEPTH);
            }
            self.run.state.heap.insert(clone, Rc::new(fields));
        }
        clone
    }

    /// Gives a value objects of its own, so that a change to a clone's part is not the original's.
    fn detach(&mut self, value: &mut Value, depth: usize) {
        if depth == 0 {
            value.objects.clear();
        }
        for object in &mut value.objects {
            let mut fields = self
                .run
                .state
                .heap
                .get(object)
                .map(|fields| (**fields).clone())
                .unwrap_or_default();
            for inner in fields.values_mut() {
                self.detach(inner, depth - 1);
            }
            let mut birth = self.run.births[*object].clone();
            birth.part_of = None;
            birth.original = Some(*object);
            *object = self.run.births.len();
            self.run.births.push(birth);
            self.run.state.heap.insert(*object, Rc::new(fields));
        }
    }
}
