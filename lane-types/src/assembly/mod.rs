//! A lane's finished capabilities and resume handle.

mod door;
mod held;
mod traits;

use core::{fmt, ops::Deref};

pub use door::{Ready, ResolveError, open, refuse};
pub use held::Held;
pub use traits::{Capabilities, EraseLane, ResumeHandle};

use crate::{ResumeAuthority, TurnLane};

/// A lane's finished capabilities `C` and its resume handle `R`: what a turn loop takes.
///
/// A declaration names it `Assembly`, with only its own generics. Nothing but a builder, a plugin
/// grant or a test fixture makes one, and nothing changes one. It derefs to [`Held`], and that to
/// the capabilities struct.
pub struct Assembly<C, B, R> {
    held: Held<C, B>,
    resume: Option<R>,
}

impl<C, B, R> Assembly<C, B, R> {
    #[inline(always)]
    pub(crate) fn new(capabilities: C, lane: TurnLane<B>, resume: Option<R>) -> Self {
        let held = Held::new(capabilities, lane);
        Self { held, resume }
    }

    /// The resume handle: `None` only where the declaration makes it conditional or deferred.
    pub fn resume(&self) -> Option<&R> {
        self.resume.as_ref()
    }

    /// Splits off the resume handle, so that a loop can own it and still fork from the rest.
    pub fn into_parts(self) -> (Held<C, B>, Option<R>) {
        (self.held, self.resume)
    }
}

impl<C: Capabilities<B>, B: Copy, R: ResumeHandle> Assembly<C, B, R> {
    /// Who reads what this lane leaves behind.
    pub fn authority(&self) -> ResumeAuthority {
        match (&self.resume, self.held.lane()) {
            (Some(handle), _) => handle.authority(),
            (None, TurnLane::Builtin(lane)) => C::MATRIX.lanes[C::__row(lane)].authority,
            (None, TurnLane::Plugin(_)) => unreachable!("a grant takes a resume handle"),
        }
    }
}

impl<C, B, R> Deref for Assembly<C, B, R> {
    type Target = Held<C, B>;

    #[inline(always)]
    fn deref(&self) -> &Held<C, B> {
        &self.held
    }
}

impl<C: Capabilities<B>, B: Copy, R: ResumeHandle> fmt::Debug for Assembly<C, B, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assembly")
            .field("held", &self.held)
            .field("authority", &self.authority())
            .field("has_resume_handle", &self.resume.is_some())
            .finish()
    }
}
