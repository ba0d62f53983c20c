//! How what a child supplies meets what its parent holds.

/// What a draft does with the next thing that one of its cells is given.
///
/// Until then the cell holds a copy of the parent's, if the rule needs one.
#[derive(Clone, Copy)]
pub enum Merge {
    /// The cell takes what it is given.
    Replace,
    /// The cell stays empty, because the parent lacks this power.
    Refuse,
    /// The cell keeps the parent's unless it is given another.
    Override,
    /// The cell is filled if it is given something, which is narrowed if the parent has one.
    NarrowGiven,
    /// The cell is filled if either has one, as a restriction is.
    NarrowEither,
    /// The cell is filled only if both have one, as a power is.
    NarrowBoth,
}

impl Merge {
    /// For a power with no `narrow`. It need not be `Clone`, so the draft takes no copy of it.
    #[inline]
    pub fn if_parent_has<T>(parent: &Option<T>) -> Self {
        match parent {
            Some(_) => Self::Replace,
            None => Self::Refuse,
        }
    }

    /// Gives `asked` to a slot or a value.
    #[inline]
    pub fn slot<T>(self, cell: &mut Option<T>, asked: Option<T>, narrow: fn(T, T) -> T) {
        let parent = cell.take();
        *cell = match (self, parent, asked) {
            (Self::Replace, _, asked) => asked,
            (Self::Refuse, ..) => None,
            (Self::Override, parent, asked) => asked.or(parent),
            // The three that narrow differ only when one side is empty.
            (_, Some(parent), Some(asked)) => Some(narrow(parent, asked)),
            (Self::NarrowGiven, _, asked) => asked,
            (Self::NarrowEither, parent, asked) => asked.or(parent),
            (Self::NarrowBoth, ..) => None,
        };
    }

    /// Gives `asked` to a flag, which is a slot with nothing in it.
    #[inline]
    pub fn flag(self, cell: &mut bool, asked: bool) {
        let mut slot = cell.then_some(());
        self.slot(&mut slot, asked.then_some(()), take_asked);
        *cell = slot.is_some();
    }
}

/// Stands in for `narrow` where a capability has none.
#[inline]
pub fn take_asked<T>(_parent: T, asked: T) -> T {
    asked
}
