//! What a declaration's `resolve` takes from a site, and how it fails.

use core::{error, fmt, marker::PhantomData};

use super::Capabilities;
use super::lane_names::{ByDeclaration, ByDisplay, LaneNames, Spelt};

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
/// `N` is as for [`ForkError`](crate::ForkError).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResolveError<B, E, N = ByDisplay> {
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
    /// It never exists, since `N` has no value.
    #[doc(hidden)]
    __Names(N),
}

impl<B, E: fmt::Display, N: LaneNames<B>> fmt::Display for ResolveError<B, E, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = Spelt::<B, N>::new;
        match self {
            Self::Retired { lane, reason } => {
                write!(f, "lane `{}` is retired: {reason}", spelt(lane))
            }
            Self::NeedsParent { lane } => {
                let lane = spelt(lane);
                write!(f, "lane `{lane}` is a child, so only a parent can start it")
            }
            Self::OtherHost { lane, host } => {
                let lane = spelt(lane);
                write!(f, "lane `{lane}` is assembled by another host, `{host}`")
            }
            Self::Host(error) => error.fmt(f),
            Self::__Names(_) => unreachable!("`N` has no value"),
        }
    }
}

impl<B, E, N> error::Error for ResolveError<B, E, N>
where
    B: fmt::Debug,
    E: fmt::Debug + fmt::Display,
    N: fmt::Debug + LaneNames<B>,
{
}

/// Lets `?` give a plain `ResolveError<B, E>` for every declaration.
impl<B, E, D> From<ResolveError<B, E, ByDeclaration<D>>> for ResolveError<B, E> {
    fn from(error: ResolveError<B, E, ByDeclaration<D>>) -> Self {
        match error {
            ResolveError::Retired { lane, reason } => Self::Retired { lane, reason },
            ResolveError::NeedsParent { lane } => Self::NeedsParent { lane },
            ResolveError::OtherHost { lane, host } => Self::OtherHost { lane, host },
            ResolveError::Host(error) => Self::Host(error),
            ResolveError::__Names(_) => unreachable!("`N` has no value"),
        }
    }
}

/// Calls one lane's site. Passing the method, not its result, leaves rustc less to check.
#[inline]
pub fn call_site<H, A, L, B, E, N>(
    site: fn(H) -> Result<Ready<A, L>, E>,
    host: H,
) -> Result<A, ResolveError<B, E, N>> {
    site_result(site(host))
}

/// Turns what a site gave into what `resolve` gives.
#[inline]
pub fn site_result<A, L, B, E, N>(
    result: Result<Ready<A, L>, E>,
) -> Result<A, ResolveError<B, E, N>> {
    result.map(Ready::into_assembly).map_err(ResolveError::Host)
}

/// Says why a lane has no method.
pub fn no_site<C: Capabilities<B>, B: Copy, A, E, N>(lane: B) -> Result<A, ResolveError<B, E, N>> {
    let row = &C::MATRIX.lanes[C::__row(lane)];
    Err(match (row.retired(), row.host) {
        (Some(reason), _) => ResolveError::Retired { lane, reason },
        (None, Some(host)) if !row.takes_parent() => ResolveError::OtherHost { lane, host },
        (None, _) => ResolveError::NeedsParent { lane },
    })
}
