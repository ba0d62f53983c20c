//! The options that every command takes.

use std::fs;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::outcome::Failure;

#[derive(Args)]
pub(crate) struct Folder {
    /// The folder of the workspace or package. Files are named relative to it
    #[arg(long, value_name = "DIR", default_value = ".")]
    path: PathBuf,
}

impl Folder {
    /// The folder's absolute path, if it can be listed.
    pub(crate) fn open(&self) -> Result<PathBuf, Failure> {
        let listed = fs::read_dir(&self.path);
        let absolute = listed.and_then(|_| fs::canonicalize(&self.path));
        absolute.map_err(|error| {
            let path = self.path.display();
            Failure::BadInput(format!("cannot read the folder `{path}`: {error}"))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}
