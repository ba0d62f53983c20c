//! Markdown where it is read: a code host links what it finds, and limits a comment.

use lane_tests::report::{generated, saying};
use lane_types::report::Report;
use pulldown_cmark::{Event, Tag, TagEnd};
use serde_json::json;

use super::{edited, markdown_links, parse};

const COMMENT_LIMIT: usize = 65_536;

/// The document and a diff, with `text` wherever a user's text can stand.
fn documents(text: &str) -> String {
    let (report, empty) = (Report::new(&saying(text)), Report::new(&generated(0, 0)));
    report.markdown() + "\n" + &report.diff(empty.snapshot()).markdown()
}

/// What a code host searches for mentions and issue numbers: all but code and links.
fn searched(markdown: &str) -> String {
    let mut in_link = false;
    let pieces = parse(markdown).map(|event| match event {
        Event::Text(text) if !in_link => text.into_string(),
        other => {
            in_link = matches!(other, Event::Start(Tag::Link { .. }))
                || in_link && other != Event::End(TagEnd::Link);
            "\n".into()
        }
    });
    pieces.collect()
}

#[test]
fn a_url_in_a_reason_is_one_link_to_itself() {
    for (text, url) in [
        (
            "see https://example.com/a?b=1&c=2#d_e_, then",
            "https://example.com/a?b=1&c=2#d_e",
        ),
        (
            "(HTTP://example.com/@ann/x_(y)).",
            "HTTP://example.com/@ann/x_%28y%29",
        ),
        (
            "wow!https://example.com/~a?b&copy;=1",
            "https://example.com/~a?b&copy;=1",
        ),
        ("at www.example.com/a#2", "https://www.example.com/a#2"),
    ] {
        let markdown = documents(text);
        let mut links = markdown_links(&markdown);
        links.retain(|it| !it.starts_with('#'));
        links.dedup();
        assert_eq!(links, [url]);
        assert!(!searched(&markdown).contains("example"), "{markdown}");
    }
}

#[test]
fn nothing_pings_a_person_or_links_an_issue() {
    let markdown = documents("ask @ann, (@org/team) `@bob` of #2, a/b#3, @cy#4 and GH-5");
    let searched = searched(&markdown);
    assert!(
        searched.contains("ask ") && !searched.contains(['@', '#']) && !searched.contains("GH-"),
        "{searched}"
    );
    assert!(
        documents("ann@example.com, C# and high-5").contains(r"ann@example.com, C\# and high-5")
    );
}

/// A matrix in which each cell is declined for the reason that its place gives.
fn declining(size: (usize, usize), reason: impl Fn(usize, usize) -> String) -> Report {
    edited(&Report::new(&generated(size.0, size.1)), |json| {
        for (row, lane) in json["lanes"].as_array_mut().unwrap().iter_mut().enumerate() {
            for (column, cell) in lane["cells"]
                .as_object_mut()
                .unwrap()
                .values_mut()
                .enumerate()
            {
                *cell = json!({"posture": "declined", "reason": reason(row, column)});
            }
        }
    })
}

#[test]
fn a_reworded_shared_reason_is_written_once() {
    let [old, new] =
        ["nobody is there", "no one is there"].map(|it| declining((24, 36), |_, _| it.into()));
    let markdown = new.diff(old.snapshot()).markdown();
    assert_eq!(markdown.matches("no one is there").count(), 1, "{markdown}");
    assert!(
        markdown.contains("in 864 cells") && markdown.len() < 2000,
        "{markdown}"
    );
}

#[test]
fn what_does_not_fit_in_a_comment_is_counted() {
    for (size, length) in [((64, 64), 1), ((2, 2), COMMENT_LIMIT)] {
        let [old, new] = ["a", "b"].map(|it| {
            declining(size, |row, column| {
                format!("{} {row} {column}", it.repeat(length))
            })
        });
        let diff = new.diff(old.snapshot());
        let markdown = diff.markdown();
        assert!(markdown.len() < COMMENT_LIMIT);

        let (listed, rest) = markdown.split_once("- … and ").unwrap();
        let omitted: usize = rest.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(listed.matches("\n- ").count() + omitted, size.0 * size.1);
        assert_eq!(diff.text().matches('→').count(), size.0 * size.1);
    }
}
