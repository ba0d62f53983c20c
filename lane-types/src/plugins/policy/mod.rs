//! The authorizer that reads policy files.

mod near_miss;
mod rules;
mod unmatched;

use std::sync::{Arc, Mutex, PoisonError};
use std::{borrow::Cow, error::Error, iter};

use super::authorizer::Installed;
use super::diagnostics::{Diagnostic, Findings};
use super::input::{Place, Reader, Source};
use super::{Authorizer, Plugins, Request, Verdict};
use crate::Matrix;
use rules::{Role, Rule, Rules};
use unmatched::Unmatched;

/// The [`Authorizer`] that reads [policy files](super#the-policy-file).
#[derive(Debug, Clone)]
pub struct Policy {
    scopes: Arc<[Scope]>,
}

/// One file of a policy.
#[derive(Debug)]
struct Scope {
    source: Source,
    rules: Result<Rules, Vec<Diagnostic>>,
    /// For the plugins that were last asked about, so that each request need not find it again.
    unmatched: Mutex<Option<Arc<Unmatched>>>,
}

impl Policy {
    /// Reads the operator's file, which grants, and then any further scopes, which only narrow and
    /// leave alone what they do not mention.
    ///
    /// A file with an error refuses everything, since skipping it would grant what it was written
    /// to withhold. Its errors are in [`errors`](Self::errors) and in the report.
    pub fn load(matrix: &'static Matrix, files: impl IntoIterator<Item = Source>) -> Self {
        let roles = iter::once(Role::Grants).chain(iter::repeat(Role::Narrows));
        let scopes = roles
            .zip(files)
            .map(|(role, source)| Scope::load(matrix, role, source));
        Self {
            scopes: scopes.collect(),
        }
    }

    /// The errors of every file.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let faulty = self.scopes.iter().filter_map(|it| it.rules.as_ref().err());
        faulty.flatten()
    }
}

impl Authorizer for Policy {
    fn name(&self) -> &'static str {
        "policy"
    }

    fn authorize(&self, request: Request<'_>) -> Result<Verdict, Box<dyn Error + Send + Sync>> {
        if self.scopes.is_empty() {
            return Ok(Verdict::Refuse("no policy file was given".into()));
        }
        let refusal = self.scopes.iter().find_map(|scope| {
            let reason = scope.objection(request)?;
            let by = scope.source.file.to_string();
            Some(Verdict::RefuseAs { by, reason })
        });
        Ok(refusal.unwrap_or(Verdict::Allow))
    }

    fn diagnose(&self, plugins: &Plugins) -> Vec<Diagnostic> {
        let diagnose = |scope: &Scope| match &scope.rules {
            Ok(rules) => {
                let warnings = scope.unmatched(rules, &plugins.installed).warnings.clone();
                warnings.locate(&scope.source.file, scope.source.text())
            }
            Err(errors) => errors.clone(),
        };
        self.scopes.iter().flat_map(diagnose).collect()
    }
}

impl Scope {
    fn load(matrix: &'static Matrix, role: Role, source: Source) -> Self {
        let mut findings = Findings::default();
        let rules = source.parse(&mut findings).and_then(|tree| {
            let findings = &mut findings;
            Rules::read(role, &mut Reader { matrix, findings }, &Place::root(&tree))
        });
        let rules = rules.filter(|_| !findings.has_errors());
        Self {
            rules: rules.ok_or_else(|| findings.locate(&source.file, source.text())),
            source,
            unmatched: Mutex::default(),
        }
    }

    fn objection(&self, request: Request<'_>) -> Option<Cow<'static, str>> {
        let Ok(rules) = &self.rules else {
            return Some("the policy has errors, so it allows nothing".into());
        };
        if let Some(reason) = self
            .unmatched(rules, &request.installed())
            .objection(request)
        {
            return Some(reason.into());
        }
        let omits = |rule: &Rule| !rule.allow.contains(&request.capability.name);
        let reason = match rules.plugins.get(&*rules.role.key(request.plugin)) {
            None if rules.role == Role::Grants => "the policy has no entry for the plugin",
            Some(rule) if omits(rule) => "not in the plugin's `allow` list",
            _ if rules.lanes.get(request.lane).is_some_and(omits) => {
                "not in the lane's `allow` list"
            }
            _ => return None,
        };
        Some(reason.into())
    }

    fn unmatched(&self, rules: &Rules, installed: &Arc<Installed>) -> Arc<Unmatched> {
        let mut last = self
            .unmatched
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        last.take_if(|it| !Arc::ptr_eq(&it.installed, installed));
        let find = || Arc::new(Unmatched::find(rules, Arc::clone(installed)));
        Arc::clone(last.get_or_insert_with(find))
    }
}
