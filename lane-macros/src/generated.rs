//! The names that generated code takes in the author's module, and the traits that it implements.

/// An item whose name the contract fixes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Generated {
    Assembly,
    Held,
    Ready,
    Sites,
    Lanes,
    Resolve,
    Hosts,
    External,
    Table,
    Fixture,
    All,
    Name,
    Authority,
    IsRetired,
    FromName,
}

impl Generated {
    /// Those that could hide an imported name in a type.
    pub(crate) const TYPES: [Self; 5] = [
        Self::Assembly,
        Self::Held,
        Self::Ready,
        Self::Sites,
        Self::Lanes,
    ];
    /// Those that no type can name.
    pub(crate) const VALUES: [Self; 3] = [Self::Resolve, Self::Table, Self::Fixture];
    /// Free items that stand in for the methods which a remote enum cannot be given.
    pub(crate) const FOR_REMOTE: [Self; 5] = [
        Self::All,
        Self::Name,
        Self::Authority,
        Self::IsRetired,
        Self::FromName,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Assembly => "Assembly",
            Self::Held => "Held",
            Self::Ready => "Ready",
            Self::Sites => "Resolve",
            Self::Lanes => "lanes",
            Self::Resolve => "resolve",
            Self::Hosts => "hosts",
            Self::External => "external",
            Self::Table => "MATRIX",
            Self::Fixture => "fixture",
            Self::All => "ALL",
            Self::Name => "name",
            Self::Authority => "authority",
            Self::IsRetired => "is_retired",
            Self::FromName => "from_name",
        }
    }
}

/// A trait that a lanes enum gets unless its author supplies it.
#[derive(Clone, Copy)]
pub(crate) struct LaneTrait {
    pub(crate) name: &'static str,
    /// The module of `core` that has its derive. The library implements the rest by macro.
    pub(crate) derive_in: Option<&'static str>,
}

impl LaneTrait {
    pub(crate) const ALL: [Self; 12] = [
        Self::new("Clone", Some("clone")),
        Self::new("Copy", Some("marker")),
        Self::new("PartialEq", Some("cmp")),
        Self::new("Eq", Some("cmp")),
        Self::new("PartialOrd", Some("cmp")),
        Self::new("Ord", Some("cmp")),
        Self::new("Hash", Some("hash")),
        Self::new("Debug", None),
        Self::new("Display", None),
        Self::new("FromStr", None),
        Self::new("Serialize", None),
        Self::new("Deserialize", None),
    ];

    /// It is implemented only for `#[lanes(serde)]`.
    pub(crate) fn is_serde(self) -> bool {
        matches!(self.name, "Serialize" | "Deserialize")
    }

    const fn new(name: &'static str, derive_in: Option<&'static str>) -> Self {
        Self { name, derive_in }
    }
}
