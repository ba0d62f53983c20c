//! How generated code makes a `MATRIX`.
//!
//! rustc interprets all of this in every user's build, so it takes few steps. Each list is made by
//! one call from a literal, because the checks of a static grow with the square of its calls. Each
//! entry starts as the plain case, and is changed only where the declaration differs. The loops are
//! `while`s because a `const fn` can have no `for`.
//!
//! A list whose entries have a `Cow` is filled in by a second function. If the function that owns it
//! also borrowed it in a loop, rustc could take it for dropped (E0493), in some profiles only.

#![expect(missing_docs, reason = "each field is that of the public type")]

use alloc::borrow::Cow;
use core::mem;

use super::{
    Capability, Cell, Effect, Kind, Lane, Matrix, Origin, Parents, Participation, Posture,
    Presence, ResumeAuthority,
};

type Text = &'static str;

pub const fn matrix(
    name: Text,
    capabilities: &'static [Capability],
    lanes: &'static [Lane],
    authorities: &'static [ResumeAuthority],
    external: Option<Text>,
) -> Matrix {
    Matrix {
        name,
        capabilities,
        lanes,
        authorities,
        external,
    }
}

/// How a capability differs from an unmarked slot.
#[derive(Clone, Copy)]
pub enum ColumnOption {
    Kind(Kind),
    Effect(Effect),
    Narrow(Text),
    Participation(Participation),
    Requires(&'static [Text]),
    Exclusive,
    SyncOnly,
    Mutable,
    Replaceable,
    /// With its expression, if it has one.
    Shared(Option<Text>),
}

/// Takes each name with its docs, and each option with its column.
pub const fn capabilities<const N: usize>(
    list: [(Text, Text); N],
    options: &[(usize, ColumnOption)],
) -> [Capability; N] {
    let mut made = [PLAIN_SLOT; N];
    fill_capabilities(&mut made, &list, options);
    made
}

const fn fill_capabilities(
    made: &mut [Capability],
    list: &[(Text, Text)],
    mut options: &[(usize, ColumnOption)],
) {
    let mut index = 0;
    while index < list.len() {
        (made[index].name, made[index].docs) = list[index];
        index += 1;
    }
    while let [(column, option), rest @ ..] = options {
        let capability = &mut made[*column];
        match *option {
            ColumnOption::Kind(kind) => capability.kind = kind,
            ColumnOption::Effect(effect) => capability.effect = Some(effect),
            ColumnOption::Narrow(narrow) => capability.narrow = Some(narrow),
            ColumnOption::Participation(level) => capability.participation = level,
            ColumnOption::Requires(names) => set(&mut capability.requires, Cow::Borrowed(names)),
            ColumnOption::Exclusive => capability.exclusive = true,
            ColumnOption::SyncOnly => capability.sync_only = true,
            ColumnOption::Mutable => capability.mutable = true,
            ColumnOption::Replaceable => capability.replaceable = true,
            ColumnOption::Shared(expression) => {
                capability.shared = true;
                capability.expression = expression;
            }
        }
        options = rest;
    }
}

const PLAIN_SLOT: Capability = Capability {
    name: "",
    docs: "",
    kind: Kind::Slot,
    effect: None,
    narrow: None,
    participation: Participation::Arbiter,
    requires: Cow::Borrowed(&[]),
    exclusive: false,
    sync_only: false,
    mutable: false,
    replaceable: false,
    shared: false,
    expression: None,
};

/// How a lane differs from a live one that always has its resume handle.
#[derive(Clone, Copy)]
pub enum RowOption {
    Handle(Posture),
    Retired(Text),
    Host(Text),
    /// The lanes, whether plugins are among them, and the most depth as a number or an expression.
    Parents(&'static [Text], bool, Option<u32>, Option<Text>),
    Detached(Text),
    Continues(&'static [Text]),
}

/// A lane's wire name, variant, docs and authority, and the index of each of its cells.
type Row = (Text, Text, Text, ResumeAuthority, &'static [u8]);

/// Takes the matrix's distinct cells, each lane, and each option with its row.
pub const fn lanes<const N: usize>(
    cells: &'static [Cell],
    list: [Row; N],
    options: &[(usize, RowOption)],
) -> [Lane; N] {
    let mut made = [PLAIN_LANE; N];
    fill_lanes(&mut made, cells, &list, options);
    made
}

const fn fill_lanes(
    made: &mut [Lane],
    cells: &'static [Cell],
    list: &[Row],
    mut options: &[(usize, RowOption)],
) {
    let mut index = 0;
    while index < list.len() {
        let (name, variant, docs, authority, order) = list[index];
        let lane = &mut made[index];
        lane.name = name;
        lane.variant = variant;
        lane.docs = docs;
        lane.authority = authority;
        lane.packed = Some((cells, order));
        index += 1;
    }
    while let [(row, option), rest @ ..] = options {
        let lane = &mut made[*row];
        match *option {
            RowOption::Handle(posture) => lane.handle = Some(Cell::new(posture)),
            RowOption::Retired(reason) => {
                lane.origin = Origin::Retired(reason);
                lane.handle = None;
            }
            RowOption::Host(host) => lane.host = Some(host),
            RowOption::Parents(lanes, plugins, max_depth, computed_max_depth) => {
                let parents = Parents {
                    lanes: Cow::Borrowed(lanes),
                    plugins,
                    max_depth,
                    computed_max_depth,
                };
                set(&mut lane.parents, Some(parents));
            }
            RowOption::Detached(reason) => lane.detached = Some(reason),
            RowOption::Continues(names) => set(&mut lane.continues, Cow::Borrowed(names)),
        }
        options = rest;
    }
}

const PLAIN_LANE: Lane = Lane {
    name: "",
    variant: "",
    docs: "",
    authority: ResumeAuthority::Own,
    origin: Origin::Builtin,
    host: None,
    parents: None,
    detached: None,
    continues: Cow::Borrowed(&[]),
    handle: Some(BOUND),
    cells: Cow::Borrowed(&[]),
    packed: None,
    columns: None,
};

const BOUND: Cell = Cell::new(Posture::Bound);

/// What does not follow from a cell's posture.
#[derive(Clone, Copy)]
pub enum CellOption {
    Presence(Presence),
    From(Text),
    Escape(Text),
    Expression(Text),
    ThroughNarrow,
    OnlyFromOutside,
}

/// Takes each posture, and each option with its cell's index.
pub const fn cells<const N: usize>(
    list: [Posture; N],
    mut options: &[(usize, CellOption)],
) -> [Cell; N] {
    let mut made = [BOUND; N];
    let mut index = 0;
    while index < N {
        let cell = &mut made[index];
        cell.posture = list[index];
        cell.presence = cell.posture.presence();
        index += 1;
    }
    while let [(index, option), rest @ ..] = options {
        match *option {
            CellOption::Presence(presence) => made[*index].presence = presence,
            CellOption::From(from) => made[*index].from = Some(from),
            CellOption::Escape(reason) => made[*index].escape = Some(reason),
            CellOption::Expression(expression) => made[*index].expression = Some(expression),
            CellOption::ThroughNarrow => made[*index].through_narrow = true,
            CellOption::OnlyFromOutside => made[*index].only_from_outside = true,
        }
        options = rest;
    }
    made
}

/// A `const fn` may not drop a `Cow`, even one that only borrows.
const fn set<T>(place: &mut T, value: T) {
    mem::forget(mem::replace(place, value));
}
