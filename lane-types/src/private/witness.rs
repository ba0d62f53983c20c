//! The compile-time checks behind `#[witness]` and `require_witnesses!`.
//!
//! A witness implements `Witnessed` for a marker type of the test crate, once for each of its cells.

use core::marker::PhantomData;

/// A test shows the cell of lane `L` and capability `C` working.
pub trait Witnessed<L, C> {}

/// Has `FOUND`, which says whether the marker `T` witnesses a cell.
///
/// A bound for each cell would give an error for each. This way a lane's are gathered into one.
pub struct Search<T, L, C>(PhantomData<(T, L, C)>);

impl<T: Witnessed<L, C>, L, C> Search<T, L, C> {
    /// Where it applies, an inherent constant hides a trait's.
    pub const FOUND: bool = true;
}

/// What a [`Search`] falls back on.
pub trait NotFound {
    /// No test witnesses the cell.
    const FOUND: bool = false;
}

impl<T, L, C> NotFound for Search<T, L, C> {}

/// The text of an error, put together at compile time in at most `N` bytes.
pub struct Complaint<const N: usize> {
    bytes: [u8; N],
    len: usize,
}

impl<const N: usize> Complaint<N> {
    /// The names of the cells that are marked as wrong, between `before` and `after`.
    pub const fn of(before: &str, cells: &[(&str, bool)], after: &str) -> Option<Self> {
        let mut text = Self {
            bytes: [0; N],
            len: 0,
        };
        let mut rest = cells;
        while let [(name, is_wrong), tail @ ..] = rest {
            if *is_wrong {
                text.push(if text.len == 0 { before } else { ", " });
                text.push(name);
            }
            rest = tail;
        }
        if text.len == 0 {
            return None;
        }
        text.push(after);
        Some(text)
    }

    const fn push(&mut self, text: &str) {
        let (_, free) = self.bytes.split_at_mut(self.len);
        let (target, _) = free.split_at_mut(text.len());
        target.copy_from_slice(text.as_bytes());
        self.len += text.len();
    }

    /// The whole text.
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
