//! Decides which of the places that make a value count as its sites.
//!
//! `fn lead() -> Loop { Loop { … } }` is a site, and a plain call of it is not. With `Loop::new`
//! it is the other way round, since its callers go on to fill in what it leaves empty.

use std::collections::{BTreeMap, BTreeSet};

use lane_types::report::survey::Is;

use super::objects::{Fate, ObjectId, Origin};
use super::value::Access;
use super::{Followed, Follower, Row, standard};
use crate::source::FunctionId;

#[derive(Clone, Copy)]
pub(super) struct Standing {
    origin: Origin,
    is_changed: bool,
    /// It is the result of a function of the target's, or of a builder's.
    is_own_result: bool,
}

impl Follower<'_> {
    /// Nothing, if the object is no site whatever other functions do.
    pub(super) fn standing(
        &self,
        object: ObjectId,
        function: FunctionId,
        is_returned: bool,
    ) -> Option<Standing> {
        let birth = &self.run.births[object];
        let may_be_a_site = match birth.origin {
            Origin::Literal | Origin::Constructor | Origin::Returned { .. } => true,
            Origin::Clone | Origin::Received => birth.is_changed,
            Origin::Parameter(_) | Origin::Found | Origin::Inner => false,
        };
        if !may_be_a_site || !self.is_target(object) || birth.fate == Fate::Absorbed {
            return None;
        }
        let is_own_result = is_returned
            && self
                .source
                .owner(function)
                .is_some_and(|owner| self.reach.leads_to_a_site(owner));
        let definition = &self.source.functions[function];
        let is_setter =
            definition.has_receiver() && standard::setter_field(&definition.name).is_some();
        if is_own_result && (is_setter || ["default", "clone"].contains(&&*definition.name)) {
            return None;
        }
        Some(Standing {
            origin: birth.origin,
            is_changed: birth.is_changed,
            is_own_result,
        })
    }

    /// Leaves out the rows that others stand for.
    pub(super) fn finish(mut self) -> Followed {
        let mut rows = std::mem::take(&mut self.found.rows);
        // If no site was seen to hand its value to such a function, any may.
        for (function, columns) in &self.filled_in_parameters {
            let first_parameter = usize::from(self.source.functions[*function].has_receiver());
            let mut handed = self.effects.keys();
            if !handed.any(|(helper, position)| helper == function && *position >= first_parameter)
            {
                self.found.filled_later.extend(columns.clone());
            }
        }
        let constructors = self.constructors(&rows);
        let mut marks_by_function: BTreeMap<FunctionId, Vec<Vec<Is>>> = BTreeMap::new();
        for row in &rows {
            marks_by_function
                .entry(row.function)
                .or_default()
                .push(marks(row));
        }
        rows.retain(|row| match row.standing {
            Standing {
                is_own_result: true,
                ..
            } if constructors.contains(&row.function) => false,
            Standing {
                origin: Origin::Returned { by, is_told },
                is_changed: false,
                ..
            } => {
                let is_unlike_its_source = marks_by_function
                    .get(&by)
                    .is_some_and(|own| !own.contains(&marks(row)));
                constructors.contains(&by) || (is_told && is_unlike_its_source)
            }
            _ => true,
        });
        rows.sort_by(|a, b| a.place.cmp(&b.place));
        Followed { rows, ..self.found }
    }

    /// The functions whose calls are sites, in place of their bodies.
    fn constructors(&self, rows: &[Row]) -> BTreeSet<FunctionId> {
        let mut constructors: BTreeSet<FunctionId> = self
            .called
            .iter()
            .copied()
            .filter(|function| self.serves_callers(*function))
            .collect();
        let may_be_one = |function: FunctionId| {
            let definition = &self.source.functions[function];
            self.source.owner(function) == self.target.ty()
                && !definition.has_receiver()
                && standard::may_be_constructor(&definition.name)
        };
        loop {
            let count = constructors.len();
            for row in rows {
                let is_passed_on =
                    row.standing.is_own_result && constructors.contains(&row.function);
                if let Origin::Returned { by, .. } = row.standing.origin
                    && may_be_one(by)
                    && (row.standing.is_changed || is_passed_on)
                {
                    constructors.insert(by);
                }
            }
            if constructors.len() == count {
                return constructors;
            }
        }
    }

    fn serves_callers(&self, function: FunctionId) -> bool {
        let Some(owner) = self
            .source
            .owner(function)
            .filter(|owner| self.reach.leads_to_a_site(*owner))
        else {
            return false;
        };
        let definition = &self.source.functions[function];
        let header = self.library.header(function);
        let receiver = header
            .parameters
            .first()
            .filter(|_| definition.has_receiver());
        receiver.is_some_and(|receiver| receiver.declared.access == Access::Owned)
            || standard::is_constructor(&definition.name)
            || self.reach.builders.contains(&owner)
    }
}

/// What a row does with the target's own fields.
fn marks(row: &Row) -> Vec<Is> {
    let own = row.cells.iter().filter(|(name, _)| !name.contains('.'));
    own.map(|(_, seen)| seen.cell.is).collect()
}
