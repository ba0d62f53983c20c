//! What a draft keeps its parts in. A debug build and an optimised one want different things of it.

/// Has a type for its parameter, and no value. An array's length would be a body for rustc to check.
pub type Nothing<T> = [T; 0];

#[cfg(debug_assertions)]
pub use debug::*;
#[cfg(not(debug_assertions))]
pub use optimised::*;

#[cfg(debug_assertions)]
mod debug {
    /// The draft of a wide matrix. Each setter leaves copies of its builder in the site's stack frame.
    pub type Wide<T> = alloc::boxed::Box<T>;

    /// Makes a [`Wide`].
    #[inline(always)]
    pub fn wide<T>(draft: T) -> Wide<T> {
        Wide::new(draft)
    }

    /// The parts that may need dropping.
    pub type Owned<T> = T;

    pub use core::convert::{identity as into_parts, identity as owned};
}

#[cfg(not(debug_assertions))]
mod optimised {
    use core::mem::{self, ManuallyDrop};
    use core::ops::{Deref, DerefMut};

    use super::given;

    /// The draft of a wide matrix.
    pub type Wide<T> = T;

    pub use core::convert::identity as wide;

    /// The parts that may need dropping, which are moved away to be dropped.
    ///
    /// Dropped in place, they would give the builder's address to any call that an unwind makes. The
    /// optimiser could then not take the builder apart, and each setter would copy all of it.
    pub struct Owned<T>(ManuallyDrop<Option<T>>);

    /// Makes an [`Owned`].
    #[inline(always)]
    pub fn owned<T>(parts: T) -> Owned<T> {
        Owned(ManuallyDrop::new(Some(parts)))
    }

    /// Gives the parts back.
    #[inline(always)]
    pub fn into_parts<T>(owned: Owned<T>) -> T {
        given(ManuallyDrop::new(owned).0.take())
    }

    impl<T> Deref for Owned<T> {
        type Target = T;

        #[inline(always)]
        fn deref(&self) -> &T {
            given(self.0.as_ref())
        }
    }

    impl<T> DerefMut for Owned<T> {
        #[inline(always)]
        fn deref_mut(&mut self) -> &mut T {
            given(self.0.as_mut())
        }
    }

    impl<T> Drop for Owned<T> {
        #[inline(always)]
        fn drop(&mut self) {
            #[cold]
            #[inline(never)]
            fn discard<T>(_: T) {}

            if mem::needs_drop::<T>() {
                discard(self.0.take());
            }
        }
    }
}

/// What the builder's type shows to be there. `unwrap` would leave a panic in the program.
#[inline(always)]
pub fn given<T>(value: Option<T>) -> T {
    match value {
        Some(value) => value,
        None => loop {
            core::hint::spin_loop();
        },
    }
}
