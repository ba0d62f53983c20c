//! Loads plugins and their policy, for `doctor`, `run` and `matrix` alike.

use std::path::PathBuf;

use lane_types::plugins::{Manifest, Plugins, Policy, Report, Source};

use crate::turn::MATRIX;

#[derive(clap::Args)]
pub(super) struct PluginArgs {
    /// A plugin's manifest, for its lanes. The plugin is named after the file's stem
    #[arg(long = "plugin", value_name = "MANIFEST")]
    pub(super) manifests: Vec<PathBuf>,
    /// A policy. The first is the operator's and grants; later ones only narrow
    #[arg(long = "policy", value_name = "FILE", requires = "manifests")]
    pub(super) policies: Vec<PathBuf>,
}

pub(super) fn policy(files: &[PathBuf]) -> Policy {
    Policy::load(&MATRIX, files.iter().map(Source::read))
}

/// `run` takes its grant from the same report that `doctor` prints.
pub(super) fn grant(manifests: &[PathBuf], policy: &Policy) -> Report {
    let manifests = manifests.iter().map(|path| {
        let plugin = path.file_stem().unwrap_or_default().to_string_lossy();
        Manifest::new(&plugin, Source::read(path))
    });
    Plugins::load(&MATRIX, manifests).grant(&[policy])
}
