//! A lane's finished capabilities and resume handle.

mod fork;
mod held;
mod lane_names;
mod place;
mod resolve;
mod tighten;
mod traits;

use core::{fmt, ops::Deref};

pub use fork::{ForkError, child_depth, fork_error};
pub use held::Held;
pub use lane_names::{ByDisplay, ChooseNames, LaneNames, NoDisplay, Probe};
pub use place::{Builtin, Place, at_depth};
pub use resolve::{Ready, ResolveError, call_site, no_site, site_result};
pub use tighten::{Field, Tighten, tightening};
pub use traits::{Capabilities, EraseLane, MutableFields, ResumeHandle};

use crate::ResumeAuthority;

/// A lane's finished capabilities `C` and its resume handle `R`: what a turn loop takes.
///
/// A declaration names it `Assembly`, with only its own generics. Nothing but a builder, a plugin
/// grant or a test fixture makes one, and only its `mutable` fields can change. It derefs to
/// [`Held`], and that to the capabilities struct, so a capability is read as a field:
///
/// ```
/// #[lane_types::lane_matrix]
/// mod turn {
///     #[capabilities]
///     pub struct Capabilities {
///         pub budget: Option<u32>,
///         pub web: bool,
///     }
///
///     #[lanes]
///     pub enum Lane {
///         #[resume(Own)]
///         #[bound(budget)]
///         #[declined(web, reason = "it works offline")]
///         Lead,
///     }
/// }
///
/// let assembly: turn::Assembly = turn::lanes::Lead::builder().budget(9).resume_own().build();
/// assert_eq!(assembly.budget, Some(9));
///
/// // With no `..`, a new capability is an error here until the loop consults it.
/// let capabilities: &turn::Capabilities = &assembly;
/// let turn::Capabilities { budget, web } = capabilities;
/// assert!(budget.is_some() && !web);
/// ```
pub struct Assembly<C, B, R> {
    held: Held<C, B>,
    resume: Option<R>,
}

impl<C, B, R> Assembly<C, B, R> {
    #[inline(always)]
    pub(crate) fn new(capabilities: C, place: Place<B>, resume: Option<R>) -> Self {
        let held = Held {
            capabilities,
            place,
        };
        Self { held, resume }
    }

    /// The resume handle: `None` only where the declaration lets the lane go without, or an
    /// external lane has none.
    pub fn resume(&self) -> Option<&R> {
        self.resume.as_ref()
    }

    /// The same as [`Held::mutable`].
    pub fn mutable(&mut self) -> C::Fields<'_>
    where
        C: MutableFields,
    {
        self.held.mutable()
    }

    /// Splits off the resume handle, so that a loop can own it and still fork from the rest.
    pub fn into_parts(self) -> (Held<C, B>, Option<R>) {
        (self.held, self.resume)
    }
}

impl<C: Capabilities<B>, B: Copy, R: ResumeHandle> Assembly<C, B, R> {
    /// Who reads what this lane leaves behind.
    pub fn authority(&self) -> ResumeAuthority {
        match (&self.resume, &self.held.place) {
            (Some(handle), _) => handle.authority(),
            (None, Place::Builtin(builtin)) => C::MATRIX.lanes[C::__row(builtin.lane)].authority,
            (None, Place::Plugin(_, authority)) => *authority,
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
