//! One row of the table.

use alloc::borrow::Cow;

use super::{Capability, Cell, Posture, ResumeAuthority};

/// One place where the turn loop is assembled, with all that it decided.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lane<T: Clone + 'static = &'static str> {
    /// The wire name: the variant in snake case, unless the declaration gives another.
    pub name: T,
    /// The variant's name in Rust, without any `r#`. A plugin's lane has none.
    pub variant: T,
    /// The variant's doc comment, or an empty string.
    pub docs: T,
    /// Who reads what the lane leaves behind.
    pub authority: ResumeAuthority,
    /// Where the lane comes from.
    pub origin: Origin<T>,
    /// The binary that assembles it, if the declaration has hosts.
    pub host: Option<T>,
    /// Who may start it, if the declaration says.
    pub parents: Option<Parents<T>>,
    /// Why its site has no parent in hand, if it is a detached child.
    pub detached: Option<T>,
    pub(crate) continues: Cow<'static, [T]>,
    pub(crate) handle: Option<Cell<T>>,
    /// The cells of a lane that owns them.
    pub(crate) cells: Cow<'static, [Cell<T>]>,
    /// A declared lane's cells: the matrix's distinct ones, and a two-byte index into them for each
    /// capability. One byte string costs the compiler far less than an expression for each cell.
    pub(crate) packed: Option<(&'static [Cell<T>], &'static [u8])>,
    /// What a plugin lane's cells were decided against, until it joins a report.
    pub(crate) columns: Option<&'static [Capability]>,
}

/// Where a lane comes from, and so what checked it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin<T = &'static str> {
    /// The declaration, checked by the compiler.
    Builtin,
    /// The declaration, which retired it for this reason.
    Retired(T),
    /// The manifest of this plugin, checked at load.
    Plugin(T),
}

/// Who may start a lane: what its `#[parents]` says.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Parents<T: Clone + 'static = &'static str> {
    pub(crate) lanes: Cow<'static, [T]>,
    /// Every plugin lane and external lane may start it.
    pub plugins: bool,
    /// The most that the lane's depth may be, if the declaration gives that as a number.
    pub max_depth: Option<u32>,
    /// The expression that gives that limit, as text, if it is computed.
    pub computed_max_depth: Option<T>,
}

impl<T: Clone> Lane<T> {
    /// The lane's cells, in the order of [`Matrix::capabilities`](super::Matrix::capabilities).
    /// A retired lane has none.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &Cell<T>> + Clone {
        let count = match self.packed {
            Some((_, order)) => order.len() / 2,
            None => self.cells.len(),
        };
        (0..count).map(|column| self.cell_at(column))
    }

    fn cell_at(&self, column: usize) -> &Cell<T> {
        let Some((distinct, order)) = self.packed else {
            return &self.cells[column];
        };
        let (pairs, _) = order.as_chunks();
        &distinct[usize::from(u16::from_le_bytes(pairs[column]))]
    }

    /// The posture of each of its [`cells`](Self::cells).
    pub fn postures(&self) -> impl ExactSizeIterator<Item = &Posture<T>> + Clone {
        self.cells().map(|cell| &cell.posture)
    }

    /// Whether the lane gets its resume handle. A retired lane has no such cell.
    pub const fn handle(&self) -> Option<&Cell<T>> {
        self.handle.as_ref()
    }

    /// The wire names of the lanes whose records it may take over.
    pub fn continues(&self) -> &[T] {
        &self.continues
    }

    /// Whether it has a parent, in hand or not.
    pub fn is_child(&self) -> bool {
        self.detached.is_some() || self.takes_parent()
    }

    /// Whether its builder starts from its parent. If it names no `parents`, any lane may be that.
    pub fn takes_parent(&self) -> bool {
        let has_parent = self.parents.is_some() || self.postures().any(Posture::inherits);
        has_parent && self.detached.is_none()
    }

    /// Whether the lane is only a reserved name.
    pub const fn is_retired(&self) -> bool {
        matches!(self.origin, Origin::Retired(_))
    }
}

impl Lane {
    /// Why the lane was retired, if it was.
    pub const fn retired(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Retired(reason) => Some(reason),
            _ => None,
        }
    }
}

impl<T: Clone> Parents<T> {
    /// The wire names of the declared lanes that may start it.
    pub fn lanes(&self) -> &[T] {
        &self.lanes
    }
}
