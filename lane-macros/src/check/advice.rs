//! What to write in place of a cell that breaks a rule.
//!
//! Each piece of advice is tried against the rules before it is given, so that following it works.

use quote::quote;

use super::cells::{self, Table};
use super::rule::{self, Column, Excess, Marks};
use super::{kinds, requires};
use crate::errors::printable;
use crate::expression::Expression;
use crate::model::{Capability, Effect, Kind, Posture, Presence, Text};

/// A posture that advice can name.
#[derive(Clone, PartialEq)]
pub(super) enum Choice {
    Inherited,
    Narrowed,
    Bound,
    /// With another lane's condition, if it has to be the same.
    Conditional(Option<Text>),
    Fixed,
    Declined,
}

impl Choice {
    /// The attribute for these capabilities, in backticks.
    pub(super) fn attribute(&self, names: &[&str]) -> String {
        let list = names.join(", ");
        let inside = match self {
            Self::Inherited => format!("inherited({list})"),
            Self::Narrowed => format!("inherited({list}, narrowed = \"…\")"),
            Self::Bound => format!("bound({list})"),
            Self::Conditional(None) => format!("conditional({list}, when = \"…\")"),
            Self::Conditional(Some(when)) => {
                format!("conditional({list}, when = {})", source(when))
            }
            Self::Fixed => format!("fixed({} = …, reason = \"…\")", names.join(" = …, ")),
            Self::Declined => format!("declined({list}, reason = \"…\")"),
        };
        format!("`#[{inside}]`")
    }

    fn posture(&self) -> Posture {
        match self {
            Self::Inherited => Posture::Inherited,
            Self::Narrowed => Posture::Narrowed(Text::default()),
            Self::Bound => Posture::Bound { from: None },
            Self::Conditional(when) => Posture::Conditional {
                when: when.clone().unwrap_or_default(),
                value: None,
            },
            Self::Fixed => Posture::Fixed {
                value: Expression::new(quote!(true)),
                reason: Text::default(),
            },
            Self::Declined => Posture::Declined(Text::default()),
        }
    }
}

/// A text as its author wrote it.
fn source(text: &Text) -> String {
    match &text.constant {
        Some(constant) => constant.to_string(),
        None => printable(&format!("{:?}", text.value)).into_owned(),
    }
}

/// Gives advice on one cell.
pub(super) struct Adviser<'a, 't> {
    table: &'a Table<'t>,
    column: &'a Column<'t>,
    capability: &'t Capability,
    index: usize,
    row: usize,
}

impl<'a, 't> Adviser<'a, 't> {
    pub(super) fn new(
        table: &'a Table<'t>,
        column: &'a Column<'t>,
        index: usize,
        row: usize,
    ) -> Self {
        Self {
            table,
            column,
            capability: &table.slots.list[index],
            index,
            row,
        }
    }

    /// The two likeliest postures for a cell that has none, or fewer if the rules leave fewer.
    pub(super) fn for_undecided(&self) -> Vec<Choice> {
        let mut choices = vec![Choice::Inherited, Choice::Bound];
        choices.extend(self.same_conditions());
        choices.push(Choice::Declined);
        choices.push(match self.capability.kind {
            Kind::Value => Choice::Fixed,
            Kind::Slot | Kind::Flag => Choice::Conditional(None),
        });
        self.first_two(choices)
    }

    /// For a cell that no posture suits by itself.
    pub(super) fn for_no_choice(&self) -> String {
        let name = self.capability.name.as_str();
        let requires_nothing = self.table.required[self.index].is_empty();
        let choice = match self.capability.kind {
            Kind::Slot | Kind::Flag if !requires_nothing => Choice::Declined,
            _ => Choice::Bound,
        };
        let posture = choice.posture();
        let changed = self.column.changed(self.column.marks, self.row, &posture);
        let add = format!("add {}", choice.attribute(&[name]));
        match changed.excess(self.row) {
            Some(excess) => format!(
                "{add}, and {}",
                lines(&self.ways_to_allow(excess, &posture))
            ),
            None => add,
        }
    }

    pub(super) fn for_excess(&self, excess: Excess, posture: &Posture) -> String {
        let mut choices = Vec::new();
        if posture.may_hold() {
            choices.push(Choice::Narrowed);
        }
        choices.push(Choice::Inherited);
        choices.extend(self.same_conditions());
        choices.extend([Choice::Bound, Choice::Declined]);

        let name = self.capability.name.as_str();
        let is_shared = self.capability.options.shared;
        let choices = if is_shared {
            Vec::new()
        } else {
            self.first_two(choices)
        };
        let rewrites = choices
            .iter()
            .map(|choice| format!("write {}", choice.attribute(&[name])));
        let mut ways: Vec<_> = rewrites.collect();
        ways.extend(self.ways_to_allow(excess, posture));
        lines(&ways)
    }

