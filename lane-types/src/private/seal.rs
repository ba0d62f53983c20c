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
    if C::__CAN_EMPTY || emptying::IS_EMPTIED_FROM_OUTSIDE {
        emptying::assemble(slots, place, resume)
    } else {
        Assembly::new(slots, place, resume)
    }
}

/// What a draft holds for a value. A builder's type, or a fixture's own check, shows that it is there.
#[inline]
pub fn given<T>(value: Option<T>) -> T {
    value.expect("`build` is reached only once every value is set")
}

/// The body of a function whose bound no caller can meet.
pub fn never_called() -> ! {
    unreachable!("a call of this function does not compile")
}

/// For `ready`.
#[inline(always)]
pub fn ready<C: Capabilities<B>, B, R, L>(
    _: C::Seal,
    assembly: Assembly<C, B, R>,
) -> Ready<Assembly<C, B, R>, L> {
    Ready::new(assembly)
}
