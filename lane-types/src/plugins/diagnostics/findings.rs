//! Gathers the problems of one file, so that they come all at once.

use std::prelude::rust_2024::*;
use std::sync::Arc;

use super::position::Sweep;
use super::{Diagnostic, Problem, Site, Suggestion};

/// Enough for ten mistakes in each lane of the largest manifest.
const MAX_FINDINGS: usize = 10_000;

#[derive(Debug, Clone, Default)]
pub(in crate::plugins) struct Findings {
    found: Vec<(Site, Problem, Option<Suggestion>)>,
    omitted: usize,
}

impl Findings {
    pub(in crate::plugins) fn add(&mut self, site: Site, problem: Problem) {
        self.add_suggesting(site, problem, || None);
    }

    pub(in crate::plugins) fn add_suggesting(
        &mut self,
        site: Site,
        problem: Problem,
        suggest: impl FnOnce() -> Option<Suggestion>,
    ) {
        if self.found.len() < MAX_FINDINGS {
            self.found.push((site, problem, suggest()));
        } else {
            self.omitted += 1;
        }
    }

    pub(in crate::plugins) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Places each problem in `text`, in the text's order.
    pub(in crate::plugins) fn locate(mut self, file: &Arc<str>, text: &str) -> Vec<Diagnostic> {
        let start = |site: &Site| site.span.as_ref().map(|span| span.start);
        self.found.sort_by_key(|(site, ..)| start(site));
        // A file has errors or else warnings, and the count of those left out is of the same kind.
        let is_warning = self
            .found
            .iter()
            .all(|(_, problem, _)| problem.is_warning());
        if self.omitted > 0 {
            let count = self.omitted;
            let problem = Problem::Omitted { count };
            self.found.push((Site::default(), problem, None));
        }
        let mut sweep = Sweep::new(text);
        let locate = |(site, problem, suggestion): (Site, _, _)| Diagnostic {
            file: Arc::clone(file),
            position: site.span.map(|span| sweep.locate(&span)),
            key_path: site.key_path,
            problem,
            suggestion,
            is_warning,
        };
        let mut diagnostics: Vec<_> = self.found.into_iter().map(locate).collect();
        // A parser that has lost its footing stumbles over the rest of the line.
        diagnostics.dedup_by(|next, first| {
            matches!(next.problem, Problem::Syntax { .. }) && next.line() == first.line()
        });
        diagnostics
    }
}
