//! The assertions for a user's own tests.

use std::fmt::Write;
use std::path::{self, Path};
use std::{env, fs, io, panic, time::Duration};

use similar::TextDiff;

use super::wording::count;
use super::{Snapshot, text};
use crate::printable::Printable;

const UPDATE: &str = "LANE_TYPES_UPDATE";
const MAX_DIFF_LINES: usize = 80;

/// Fails the calling test, with a diff, unless the file at `path` holds `document`.
///
/// With `LANE_TYPES_UPDATE=1` in the environment it writes the file instead. Line endings, a byte
/// order mark and blank space at the end make no difference. Under `cargo test` a relative path
/// starts at the package's root.
///
/// ```
/// use lane_types::report::{Report, assert_current};
///
/// fn check_docs(matrix: &lane_types::Matrix) {
///     assert_current("docs/matrix.md", &Report::new(matrix).markdown());
/// }
/// ```
#[track_caller]
pub fn assert_current(path: impl AsRef<Path>, document: &str) {
    let path = path.as_ref();
    let update = env::var_os(UPDATE).is_some_and(|value| value == "1");
    if let Err(problem) = check(path, document, update) {
        let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        panic!("{} {problem}", path.display());
    }
}

/// The error continues a sentence that starts with the path.
fn check(path: &Path, document: &str, update: bool) -> Result<(), String> {
    let saved = match fs::read(path) {
        Ok(bytes) => Some(normalize(&String::from_utf8_lossy(&bytes))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(format!("cannot be read: {error}")),
    };
    let current = normalize(document);
    match saved {
        Some(saved) if saved == current => Ok(()),
        _ if update => write(path, document).map_err(|error| format!("cannot be written: {error}")),
        Some(saved) => Err(format!(
            "no longer matches the declaration.\n\n{}\n\
             To rewrite it, run this test with {UPDATE}=1.",
            line_diff(&saved, &current)
        )),
        None => Err(format!(
            "does not exist.\nTo write it, run this test with {UPDATE}=1."
        )),
    }
}

/// Undoes what a checkout or an editor does to a file that nobody changed.
fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end();
    text.replace("\r\n", "\n") + "\n"
}

fn write(path: &Path, document: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, document)
}

fn line_diff(saved: &str, current: &str) -> String {
    // Past the timeout the diff is still right, though not the shortest.
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_lines(saved, current)
        .unified_diff()
        .context_radius(2)
        .header("the file", "the declaration")
        .to_string();
    let mut lines = diff.lines();
    let mut shown = String::new();
    for line in lines.by_ref().take(MAX_DIFF_LINES) {
        writeln!(shown, "{}", Printable(line)).expect("a `String` takes any text");
    }
    match lines.count() {
        0 => shown,
        more => format!("{shown}… and {}\n", count(more, "more line", "more lines")),
    }
}

#[track_caller]
pub(super) fn assert_deferrals_at_most(snapshot: &Snapshot, cap: usize) {
    let deferrals: Vec<_> = text::deferrals(snapshot).collect();
    assert!(
        deferrals.len() <= cap,
        "the matrix has {}, and its cap is {cap}:\n  {}\nBuild or decline {} of them.",
        count(deferrals.len(), "deferral", "deferrals"),
        deferrals.join("\n  "),
        deferrals.len() - cap,
    );
}
