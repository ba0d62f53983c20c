//! Writes to fields: those that are seen, and those that may have happened out of sight.

use std::rc::Rc;

use super::Follower;
use super::objects::{Fate, MAX_FIELD_DEPTH, ObjectId, Origin, Rest};
use super::value::{Access, Name, Presence, Spot, Value};
use crate::source::types::Kind;

impl Follower<'_> {
    /// `value` has its text.
    pub(super) fn assign(&mut self, spot: &Spot, value: Value) {
        match spot {
            Spot::Local(position) => {
                if let Some(local) = self.run.state.locals.get_mut(*position) {
                    Rc::make_mut(local).value = value;
                }
            }
            Spot::Field(objects, field) => self.write(objects, field, &value),
            Spot::Untyped {
                field,
                is_of_a_clone,
            } => {
                self.advance(&value.all_objects(), Fate::Kept);
                if !value.presence.is_empty() {
                    self.write_untyped(field);
                }
                if *is_of_a_clone && self.reach.shape.get(field).is_some() {
                    self.doubt_clone(field);
                }
            }
        }
    }

    pub(super) fn doubt_clone(&mut self, changed: &str) {
        if self.target.ty().is_some() {
            let name = &self.target.name;
            self.doubt(format!(
                "`{changed}` changes a clone whose type cannot be seen; if that is a `{name}`, this is a site"
            ));
        }
    }

    /// Changes a field of objects that exist already.
    pub(super) fn write(&mut self, objects: &[ObjectId], field: &Name, value: &Value) {
        for &object in objects {
            let mut value = value.clone();
            // It is not empty if it was used while it was full, or if this may be another object.
            let was_used = self.lineage(object).any(|whole| {
                self.run.births[whole].fate > Fate::Untouched
                    && (self.is_target(whole) || self.target.ty().is_none())
            });
            if value.presence.is_empty() && (was_used || objects.len() > 1) {
                let earlier = self.read_field(&[object], field);
                if earlier.presence != Presence::Copied || objects.len() > 1 {
                    value = earlier.join(&value, None);
                }
            }
            self.record(object, field, value.presence);
            self.mark_changed(object);
            self.run.changed_fields.insert((object, field.clone()));
            self.store(object, field, value);
        }
    }

    /// Fills a field, and notes nothing.
    pub(super) fn store(&mut self, object: ObjectId, field: &Name, mut value: Value) {
        self.advance(&value.all_objects(), Fate::Kept);
        if let Some(declared) = self.declared(object, field) {
            if value.presence == Presence::Default {
                match (declared.kind, declared.holds) {
                    (Kind::Slot, _) => value.presence = Presence::None,
                    (Kind::Flag, _) => value.presence = Presence::False,
                    (Kind::Value, Some(ty)) if self.reach.is_stepped_into(ty) => {
                        value.objects = self.default_of(ty).objects;
                        value.presence = Presence::Computed;
                        self.advance(&value.objects, Fate::Kept);
                    }
                    (Kind::Value, _) => value.presence = Presence::Computed,
                }
            }
            // An object stands for what is not known, so that a later write to a field has a place.
            if let Some(ty) = declared
                .holds
                .filter(|_| value.objects.is_empty() && !value.presence.is_empty())
            {
                let why = value
                    .note
                    .as_deref()
                    .unwrap_or("it is part of a value that is made elsewhere");
                value
                    .objects
                    .push(self.create_unseen(ty, Origin::Inner, why.to_owned()));
            }
        }
        value.place = None;
        value.access = Access::Owned;
        let fields = self.run.state.heap.entry(object).or_default();
        Rc::make_mut(fields).insert(field.clone(), value);
    }

    pub(super) fn mark_changed(&mut self, object: ObjectId) {
        for whole in self.lineage(object).collect::<Vec<_>>() {
            self.run.births[whole].is_changed = true;
        }
    }

    /// Tells of a write whatever else can see the object.
    fn record(&mut self, object: ObjectId, field: &Name, presence: Presence) {
        self.run.writes += 1;
        let whole = self.whole_of(object);
        let mut path = self.path_within(whole, object);
        path.push(field.clone());
        let origin = self.run.births[whole].origin;
        if let (Some(log), Origin::Parameter(position)) = (&mut self.run.log, origin) {
            log.of(position).paths.insert(path.clone());
        }

        let target = self.lineage(object).find(|whole| self.is_target(*whole));
        if let Some(target) = target
            && !presence.is_empty()
            && self.run.log.is_none()
        {
            let mut column = self.path_within(target, object);
            column.push(field.clone());
            self.note_filled(target, column.join("."), presence);
        }

        let is_locked = self.run.births[whole].is_behind_a_lock || self.is_locked(whole, &path);
        if let Some(original) = self.run.births[whole].original.filter(|_| is_locked) {
            let why = self.why("it is shared with a clone that changes it");
            self.blur_path(original, &path, &why);
        }
    }

    /// Notes a write that may be to a value which some other function's site has made.
    fn note_filled(&mut self, object: ObjectId, column: String, written: Presence) {
        let birth = &self.run.births[object];
        let places = match (birth.origin, &birth.rest) {
            (Origin::Found, _) => &mut self.found.filled_later,
            // A plain write makes it a site of its own, which a call of its own method does not.
            _ if written != Presence::Unknown => return,
            (Origin::Received, Rest::CopiedFrom(_)) => {
                let function = self.run.frames[0].function;
                self.filled_in_parameters.entry(function).or_default()
            }
            (Origin::Returned { .. } | Origin::Received, _) if !birth.is_changed => {
                &mut self.found.filled_later
            }
            _ => return,
        };
        let frame = &self.run.frames[0];
        places
            .entry(column)
            .or_insert_with(|| self.source.place(frame.scope, frame.line));
    }

    /// Whether `&` is enough to change the field at the end of a path.
    fn is_locked(&self, object: ObjectId, path: &[Name]) -> bool {
        let mut shape = self.shape_of(object);
        for field in path {
            let Some(declared) = shape.get(field) else {
                break;
            };
            match declared.holds {
                _ if declared.is_locked => return true,
                Some(ty) => shape = self.library.shape(ty),
                None => break,
            }
        }
        false
    }

    /// A write to a field of something that may be any object which has got out of sight.
    pub(super) fn write_untyped(&mut self, field: &Name) {
        if let Some(log) = &mut self.run.log {
            log.untyped.insert(field.clone());
            return;
        }
        let why = self.why(&format!(
            "`{field}` is written in a value whose type cannot be seen"
        ));
        for object in 0..self.run.births.len() {
            let birth = &self.run.births[object];
            let is_out_of_sight = birth.fate == Fate::Kept && birth.origin.is_made();
            let is_empty = || {
                self.run
                    .state
                    .written(object, field)
                    .is_some_and(|value| value.presence.is_empty())
            };
            if is_out_of_sight && is_empty() {
                self.store(object, field, why.clone());
            }
        }
        let place = self.here();
        let written = &mut self.found.written_untyped;
        written.entry(field.to_string()).or_insert(place);
    }

    /// An unknown value, with its cause and the current place.
    pub(super) fn why(&self, cause: &str) -> Value {
        Value::unknown(format!("{cause} at {}", self.here()).into())
    }

    /// Forgets whether a place is full, and keeps the objects in it.
    pub(super) fn blur_spot(&mut self, spot: &Spot, why: &Value) {
        match spot {
            Spot::Local(position) => {
                if let Some(local) = self.run.state.locals.get_mut(*position)
                    && (local.value.presence.is_stated()
                        || local.value.presence == Presence::Copied)
                {
                    let objects = local.value.objects.clone();
                    Rc::make_mut(local).value = Value {
                        objects,
                        ..why.clone()
                    };
                }
            }
            Spot::Field(objects, field) => {
                for &object in objects {
                    let earlier = self.read_field(&[object], field);
                    let is_value = self
                        .declared(object, field)
                        .is_some_and(|declared| declared.kind == Kind::Value);
                    if !is_value || earlier.objects.is_empty() {
                        self.record(object, field, Presence::Unknown);
                        self.mark_changed(object);
                        if !is_value || earlier.presence == Presence::Copied {
                            self.store(
                                object,
                                field,
                                Value {
                                    objects: earlier.objects,
                                    ..why.clone()
                                },
                            );
                        }
                    }
                }
            }
            Spot::Untyped { field, .. } => self.write_untyped(field),
        }
    }

    /// Forgets the field at the end of a path, or the whole object if the path is empty.
    pub(super) fn blur_path(&mut self, object: ObjectId, path: &[Name], why: &Value) {
        match path {
            [] => self.blur_all(object, Access::Mutable, why),
            [field] => {
                self.record(object, field, Presence::Unknown);
                self.blur_field(object, field, why, MAX_FIELD_DEPTH);
            }
            [field, rest @ ..] => {
                for part in self.read_field(&[object], field).objects {
                    // An object that a constructor wrapped stands in the place of its wrapper.
                    let mut tails = (0..rest.len()).map(|start| &rest[start..]);
                    if let Some(tail) = tails.find(|tail| self.declared(part, &tail[0]).is_some()) {
                        self.blur_path(part, tail, why);
                    }
                }
            }
        }
    }

    /// Forgets every field that code with this access could change.
    pub(super) fn blur_all(&mut self, object: ObjectId, access: Access, why: &Value) {
        let whole = self.whole_of(object);
        let path = self.path_within(whole, object);
        if let (Some(log), Origin::Parameter(position)) =
            (&mut self.run.log, self.run.births[whole].origin)
            && access != Access::Shared
        {
            log.of(position).paths.insert(path);
            return;
        }
        for (field, declared) in &self.shape_of(object).fields {
            if access != Access::Shared {
                self.blur_field(object, field, why, MAX_FIELD_DEPTH);
            } else if declared.is_locked && self.run.births[whole].origin != Origin::Found {
                self.blur_path(object, std::slice::from_ref(field), why);
            }
        }
    }

    fn blur_field(&mut self, object: ObjectId, field: &Name, why: &Value, depth: usize) {
        let written = self.run.state.written(object, field).cloned();
        let objects = written
            .as_ref()
            .map(|value| value.objects.clone())
            .unwrap_or_default();
        for &part in objects.iter().filter(|_| depth > 0) {
            for (inner, _) in &self.shape_of(part).fields {
                if depth == MAX_FIELD_DEPTH || self.run.state.written(part, inner).is_some() {
                    self.blur_field(part, inner, why, depth - 1);
                }
            }
        }
        // Whatever happens to a value that the site gave, there still is one.
        let is_value = self
            .declared(object, field)
            .is_some_and(|declared| declared.kind == Kind::Value);
        if !(is_value && written.is_some_and(|value| value.presence == Presence::Computed)) {
            let fields = self.run.state.heap.entry(object).or_default();
            Rc::make_mut(fields).insert(
                field.clone(),
                Value {
                    objects,
                    ..why.clone()
                },
            );
        }
    }
}
