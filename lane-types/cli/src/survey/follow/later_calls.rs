//! Looks for calls of a method that may fill a field after its site has let the value go.
//!
//! A method such as `run` shares its name with calls in thousands of functions. So its callers are
//! read only while one of them could still put an `empty` cell in doubt.

use std::collections::{BTreeSet, HashSet};

use lane_types::report::survey::Is;

use super::Follower;
use super::value::Name;
use crate::source::FunctionId;

impl Follower<'_> {
    pub(super) fn read_later_calls(&mut self, mut already_read: BTreeSet<FunctionId>) {
        let empty_fields = self.fields_of_empty_cells();
        if empty_fields.is_empty() {
            return;
        }
        let mut methods = self.reach.own_mutating_methods(self.source);
        methods.extend(self.reach.methods_that_fill_a_part(self.source));
        for method in methods {
            let mut at_stake = self.fields_written_by(method, 0);
            at_stake.retain(|field| empty_fields.contains(field));
            for caller in self.reach.callers(self.source, method) {
                at_stake.retain(|field| !self.found.written_untyped.contains_key(&**field));
                if at_stake.is_empty() {
                    break;
                }
                if already_read.insert(caller) {
                    self.read(caller);
                }
            }
        }
    }

    /// The fields on the way to each empty cell of a value that other code can reach.
    fn fields_of_empty_cells(&self) -> HashSet<Name> {
        let kept = self.found.rows.iter().filter(|row| row.is_kept);
        kept.flat_map(|row| &row.cells)
            .filter(|(_, seen)| seen.cell.is == Is::Empty)
            .flat_map(|(column, _)| column.split('.').map(Name::from))
            .collect()
    }
}
