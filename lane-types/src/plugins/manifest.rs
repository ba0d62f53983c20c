//! One plugin's manifest, and the lanes that it claims.

use std::{ops::Range, sync::Arc};

use super::diagnostics::{Diagnostic, Findings, Problem, quote};
use super::input::{LanesBlock, Place, Reader, Source, same_name};
use super::manifest_lane::{self, ManifestLane};
use crate::{LaneId, Matrix};

const MAX_LANES: usize = 1000;

/// One plugin's manifest, not yet checked. The host says which plugin it belongs to.
#[derive(Debug, Clone)]
pub struct Manifest {
    pub(super) plugin: Arc<str>,
    content: Content,
}

#[derive(Debug, Clone)]
enum Content {
    Toml(Source),
    Embedded { file: Arc<str>, block: LanesBlock },
}

/// A manifest's claim to an id. It stands even if the lane does not load.
pub(super) struct Claim {
    pub(super) id: LaneId,
    pub(super) span: Option<Range<usize>>,
    pub(super) lane: Option<ManifestLane>,
}

impl Manifest {
    /// A manifest that is a TOML file of its own.
    pub fn new(plugin: &str, source: Source) -> Self {
        Self {
            plugin: plugin.into(),
            content: Content::Toml(source),
        }
    }

    /// A manifest that is the `lanes` block of the host's own manifest. Errors give `file` as its name.
    pub fn embedded(plugin: &str, file: &str, block: LanesBlock) -> Self {
        let file = file.into();
        Self {
            plugin: plugin.into(),
            content: Content::Embedded { file, block },
        }
    }

    pub(super) fn file(&self) -> &Arc<str> {
        match &self.content {
            Content::Toml(source) => &source.file,
            Content::Embedded { file, .. } => file,
        }
    }

    /// The lanes that the manifest declares. Each mistake in it is added to `findings`.
    pub(super) fn claims(&self, matrix: &'static Matrix, findings: &mut Findings) -> Vec<Claim> {
        let mut reader = Reader { matrix, findings };
        self.read(&mut reader).unwrap_or_default()
    }

    fn read(&self, reader: &mut Reader<'_>) -> Option<Vec<Claim>> {
        match &self.content {
            Content::Toml(source) => {
                let tree = source.parse(reader.findings)?;
                read_file(reader, &Place::root(&tree))
            }
            Content::Embedded { block, .. } => {
                let tree = block.tree(reader.findings)?;
                read_block(reader, &Place::block("lanes", tree))
            }
        }
    }

    pub(super) fn locate(&self, findings: Findings) -> Vec<Diagnostic> {
        let text = match &self.content {
            Content::Toml(source) => source.text(),
            Content::Embedded { .. } => "",
        };
        findings.locate(self.file(), text)
    }
}

fn read_file(reader: &mut Reader<'_>, root: &Place<'_>) -> Option<Vec<Claim>> {
    if !reader.knows_version(root) {
        return None;
    }
    let names_itself = |entry: &Place<'_>| {
        let keys = ["name", "plugin", "id"];
        keys.iter().any(|key| same_name(entry.key(), key))
    };
    for entry in root.entries().filter(names_itself) {
        let key = quote(entry.key());
        let cause = format!(
            "unknown key `{key}`: a manifest cannot name itself, the host names its plugin"
        );
        reader.findings.add(entry.at_key(), Problem::Shape, cause);
    }
    let rest = root.entries().filter(|entry| !names_itself(entry));
    let [lanes, _] = reader.fields(rest, &["lanes", "version"]);
    read_block(reader, &lanes?)
}

fn read_block(reader: &mut Reader<'_>, block: &Place<'_>) -> Option<Vec<Claim>> {
    let custom = reader.custom(block, &manifest_lane::KEYS)?;
    let count = custom.entries().len();
    if count > MAX_LANES {
        let cause =
            format!("too many lanes: the limit is 1,000, and this manifest declares {count}");
        reader
            .findings
            .add(custom.at_key(), Problem::OverLimit, cause);
        return None;
    }
    let mut claims = Vec::with_capacity(count);
    reader.each_named(&custom, &manifest_lane::KEYS, |reader, lane, entries| {
        let id = free_id(reader, lane);
        let span = lane.key_span();
        let lane = ManifestLane::read(reader, lane, entries);
        if let Some(id) = id {
            claims.push(Claim { id, span, lane });
        }
    });
    Some(claims)
}

/// The lane's id, if it is valid and no builtin lane has it.
fn free_id(reader: &mut Reader<'_>, lane: &Place<'_>) -> Option<LaneId> {
    let id = reader.lane_id(lane)?;
    let is_id = |name| same_name(id.as_str(), name);
    let mut builtins = reader.matrix.lanes.iter();
    let Some(builtin) = builtins.find(|builtin| is_id(builtin.name) || is_id(builtin.variant))
    else {
        return Some(id);
    };
    let builtin = builtin.name;
    let cause = format!("`{id}` is reserved for the builtin lane `{builtin}`: choose another id");
    reader
        .findings
        .add(lane.at_key(), Problem::InvalidId, cause);
    None
}
