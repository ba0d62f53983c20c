//! How the host decides what a plugin lane may hold.

use std::prelude::rust_2024::*;
use std::{borrow::Cow, error::Error, fmt, format, sync::Arc};

use super::{Diagnostic, Plugins};
use crate::printable::Printable;
use crate::{Capability, LaneId};

/// Decides whether a plugin lane may hold a capability that it requests.
///
/// A capability is granted only if every authorizer allows it, so a further one can only narrow.
///
/// ```
/// use std::error::Error;
///
/// use lane_types::Participation;
/// use lane_types::plugins::{Authorizer, Request, Verdict};
///
/// struct NoArbiters;
///
/// impl Authorizer for NoArbiters {
///     fn name(&self) -> &str {
///         "no-arbiters"
///     }
///
///     fn authorize(&self, request: Request<'_>) -> Result<Verdict, Box<dyn Error + Send + Sync>> {
///         Ok(match request.capability.participation {
///             Participation::Arbiter => Verdict::Refuse("no plugin may stop a turn".into()),
///             _ => Verdict::Allow,
///         })
///     }
/// }
/// ```
pub trait Authorizer {
    /// Who a report says refused.
    fn name(&self) -> &str;

    /// Decides one request. An error refuses it, with the error as the reason.
    fn authorize(&self, request: Request<'_>) -> Result<Verdict, Box<dyn Error + Send + Sync>>;

    /// What the report should say of the authorizer's own files. One that wraps a
    /// [`Policy`](super::Policy) passes this on.
    fn diagnose(&self, _installed: &Plugins) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// One lane's request for one capability.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The plugin, as the host named it.
    pub plugin: &'a str,
    /// The lane.
    pub lane: &'a LaneId,
    /// The capability, with its options.
    pub capability: &'a Capability,
}

/// An authorizer's answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// It has no objection.
    Allow,
    /// It refuses, for this reason.
    Refuse(Cow<'static, str>),
    /// It speaks for several, and one of them refuses: a policy names the file that did.
    Relay(Refusal),
}

/// Who withheld a capability, and why. `Display` is safe to print on a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    by: Arc<str>,
    reason: Cow<'static, str>,
}

impl<'a> Request<'a> {
    /// A request to try an authorizer on.
    pub fn new(plugin: &'a str, lane: &'a LaneId, capability: &'a Capability) -> Self {
        Self {
            plugin,
            lane,
            capability,
        }
    }

    /// The first refusal, if there is one.
    pub(super) fn refusal(self, authorizers: &[&dyn Authorizer]) -> Option<Refusal> {
        if authorizers.is_empty() {
            return Some(Refusal::new("host", "no policy or other authorizer is set"));
        }
        authorizers.iter().find_map(|it| match it.authorize(self) {
            Ok(Verdict::Allow) => None,
            Ok(Verdict::Refuse(reason)) => Some(Refusal::new(it.name(), reason)),
            Ok(Verdict::Relay(refusal)) => Some(refusal),
            Err(error) => Some(Refusal::new(it.name(), format!("it failed: {error}"))),
        })
    }
}

impl Refusal {
    /// A refusal by `by`, for `reason`.
    pub fn new(by: impl Into<Arc<str>>, reason: impl Into<Cow<'static, str>>) -> Self {
        let (by, reason) = (by.into(), reason.into());
        Self { by, reason }
    }

    /// Who refused: an authorizer's name, or a policy's file.
    pub fn by(&self) -> &str {
        &self.by
    }

    /// Why they did.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (by, reason) = (Printable(&self.by), Printable(&self.reason));
        write!(f, "refused by {by}: {reason}")
    }
}
