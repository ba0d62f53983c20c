//! Finds where a step and what was read back differ, as serde sees the two.
//!
//! A step need not be `PartialEq`, and `==` could not name the field.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;
use serde_content::{Data, Serializer, Value};

use crate::durability::Error;

pub(super) fn require_none<S: Serialize>(given: &S, read_back: &S) -> Result<(), Error> {
    let (given, read_back) = (content(given)?, content(read_back)?);
    if given == read_back {
        return Ok(());
    }
    let (given, read_back) = (Node::new(&given), Node::new(&read_back));
    if given.digest == read_back.digest {
        return Ok(());
    }
    let (mut path, mut pair) = (String::new(), (&given, &read_back));
    while let Some((segment, inner)) = pair.0.changed_child(pair.1) {
        path.push_str(segment);
        pair = inner;
    }
    let cause = match (pair.0.kind.as_str(), pair.1.kind.as_str()) {
        (given, read_back) if given == read_back => format!("{given} would come back changed"),
        (given, read_back) => format!("{given} would come back as {read_back}"),
    };
    Err(Error::Unstorable { path, cause })
}

fn content(step: &impl Serialize) -> Result<Value<'static>, Error> {
    let content = Serializer::new().human_readable().serialize(step);
    content.map_err(|error| Error::Unstorable {
        path: String::new(),
        cause: error.to_string(),
    })
}

/// A value in a form that ignores the order of a hash map's or a hash set's entries.
struct Node {
    /// What it is, without its contents: those are private, and errors end up in logs.
    kind: String,
    digest: u64,
    /// Each with its segment of a path.
    children: Vec<(String, Node)>,
}

impl Node {
    fn new(value: &Value<'_>) -> Self {
        let leaf = |kind: &str| Self {
            kind: kind.into(),
            digest: digest(format!("{value:?}")),
            children: Vec::new(),
        };
        match value {
            Value::Unit => leaf("null"),
            Value::Bool(_) => leaf("a boolean"),
            Value::Number(_) => leaf("a number"),
            Value::Char(_) => leaf("a character"),
            Value::String(_) => leaf("a string"),
            Value::Bytes(_) => leaf("bytes"),
            Value::Option(None) => leaf("`None`"),
            Value::Option(Some(inner)) => Self::named("`Some`".into(), unnamed(inner)),
            Value::Tuple(items) => Self::named("a tuple".into(), indexed(items)),
            // serde gives a set as a sequence.
            Value::Seq(items) => Self::branch("a sequence".into(), indexed(items), |_, it| it),
            Value::Map(entries) => {
                let entry = |(key, value): &(Value<'_>, Value<'_>)| {
                    let mut node = Self::new(value);
                    node.digest = digest((Self::new(key).digest, node.digest));
                    (key_segment(key), node)
                };
                Self::named("a map".into(), entries.iter().map(entry).collect())
            }
            Value::Struct(it) => Self::named(format!("`{}`", it.name), fields(&it.data)),
            Value::Enum(it) => {
                let mut children = fields(&it.data);
                for (segment, _) in &mut children {
                    segment.insert_str(0, &format!(".{}", it.variant));
                }
                Self::named(format!("`{}::{}`", it.name, it.variant), children)
            }
        }
    }

    fn named(kind: String, children: Vec<(String, Self)>) -> Self {
        Self::branch(kind, children, |segment, child| digest((segment, child)))
    }

    fn branch(kind: String, children: Vec<(String, Self)>, mix: fn(&str, u64) -> u64) -> Self {
        let each = children.iter().map(|(at, child)| mix(at, child.digest));
        let digest = digest((&kind, each.fold(0, u64::wrapping_add)));
        Self {
            kind,
            digest,
            children,
        }
    }

    /// The first child that both have and that differs, if the two are of one kind.
    fn changed_child<'a>(&'a self, other: &'a Self) -> Option<(&'a str, (&'a Self, &'a Self))> {
        let theirs: HashMap<_, _> = other.children.iter().map(|(at, it)| (at, it)).collect();
        let mut ours = self.children.iter().filter(|_| self.kind == other.kind);
        ours.find_map(|(segment, child)| {
            let changed = theirs.get(segment).filter(|it| it.digest != child.digest)?;
            Some((segment.as_str(), (child, *changed)))
        })
    }
}

fn fields(data: &Data<'_>) -> Vec<(String, Node)> {
    match data {
        Data::Unit => Vec::new(),
        Data::NewType { value } => unnamed(value),
        Data::Tuple { values } => indexed(values),
        Data::Struct { fields } => fields
            .iter()
            .map(|(name, value)| (format!(".{name}"), Node::new(value)))
            .collect(),
    }
}

fn unnamed(inner: &Value<'_>) -> Vec<(String, Node)> {
    vec![(String::new(), Node::new(inner))]
}

fn indexed(items: &[Value<'_>]) -> Vec<(String, Node)> {
    let item = |(index, value)| (format!("[{index}]"), Node::new(value));
    items.iter().enumerate().map(item).collect()
}

fn key_segment(key: &Value<'_>) -> String {
    match key {
        Value::String(name) => format!(".{name}"),
        _ => format!(".{}", serde_json::to_string(key).unwrap_or_default()),
    }
}

fn digest(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
