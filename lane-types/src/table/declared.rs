//! How generated code makes a `MATRIX`.
//!
//! Options come as a literal that starts from the plain case, so that a declaration pays only for
//! those that it uses.

#![expect(missing_docs, reason = "each field is that of the public type")]

use alloc::borrow::Cow;

use super::{
    Capability, Cell, Effect, Kind, Lane, Matrix, Origin, Parents, Participation, Posture,
    Presence, ResumeAuthority,
};

type Text = &'static str;

pub const fn matrix(
    name: Text,
    capabilities: &'static [Capability],
    lanes: &'static [Lane],
    authorities: &'static [ResumeAuthority],
    external: Option<Text>,
) -> Matrix {
    Matrix {
        name,
        capabilities,
        lanes,
        authorities,
        external,
    }
}

#[derive(Clone, Copy)]
pub struct CapabilityOptions {
    pub kind: Kind,
    pub effect: Option<Effect>,
    pub narrow: Option<Text>,
    pub participation: Participation,
    pub requires: &'static [Text],
    pub exclusive: bool,
    pub sync_only: bool,
    pub mutable: bool,
}

pub const PLAIN_SLOT: CapabilityOptions = CapabilityOptions {
    kind: Kind::Slot,
    effect: None,
    narrow: None,
    participation: Participation::Arbiter,
    requires: &[],
    exclusive: false,
    sync_only: false,
    mutable: false,
};

pub const fn capability(name: Text, docs: Text, options: CapabilityOptions) -> Capability {
    Capability {
        name,
        docs,
        kind: options.kind,
        effect: options.effect,
        narrow: options.narrow,
        participation: options.participation,
        requires: Cow::Borrowed(options.requires),
        exclusive: options.exclusive,
        sync_only: options.sync_only,
        mutable: options.mutable,
    }
}

#[derive(Clone, Copy)]
pub struct LaneOptions {
    pub handle: Posture,
    pub host: Option<Text>,
    /// The lanes, whether plugins are among them, and the most depth.
    pub parents: Option<(&'static [Text], bool, Option<u32>)>,
    pub continues: &'static [Text],
}

pub const PLAIN_LANE: LaneOptions = LaneOptions {
    handle: Posture::Bound,
    host: None,
    parents: None,
    continues: &[],
};

pub const fn lane(
    name: Text,
    variant: Text,
    docs: Text,
    authority: ResumeAuthority,
    distinct: &'static [Cell],
    order: &'static [u8],
    options: LaneOptions,
) -> Lane {
    Lane {
        name,
        variant,
        docs,
        authority,
        origin: Origin::Builtin,
        host: options.host,
        parents: match options.parents {
            Some((lanes, plugins, max_depth)) => Some(Parents {
                lanes: Cow::Borrowed(lanes),
                plugins,
                max_depth,
            }),
            None => None,
        },
        continues: Cow::Borrowed(options.continues),
        handle: Some(Cell::new(options.handle)),
        cells: Cow::Borrowed(distinct),
        order: Some(order),
        columns: None,
    }
}

pub const fn retired_lane(
    name: Text,
    variant: Text,
    docs: Text,
    authority: ResumeAuthority,
    reason: Text,
) -> Lane {
    let mut retired = lane(name, variant, docs, authority, &[], &[], PLAIN_LANE);
    (retired.origin, retired.handle) = (Origin::Retired(reason), None);
    retired
}

pub const fn cell(posture: Posture) -> Cell {
    Cell::new(posture)
}

pub const fn noted_cell(
    posture: Posture,
    presence: Presence,
    from: Option<Text>,
    escape: Option<Text>,
) -> Cell {
    Cell {
        posture,
        presence,
        from,
        escape,
    }
}