    pub(super) fn for_never_held(&self) -> String {
        let declined = Choice::Declined.posture();
        let write = format!(
            "write {}",
            Choice::Declined.attribute(&[self.capability.name.as_str()])
        );
        let changed = self.column.changed(self.column.marks, self.row, &declined);
        match changed.excess(self.row) {
            Some(excess) => {
                let then = lines(&self.ways_to_allow(excess, &declined));
                format!("let a parent hold it; or {write}, and {then}")
            }
            None => format!("{write}, or let a parent hold it"),
        }
    }

    /// The words for the field that would let `posture` stay, and last the escape.
    fn ways_to_allow(&self, excess: Excess, posture: &Posture) -> Vec<String> {
        let marks = self.column.marks;
        let mut ways = Vec::new();
        match excess {
            Excess::Unmarked => {
                ways.extend(Effect::ALL.map(|effect| self.mark_as(effect, posture)));
                return ways;
            }
            Excess::Gains(_) | Excess::Sheds(_) => {}
            Excess::Replaces(_) | Excess::Changes => {
                ways.push(mark(
                    "narrow = …",
                    "with a function that gives the tighter of two",
                ));
                ways.extend(match (marks.kind, marks.effect) {
                    (_, None) => Some(mark("neutral", NO_BEARING)),
                    (Kind::Slot, Some(_)) => Some(mark("replaceable", AS_GOOD)),
                    (Kind::Flag | Kind::Value, Some(_)) => None,
                });
            }
        }
        if !self.capability.options.shared {
            ways.push(format!("allow it with {}", self.escape()));
        }
        ways
    }

    /// All that it takes to mark an unmarked field with `effect`.
    fn mark_as(&self, effect: Effect, posture: &Posture) -> String {
        let meaning = match effect {
            Effect::Power => "if holding it lets a turn do more",
            Effect::Restriction => "if holding it lets a turn do less",
            Effect::Neutral => NO_BEARING,
        };
        let word = effect.word();
        let marks = Marks {
            effect: Some(effect),
            ..self.column.marks
        };
        // A `mutable` restriction is an error by itself, unless it has one of two more words.
        let can_be_loosened = effect == Effect::Restriction && marks.mutable && !marks.has_narrow;
        let excess = self
            .column
            .changed(marks, self.row, posture)
            .excess(self.row);
        match excess {
            Some(Excess::Gains(_) | Excess::Sheds(_)) => {
                let words = if can_be_loosened {
                    "restriction, narrow = …"
                } else {
                    word
                };
                format!(
                    "{}, and allow this cell with {}",
                    mark(words, meaning),
                    self.escape()
                )
            }
            None if !can_be_loosened => mark(word, meaning),
            _ => mark(
                &format!("{word}, replaceable"),
                &format!("{meaning} and one is as good as another"),
            ),
        }
    }

    fn escape(&self) -> String {
        format!("`#[escapes({}, reason = \"…\")]`", self.capability.name)
    }

    /// The conditions of the lanes that this one is compared with by presence alone.
    fn same_conditions(&self) -> Vec<Choice> {
        let others = self.column.absent_lanes(self.row);
        let postures = others
            .iter()
            .filter_map(|other| self.column.posture(other.row()?));
        let mut choices = Vec::new();
        for posture in postures {
            if let Posture::Conditional { when, .. } = posture {
                choices.push(Choice::Conditional(Some(when.clone())));
            }
        }
        choices.dedup();
        choices
    }

    fn first_two(&self, choices: Vec<Choice>) -> Vec<Choice> {
        let working = choices
            .into_iter()
            .filter(|choice| self.works(&choice.posture()));
        working.take(2).collect()
    }

    fn works(&self, posture: &Posture) -> bool {
        let lane = &self.table.lanes.list[self.row];
        let would_make_a_child = posture.inherits() && !lane.takes_parent;
        if would_make_a_child || !kinds::fits(self.capability, posture) {
            return false;
        }
        let mut presence = cells::presence(self.capability.kind, posture);
        if rule::is_compared(lane) {
            let changed = self.column.changed(self.column.marks, self.row, posture);
            presence = changed.presence(self.row);
            let is_never_held = posture.inherits() && presence == Presence::Never;
            if is_never_held || changed.excess(self.row).is_some() {
                return false;
            }
        }
        requires::would_hold(self.table, self.row, self.index, posture, presence)
    }
}

const NO_BEARING: &str = "if it has no bearing on what a turn may do";
const AS_GOOD: &str = "if one is as good as another";

fn mark(words: &str, meaning: &str) -> String {
    format!("add `#[capability({words})]` to the field, {meaning}")
}

/// One way stands by itself, and several get a line each.
fn lines(ways: &[String]) -> String {
    match ways {
        [only] => only.clone(),
        _ => format!("do one of these:\n- {}", ways.join("\n- ")),
    }
}
