//! The `lanes` block of a host's own manifest, through serde.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::source::check_size;
use super::tree::{Entry, Node, Value};
use crate::plugins::diagnostics::{Findings, Site};

/// As many as `serde_json` allows. Some formats, and some features of others, set no limit.
const MAX_LEVELS: usize = 128;

/// The `lanes` block of a host's own manifest, in any self-describing serde format.
///
/// Give your manifest's struct a field of this type named `lanes`, and do not flatten it.
///
/// The block keeps whatever was written, so a mistake in it does not stop your manifest from
/// deserialising. [`Plugins::load`](crate::plugins::Plugins::load) later reports each mistake with its
/// key path. The one exception is a block nested over 128 levels deep, which fails to deserialise
/// because even skipping it could overflow the stack.
///
/// ```
/// use lane_types::plugins::{LanesBlock, Manifest};
///
/// #[derive(serde::Deserialize)]
/// struct HostManifest {
///     #[serde(default)]
///     lanes: LanesBlock,
/// }
///
/// let json = r#"{"lanes": {"custom": {"acme.review": {"resume": "parent"}}}}"#;
/// let host: HostManifest = serde_json::from_str(json)?;
/// let manifest = Manifest::embedded("acme", "acme/plugin.json", host.lanes);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct LanesBlock(Node<'static>);

impl LanesBlock {
    pub(crate) fn tree(&self, findings: &mut Findings) -> Option<&Node<'static>> {
        if let Err((problem, cause)) = check_size(self.0.value.size()) {
            findings.add(Site::default(), problem, cause);
            return None;
        }
        Some(&self.0)
    }
}

/// A block that declares no lanes.
impl Default for LanesBlock {
    fn default() -> Self {
        let value = Value::Table(Vec::new());
        Self(Node { span: None, value })
    }
}

impl Serialize for LanesBlock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LanesBlock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        AnyValue { levels: MAX_LEVELS }
            .deserialize(deserializer)
            .map(Self)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Text(text) => serializer.serialize_str(text),
            Value::Flag(flag) => serializer.serialize_bool(*flag),
            Value::Integer(integer) => serializer.serialize_i64(*integer),
            Value::Float(float) => serializer.serialize_f64(*float),
            Value::List(items) => serializer.collect_seq(items),
            Value::Table(entries) => {
                serializer.collect_map(entries.iter().map(|entry| (&entry.key, &entry.node)))
            }
            Value::Other(_) => serializer.serialize_unit(),
        }
    }
}

/// Reads a value that may nest this many more levels.
#[derive(Clone, Copy)]
struct AnyValue {
    levels: usize,
}

impl AnyValue {
    fn inner<E: de::Error>(self) -> Result<Self, E> {
        let too_deep = || E::custom(format!("`lanes` is nested over {MAX_LEVELS} levels deep"));
        let levels = self.levels.checked_sub(1).ok_or_else(too_deep)?;
        Ok(Self { levels })
    }
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Node<'static>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let value = deserializer.deserialize_any(self)?;
        Ok(Node { span: None, value })
    }
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value<'static>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a `lanes` block")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Self::Value, E> {
        Ok(Value::Integer(integer))
    }

    fn visit_u64<E>(self, integer: u64) -> Result<Self::Value, E> {
        Ok(i64::try_from(integer).map_or(Value::Other("a huge integer"), Value::Integer))
    }

    fn visit_f64<E>(self, float: f64) -> Result<Self::Value, E> {
        Ok(Value::Float(float))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Value::Other("null"))
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self.inner()?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let inner = self.inner()?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        let inner = self.inner()?;
        while let Some(key) = map.next_key::<String>()? {
            entries.push(Entry {
                key: key.into(),
                key_span: None,
                node: map.next_value_seed(inner)?,
            });
        }
        Ok(Value::Table(entries))
    }
}
