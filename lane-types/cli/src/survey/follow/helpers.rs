//! What becomes of a value that is handed to a function which is not stepped into.
//!
//! Such a function may run a whole turn, so what it leaves in a field says nothing of what the
//! turn had. Only the fields that it may write are worked out, and those become unknown.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem;
use std::rc::Rc;

use super::calls::Argument;
use super::objects::{Fate, MAX_FIELD_DEPTH, ObjectId, Origin};
use super::value::{Access, Name, Value};
use super::{Follower, MAX_STEPS, Run};
use crate::source::FunctionId;
use crate::source::types::Kind;

/// Fields, each in the one before it. An empty path is the whole object.
type Path = Vec<Name>;

/// What one function does itself with its parameters.
#[derive(Default)]
pub(super) struct Summary {
    parameters: BTreeMap<usize, Effects>,
    /// The fields that it writes in values whose type cannot be seen.
    pub(super) untyped: BTreeSet<Name>,
    /// The functions, and the positions there, to which it hands such values.
    untyped_calls: BTreeSet<(FunctionId, usize)>,
}

#[derive(Default)]
pub(super) struct Effects {
    pub(super) paths: BTreeSet<Path>,
    /// It may be stored or returned.
    is_kept: bool,
    /// Each part that is handed on, with the function and the position there.
    handed_on: BTreeSet<(Path, FunctionId, usize)>,
    untyped: BTreeSet<Name>,
}

impl Summary {
    pub(super) fn of(&mut self, position: usize) -> &mut Effects {
        self.parameters.entry(position).or_default()
    }
}

