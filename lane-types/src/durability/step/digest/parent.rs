//! Adds up the digests of a value's children.

use std::hash::Hash;

use serde::{Serialize, ser};

use super::{Digester, Refusal, Watch, hash};
use crate::durability::step::outline::{Kind, Place};

/// A value with children, as those are added.
pub(in crate::durability::step) struct Parent<'a> {
    kind: Kind,
    depth: usize,
    watch: Option<Watch<'a>>,
    count: usize,
    sum: u64,
    /// The map key whose value comes next. It has its text only if the map is being outlined.
    key_digest: u64,
    key_text: String,
}

impl<'a> Parent<'a> {
    pub(super) fn new(kind: Kind, depth: usize, watch: Option<Watch<'a>>) -> Self {
        Self {
            kind,
            depth,
            watch,
            count: 0,
            sum: 0,
            key_digest: 0,
            key_text: String::new(),
        }
    }

    /// `position` is whatever makes this child's place matter: a field's name, say.
    #[inline]
    fn add(
        &mut self,
        position: impl Hash,
        place: impl FnOnce() -> Place,
        child: &(impl Serialize + ?Sized),
    ) -> Result<(), Refusal> {
        let watch = match &mut self.watch {
            Some(Watch { route, outline }) if route.first() == Some(&self.count) => Some(Watch {
                route: &route[1..],
                outline,
            }),
            _ => None,
        };
        let depth = self.depth;
        let digest = hash((position, child.serialize(Digester { depth, watch })?));
        if let Some(watch) = &mut self.watch
            && watch.route.is_empty()
        {
            watch.outline.children.push((place(), digest));
        }
        // A sum, so that the order of the children does not count.
        self.sum = self.sum.wrapping_add(digest);
        self.count += 1;
        Ok(())
    }

    pub(super) fn holding(
        mut self,
        only_child: &(impl Serialize + ?Sized),
    ) -> Result<u64, Refusal> {
        self.add((), || Place::Inside, only_child)?;
        self.finish()
    }

    #[inline]
    #[expect(clippy::unnecessary_wraps, reason = "each caller returns this")]
    pub(super) fn finish(self) -> Result<u64, Refusal> {
        Ok(hash((self.kind, self.count, self.sum)))
    }
}

impl ser::SerializeSeq for Parent<'_> {
    type Ok = u64;
    type Error = Refusal;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        let index = self.count;
        self.add((), || Place::Index(index), value)
    }

    fn end(self) -> Result<u64, Refusal> {
        self.finish()
    }
}

impl ser::SerializeMap for Parent<'_> {
    type Ok = u64;
    type Error = Refusal;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Refusal> {
        self.key_digest = super::of(key)?;
        if let Some(watch) = &self.watch
            && watch.route.is_empty()
        {
            let json = serde_json::to_string(key).unwrap_or_default();
            self.key_text = json.trim_matches('"').into();
        }
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        let text = std::mem::take(&mut self.key_text);
        self.add(self.key_digest, || Place::Name(text), value)
    }

    fn end(self) -> Result<u64, Refusal> {
        self.finish()
    }
}

macro_rules! with_numbered_children {
    ($($trait:ident::$method:ident),*) => {$(
        impl ser::$trait for Parent<'_> {
            type Ok = u64;
            type Error = Refusal;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
                let index = self.count;
                self.add(index, || Place::Index(index), value)
            }

            fn end(self) -> Result<u64, Refusal> {
                self.finish()
            }
        }
    )*};
}

with_numbered_children!(
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! with_named_children {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Parent<'_> {
            type Ok = u64;
            type Error = Refusal;

            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                name: &'static str,
                value: &T,
            ) -> Result<(), Refusal> {
                self.add(name, || Place::Name(name.into()), value)
            }

            fn end(self) -> Result<u64, Refusal> {
                self.finish()
            }
        }
    )*};
}

with_named_children!(SerializeStruct, SerializeStructVariant);
