//! Gathers the problems of one file, so that they come all at once.

use std::{fmt::Display, sync::Arc};

use super::position::Sweep;
use super::{Diagnostic, Problem, Site, Suggestion};

/// Enough for ten mistakes in each lane of the largest manifest.
const MAX_FINDINGS: usize = 10_000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    errors: Capped,
    warnings: Capped,
}

#[derive(Debug, Clone, Default)]
struct Capped {
    listed: Vec<Finding>,
    omitted: usize,
}

#[derive(Debug, Clone)]
struct Finding {
    site: Site,
    problem: Problem,
    cause: String,
    suggestion: Option<Suggestion>,
}

impl Findings {
    /// Any text in `cause` that comes from the file must have been through [`quote`](super::quote).
    pub(crate) fn add(&mut self, site: Site, problem: Problem, cause: impl Display) {
        self.add_suggesting(site, problem, cause, || None);
    }

    /// `suggest` is called only if the problem is listed, since a search for a near name is slow.
    pub(crate) fn add_suggesting(
        &mut self,
        site: Site,
        problem: Problem,
        cause: impl Display,
        suggest: impl FnOnce() -> Option<Suggestion>,
    ) {
        let findings = if problem.is_warning() {
            &mut self.warnings
        } else {
            &mut self.errors
        };
        if findings.listed.len() == MAX_FINDINGS {
            findings.omitted += 1;
            return;
        }
        findings.listed.push(Finding {
            site,
            problem,
            cause: cause.to_string(),
            suggestion: suggest(),
        });
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.listed.is_empty()
    }

    /// Places each problem in `text`: the errors in the text's order, and then the warnings.
    pub(crate) fn locate(self, file: &Arc<str>, text: &str) -> Vec<Diagnostic> {
        let mut diagnostics = self.errors.locate(file, text, false);
        // After one syntax error, the others on its line follow from it.
        diagnostics
            .dedup_by(|next, first| next.problem == Problem::Syntax && next.line() == first.line());
        diagnostics.extend(self.warnings.locate(file, text, true));
        diagnostics
    }
}

impl Capped {
    fn locate(mut self, file: &Arc<str>, text: &str, is_warning: bool) -> Vec<Diagnostic> {
        let start = |finding: &Finding| finding.site.span.as_ref().map(|span| span.start);
        self.listed.sort_by_key(start);
        if self.omitted > 0 {
            self.listed.push(Finding {
                site: Site::default(),
                problem: Problem::OverLimit,
                cause: match self.omitted {
                    1 => "1 more problem is not listed".into(),
                    count => format!("{count} more problems are not listed"),
                },
                suggestion: None,
            });
        }
        let mut sweep = Sweep::new(text);
        let mut diagnostics = Vec::with_capacity(self.listed.len());
        for finding in self.listed {
            diagnostics.push(Diagnostic {
                file: Arc::clone(file),
                position: finding.site.span.map(|span| sweep.locate(&span)),
                key_path: finding.site.key_path,
                problem: finding.problem,
                cause: finding.cause,
                suggestion: finding.suggestion,
                is_warning,
            });
        }
        diagnostics
    }
}
