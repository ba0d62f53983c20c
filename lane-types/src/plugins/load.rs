//! Loads every plugin's manifest at once, so that their order cannot matter.

use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::diagnostics::{Diagnostic, Findings, Problem, Site, quote};
use super::input::CUSTOM;
use super::manifest::{Claim, Manifest};
use super::wishes::Wishes;
use super::{Authorizer, Grant, Report};
use crate::{LaneId, Matrix};

/// The installed plugins, with their lanes checked against one matrix and not yet granted anything.
#[derive(Debug, Clone)]
pub struct Plugins {
    matrix: &'static Matrix,
    lanes: Vec<PluginLane>,
    errors: Vec<Diagnostic>,
    /// Every plugin, sorted, whether or not its lanes loaded.
    pub(super) names: Vec<Arc<str>>,
    /// Every id that a manifest claims, sorted, whether or not the lane loaded.
    pub(super) claimed: Vec<LaneId>,
}

#[derive(Debug, Clone)]
pub(super) struct PluginLane {
    pub(super) id: LaneId,
    pub(super) plugin: Arc<str>,
    pub(super) wishes: Wishes,
}

/// A claim with the index of the manifest that makes it.
type Claimant = (Claim, usize);

impl Plugins {
    /// Checks each manifest against `matrix`.
    ///
    /// A manifest with an error loads none of its lanes, and the others still load. An id that two
    /// of them claim is dropped from both, even where one has another error: breaking a plugin must
    /// not hand its lanes to a rival.
    pub fn load(matrix: &'static Matrix, manifests: impl IntoIterator<Item = Manifest>) -> Self {
        let mut manifests: Vec<_> = manifests.into_iter().collect();
        manifests.sort_by(|a, b| (&a.plugin, a.file()).cmp(&(&b.plugin, b.file())));

        let mut findings = std::vec![Findings::default(); manifests.len()];
        let mut claims = Vec::new();
        for (index, manifest) in manifests.iter().enumerate() {
            let own = manifest.claims(matrix, &mut findings[index]);
            claims.extend(own.into_iter().map(|claim| (claim, index)));
        }
        claims.sort_by(|(a, _), (b, _)| a.id.cmp(&b.id));

        drop_repeats(&mut claims, &mut findings);
        let is_sound: Vec<_> = findings.iter().map(Findings::is_empty).collect();
        for rivals in claims.chunk_by_mut(|(a, _), (b, _)| a.id == b.id) {
            drop_if_contested(rivals, &manifests, &mut findings);
        }

        let claimed = claims.iter().map(|(claim, _)| claim.id.clone()).collect();
        let lanes = claims.into_iter().filter_map(|(claim, index)| {
            Some(PluginLane {
                wishes: claim.wishes.filter(|_| is_sound[index])?,
                id: claim.id,
                plugin: Arc::clone(&manifests[index].plugin),
            })
        });
        let errors = manifests.iter().zip(findings);
        Self {
            matrix,
            lanes: lanes.collect(),
            errors: errors.flat_map(|(it, found)| it.locate(found)).collect(),
            names: manifests.iter().map(|it| Arc::clone(&it.plugin)).collect(),
            claimed,
        }
    }

    /// Every load error, by plugin and then by place.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Grants each lane what it requests and every authorizer allows. With no authorizer, nothing
    /// is granted.
    ///
    /// The result is both the doctor's report and the source of the grants that run, so the two
    /// cannot disagree. Call it again when a policy changes.
    pub fn grant(&self, authorizers: &[&dyn Authorizer]) -> Report {
        let decide = |lane| Grant::decide(self.matrix, lane, authorizers);
        let diagnosed = authorizers.iter().flat_map(|it| it.diagnose(self));
        let diagnostics = self.errors.iter().cloned().chain(diagnosed);
        Report::new(self.lanes.iter().map(decide).collect(), diagnostics)
    }
}

/// An id that one manifest claims twice is an error in that manifest.
fn drop_repeats(claims: &mut Vec<Claimant>, findings: &mut [Findings]) {
    claims.dedup_by(|(claim, index), (first, first_index)| {
        let is_repeat = index == first_index && claim.id == first.id;
        if is_repeat {
            let key = claim.id.to_string();
            findings[*index].add(site(claim), Problem::Repeated { key });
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
        let problem = Problem::Contested {
            id: claim.id.clone(),
            plugin: quote(&other.plugin),
            file: quote(other.file()),
        };
        findings[*index].add(site(claim), problem);
        claim.wishes = None;
    }
}

fn site(claim: &Claim) -> Site {
    Site::named(CUSTOM, claim.id.as_str(), claim.span.clone())
}
