//! Sums up all that `Serialize` shows of a value in one number, without building a copy of it.
//!
//! The order within a map or a sequence does not count, since a hash map or a hash set that was read
//! back has another. serde gives a set as a sequence.

mod parent;

use std::fmt::Display;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use serde::Serialize;
use serde::ser::{self, Serializer};

use super::outline::{Kind, Outline};
use parent::Parent;

/// `serde_json` reads 127 levels, and the JSON of a frame has two around each step.
const MAX_DEPTH: usize = 125;

/// `serde_json` gives its raw values and long numbers as structs with names like this.
const SERDE_JSON_PRIVATE: &str = "$serde_json::private::";

pub(super) fn of(value: &(impl Serialize + ?Sized)) -> Result<u64, Refusal> {
    value.serialize(Digester::new())
}

/// Describes the part of `value` that is reached by taking the child with each of these indices.
pub(super) fn outline(value: &impl Serialize, route: &[usize]) -> Outline {
    let mut outline = Outline::default();
    let mut digester = Digester::new();
    digester.watch = Some(Watch {
        route,
        outline: &mut outline,
    });
    // The value has been digested before. If it fails this time, the outline is only shorter.
    let _ = value.serialize(digester);
    outline
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("its `Serialize` failed")]
    ByItsType,
}

impl ser::Error for Refusal {
    /// The message is dropped, since it may quote the step.
    fn custom<T: Display>(_message: T) -> Self {
        Self::ByItsType
    }
}

/// Leads to the one part that is to be outlined.
struct Watch<'a> {
    /// The index of the child to take at each level that is left. It is empty at the part itself.
    route: &'a [usize],
    outline: &'a mut Outline,
}

/// A serializer whose output is the digest.
pub(super) struct Digester<'a> {
    /// How many arrays and objects are around this value in JSON.
    depth: usize,
    watch: Option<Watch<'a>>,
}

impl<'a> Digester<'a> {
    pub(super) fn new() -> Self {
        Self {
            depth: 0,
            watch: None,
        }
    }

    /// Records the value's kind, if this is the part that is to be outlined.
    fn note(&mut self, kind: Kind) {
        if let Some(watch) = &mut self.watch
            && watch.route.is_empty()
        {
            watch.outline.kind = kind;
        }
    }

    #[inline]
    #[expect(clippy::unnecessary_wraps, reason = "each caller returns this")]
    fn leaf(mut self, kind: Kind, contents: impl Hash) -> Result<u64, Refusal> {
        self.note(kind);
        Ok(hash((std::mem::discriminant(&kind), contents)))
    }

    /// `levels` is how many arrays and objects JSON puts around the children.
    #[inline]
    fn parent(mut self, kind: Kind, levels: usize) -> Result<Parent<'a>, Refusal> {
        self.note(kind);
        let depth = self.depth + levels;
        if depth > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        Ok(Parent::new(kind, depth, self.watch))
    }
}

#[inline]
fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A number's type counts too, since it may be all that tells two untagged variants apart.
macro_rules! numbers {
    ($($method:ident($type:ty) = $tag:literal,)*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Result<u64, Refusal> {
            self.leaf(Kind::Number, ($tag, number))
        }
    )*};
}

impl<'a> Serializer for Digester<'a> {
    type Ok = u64;
    type Error = Refusal;
    type SerializeSeq = Parent<'a>;
    type SerializeTuple = Parent<'a>;
    type SerializeTupleStruct = Parent<'a>;
    type SerializeTupleVariant = Parent<'a>;
    type SerializeMap = Parent<'a>;
    type SerializeStruct = Parent<'a>;
    type SerializeStructVariant = Parent<'a>;

    numbers! {
        serialize_i8(i8) = 0_u8,
        serialize_i16(i16) = 1_u8,
        serialize_i32(i32) = 2_u8,
        serialize_i64(i64) = 3_u8,
        serialize_i128(i128) = 4_u8,
        serialize_u8(u8) = 5_u8,
        serialize_u16(u16) = 6_u8,
        serialize_u32(u32) = 7_u8,
        serialize_u64(u64) = 8_u8,
        serialize_u128(u128) = 9_u8,
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Result<u64, Refusal> {
        self.leaf(Kind::Number, (10_u8, number.to_bits()))
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Result<u64, Refusal> {
        self.leaf(Kind::Number, (11_u8, number.to_bits()))
    }

    fn serialize_bool(self, value: bool) -> Result<u64, Refusal> {
        self.leaf(Kind::Boolean, value)
    }

    fn serialize_char(self, value: char) -> Result<u64, Refusal> {
        self.leaf(Kind::Character, value)
    }

    fn serialize_str(self, value: &str) -> Result<u64, Refusal> {
        self.leaf(Kind::Text, value)
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<u64, Refusal> {
        // JSON has them as an array.
        if self.depth == MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        self.leaf(Kind::Bytes, value)
    }

    fn serialize_unit(self) -> Result<u64, Refusal> {
        self.leaf(Kind::Null, ())
    }

    fn serialize_none(self) -> Result<u64, Refusal> {
        self.leaf(Kind::None, ())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<u64, Refusal> {
        self.parent(Kind::Some, 0)?.holding(value)
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<u64, Refusal> {
        self.parent(Kind::Struct(name), 0)?.finish()
    }

    fn serialize_unit_variant(
        self,
        name: &'static str,
        _index: u32,
        variant: &'static str,
    ) -> Result<u64, Refusal> {
        self.parent(Kind::Variant(name, variant), 0)?.finish()
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<u64, Refusal> {
        self.parent(Kind::Struct(name), 0)?.holding(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        _index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<u64, Refusal> {
        self.parent(Kind::Variant(name, variant), 1)?.holding(value)
    }

    fn serialize_seq(self, _len: Option<usize>) -> Result<Parent<'a>, Refusal> {
        self.parent(Kind::Sequence, 1)
    }

    fn serialize_tuple(self, _len: usize) -> Result<Parent<'a>, Refusal> {
        self.parent(Kind::Tuple, 1)
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        _len: usize,
    ) -> Result<Parent<'a>, Refusal> {
        self.parent(Kind::Struct(name), 1)
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _index: u32,
        variant: &'static str,
        _len: usize,
    ) -> Result<Parent<'a>, Refusal> {
        self.parent(Kind::Variant(name, variant), 2)
    }

    fn serialize_map(self, _len: Option<usize>) -> Result<Parent<'a>, Refusal> {
        self.parent(Kind::Map, 1)
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _len: usize) -> Result<Parent<'a>, Refusal> {
        let levels = usize::from(!name.starts_with(SERDE_JSON_PRIVATE));
        self.parent(Kind::Struct(name), levels)
    }

    /// JSON puts the same two levels around its fields as around those of a tuple variant.
    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Parent<'a>, Refusal> {
        self.serialize_tuple_variant(name, index, variant, len)
    }
}
