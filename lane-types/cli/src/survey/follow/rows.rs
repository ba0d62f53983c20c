//! Picks the sites from among a function's objects, and reads off their cells.

use std::collections::BTreeMap;

use lane_types::report::survey::{Cell, Is};

use super::Follower;
use super::objects::{Fate, MAX_FIELD_DEPTH, ObjectId, Origin, Rest};
use super::standing::Standing;
use super::state::{Exit, State};
use super::value::{Name, Presence, Value};
use crate::source::types::{Holds, Kind};
use crate::source::{FunctionId, Place};

/// One site.
pub(in crate::survey) struct Row {
    pub(in crate::survey) function: FunctionId,
    pub(in crate::survey) place: Place,
    /// By dotted name, in the order of their declarations.
    pub(in crate::survey) cells: Vec<(String, Seen)>,
    /// Other code can change its value afterwards.
    pub(in crate::survey) is_kept: bool,
    pub(super) standing: Standing,
}

#[derive(Clone)]
pub(in crate::survey) struct Seen {
    pub(in crate::survey) cell: Cell,
    /// Its expression can be pasted where the value is wanted.
    pub(in crate::survey) is_code: bool,
    /// The site itself spells out the struct that has it.
    pub(in crate::survey) is_spelled_out: bool,
    pub(in crate::survey) holds: Holds,
}

/// A cell before its kind is applied.
struct Reading {
    value: Value,
    kind: Option<Kind>,
    holds: Holds,
    is_spelled_out: bool,
}

impl Follower<'_> {
    pub(super) fn add_rows(&mut self, function: FunctionId, exits: &[Exit]) {
        // A loop's body is walked more than once, and a constructor may have several literals.
        let mut sites: BTreeMap<(usize, usize), (Standing, Vec<ObjectId>)> = BTreeMap::new();
        for object in 0..self.run.births.len() {
            let is_returned = exits
                .iter()
                .any(|exit| exit.value.all_objects().contains(&object));
            if is_returned {
                self.advance(&[object], Fate::Kept);
            }
            if let Some(standing) = self.standing(object, function, is_returned) {
                let position = self.run.births[object].position;
                sites
                    .entry(position)
                    .or_insert((standing, Vec::new()))
                    .1
                    .push(object);
            }
        }
        for ((line, _), (standing, objects)) in sites {
            let mut readings: Vec<(String, Reading)> = Vec::new();
            for &object in &objects {
                for exit in exits_that_count(exits, object) {
                    self.read_object(&exit.state, object, "", &mut readings);
                }
            }
            if !readings.is_empty() {
                self.found.rows.push(Row {
                    function,
                    place: self
                        .source
                        .place(self.source.functions[function].scope, line),
                    cells: readings
                        .into_iter()
                        .map(|(name, reading)| (name, reading.into_seen()))
                        .collect(),
                    is_kept: objects
                        .iter()
                        .any(|object| self.run.births[*object].fate == Fate::Kept),
                    standing,
                });
            }
        }
    }

    /// Joins an object's fields, and those of the objects in them, into `readings`.
    fn read_object(
        &mut self,
        state: &State,
        object: ObjectId,
        prefix: &str,
        readings: &mut Vec<(String, Reading)>,
    ) {
        let shape = self.shape_of(object);
        let mut fields: Vec<Name> = shape.fields.iter().map(|(name, _)| name.clone()).collect();
        let written = state
            .heap
            .get(&object)
            .into_iter()
            .flat_map(|fields| fields.keys());
        fields.extend(written.filter(|name| shape.get(name).is_none()).cloned());

        let birth = self.run.births[object].clone();
        let declared = birth
            .ty
            .map_or(&[][..], |ty| self.source.types[ty].fields());
        for field in fields {
            let is_written = state.written(object, &field).is_some();
            let has_part = self.run.parts.contains_key(&(object, field.clone()));
            let mut value = self.field_in(state, object, &field);
            if !is_written
                && matches!(birth.rest, Rest::Existing)
                && value.presence == Presence::Computed
            {
                value = Value::unknown("it is part of a value that is made elsewhere".into());
            }
            let name = format!("{prefix}{field}");
            let mut parts = value.objects.clone();
            let reading = Reading {
                value,
                kind: shape.get(&field).map(|declared| declared.kind),
                holds: declared
                    .iter()
                    .find(|declared| *declared.name == *field)
                    .map_or(Holds::Other, |declared| declared.holds),
                is_spelled_out: birth.origin == Origin::Literal
                    || self.run.changed_fields.contains(&(object, field.clone())),
            };
            match readings.iter_mut().find(|(other, _)| *other == name) {
                Some((_, earlier)) => earlier.value = earlier.value.join(&reading.value, None),
                None => readings.push((name.clone(), reading)),
            }
            parts.retain(|part| {
                (is_written || has_part)
                    && !self.is_target(*part)
                    && state.heap.contains_key(&self.whole_of(*part))
            });
            for part in parts
                .into_iter()
                .filter(|_| name.matches('.').count() + 1 < MAX_FIELD_DEPTH)
            {
                self.read_object(state, part, &format!("{name}."), readings);
            }
        }
    }
}

/// An object that is dropped half made, on the way out with an error, says nothing of its lane.
fn exits_that_count(exits: &[Exit], object: ObjectId) -> Vec<&Exit> {
    let rank = |exit: &Exit| {
        let is_finished = exit.used.contains(&object) || exit.value.all_objects().contains(&object);
        (
            is_finished && !exit.is_failure,
            is_finished,
            !exit.is_failure,
        )
    };
    let mut with_it: Vec<&Exit> = exits
        .iter()
        .filter(|exit| exit.state.heap.contains_key(&object))
        .collect();
    let best = with_it.iter().map(|exit| rank(exit)).max();
    with_it.retain(|exit| Some(rank(exit)) == best);
    with_it
}

impl Reading {
    fn into_seen(self) -> Seen {
        let is = match (self.value.presence, self.kind) {
            (Presence::Copied, _) => Is::Copied,

            // Its type may be an alias from another crate, or an enum that has a `None`.
            (Presence::None | Presence::False, Some(Kind::Value))
            | (Presence::Unknown | Presence::Unseen, _) => Is::Unknown,
            (Presence::Partly, _) | (Presence::Computed, None | Some(Kind::Slot | Kind::Flag)) => {
                Is::Sometimes
            }
            (_, Some(Kind::Value))
            | (Presence::Some | Presence::True, _)
            | (Presence::False, Some(Kind::Slot)) => Is::Set,
            (Presence::None | Presence::False | Presence::Default, _) => Is::Empty,
        };
        let Value {
            text,
            note,
            presence,
            ..
        } = self.value;
        let is_of_a_strange_type = is == Is::Unknown && presence.is_empty();
        let note = match note {
            _ if is_of_a_strange_type => {
                Some("its type is not written as an `Option` or a `bool`".to_owned())
            }
            note => note.map(|note| note.to_string()),
        };
        Seen {
            is_code: text.as_ref().is_some_and(|text| text.is_code)
                && (is != Is::Unknown || is_of_a_strange_type),
            is_spelled_out: self.is_spelled_out,
            holds: self.holds,
            cell: Cell {
                is,
                expression: text.map(|text| text.words.to_string()).unwrap_or_default(),
                note,
            },
        }
    }
}
