//! Whose a key is, and who may open it.

use serde::{Deserialize, Serialize};

use crate::durability::Error;
use crate::{LaneId, LaneType, ResumeAuthority};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub(crate) lane: String,
    /// Version 1 did not say, so the first lane of that name to open the key takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Builtin,
    External,
    Plugin(String),
}

/// The lane that asks for a key.
pub(crate) struct Opener {
    pub(crate) owner: Owner,
    pub(crate) authority: ResumeAuthority,
    continues: &'static [&'static str],
}

impl Owner {
    pub(crate) fn plugin(&self) -> Option<String> {
        match &self.origin {
            Some(Origin::Plugin(plugin)) => Some(plugin.clone()),
            _ => None,
        }
    }

    pub(crate) fn is_outside_lane(&self, id: &LaneId) -> bool {
        self.origin != Some(Origin::Builtin) && self.is_named(id.as_str())
    }

    pub(crate) fn describe(&self, authority: ResumeAuthority) -> String {
        let lane = &self.lane;
        match &self.origin {
            Some(Origin::Plugin(plugin)) => {
                format!("lane {lane:?} of plugin {plugin:?} (`{authority}`)")
            }
            Some(Origin::External) => format!("external lane {lane:?} (`{authority}`)"),
            _ => format!("lane {lane:?} (`{authority}`)"),
        }
    }

    /// Ids and plugins' names are compared without regard to case.
    fn is_named(&self, lane: &str) -> bool {
        self.lane.eq_ignore_ascii_case(lane)
    }
}

impl Opener {
    pub(crate) fn builtin<L: LaneType>() -> Self {
        Self {
            continues: L::ROW.continues(),
            ..Self::new(L::ROW.name, Origin::Builtin, L::ROW.authority)
        }
    }

    #[cfg(feature = "plugins")]
    pub(crate) fn plugin(grant: &crate::plugins::Grant) -> Self {
        let origin = Origin::Plugin(grant.plugin().into());
        Self::new(grant.id().as_str(), origin, grant.authority())
    }

    pub(crate) fn external(id: &LaneId, authority: ResumeAuthority) -> Self {
        Self::new(id.as_str(), Origin::External, authority)
    }

    fn new(lane: &str, origin: Origin, authority: ResumeAuthority) -> Self {
        Self {
            owner: Owner {
                lane: lane.into(),
                origin: Some(origin),
            },
            authority,
            continues: &[],
        }
    }

    /// Whether this is that very lane, and not one that continues it.
    pub(crate) fn is(&self, owner: &Owner, authority: ResumeAuthority) -> bool {
        owner.origin == self.owner.origin
            && owner.is_named(&self.owner.lane)
            && authority == self.authority
    }

    /// Refuses a key that `owner` has under `authority`, unless this lane is or continues that one.
    pub(crate) fn check(
        &self,
        key: &str,
        owner: &Owner,
        authority: ResumeAuthority,
    ) -> Result<(), Error> {
        let origin_fits = match (&owner.origin, &self.owner.origin) {
            (Some(Origin::Plugin(theirs)), Some(Origin::Plugin(ours))) => {
                theirs.to_lowercase() == ours.to_lowercase()
            }
            (theirs, ours) => theirs.is_none() || theirs == ours,
        };
        let lane_fits = owner.is_named(&self.owner.lane)
            || self.continues.iter().any(|older| owner.is_named(older));
        if origin_fits && lane_fits && authority == self.authority {
            return Ok(());
        }
        Err(Error::NotOwner {
            key: key.into(),
            lane: owner.lane.clone(),
            plugin: owner.plugin(),
            authority,
        })
    }
}
