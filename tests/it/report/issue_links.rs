//! Issues as links, which can only lead to a web page.

use lane_tests::report::saying;
use lane_types::report::{Error, Report};

use super::{ISSUE_URL, attributes, markdown_links};

/// The one place outside the document that it links to, the same in Markdown and on the page.
fn link(pattern: Option<&str>, issue: &str) -> Option<String> {
    let mut report = Report::new(&saying(issue));
    if let Some(pattern) = pattern {
        report = report.with_issue_url(pattern).unwrap();
    }
    let page = report.html().replace("&amp;", "&");
    let on_page = attributes(&page, "href").into_iter().map(String::from);
    let [mut in_markdown, on_page] =
        [markdown_links(&report.markdown()), on_page.collect()].map(|mut links| {
            links.retain(|link| !link.starts_with('#') && link != "data:,");
            links.dedup();
            links
        });
    assert_eq!(in_markdown, on_page);
    assert!(on_page.len() <= 1, "{on_page:?}");
    in_markdown.pop()
}

#[test]
fn an_issue_goes_into_the_pattern_encoded() {
    for (issue, end) in [
        ("ENG-12", "ENG-12"),
        ("#12", "12"),
        ("a/../b?c (d)", "a%2F..%2Fb%3Fc%20%28d%29"),
        ("javascript:alert(1)", "javascript%3Aalert%281%29"),
    ] {
        let url = format!("https://example.com/issues/{end}");
        assert_eq!(link(Some(ISSUE_URL), issue), Some(url));
    }
}

#[test]
fn an_issue_of_another_repository_links_there_or_nowhere() {
    for (pattern, url) in [
        (
            "https://example.com/acme/engine/issues/{issue}",
            Some("https://example.com/org/repo/issues/7"),
        ),
        (
            "https://example.com/acme/agents/engine/-/issues/{issue}",
            Some("https://example.com/org/repo/-/issues/7"),
        ),
        (ISSUE_URL, None),
        ("https://example.com/git/acme/engine/issues/{issue}", None),
        ("https://example.com/browse/{issue}", None),
    ] {
        assert_eq!(link(Some(pattern), "org/repo#7").as_deref(), url);
    }
}

#[test]
fn an_issue_is_one_with_or_without_its_hash() {
    let report = super::edited(&super::everything(), |json| {
        json["lanes"][0]["cells"]["halt"]["issue"] = "7".into();
    });
    // The fork's handle waits on `#7`, and its halt on `ENG-12`.
    assert_eq!(report.markdown().matches("### Issue").count(), 2);
}

#[test]
fn a_pattern_cannot_break_out_of_its_link() {
    let url = link(Some("https://example.com/a) \"b>?id={issue}&copy;"), "1");
    assert_eq!(
        url.unwrap(),
        "https://example.com/a%29%20%22b%3E?id=1&copy;"
    );
}

#[test]
fn an_issue_that_is_a_web_url_links_to_itself() {
    let url = "https://example.org/t/5";
    assert_eq!(link(None, url).unwrap(), url);
    assert_eq!(link(Some(ISSUE_URL), url).unwrap(), url);
}

#[test]
fn without_a_pattern_no_other_issue_is_a_link() {
    for issue in [
        "ENG-12",
        "javascript://example.com/%0Aalert(1)",
        "//example.com",
    ] {
        assert_eq!(link(None, issue), None);
    }
}

#[test]
fn a_pattern_that_is_no_web_url_with_a_place_for_the_issue_is_refused() {
    for pattern in [
        "",
        "{issue}",
        "javascript:{issue}",
        " JavaScript://example.com/%0A{issue}",
        "data:text/html,https://example.com/{issue}",
        "https://{issue}.example.com/",
        "https:///{issue}",
        "https://example.com/issues/",
    ] {
        let report = Report::new(&saying("x")).with_issue_url(pattern);
        assert_eq!(report.unwrap_err(), Error::IssueUrl(pattern.into()));
    }
}
