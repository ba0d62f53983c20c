//! Names, reasons and doc comments stay text in every format.

use std::mem::discriminant;

use lane_tests::report::{HOSTILE, generated, saying};
use lane_types::report::{Report, Snapshot};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::{furnished, parse};

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every document of a report that has `text` wherever a user's text can stand.
struct Documents {
    report: Report,
    terminal: String,
    markdown: String,
    page: String,
}

impl Documents {
    fn saying(text: &str) -> Self {
        let report = furnished(&saying(text), text, text);
        let empty = Snapshot::from(&generated(0, 0));
        let diff = report.diff(&empty);
        Self {
            terminal: report.text() + &diff.text(),
            markdown: report.markdown() + "\n" + &diff.markdown(),
            page: report.html(),
            report,
        }
    }

    /// What a reader of the Markdown sees, with a separator for each element.
    fn rendered_markdown(&self) -> String {
        let pieces = parse(&self.markdown).map(|event| match event {
            Event::Text(text) | Event::Code(text) => text.into_string(),
            // The one web URL among the texts is rightly a link to itself.
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.ends_with("/x.png") => {
                String::new()
            }
            Event::End(TagEnd::Link) => String::new(),
            Event::Start(Tag::Heading { level, id, .. }) => format!("‹{level} {id:?}›"),
            Event::Start(tag) => format!("‹{:?}›", discriminant(&tag)),
            other => format!("‹{other:?}›"),
        });
        pieces.collect()
    }

    /// The names of the page's tags, in order, without the hints of where a name may wrap.
    fn tags(&self) -> Vec<&str> {
        let tags = self.page.split('<').filter(|tag| !tag.starts_with("wbr>"));
        tags.filter_map(|tag| tag.split([' ', '>']).next())
            .collect()
    }
}

fn steers(c: char) -> bool {
    c.is_control() || ['\u{200f}', '\u{2028}', '\u{202e}'].contains(&c)
}

/// Checks that `text` gives the documents that a harmless word gives, but for the word.
fn assert_stays_text(text: &str) {
    let (harmless, hostile) = (Documents::saying("WORD"), Documents::saying(text));
    let json = hostile.report.json();

    for document in [&hostile.terminal, &hostile.markdown, &hostile.page, &json] {
        assert!(!document.replace('\n', "").contains(steers), "{document:?}");
    }
    assert!(!json.contains('<'));
    assert_eq!(
        &Snapshot::from_json(&json).unwrap(),
        hostile.report.snapshot()
    );

    // Doc comments keep their paragraphs, so only a single line gives the very same structure.
    if !text.contains('\n') {
        assert_eq!(hostile.tags(), harmless.tags());
        let shown = text.trim_ascii().chars().map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        });
        let expected = harmless
            .rendered_markdown()
            .replace("WORD", &shown.collect::<String>());
        assert_eq!(hostile.rendered_markdown(), expected);
    }
}

#[test]
fn known_markup_stays_text() {
    HOSTILE.iter().copied().for_each(assert_stays_text);
}

#[test]
fn a_line_break_becomes_a_space() {
    let (broken, joined) = (
        Documents::saying("a\r\n# b\n|c"),
        Documents::saying("a # b |c"),
    );
    assert_eq!(broken.terminal, joined.terminal);
    assert_eq!(broken.rendered_markdown(), joined.rendered_markdown());
    assert_eq!(broken.tags(), joined.tags());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_punctuation_stays_text(text in r"[[:punct:]a1é\x1b]{1,6}( [[:punct:]a1]{1,4}){0,2}") {
        assert_stays_text(&text);
    }
}
