//! The name of a plugin lane.

use alloc::sync::Arc;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::{error, fmt, str::FromStr};

const MAX_LEN: usize = 64;

/// The name of a plugin lane: 1 to 64 ASCII letters, digits, `.`, `_` and `-`, starting with a
/// letter or digit.
///
/// An id keeps its spelling, and is compared and hashed without regard to case.
///
/// ```
/// use lane_types::LaneId;
///
/// let id: LaneId = "Acme.Review".parse()?;
/// assert_eq!(id, "acme.review".parse()?);
/// assert_eq!(id.as_str(), "Acme.Review");
/// # Ok::<(), lane_types::InvalidLaneId>(())
/// ```
#[derive(Debug, Clone)]
pub struct LaneId(Arc<str>);

/// Why a text is no [`LaneId`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InvalidLaneId {
    /// It is empty.
    Empty,
    /// It has this many characters, which is more than 64.
    TooLong(usize),
    /// It starts with this character, which is no letter or digit.
    Start(char),
    /// It holds this character, which no id may.
    Character(char),
}

impl LaneId {
    /// Checks `id` and keeps it.
    pub fn new(id: &str) -> Result<Self, InvalidLaneId> {
        let allowed = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-');
        if let Some(stray) = id.chars().find(|c| !allowed(c)) {
            return Err(InvalidLaneId::Character(stray));
        }
        match id.chars().next() {
            None => Err(InvalidLaneId::Empty),
            Some(first) if !first.is_ascii_alphanumeric() => Err(InvalidLaneId::Start(first)),
            Some(_) if id.len() > MAX_LEN => Err(InvalidLaneId::TooLong(id.len())),
            Some(_) => Ok(Self(id.into())),
        }
    }

    /// The id as it was spelt.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn folded(&self) -> impl Iterator<Item = u8> {
        self.0.bytes().map(|byte| byte.to_ascii_lowercase())
    }
}

impl PartialEq for LaneId {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for LaneId {}

impl PartialOrd for LaneId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for LaneId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded().cmp(other.folded())
    }
}

impl Hash for LaneId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The bytes go to the hasher in one call, and with no allocation.
        let mut folded = [0; MAX_LEN];
        let folded = &mut folded[..self.0.len()];
        folded.copy_from_slice(self.0.as_bytes());
        folded.make_ascii_lowercase();
        folded.hash(state);
    }
}

impl FromStr for LaneId {
    type Err = InvalidLaneId;

    fn from_str(id: &str) -> Result<Self, InvalidLaneId> {
        Self::new(id)
    }
}

impl fmt::Display for LaneId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for LaneId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for LaneId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = alloc::string::String::deserialize(deserializer)?;
        Self::new(&id).map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for InvalidLaneId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a lane id cannot be empty"),
            Self::TooLong(len) => {
                write!(f, "a lane id has at most {MAX_LEN} characters, not {len}")
            }
            Self::Start(first) => {
                write!(f, "a lane id starts with a letter or digit, not {first:?}")
            }
            Self::Character(stray) => write!(
                f,
                "a lane id holds only ASCII letters, digits, `.`, `_` and `-`, not {stray:?}"
            ),
        }
    }
}

impl error::Error for InvalidLaneId {}
