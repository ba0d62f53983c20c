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
type Claimant = (Claim, usize);

impl Plugins {
    /// Checks each manifest against `matrix`.
    ///
    /// A manifest with an error loads none of its lanes, and the others still load. An id that two
    /// of them claim is dropped from both, even where one has another error: breaking a plugin must
    /// not hand its lanes to a rival.
    ///
    /// No lane loads until the declaration says of each unshared slot and flag whether it is a
    /// `power`, a `restriction` or `neutral`.
    pub fn load(matrix: &'static Matrix, manifests: impl IntoIterator<Item = Manifest>) -> Self {
        let mut manifests: Vec<_> = manifests.into_iter().collect();
        manifests.sort_by(|a, b| (&a.plugin, a.file()).cmp(&(&b.plugin, b.file())));

        let mut findings = vec![Findings::default(); manifests.len()];
        let mut claims = Vec::new();
        for (index, manifest) in manifests.iter().enumerate() {
            let own = manifest.claims(matrix, &mut findings[index]);
            claims.extend(own.into_iter().map(|claim| (claim, index)));
        }
        claims.sort_by(|(a, _), (b, _)| a.id.cmp(&b.id));

        drop_repeats(&mut claims, &mut findings);
        let is_sound: Vec<_> = findings.iter().map(|it| !it.has_errors()).collect();
        for rivals in claims.chunk_by_mut(|(a, _), (b, _)| a.id == b.id) {
            drop_if_contested(rivals, &manifests, &mut findings);
        }

        let installed = Arc::new(Installed {
            plugins: manifests.iter().map(|it| Arc::clone(&it.plugin)).collect(),
            lanes: claims.iter().map(|(claim, _)| claim.id.clone()).collect(),
        });
        let undecided = without_effect(matrix);
        let lanes = claims.into_iter().filter_map(|(claim, index)| {
            let loads = is_sound[index] && undecided.is_empty();
            Some(PluginLane {
                asked: claim.lane.filter(|_| loads)?,
                id: claim.id,
                plugin: Arc::clone(&manifests[index].plugin),
            })
        });
        let lanes = lanes.collect();
        let found = manifests.iter().zip(findings);
        let found = found.flat_map(|(manifest, findings)| manifest.locate(findings));
        let diagnostics = undecided.into_iter().chain(found);
        let (warnings, errors) = diagnostics.partition(|it| it.is_warning);
        Self {
            matrix,
            lanes,
            errors,
            warnings,
            installed,
        }
    }

    /// Every load error: the declaration's, then by plugin and by place.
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
        let diagnosed = authorizers.iter().flat_map(|it| it.diagnose(self));
        let own = self.errors.iter().chain(&self.warnings).cloned();
        let grants = self.lanes.iter().map(decide).collect();
        Report::new(grants, own.chain(diagnosed))
    }
}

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
    claims.dedup_by(|(claim, index), (first, first_index)| {
        let is_repeat = index == first_index && claim.id == first.id;
        if is_repeat {
            let cause = written_twice(claim.id.as_str());
            findings[*index].add(site(claim), Problem::Shape, cause);
        }
        is_repeat
    });
}

fn drop_if_contested(rivals: &mut [Claimant], manifests: &[Manifest], findings: &mut [Findings]) {
    let [(_, first), (_, second), ..] = *rivals else {
        return;
    };
    for (claim, index) in rivals {
        let other = &manifests[if *index == first { second } else { first }];
        let (id, plugin, file) = (&claim.id, quote(&other.plugin), quote(other.file()));
        let cause = format!(
            "lane `{id}` is also claimed by plugin `{plugin}` in {file}, so neither gets it"
        );
        findings[*index].add(site(claim), Problem::Contested, cause);
        claim.lane = None;
    }
}

fn site(claim: &Claim) -> Site {
    Site::named(CUSTOM, claim.id.as_str(), claim.span.clone())
}
