//! Lists a folder's source files and manifests.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::Unread;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) sources: Vec<PathBuf>,
    pub(super) manifests: Vec<PathBuf>,
    pub(super) unread: Vec<Unread>,
}

/// Follows no symbolic link. A module behind one is found later, from its `mod`.
pub(super) fn list(folder: &Path) -> Listing {
    let is_in_git = folder.ancestors().any(|above| above.join(".git").exists());
    let walk = WalkBuilder::new(folder)
        // An unpacked archive's `.gitignore` counts too, but not those in the folders above it.
        .require_git(is_in_git)
        .parents(is_in_git)
        .filter_entry(|entry| !is_build_output(entry))
        .sort_by_file_name(Ord::cmp)
        .build();

    let mut listing = Listing::default();
    for entry in walk {
        match entry {
            Ok(entry) => listing.add(folder, entry),
            Err(error) => listing.unread.push(unlisted(folder, &error)),
        }
    }
    listing
}

impl Listing {
    fn add(&mut self, folder: &Path, entry: DirEntry) {
        let path = entry.path();
        if entry.file_name() == "Cargo.toml" && path.is_file() {
            self.manifests.push(entry.into_path());
        } else if entry.path_is_symlink() {
            let leads_out = fs::canonicalize(path)
                .is_ok_and(|end| !folder.starts_with(&end) && !end.starts_with(folder));
            if leads_out && path.join("Cargo.toml").is_file() {
                let reason = "it is a link to a package outside the folder".to_owned();
                self.unread.push(Unread::whole(name(folder, path), reason));
            }
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && entry.file_type().is_some_and(|kind| kind.is_file())
        {
            self.sources.push(entry.into_path());
        }
    }
}

fn is_build_output(entry: &DirEntry) -> bool {
    let path = entry.path();
    let is_folder = entry.depth() > 0 && entry.file_type().is_some_and(|kind| kind.is_dir());
    let is_target = || entry.file_name() == "target" && path.with_file_name("Cargo.toml").exists();
    is_folder && (is_target() || path.join("CACHEDIR.TAG").exists())
}

fn unlisted(folder: &Path, error: &ignore::Error) -> Unread {
    let (path, cause) = match error {
        ignore::Error::WithPath { path, err } => (path.as_path(), &**err),
        _ => (folder, error),
    };
    Unread::whole(name(folder, path), format!("it cannot be listed: {cause}"))
}

/// A path as the output shows it.
pub(super) fn name(folder: &Path, path: &Path) -> String {
    let relative = path.strip_prefix(folder).unwrap_or(path);
    let text = relative.to_string_lossy();
    text.replace(std::path::MAIN_SEPARATOR, "/")
}
