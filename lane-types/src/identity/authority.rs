//! Each [`ResumeAuthority`] as a type, for bounds on a [`LaneType`](crate::LaneType).

use crate::ResumeAuthority;

/// One of this module's three types.
pub trait Authority: sealed::Sealed + 'static {
    /// The same authority, as a value.
    const VALUE: ResumeAuthority;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! authorities {
    ($($name:ident),*) => {$(
        #[doc = concat!("[`ResumeAuthority::", stringify!($name), "`] as a type.")]
        #[derive(Debug)]
        pub enum $name {}

        impl sealed::Sealed for $name {}

        impl Authority for $name {
            const VALUE: ResumeAuthority = ResumeAuthority::$name;
        }
    )*};
}

authorities!(Own, Parent, Redispatch);
