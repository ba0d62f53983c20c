//! Turns a builder's parts into an assembly. It takes the seal, so only the declaring module can.

use super::{Place, emptying};
use crate::{Assembly, Capabilities, Ready};

/// For `build`.
#[inline(always)]
pub fn build<C: Capabilities<B>, B: Copy, R>(
    _: C::Seal,
    slots: C,
    place: Place<B>,
    resume: Option<R>,
) -> Assembly<C, B, R> {
    // Both take all the parts, so nothing is left here for an unwind to drop, which would need code.
    if C::__CAN_EMPTY {
        emptying::assemble(slots, place, resume)
    } else {
        Assembly::new(slots, place, resume)
    }
}

/// For `ready`.
#[inline(always)]
pub fn ready<C: Capabilities<B>, B, R, L>(
    _: C::Seal,
    assembly: Assembly<C, B, R>,
) -> Ready<Assembly<C, B, R>, L> {
    Ready::new(assembly)
}