impl Follower<'_> {
    pub(super) fn hand_to_helper(&mut self, value: &Value, helper: FunctionId, position: usize) {
        let mut objects = value.all_objects();
        objects.retain(|object| self.matters(*object));
        if objects.is_empty() {
            // It may be a collection of them, or one whose trail was lost.
            if value.access == Access::Mutable
                && value.objects.is_empty()
                && self.reach.is_borrowed_by(helper)
            {
                self.apply_untyped(helper, position);
            }
            return;
        }
        let header = self.library.header(helper);
        let name = self.source.title(helper);
        let Some(declared) = header
            .parameters
            .get(position)
            .map(|parameter| parameter.declared)
        else {
            return self.hand_to_stranger(value, &name, value.access);
        };
        for object in objects {
            if declared.holds != self.run.births[object].ty {
                // A parameter of another struct's type shows that this is another function.
                let is_generic = declared.holds.is_none();
                let alone = Value {
                    access: value.access,
                    ..Value::object(object)
                };
                match declared.access {
                    Access::Mutable if is_generic || value.access == Access::Owned => {
                        self.hand_to_stranger(&alone, &name, Access::Mutable);
                    }
                    Access::Owned if is_generic => {
                        self.advance(&[object], Fate::Kept);
                        self.apply(object, helper, position);
                    }
                    _ => self.advance(&[object], Fate::Kept),
                }
            } else if declared.access == Access::Shared && !self.has_locks(object) {
                self.advance(&[object], Fate::Used);
            } else {
                self.apply(object, helper, position);
            }
        }
    }

    fn has_locks(&self, object: ObjectId) -> bool {
        let is_locked_within = |ty| {
            self.library
                .shape(ty)
                .fields
                .iter()
                .any(|(_, declared)| declared.is_locked)
        };
        let shape = self.shape_of(object);
        shape
            .fields
            .iter()
            .any(|(_, declared)| match declared.holds {
                Some(ty) => {
                    declared.is_locked || (self.reach.is_stepped_into(ty) && is_locked_within(ty))
                }
                None => declared.is_locked && declared.kind != Kind::Value,
            })
    }

    fn apply(&mut self, object: ObjectId, helper: FunctionId, position: usize) {
        let whole = self.whole_of(object);
        let path = self.path_within(whole, object);
        let origin = self.run.births[whole].origin;
        if let Some(log) = &mut self.run.log {
            if let Origin::Parameter(own_position) = origin {
                log.of(own_position)
                    .handed_on
                    .insert((path, helper, position));
            }
            return;
        }
        // Whoever passed it in is told of this by the function's own summary.
        if matches!(origin, Origin::Parameter(_)) && whole == object && !self.is_inlined() {
            return;
        }
        let effects = self.effects(helper, position);
        let why = self.why(&format!(
            "it is handed to `{}`, which may change it,",
            self.source.title(helper)
        ));

        // Its own methods put it to use, where another function may go on with its assembly.
        let is_own_method = position == 0 && self.source.functions[helper].has_receiver();
        if !effects.paths.is_empty() && !is_own_method {
            self.mark_changed(object);
        }
        for path in &effects.paths {
            self.blur_path(object, path, &why);
        }
        let is_generic = self.library.header(helper).parameters[position]
            .declared
            .holds
            .is_none();
        if effects.is_kept || is_generic {
            for field in &effects.untyped {
                if self
                    .run
                    .state
                    .written(object, field)
                    .is_some_and(|value| value.presence.is_empty())
                {
                    self.store(object, field, why.clone());
                }
            }
        }
        self.advance(
            &[object],
            if effects.is_kept {
                Fate::Kept
            } else {
                Fate::Used
            },
        );
    }

    /// Applies what a helper does with a parameter to whichever object may have been passed.
    pub(super) fn apply_untyped(&mut self, helper: FunctionId, position: usize) {
        if let Some(log) = &mut self.run.log {
            log.untyped_calls.insert((helper, position));
            return;
        }
        for field in &self.fields_written_by(helper, position) {
            self.write_untyped(field);
        }
    }

    /// The name of each field that a function may write, at any depth within a parameter.
    pub(super) fn fields_written_by(
        &mut self,
        helper: FunctionId,
        position: usize,
    ) -> BTreeSet<Name> {
        let effects = self.effects(helper, position);
        let mut fields = effects.untyped.clone();
        fields.extend(effects.paths.iter().filter_map(|path| path.last()).cloned());
        // A method that runs a turn may lend `self` to anything. That alone puts no field in doubt.
        let is_own_method = position == 0 && self.source.functions[helper].has_receiver();
        if effects.paths.contains(&Path::new()) && !is_own_method {
            let header = self.library.header(helper);
            let parameter = header.parameters.get(position);
            let shape = match parameter.and_then(|parameter| parameter.declared.holds) {
                Some(ty) => self.library.shape(ty),
                None => self.reach.shape.clone(),
            };
            fields.extend(shape.fields.iter().map(|(name, _)| name.clone()));
        }
        fields
    }

    /// A `&mut` that comes back from a helper may lead into anything that was lent to it.
    pub(super) fn lend_back(&mut self, result: &mut Value, arguments: &[Argument<'_>]) {
        let Some(ty) = result
            .objects
            .first()
            .and_then(|object| self.run.births[*object].ty)
        else {
            return;
        };
        let mut lent = Vec::new();
        for object in arguments
            .iter()
            .flat_map(|(value, _)| value.objects.clone())
        {
            if self.run.births[object].ty == Some(ty) {
                lent.push(object);
            }
            for (field, declared) in &self.shape_of(object).fields {
                if declared.holds == Some(ty) {
                    lent.extend(self.read_field(&[object], field).objects);
                }
            }
        }
        if !lent.is_empty() {
            result.objects = lent;
        }
    }

    /// Hands a value to code that may name its fields, and that cannot be seen.
    pub(super) fn hand_to_stranger(&mut self, value: &Value, name: &str, access: Access) {
        let mut objects = value.all_objects();
        self.advance(&objects, Fate::Kept);
        objects.retain(|object| self.matters(*object));
        for object in objects {
            let why = self.why(&format!("it is handed to `{name}`"));
            self.blur_all(object, access, &why);
            if access == Access::Mutable {
                self.mark_changed(object);
            }
        }
    }

    /// Hands a value to another crate, which can change it only through a `&mut`.
    pub(super) fn hand_outside(&mut self, value: &Value, name: &str) {
        match value.access {
            Access::Mutable => self.hand_to_stranger(value, name, Access::Mutable),
            Access::Owned => self.advance(&value.all_objects(), Fate::Kept),
            Access::Shared => self.advance(&value.all_objects(), Fate::Used),
        }
    }

    /// What a function does with a parameter, itself or through any that it hands it on to.
    fn effects(&mut self, function: FunctionId, position: usize) -> Rc<Effects> {
        if let Some(known) = self.effects.get(&(function, position)) {
            return known.clone();
        }
        let mut all = Effects::default();
        let mut seen = HashSet::new();
        let mut waiting = vec![(Path::new(), function, position)];
        while let Some(entry) = waiting.pop() {
            if entry.0.len() >= MAX_FIELD_DEPTH || !seen.insert(entry.clone()) {
                continue;
            }
            let (prefix, function, position) = entry;
            let within = |path: &Path| [&prefix[..], &path[..]].concat();
            let summary = self.summary(function);
            if prefix.is_empty() {
                all.untyped.extend(summary.untyped.iter().cloned());
                for (callee, position) in &summary.untyped_calls {
                    let callee = self.summary(*callee);
                    let paths = callee
                        .parameters
                        .get(position)
                        .into_iter()
                        .flat_map(|effects| &effects.paths);
                    all.untyped
                        .extend(paths.filter_map(|path| path.first().cloned()));
                }
            }
            let Some(own) = summary.parameters.get(&position) else {
                continue;
            };
            all.is_kept |= own.is_kept && prefix.is_empty();
            all.paths.extend(own.paths.iter().map(within));
            waiting.extend(
                own.handed_on
                    .iter()
                    .map(|(path, callee, position)| (within(path), *callee, *position)),
            );
        }
        let all = Rc::new(all);
        self.effects.insert((function, position), all.clone());
        all
    }

    fn summary(&mut self, function: FunctionId) -> Rc<Summary> {
        if let Some(known) = self.summaries.get(&function) {
            return known.clone();
        }
        let outer = mem::replace(
            &mut self.run,
            Run {
                log: Some(Summary::default()),
                ..Run::default()
            },
        );
        self.enter(function);
        self.bind_unknown_parameters(function);
        let exits = self
            .library
            .body_once(function)
            .map(|body| self.leave(&body));
        let is_whole = exits.is_some() && self.run.steps <= MAX_STEPS;
        for exit in exits.into_iter().flatten() {
            self.advance(&exit.value.all_objects(), Fate::Kept);
        }
        let run = mem::replace(&mut self.run, outer);
        let mut summary = run.log.unwrap_or_default();
        for birth in &run.births {
            if let Origin::Parameter(position) = birth.origin {
                summary.of(position).is_kept = birth.fate >= Fate::Kept;
                if !is_whole {
                    summary.of(position).paths.insert(Path::new());
                }
            }
        }
        let summary = Rc::new(summary);
        self.summaries.insert(function, summary.clone());
        summary
    }
}
