//! What is known at one point of a function, and how two paths' knowledge is joined.

use std::collections::BTreeMap;
use std::rc::Rc;

use syn::Expr;

use super::Follower;
use super::objects::ObjectId;
use super::value::{Name, Text, Value};

/// The fields of one object that have been written.
pub(super) type Fields = BTreeMap<Name, Value>;

/// Cloned at each branch, so its parts are shared until they change.
#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) locals: Vec<Rc<Local>>,
    /// An object that is a part of another has an entry only once it is written to.
    pub(super) heap: BTreeMap<ObjectId, Rc<Fields>>,
    /// The path has returned, jumped or panicked.
    pub(super) has_ended: bool,
}

#[derive(Clone)]
pub(super) struct Local {
    pub(super) name: Name,
    pub(super) value: Value,
    pub(super) is_mutable: bool,
}

/// One way out of a function.
pub(super) struct Exit {
    pub(super) state: State,
    pub(super) value: Value,
    /// It is an `Err` or a panic.
    pub(super) is_failure: bool,
    /// The objects that had been put to use by then.
    pub(super) used: Vec<ObjectId>,
}

impl State {
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| *local.name == *name)
    }

    pub(super) fn written(&self, object: ObjectId, field: &str) -> Option<&Value> {
        self.heap.get(&object)?.get(field)
    }

    /// Whether a pass through a loop has changed what the next pass would find in `self`.
    pub(super) fn is_changed_in(&self, later: &Self) -> bool {
        let differs = |old: &Value, new: &Value| old.presence != new.presence;
        let mut locals = self.locals.iter().zip(&later.locals);
        locals.any(|(old, new)| differs(&old.value, &new.value))
            || self.heap.iter().any(|(object, fields)| {
                let is_same = later
                    .heap
                    .get(object)
                    .is_some_and(|new| Rc::ptr_eq(fields, new));
                !is_same
                    && fields.iter().any(|(name, old)| {
                        later
                            .written(*object, name)
                            .is_some_and(|new| differs(old, new))
                    })
            })
    }
}

impl Follower<'_> {
    /// Joins another path into the current one. `condition` is the test that leads down the other.
    pub(super) fn merge(&mut self, other: State, condition: Option<&Expr>) {
        if other.has_ended {
            return;
        }
        if self.run.state.has_ended {
            self.run.state = other;
            return;
        }
        let condition = condition.filter(|_| self.run.log.is_none());
        let mut spelled = None;
        let mut test = |follower: &Self| -> Option<Text> {
            spelled
                .get_or_insert_with(|| condition.map(|test| follower.spell(test)))
                .clone()
        };

        self.run.state.locals.truncate(other.locals.len());
        for position in 0..self.run.state.locals.len() {
            let ours = &self.run.state.locals[position];
            let theirs = &other.locals[position];
            if !Rc::ptr_eq(ours, theirs) {
                let value = theirs.value.join(&ours.value, test(self).as_ref());
                Rc::make_mut(&mut self.run.state.locals[position]).value = value;
            }
        }

        let ours = self.run.state.clone();
        let only_ours = ours
            .heap
            .keys()
            .filter(|object| !other.heap.contains_key(object));
        for &object in other.heap.keys().chain(only_ours) {
            let our_fields = ours.heap.get(&object);
            let their_fields = other.heap.get(&object);
            let whole = self.whole_of(object);
            if our_fields
                .zip(their_fields)
                .is_some_and(|(a, b)| Rc::ptr_eq(a, b))
                || !other.heap.contains_key(&whole)
            {
                continue;
            }
            if !ours.heap.contains_key(&whole) {
                self.run
                    .state
                    .heap
                    .extend(their_fields.map(|fields| (object, fields.clone())));
                continue;
            }
            let mut joined = Fields::new();
            for name in our_fields
                .into_iter()
                .chain(their_fields)
                .flat_map(|fields| fields.keys())
            {
                if !joined.contains_key(name) {
                    let our_value = self.field_in(&ours, object, name);
                    let their_value = self.field_in(&other, object, name);
                    joined.insert(
                        name.clone(),
                        their_value.join(&our_value, test(self).as_ref()),
                    );
                }
            }
            self.run.state.heap.insert(object, Rc::new(joined));
        }
    }

    /// Walks something that may not run.
    pub(super) fn perhaps<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.run.state.clone();
        let result = walk(self);
        let after = std::mem::replace(&mut self.run.state, before);
        self.merge(after, None);
        result
    }

    /// Forgets the variables that `walk` declares.
    pub(super) fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.run.state.locals.len();
        let result = walk(self);
        self.run.state.locals.truncate(count);
        result
    }
}
