//! Turns an issue's name into a link that can only lead to a web page.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Error;

const PLACEHOLDER: &str = "{issue}";

/// All but the characters that have no meaning anywhere in a URL.
pub(super) const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// What could end a link early in Markdown or HTML.
const DELIMITERS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'`')
    .add(b'|');

/// The author's issue URL pattern, if there is one.
#[derive(Debug, Clone, Default)]
pub(super) struct IssueLinks {
    pattern: Option<String>,
}

impl IssueLinks {
    pub(super) fn new(pattern: &str) -> Result<Self, Error> {
        // In the host, an issue's name could send the link to any site.
        let is_safe = split_web_url(pattern.trim())
            .is_some_and(|(host, rest)| !host.contains(PLACEHOLDER) && rest.contains(PLACEHOLDER));
        if !is_safe {
            return Err(Error::IssueUrl(pattern.to_owned()));
        }
        Ok(Self {
            pattern: Some(pattern.trim().to_owned()),
        })
    }

    /// Where an issue is tracked. One that is written as a web URL needs no pattern.
    pub(super) fn url(&self, issue: &str) -> Option<String> {
        let issue = issue.trim();
        let url = if split_web_url(issue).is_some() {
            issue.to_owned()
        } else if let Some((repository, number)) = split_repository(issue) {
            in_repository(self.pattern.as_ref()?, repository)?.replace(PLACEHOLDER, number)
        } else {
            let id = utf8_percent_encode(issue_id(issue), COMPONENT);
            self.pattern.as_ref()?.replace(PLACEHOLDER, &id.to_string())
        };
        Some(link_target(&url))
    }
}

/// What `#42` and `42` have in common.
pub(super) fn issue_id(issue: &str) -> &str {
    issue.trim().trim_start_matches('#')
}

/// The two parts of `org/repo#7`.
fn split_repository(issue: &str) -> Option<(&str, &str)> {
    let (repository, number) = issue.split_once('#')?;
    let is_name = |part: &str| {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        part.bytes().all(is_plain) && !matches!(part, "" | "." | "..")
    };
    let is_repository = repository.contains('/') && repository.split('/').all(is_name);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (is_repository && is_number).then_some((repository, number))
}

/// The pattern for another repository on the same host, if the pattern shows where its own is named.
fn in_repository(pattern: &str, repository: &str) -> Option<String> {
    let (_, path) = split_web_url(pattern)?;
    let site = pattern.strip_suffix(path)?.strip_suffix('/')?;
    let own = path.strip_suffix("/issues/{issue}")?;
    if own.ends_with("/-") {
        // GitLab's form, in which groups nest.
        return Some(format!("{site}/{repository}/-/issues/{PLACEHOLDER}"));
    }
    let is_owner_and_name = own.split('/').count() == 2;
    is_owner_and_name.then(|| format!("{site}/{repository}/issues/{PLACEHOLDER}"))
}

/// A URL that cannot end its link early.
pub(super) fn link_target(url: &str) -> String {
    utf8_percent_encode(url, DELIMITERS).to_string()
}

/// The host of an `http` or `https` URL, and what follows it.
fn split_web_url(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let is_web = scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http");
    let (host, rest) = rest.split_once(['/', '?', '#']).unwrap_or((rest, ""));
    (is_web && !host.is_empty()).then_some((host, rest))
}
