//! Turns a builder's parts into an assembly. It takes the seal, so only the declaring module can.

use crate::{Assembly, Capabilities, Ready, TurnLane};

/// For `build`.
#[inline(always)]
pub fn build<C: Capabilities<B>, B, R>(
    _: C::Seal,
    slots: C,
    lane: B,
    resume: Option<R>,
) -> Assembly<C, B, R> {
    Assembly::new(slots, TurnLane::Builtin(lane), resume)
}

/// For `ready`.
#[inline(always)]
pub fn ready<C: Capabilities<B>, B, R, L>(
    seal: C::Seal,
    slots: C,
    lane: B,
    resume: Option<R>,
) -> Ready<Assembly<C, B, R>, L> {
    Ready::new(build(seal, slots, lane, resume))
}
