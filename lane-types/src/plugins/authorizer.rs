//! How the host decides what a plugin lane may hold.

use std::{borrow::Cow, error::Error, fmt, sync::Arc};

use super::{Diagnostic, Plugins};
use crate::{Capability, LaneId, Posture};

/// Decides whether a plugin lane may hold a power, or a neutral slot or flag, that it requests.
///
/// A power is granted only if every authorizer allows it, so a further one can only narrow. None is
/// asked about a restriction, a value or a shared field.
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
    /// It has no objection.
    Allow,
    /// It refuses, for this reason.
    Refuse(Cow<'static, str>),
    /// It speaks for several, and one of them refuses: a policy names the file that did.
    RefuseAs {
        /// Who a report says refused, in place of the authorizer's name.
        by: String,
        /// Why they did.
        reason: Cow<'static, str>,
    },
}

impl<'a> Request<'a> {
    /// A request to try an authorizer on, as if no other plugin or lane were installed.
    pub fn new(plugin: &'a str, lane: &'a LaneId, capability: &'a Capability) -> Self {
        Self {
            plugin,
            lane,
            capability,
            installed: None,
        }
    }

    pub(super) fn installed(self) -> Cow<'a, Arc<Installed>> {
        let alone = || {
            let (plugins, lanes) = (vec![self.plugin.into()], vec![self.lane.clone()]);
            Cow::Owned(Arc::new(Installed { plugins, lanes }))
        };
        self.installed.map_or_else(alone, Cow::Borrowed)
    }

    /// The cell that the first refusal makes, if there is one.
    pub(super) fn refusal(
        self,
        authorizers: &[&dyn Authorizer],
    ) -> Option<Posture<Cow<'static, str>>> {
        if authorizers.is_empty() {
            let (by, reason) = ("host".into(), "no policy or other authorizer is set".into());
            return Some(Posture::Withheld { by, reason });
        }
        authorizers.iter().find_map(|it| {
            let (by, reason) = match it.authorize(self) {
                Ok(Verdict::Allow) => return None,
                Ok(Verdict::Refuse(reason)) => (it.name().into(), reason),
                Ok(Verdict::RefuseAs { by, reason }) => (by, reason),
                Err(error) => (it.name().into(), format!("it failed: {error}").into()),
            };
            let by = by.into();
            Some(Posture::Withheld { by, reason })
        })
    }
}
