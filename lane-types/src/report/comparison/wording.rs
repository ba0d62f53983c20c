//! How a comparison reads.

use super::{Against, Comparison, Finding, Verdict};
use crate::report::overview::Item;
use crate::report::rich_text::{RichText, Subject, list, name, words};
use crate::report::wording::{count_escapes, parent_names};

impl<'a> Comparison<'a> {
    /// A headline with the number of escapes, and below it what became of each cell.
    pub(in crate::report) fn describe(&self) -> Item<'a> {
        let escapes = self.names(|verdict| verdict.cell.escape.is_some());
        let headline = name(Subject::Lane(&self.lane.name))
            .then(self.whom())
            .words(": ")
            .words(count_escapes(escapes.len()));
        let mut details = Vec::new();
        details.extend(named("escapes: ", escapes));
        if self.compares_nothing() {
            details.push(words("nothing is compared"));
        } else {
            details.extend(self.proven());
            details.extend(self.trusted());
            details.extend(self.not_compared());
        }
        Item {
            text: headline,
            details,
        }
    }

    fn whom(&self) -> RichText<'a> {
        let lanes = |names: &[&'a str]| list(names.iter().map(|&lane| Subject::Lane(lane)));
        match (&self.against, &self.lane.parents) {
            (Against::ParentInHand, _) => words(", a child with its parent in hand"),
            (Against::ListedParents, Some(parents)) => {
                words(", a detached child of ").then(parent_names(parents))
            }
            (Against::ListedParents | Against::ParentOutside, _) => match self.lane.detached {
                Some(_) => words(", a detached child whose parent is outside this matrix"),
                None => words(", which reports to a parent that it does not name"),
            },
            (Against::Continued(names), _) => words(", which continues ").then(lanes(names)),
            (Against::Retired(names), _) => {
                words(", which continues the retired ").then(lanes(names))
            }
        }
    }

    fn compares_nothing(&self) -> bool {
        let verdicts = self.verdicts.iter();
        let mut findings = verdicts.flat_map(|verdict| [verdict.presence, verdict.contents]);
        findings.all(|finding| matches!(finding, None | Some(Finding::NotCompared)))
    }

    fn proven(&self) -> impl Iterator<Item = RichText<'a>> {
        let in_part = self.names(|verdict| {
            verdict.presence == Some(Finding::Proven) && !verdict.is_wholly(Finding::Proven)
        });
        let whole = self.names(|verdict| verdict.is_wholly(Finding::Proven));
        let shared = self.shared_fields(Finding::Proven);
        let whole = RichText::join("; ", named("", whole).into_iter().chain(shared));
        let lines = [
            whole.map(|names| words("proven: ").then(names)),
            named("proven for presence only: ", in_part),
        ];
        lines.into_iter().flatten()
    }

    /// What passes on the declaration's word.
    fn trusted(&self) -> impl Iterator<Item = RichText<'a>> {
        let titles = [
            (
                Finding::SameCondition,
                "trusted to have the same condition: ",
            ),
            (Finding::Replaceable, "trusted to be replaceable: "),
            (Finding::Neutral, "trusted to be neutral: "),
        ];
        titles.into_iter().filter_map(|(finding, title)| {
            let names = named("", self.names(|verdict| verdict.has(finding)));
            let parts = names.into_iter().chain(self.shared_fields(finding));
            Some(words(title).then(RichText::join("; ", parts)?))
        })
    }

    fn not_compared(&self) -> Option<RichText<'a>> {
        let open = Some(Finding::NotCompared);
        let presence = self.names(|verdict| verdict.presence == open);
        let contents = self.names(|verdict| verdict.held_contents() == open);
        let parts = [
            named("the presence of ", presence),
            named("the contents of ", contents),
            self.shared_fields(Finding::NotCompared),
        ];
        let parts = RichText::join("; ", parts.into_iter().flatten())?;
        Some(words("not compared: ").then(parts))
    }

    /// The unshared capabilities whose verdicts pass `test`.
    fn names(&self, test: impl Fn(&Verdict<'a>) -> bool) -> Vec<Subject<'a>> {
        let verdicts = self.verdicts.iter();
        verdicts
            .filter(|verdict| !verdict.capability.shared && test(verdict))
            .map(|verdict| Subject::Capability(&verdict.capability.name))
            .collect()
    }

    /// Speaks of the shared fields that have this finding. A report names each only once.
    fn shared_fields(&self, finding: Finding) -> Option<RichText<'a>> {
        let verdicts = self.verdicts.iter();
        let shared: Vec<_> = verdicts
            .filter(|verdict| verdict.capability.shared)
            .collect();
        let is_found = |verdict: &&Verdict<'_>| match finding {
            Finding::Proven => verdict.is_wholly(finding),
            _ => verdict.has(finding),
        };
        // Shared fields differ only where the loop may replace one.
        let phrase = match shared.iter().copied().filter(is_found).count() {
            0 => return None,
            found if found == shared.len() => "the shared fields",
            _ if finding == Finding::Proven => "the shared fields that the loop cannot replace",
            _ => "some mutable shared fields",
        };
        Some(words(phrase))
    }
}

impl Verdict<'_> {
    /// A cell that is never held has no contents to speak of.
    fn held_contents(&self) -> Option<Finding> {
        self.contents.filter(|_| self.cell.posture.may_hold())
    }

    fn has(&self, finding: Finding) -> bool {
        self.presence == Some(finding) || self.held_contents() == Some(finding)
    }

    fn is_wholly(&self, finding: Finding) -> bool {
        let findings = [self.presence, self.held_contents()];
        findings.into_iter().flatten().all(|found| found == finding)
    }
}

fn named<'a>(start: &'static str, names: Vec<Subject<'a>>) -> Option<RichText<'a>> {
    (!names.is_empty()).then(|| words(start).then(list(names)))
}
