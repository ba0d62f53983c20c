//! A cargo workspace that a test writes. All of them share one target folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The end of a manifest's dependencies, for a package that needs tokio.
///
/// Each set of syn's features costs a build of syn, the macro and the library. So these packages
/// all ask for one set, which is what the test frameworks need between them.
pub(crate) const TOKIO: &str = "tokio = { version = '*', features = ['macros', 'rt-multi-thread'] }
[build-dependencies]
syn = { version = '3', features = ['extra-traits', 'full', 'visit', 'visit-mut'] }";

pub(crate) struct Workspace {
    root: PathBuf,
    members: Vec<String>,
}

impl Workspace {
    pub(crate) fn new(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("crates")
            .join(name);
        let members = Vec::new();
        Self { root, members }
    }

    /// Adds a package that has the library as `renamed`, with its default features. `manifest`
    /// follows that line of its dependencies.
    pub(crate) fn package(
        &mut self,
        name: &str,
        edition: &str,
        manifest: &str,
        files: &[(&str, &str)],
    ) {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '{edition}'\n\
             [dependencies]\nrenamed = {{ package = 'lane-types', path = '{}' }}\n{manifest}",
            checkout.join("lane-types").display()
        );
        for (path, text) in files.iter().chain(&[("Cargo.toml", manifest.as_str())]) {
            let path = self.root.join(name).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        self.members.push(name.to_owned());
        let manifest = format!(
            "[workspace]\nresolver = '3'\nmembers = {:?}\n[profile.dev]\ndebug = false\nincremental = false\n",
            self.members
        );
        fs::write(self.root.join("Cargo.toml"), manifest).unwrap();
        fs::copy(checkout.join("Cargo.lock"), self.root.join("Cargo.lock")).unwrap();
    }

    pub(crate) fn target(&self) -> PathBuf {
        self.root.join("../target")
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.target())
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TERM_COLOR", "never")
            .args(args.split(' '));
        cargo
    }

    pub(crate) fn cargo(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    /// All that cargo printed.
    #[track_caller]
    pub(crate) fn succeeds(&self, args: &str) -> String {
        self.printed(args, true)
    }

    #[track_caller]
    pub(crate) fn fails(&self, args: &str) -> String {
        self.printed(args, false)
    }

    #[track_caller]
    fn printed(&self, args: &str, should_succeed: bool) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.cargo(args);
        let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(status.success(), should_succeed, "cargo {args}:\n{printed}");
        printed
    }
}
