//! The authorizer that reads policy files.

mod near_miss;
mod rules;
mod unmatched;

use std::sync::{Arc, Mutex, PoisonError};
use std::{borrow::Cow, error::Error};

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
    /// The entries that match none of the plugins last asked about. It is kept so that they are not
    /// searched for again with each request.
    unmatched: Mutex<Option<Arc<Unmatched>>>,
}

impl Policy {
    /// Reads the policy files. The first is the operator's, and only it grants powers. Each later file
    /// can only take powers away, and leaves alone the plugins and lanes that it does not mention.
    ///
    /// If any file has an error, the policy refuses everything, since skipping the file would grant
    /// what it was written to withhold. The errors are in [`errors`](Self::errors) and in the report.
    pub fn load(matrix: &'static Matrix, files: impl IntoIterator<Item = Source>) -> Self {
        let mut scopes = Vec::new();
        for source in files {
            let role = if scopes.is_empty() {
                Role::Grants
            } else {
                Role::Narrows
            };
            scopes.push(Scope::load(matrix, role, source));
        }
        Self {
            scopes: scopes.into(),
        }
    }

    /// The errors of every file.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let faulty = self
            .scopes
            .iter()
            .filter_map(|scope| scope.rules.as_ref().err());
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
        for scope in self.scopes.iter() {
            if let Some(reason) = scope.objection(request) {
                let by = scope.source.file.to_string();
                return Ok(Verdict::RefuseAs { by, reason });
            }
        }
        Ok(Verdict::Allow)
    }

    fn diagnose(&self, plugins: &Plugins) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for scope in self.scopes.iter() {
            match &scope.rules {
                Ok(rules) => {
                    let warnings = scope.unmatched(rules, &plugins.installed).warnings.clone();
                    diagnostics.extend(warnings.locate(&scope.source.file, scope.source.text()));
                }
                Err(errors) => diagnostics.extend_from_slice(errors),
            }
        }
        diagnostics
    }
}

impl Scope {
    fn load(matrix: &'static Matrix, role: Role, source: Source) -> Self {
        let mut findings = Findings::default();
        let rules = source.parse(&mut findings).and_then(|tree| {
            let findings = &mut findings;
            Rules::read(role, &mut Reader { matrix, findings }, &Place::root(&tree))
        });
        let rules = match rules {
            Some(rules) if !findings.has_errors() => Ok(rules),
            _ => Err(findings.locate(&source.file, source.text())),
        };
        Self {
            rules,
            source,
            unmatched: Mutex::default(),
        }
    }

    /// Why this file refuses the request, if it does.
    fn objection(&self, request: Request<'_>) -> Option<Cow<'static, str>> {
        let Ok(rules) = &self.rules else {
            return Some("the policy has errors, so it allows nothing".into());
        };
        let unmatched = self.unmatched(rules, &request.installed());
        if let Some(reason) = unmatched.objection(request) {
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
        // One policy may serve several `Plugins` in turn.
        last.take_if(|found| !Arc::ptr_eq(&found.installed, installed));
        let find = || Arc::new(Unmatched::find(rules, Arc::clone(installed)));
        Arc::clone(last.get_or_insert_with(find))
    }
}
