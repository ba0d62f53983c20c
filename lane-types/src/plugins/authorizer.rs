//! How the host decides what a plugin lane may hold.

use std::{borrow::Cow, error::Error, fmt, sync::Arc};

use super::{Diagnostic, Plugins};
use crate::{Capability, LaneId, Posture};

/// Decides whether a plugin lane may hold a power, or a neutral slot or flag, that it requests.
///
/// A power is granted only if every authorizer allows it, so adding an authorizer can only take powers
/// away. No authorizer is asked about a restriction, a value or a shared field.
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
    /// The name that a report gives for this authorizer's refusals.
    fn name(&self) -> &str;

    /// Decides one request. An error refuses it, with the error as the reason.
    fn authorize(&self, request: Request<'_>) -> Result<Verdict, Box<dyn Error + Send + Sync>>;

    /// The errors and warnings of the authorizer's own files, for the report. An authorizer that wraps
    /// a [`Policy`](super::Policy) should return the policy's.
    fn diagnose(&self, _installed: &Plugins) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// One lane's request for one capability.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// The plugin, as the host named it.
    pub plugin: &'a str,
    /// The lane.
    pub lane: &'a LaneId,
    /// The capability, with its options.
    pub capability: &'a Capability,
    pub(super) installed: Option<&'a Arc<Installed>>,
}

/// Every plugin, and every id that a manifest claims, sorted, whether or not the lanes loaded.
pub(super) struct Installed {
    pub(super) plugins: Vec<Arc<str>>,
    pub(super) lanes: Vec<LaneId>,
}

/// Leaves out the names, which would bury each request that an authorizer logs.
impl fmt::Debug for Installed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Installed").finish_non_exhaustive()
    }
}

/// An authorizer's answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// The authorizer has no objection.
    Allow,
    /// The authorizer refuses, for this reason.
    Refuse(Cow<'static, str>),
    /// The authorizer refuses on behalf of one of its parts. A policy uses this to name the file that
    /// refused.
    RefuseAs {
        /// The name that a report gives, in place of the authorizer's.
        by: String,
        /// The reason for the refusal.
        reason: Cow<'static, str>,
    },
}

impl<'a> Request<'a> {
    /// Makes a request for testing an authorizer. It is decided as if
    /// no other plugin or lane were installed.
    pub fn new(plugin: &'a str, lane: &'a LaneId, capability: &'a Capability) -> Self {
        Self {
            plugin,
            lane,
            capability,
            installed: None,
        }
    }

    pub(super) fn installed(self) -> Cow<'a, Arc<Installed>> {
        match self.installed {
            Some(installed) => Cow::Borrowed(installed),
            None => Cow::Owned(Arc::new(Installed {
                plugins: vec![self.plugin.into()],
                lanes: vec![self.lane.clone()],
            })),
        }
    }

    /// The cell that the first refusal makes, if there is one.
    pub(super) fn refusal(
        self,
        authorizers: &[&dyn Authorizer],
    ) -> Option<Posture<Cow<'static, str>>> {
        if authorizers.is_empty() {
            return Some(Posture::Withheld {
                by: "host".into(),
                reason: "no policy or other authorizer is set".into(),
            });
        }
        for authorizer in authorizers {
            let (by, reason) = match authorizer.authorize(self) {
                Ok(Verdict::Allow) => continue,
                Ok(Verdict::Refuse(reason)) => (authorizer.name().into(), reason),
                Ok(Verdict::RefuseAs { by, reason }) => (by, reason),
                Err(error) => (
                    authorizer.name().into(),
                    format!("it failed: {error}").into(),
                ),
            };
            return Some(Posture::Withheld {
                by: by.into(),
                reason,
            });
        }
        None
    }
}
