//! Tries a change to one cell against the rules, without making it.

use super::cells::{self, Table};
use super::rule::{self, Column, Excess};
use super::{kinds, marks::Marks, requires};
use crate::model::{Posture, Presence};

/// What a cell needs beside a posture that suits it.
pub(super) enum Needs {
    Nothing,
    /// An escape, or a word on the field, that allows this excess.
    Allowing(Excess),
    /// The lane escapes the cell, and would no longer need to.
    ItsEscapeRemoved,
}

pub(super) struct Trial<'a, 't> {
    table: &'a Table<'t>,
    row: usize,
    column: usize,
}

impl<'a, 't> Trial<'a, 't> {
    pub(super) fn new(table: &'a Table<'t>, row: usize, column: usize) -> Self {
        Self { table, row, column }
    }

    /// What the cell would need with this posture, if its field had these marks.
    /// `None` if nothing would make the posture do.
    pub(super) fn needs(&self, marks: Marks, posture: &Posture) -> Option<Needs> {
        let Self { table, row, column } = *self;
        let lane = &table.lanes.list[row];
        let capability = &table.slots.list[column];
        let would_make_a_child = posture.inherits() && !lane.takes_parent;
        let names_a_shared_field = capability.options.shared && !matches!(posture, Posture::Shared);
        if would_make_a_child || names_a_shared_field || !kinds::fits(capability, marks, posture) {
            return None;
        }

        let mut presence = cells::presence(capability.kind, posture);
        let mut excess = None;
        let mut could_skip_narrow = false;
        if rule::is_compared(lane) {
            let changed = Column::changed(table, column, marks, row, posture);
            presence = changed.presence(row);
            excess = changed.excess(row);
            could_skip_narrow = changed.can_narrow(row) && !matches!(posture, Posture::Narrowed(_));
        }
        let is_never_held = posture.inherits() && presence == Presence::Never;
        if is_never_held || !requires::would_hold(table, row, column, posture, presence) {
            return None;
        }

        let has_escape = lane
            .escapes
            .iter()
            .any(|(name, _)| *name == capability.name);
        Some(match excess {
            Some(excess) if !has_escape => Needs::Allowing(excess),
            None if has_escape && !could_skip_narrow => Needs::ItsEscapeRemoved,
            _ => Needs::Nothing,
        })
    }

    /// The postures of the lanes that this one is compared with, and is not built from.
    pub(super) fn absent_postures(&self) -> impl Iterator<Item = &'t Posture> {
        let others = rule::absent_lanes(self.table.lanes, self.row).into_iter();
        others.filter_map(|other| Some(self.table.rows[other.row()?][self.column]?.posture))
    }
}
