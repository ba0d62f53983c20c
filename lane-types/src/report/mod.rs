#![doc = include_str!("manual.md")]

mod check;
mod comparison;
mod diff;
mod error;
mod grid;
mod html;
mod issue_url;
mod json;
mod markdown;
mod outline;
mod overview;
mod posture;
mod rich_text;
mod snapshot;
#[doc(hidden)]
pub mod survey;
mod text;
mod wording;

pub use check::assert_current;
pub use diff::{Change, Diff};
pub use error::Error;
pub use snapshot::{Slot, Snapshot};

use crate::{Lane, Matrix};
use issue_url::IssueLinks;

/// One matrix, ready to be written in any format. Output is the same from run to run.
#[derive(Debug, Clone)]
pub struct Report {
    snapshot: Snapshot,
    links: IssueLinks,
}

impl Report {
    /// A report of a declaration's `MATRIX`.
    pub fn new(matrix: &Matrix) -> Self {
        Snapshot::from(matrix).into()
    }

    /// Links each issue through a pattern such as `https://example.com/issues/{issue}`.
    ///
    /// The pattern must be an `http` or `https` URL with `{issue}` somewhere after its host. Each issue
    /// replaces `{issue}`, percent-encoded and without a leading `#`.
    pub fn with_issue_url(mut self, pattern: &str) -> Result<Self, Error> {
        self.links = IssueLinks::new(pattern)?;
        Ok(self)
    }

    /// Adds plugin lanes below the declared ones.
    ///
    /// It fails if a row was made against another matrix, or has the name of another lane.
    pub fn with_plugin_rows(
        mut self,
        rows: impl IntoIterator<Item = Lane<String>>,
    ) -> Result<Self, Error> {
        self.snapshot = self.snapshot.with_plugin_rows(rows)?;
        Ok(self)
    }

    /// What the report shows, as data.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The grid, its legend and the deferred work, for a terminal of 80 columns.
    pub fn text(&self) -> String {
        text::Text(&self.snapshot).to_string()
    }

    /// The grid and every reason, as Markdown for a code host such as GitHub.
    pub fn markdown(&self) -> String {
        markdown::Document(self).to_string()
    }

    /// Versioned JSON, which [`Snapshot::from_json`] reads back.
    pub fn json(&self) -> String {
        self.snapshot.to_json()
    }

    /// One self-contained page, which makes no network request.
    pub fn html(&self) -> String {
        html::Page(self).to_string()
    }

    /// What has changed since `old`.
    pub fn diff<'a>(&'a self, old: &'a Snapshot) -> Diff<'a> {
        Diff::new(old, self)
    }

    /// Fails the calling test if more than `cap` cells and resume handles are deferred, and lists them.
    /// Lower the cap as the work gets done.
    #[track_caller]
    pub fn assert_deferrals_at_most(&self, cap: usize) {
        check::assert_deferrals_at_most(&self.snapshot, cap);
    }
}

impl From<Snapshot> for Report {
    fn from(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            links: IssueLinks::default(),
        }
    }
}
