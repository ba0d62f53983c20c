//! Loads every plugin's manifest at once, so that their order cannot matter.

use std::sync::Arc;

use super::authorizer::Installed;
use super::diagnostics::{Diagnostic, Findings, Problem, Site, quote};
use super::input::{CUSTOM, written_twice};
use super::manifest::{Claim, Manifest};
use super::manifest_lane::PluginLane;
use super::{Authorizer, Grant, Report};
use crate::{Kind, Matrix};

/// The installed plugins, with their lanes checked against one matrix and not yet granted anything.
#[derive(Debug, Clone)]
pub struct Plugins {
    matrix: &'static Matrix,
    lanes: Vec<PluginLane>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    pub(super) installed: Arc<Installed>,
}

/// A claim with the index of the manifest that makes it.
struct Claimant {
    claim: Claim,
    manifest: usize,
}

impl Plugins {
    /// Checks each manifest against `matrix`.
    ///
    /// A manifest with an error loads none of its lanes, and the other manifests still load.
    ///
    /// If two manifests claim one id, neither gets that lane. This holds even if one of the two has
    /// another error, so that breaking a plugin cannot hand its lanes to a rival.
    ///
    /// No lane loads until the declaration says of each unshared slot and flag whether it is a
    /// `power`, a `restriction` or `neutral`.
    pub fn load(matrix: &'static Matrix, manifests: impl IntoIterator<Item = Manifest>) -> Self {
        let mut manifests: Vec<_> = manifests.into_iter().collect();
        manifests
            .sort_by(|left, right| (&left.plugin, left.file()).cmp(&(&right.plugin, right.file())));

        let mut findings = vec![Findings::default(); manifests.len()];
        let mut claims = Vec::new();
        for (index, manifest) in manifests.iter().enumerate() {
            for claim in manifest.claims(matrix, &mut findings[index]) {
                claims.push(Claimant {
                    claim,
                    manifest: index,
                });
            }
        }
        // The sort is stable, so one manifest's claims to an id stay side by side.
        claims.sort_by(|left, right| left.claim.id.cmp(&right.claim.id));

        drop_repeats(&mut claims, &mut findings);
        // Taken before contested ids are reported, since those cost a manifest only the one lane.
        let has_errors: Vec<_> = findings.iter().map(Findings::has_errors).collect();
        for rivals in claims.chunk_by_mut(|left, right| left.claim.id == right.claim.id) {
            drop_if_contested(rivals, &manifests, &mut findings);
        }

        let installed = Arc::new(Installed {
            plugins: manifests
                .iter()
                .map(|manifest| Arc::clone(&manifest.plugin))
                .collect(),
            lanes: claims
                .iter()
                .map(|claimant| claimant.claim.id.clone())
                .collect(),
        });
        let mut diagnostics = without_effect(matrix);
        let is_matrix_ready = diagnostics.is_empty();
        let mut lanes = Vec::new();
        for Claimant { claim, manifest } in claims {
            if let Some(asked) = claim.lane
                && is_matrix_ready
                && !has_errors[manifest]
            {
                lanes.push(PluginLane {
                    id: claim.id,
                    plugin: Arc::clone(&manifests[manifest].plugin),
                    asked,
                });
            }
        }
        for (manifest, findings) in manifests.iter().zip(findings) {
            diagnostics.extend(manifest.locate(findings));
        }
        let (warnings, errors) = diagnostics
            .into_iter()
            .partition(|diagnostic| diagnostic.is_warning);
        Self {
            matrix,
            lanes,
            errors,
            warnings,
            installed,
        }
    }

    /// Every load error. The declaration's come first, and the rest are sorted by plugin and by place.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Grants each lane what it requests and every authorizer allows. With no authorizer, nothing
    /// is granted.
    ///
    /// The result is both the doctor's report and the source of the grants that run, so the two
    /// cannot disagree. Call it again when a policy changes.
    pub fn grant(&self, authorizers: &[&dyn Authorizer]) -> Report {
        let decide = |lane| Grant::decide(self.matrix, lane, &self.installed, authorizers);
        let diagnosed = authorizers
            .iter()
            .flat_map(|authorizer| authorizer.diagnose(self));
        let own = self.errors.iter().chain(&self.warnings).cloned();
        let grants = self.lanes.iter().map(decide).collect();
        Report::new(grants, own.chain(diagnosed))
    }
}

/// An error for each slot or flag that is not marked `power`, `restriction` or `neutral`.
///
/// An empty slot may give a lane more power or less, and only the declaration can say which.
fn without_effect(matrix: &Matrix) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    for capability in matrix.capabilities {
        let is_always_kept = capability.kind == Kind::Value || capability.shared;
        if !is_always_kept && capability.effect.is_none() {
            let cause = format!(
                "no plugin lane loads until the engine says what holding `{}` does: write \
                 `#[capability(power)]` on it if it lets a turn do more, \
                 `#[capability(restriction)]` if less, or `#[capability(neutral)]` if neither",
                capability.name
            );
            findings.add(Site::default(), Problem::Declaration, cause);
        }
    }
    findings.locate(&format!("mod {}", matrix.name).into(), "")
}

/// An id that one manifest claims twice is an error in that manifest.
fn drop_repeats(claims: &mut Vec<Claimant>, findings: &mut [Findings]) {
    claims.dedup_by(|later, first| {
        let is_repeat = later.manifest == first.manifest && later.claim.id == first.claim.id;
        if is_repeat {
            let cause = written_twice(later.claim.id.as_str());
            findings[later.manifest].add(site(&later.claim), Problem::Shape, cause);
        }
        is_repeat
    });
}

/// `rivals` are all the claims to one id. If there are several, each loses and is told of one other.
fn drop_if_contested(rivals: &mut [Claimant], manifests: &[Manifest], findings: &mut [Findings]) {
    let [
        Claimant {
            manifest: first, ..
        },
        Claimant {
            manifest: second, ..
        },
        ..,
    ] = *rivals
    else {
        return;
    };
    for Claimant { claim, manifest } in rivals {
        let other = &manifests[if *manifest == first { second } else { first }];
        let id = &claim.id;
        let plugin = quote(&other.plugin);
        let file = quote(other.file());
        let cause = format!(
            "lane `{id}` is also claimed by plugin `{plugin}` in {file}, so neither gets it"
        );
        findings[*manifest].add(site(claim), Problem::Contested, cause);
        claim.lane = None;
    }
}

fn site(claim: &Claim) -> Site {
    Site::named(CUSTOM, claim.id.as_str(), claim.span.clone())
}
