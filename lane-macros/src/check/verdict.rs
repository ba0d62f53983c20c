//! The errors for a cell that breaks the rule for children.

use super::cells::{Cell, Table};
use super::rule::{self, Column, Excess, Other};
use super::{advice::Adviser, choice, forks::Parent, kinds::NEEDS_A_MARK, marks};
use crate::errors::Errors;
use crate::model::{Effect, Lane, Posture, Text};

/// One cell, with all that is known of its parents.
pub(super) struct Case<'a, 't> {
    pub(super) table: &'a Table<'t>,
    pub(super) column: &'a Column<'t>,
    /// The column's place in the table.
    pub(super) index: usize,
    pub(super) row: usize,
    pub(super) lane: &'t Lane,
    pub(super) cell: Cell<'t>,
}

impl<'a, 't> Case<'a, 't> {
    fn adviser(&self) -> Adviser<'a, 't> {
        Adviser::new(self.table, self.row, self.index)
    }

    /// Whether the mistake is more likely a word that the field lacks than this lane's posture.
    pub(super) fn is_for_want_of_a_word(&self, excess: Excess) -> bool {
        match excess {
            Excess::Unmarked | Excess::Changes => true,
            Excess::Replaces(_) => self.column.marks.effect.is_none(),
            Excess::Gains(_) | Excess::Sheds(_) => false,
        }
    }

    pub(super) fn report_excess(&self, excess: Excess, errors: &mut Errors) {
        let name = self.cell.written;
        let lane = &self.lane.name;
        let marks = self.column.marks;
        let problem = match excess {
            Excess::Unmarked => format!(
                "decides `{name}` for itself, {NEEDS_A_MARK}\nnote: without a mark, nothing tells whether `{lane}` could do more than {}",
                self.counterpart()
            ),
            Excess::Gains(other) => format!(
                "could hold the power `{name}` where {} lacks it",
                self.describe(other)
            ),
            Excess::Sheds(other) => {
                let or_later = if marks.fills_later() {
                    ", or gains it by `tighten`"
                } else {
                    ""
                };
                format!(
                    "could lack the restriction `{name}` where {} has it{or_later}",
                    self.describe(other)
                )
            }
            Excess::Replaces(other) if marks.effect == Some(Effect::Restriction) => format!(
                "sets its own `{name}`, and so could loosen the restriction that {} has",
                self.describe(other)
            ),
            Excess::Replaces(other) => format!(
                "sets its own `{name}`, and so could do more than {} can",
                self.describe(other)
            ),
            Excess::Changes => format!(
                "could exceed its parent by changing `{name}`, which is `mutable` and has no `narrow`"
            ),
        };
        let cause = self.differing_conditions(excess).unwrap_or_default();
        let message = format!("lane `{lane}` {problem}{cause}");
        let help = self.adviser().for_excess(excess, self.cell.posture);
        errors.report(name, &message, &help);
    }

    /// The end of the message, if the cause is that two conditional cells have different texts.
    fn differing_conditions(&self, excess: Excess) -> Option<String> {
        let (Excess::Gains(other) | Excess::Sheds(other)) = excess else {
            return None;
        };
        // With a parent in hand, a lane is compared by what that parent holds, whatever the texts say.
        if matches!(other, Other::Parent(_)) && self.lane.takes_parent {
            return None;
        }
        let other_row = other.row()?;
        let ours = condition(self.cell.posture)?;
        let theirs = condition(self.table.rows[other_row][self.index]?.posture)?;
        if ours.value == theirs.value {
            return None;
        }
        Some(format!(
            ", since their `when` texts differ\n\
             note: `{}` has `when = {}`, and `{}` has `when = {}`",
            self.table.lanes.list[other_row].name,
            choice::source(theirs),
            self.lane.name,
            choice::source(ours)
        ))
    }

    /// Whom the lane is compared with, where no one lane is meant.
    fn counterpart(&self) -> &'static str {
        if self.lane.takes_parent || self.lane.parents.is_some() {
            "its parent"
        } else {
            "the lane that it continues"
        }
    }

    fn describe(&self, other: Other) -> String {
        let name = |row: usize| &self.table.lanes.list[row].name;
        match other {
            Other::Continued(row) => format!("`{}`, the lane that it continues,", name(row)),
            Other::Parent(_) if self.lane.parents.is_none() => {
                "its parent, which may be any lane,".to_owned()
            }
            Other::Parent(Parent::Lane(row)) => format!("its parent `{}`", name(row)),
            Other::Parent(Parent::Outsider) => "its parent, a plugin lane,".to_owned(),
        }
    }

    pub(super) fn report_needless(&self, escape: usize, errors: &mut Errors) {
        let (written, _) = &self.lane.escapes[escape];
        let why = if self.lane.takes_parent {
            "this cell cannot exceed its parent's".to_owned()
        } else if rule::absent_lanes(self.table.lanes, self.row).is_empty() {
            "the lane has no parent to exceed".to_owned()
        } else {
            format!(
                "this cell passes the comparison with {}\nnote: that comparison asks only whether each lane holds `{written}`, not what its value is",
                self.counterpart()
            )
        };
        let message = format!(
            "lane `{}` needs no escape for `{written}`: {why}",
            self.lane.name
        );
        errors.report(written, &message, "remove it from `#[escapes]`");
    }

    pub(super) fn report_never_held(&self, errors: &mut Errors) {
        let lane = &self.lane.name;
        let name = self.cell.written;
        let message =
            format!("lane `{lane}` inherits `{name}`, which none of its parents ever holds");
        errors.report(name, &message, &self.adviser().for_never_held());
    }
}

/// The `when` of a conditional cell, unless its expression is a constant, which pays that no heed.
fn condition(posture: &Posture) -> Option<&Text> {
    let Posture::Conditional { when, value } = posture else {
        return None;
    };
    let constant = value
        .as_ref()
        .and_then(|value| marks::is_filled(&value.text));
    constant.is_none().then_some(when)
}
