//! The text and serde forms of a lanes enum.

#[cfg(feature = "serde")]
pub use serde;

pub use crate::__lane_trait as to_supply_this_trait_yourself_write_lanes_skip;
use crate::{Matrix, UnknownLane};

/// The lane with this wire name, given every lane in the matrix's order.
pub fn find_lane<B: Copy>(
    matrix: &'static Matrix,
    all: &[B],
    name: &str,
) -> Result<B, UnknownLane> {
    let mut rows = matrix.lanes.iter().zip(all);
    match rows.find(|(row, _)| row.name == name) {
        Some((_, &lane)) => Ok(lane),
        None => Err(UnknownLane::new(matrix, name)),
    }
}

/// Reads a lane by its wire name.
#[cfg(feature = "serde")]
pub fn deserialize_lane<'de, B: Copy, D: serde::Deserializer<'de>>(
    matrix: &'static Matrix,
    all: &[B],
    deserializer: D,
) -> Result<B, D::Error> {
    let name: alloc::string::String = serde::Deserialize::deserialize(deserializer)?;
    find_lane(matrix, all, &name).map_err(serde::de::Error::custom)
}

/// Implements one trait for a lanes enum. rustc expands this faster than a proc macro could.
///
/// The name that it is called by is all that rustc can say of a clash with another derive.
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_trait {
    (Debug $(#[$lint:meta])* $lanes:ident $matrix:ident) => {
        $(#[$lint])*
        impl ::core::fmt::Debug for $lanes {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Formatter::write_str(__f, Self::__entry(*self).variant)
            }
        }
    };
    (Display $(#[$lint:meta])* $lanes:ident $matrix:ident) => {
        $(#[$lint])*
        impl ::core::fmt::Display for $lanes {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Formatter::pad(__f, Self::name(*self))
            }
        }
    };
    (FromStr $(#[$lint:meta])* $lanes:ident $matrix:ident) => {
        $(#[$lint])*
        impl ::core::str::FromStr for $lanes {
            type Err = $crate::UnknownLane;

            #[inline]
            fn from_str(
                __name: &$crate::__private::str,
            ) -> $crate::__private::Result<Self, $crate::UnknownLane> {
                $crate::__private::find_lane(&$matrix, &Self::ALL, __name)
            }
        }
    };
    ($($serde:tt)*) => {
        $crate::__lane_serde!($($serde)*);
    };
}

/// Implements one of serde's traits, for `#[lanes(serde)]`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_serde {
    (Serialize $(#[$lint:meta])* $lanes:ident $matrix:ident) => {
        $(#[$lint])*
        impl $crate::__private::serde::Serialize for $lanes {
            #[inline]
            fn serialize<__S>(&self, __to: __S) -> $crate::__private::Result<__S::Ok, __S::Error>
            where
                __S: $crate::__private::serde::Serializer,
            {
                __to.serialize_str(Self::name(*self))
            }
        }
    };
    (Deserialize $(#[$lint:meta])* $lanes:ident $matrix:ident) => {
        $(#[$lint])*
        impl<'de> $crate::__private::serde::Deserialize<'de> for $lanes {
            #[inline]
            fn deserialize<__D>(__from: __D) -> $crate::__private::Result<Self, __D::Error>
            where
                __D: $crate::__private::serde::Deserializer<'de>,
            {
                $crate::__private::deserialize_lane(&$matrix, &Self::ALL, __from)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __lane_serde {
    (Serialize $($unused:tt)*) => {
        ::core::compile_error!(
            "`#[lanes(serde)]` needs the `serde` feature of lane-types\n\
             help: add `features = [\"serde\"]` to that dependency"
        );
    };
    (Deserialize $($unused:tt)*) => {};
}
