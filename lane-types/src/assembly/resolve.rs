//! What a declaration's `resolve` takes from a site, and how it fails.

use core::{error, fmt, marker::PhantomData};

use super::Capabilities;

/// The assembly `A` of lane `L`: what a builder's `ready()` gives and a `Resolve` method returns.
///
/// The lane is in the type, so one lane's method cannot return another lane's assembly.
#[must_use]
pub struct Ready<A, L>(A, PhantomData<fn() -> L>);

impl<A, L> Ready<A, L> {
    #[inline]
    pub(crate) fn new(assembly: A) -> Self {
        Self(assembly, PhantomData)
    }

    /// The assembly, for a caller that asks the host for one lane directly.
    #[inline]
    pub fn into_assembly(self) -> A {
        self.0
    }
}

impl<A: fmt::Debug, L> fmt::Debug for Ready<A, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ready").field(&self.0).finish()
    }
}

/// Why `resolve` gave no assembly for a lane of the enum `B`.
///
/// It is an `Error` for any `E` that can be displayed, a boxed error and anyhow's too. Those two are no
/// `Error` themselves, so it has no `source`: match on [`Host`](Self::Host) to reach the host's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResolveError<B, E> {
    /// The lane no longer runs.
    Retired {
        /// The lane that was asked for.
        lane: B,
        /// Why it was retired.
        reason: &'static str,
    },
    /// The lane is a child, so it is built from its parent with `builder(&parent)`.
    NeedsParent {
        /// The lane that was asked for.
        lane: B,
    },
    /// Another binary assembles the lane.
    OtherHost {
        /// The lane that was asked for.
        lane: B,
        /// The host that its declaration names.
        host: &'static str,
    },
    /// The host's method for the lane failed.
    Host(E),
}

impl<B: fmt::Display, E: fmt::Display> fmt::Display for ResolveError<B, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Retired { lane, reason } => write!(f, "lane `{lane}` is retired: {reason}"),
            Self::NeedsParent { lane } => {
                write!(f, "lane `{lane}` is a child, so only a parent can start it")
            }
            Self::OtherHost { lane, host } => {
                write!(f, "lane `{lane}` is assembled by another host, `{host}`")
            }
            Self::Host(error) => error.fmt(f),
        }
    }
}

impl<B: fmt::Debug + fmt::Display, E: fmt::Debug + fmt::Display> error::Error
    for ResolveError<B, E>
{
}

/// Calls one lane's site. Passing the method, not its result, leaves rustc less to check.
#[inline]
pub fn call_site<H, A, L, B, E>(
    site: fn(H) -> Result<Ready<A, L>, E>,
    host: H,
) -> Result<A, ResolveError<B, E>> {
    site_result(site(host))
}

/// Turns what a site gave into what `resolve` gives.
#[inline]
pub fn site_result<A, L, B, E>(result: Result<Ready<A, L>, E>) -> Result<A, ResolveError<B, E>> {
    result.map(Ready::into_assembly).map_err(ResolveError::Host)
}

/// Says why a lane has no method.
pub fn no_site<C: Capabilities<B>, B: Copy, A, E>(lane: B) -> Result<A, ResolveError<B, E>> {
    let row = &C::MATRIX.lanes[C::__row(lane)];
    Err(match (row.retired(), row.host) {
        (Some(reason), _) => ResolveError::Retired { lane, reason },
        (None, Some(host)) if !row.takes_parent() => ResolveError::OtherHost { lane, host },
        (None, _) => ResolveError::NeedsParent { lane },
    })
}
