//! Declarations for seeded tests, as plain data that shares nothing with the macro's model.
//!
//! `ui-tests` includes this folder too, to compile such declarations and run them.

pub(crate) mod help;
mod mistakes;
mod random;
mod source;

use std::collections::BTreeSet;

/// What a field holds. Of two numbers the greater allows more, and a flag only ever holds 1.
pub(crate) type Content = Option<u8>;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) has_external: bool,
    /// They are called `L0`, `L1` and so on.
    pub(crate) lanes: Vec<Lane>,
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub(crate) parents: Option<Parents>,
    pub(crate) is_detached: bool,
    pub(crate) authority: &'static str,
    pub(crate) continues: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parents {
    pub(crate) listed: Vec<Row>,
    pub(crate) max_depth: MaxDepth,
}

/// A lane's index, or `None` for a plugin lane or an external one.
pub(crate) type Row = Option<usize>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MaxDepth {
    Unlimited,
    Literal(usize),
    Computed,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) words: BTreeSet<Word>,
    pub(crate) requires: Option<String>,
    /// One for each lane. A shared field's are all undecided.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Slot,
    Flag,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Word {
    Power,
    Restriction,
    Neutral,
    Narrow,
    Replaceable,
    Mutable,
    Exclusive,
    Shared,
    SharedByExpression,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub(crate) posture: Option<Posture>,
    pub(crate) escapes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Posture {
    Bound,
    /// With no expression, the site gives it.
    Conditional(When, Option<Expression>),
    Fixed(Expression),
    Inherited,
    Overridable,
    Narrowed,
    Declined,
    Deferred,
}

/// The text of a condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum When {
    /// One that any lane may have.
    Common,
    /// That of the lane with this index.
    Of(usize),
}

/// What an expression names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Expression {
    Literal,
    Context,
    Parent,
}

/// The test of the rule that a pair of contents fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Excess {
    Presence,
    Contents,
}

impl Sample {
    /// Whether the lane's site has its parent in hand.
    pub(crate) fn takes_parent(&self, row: usize) -> bool {
        let lane = &self.lanes[row];
        let inherits = self.postures(row).any(Posture::inherits);
        !lane.is_detached && (lane.parents.is_some() || inherits)
    }

    pub(crate) fn postures(&self, row: usize) -> impl Iterator<Item = Posture> {
        let fields = self.fields.iter();
        fields.filter_map(move |field| field.cells[row].posture)
    }
}

impl Lane {
    /// The lanes that this one is held to, though its site has none of them in hand.
    pub(crate) fn absent_lanes(&self) -> Vec<Row> {
        let mut absent = Vec::new();
        if self.is_detached
            && let Some(parents) = &self.parents
        {
            absent.extend(&parents.listed);
        }
        absent.extend(self.continues.map(Some));
        absent
    }
}

impl Field {
    pub(crate) fn is(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.is(Word::Shared) || self.is(Word::SharedByExpression)
    }

    /// How a child that holds `child` has more than a parent that holds `parent`, if it has.
    pub(crate) fn excess(&self, child: Content, parent: Content) -> Option<Excess> {
        let is_neutral = self.is(Word::Neutral);
        let (is_more, excess) = match (child, parent) {
            (None, None) => return None,
            // With no word, either of the two could be the one that allows more.
            (Some(_), None) => (!is_neutral && !self.is(Word::Restriction), Excess::Presence),
            (None, Some(_)) => (!is_neutral && !self.is(Word::Power), Excess::Presence),
            (Some(child), Some(parent)) if self.is(Word::Narrow) => {
                (child > parent, Excess::Contents)
            }
            (Some(child), Some(parent)) => {
                let any_will_do = is_neutral || self.is(Word::Replaceable);
                (child != parent && !any_will_do, Excess::Contents)
            }
        };
        is_more.then_some(excess)
    }
}

impl Posture {
    pub(crate) fn inherits(self) -> bool {
        matches!(self, Self::Inherited | Self::Overridable | Self::Narrowed)
    }
}
