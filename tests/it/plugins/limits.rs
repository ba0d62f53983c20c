//! Input at and past the limits.

use lane_tests::plugins::manifest_of;
use lane_types::plugins::{Diagnostic, Manifest, Plugins, Problem, Source};

use super::{MATRIX, REVIEW, ids, load, policy, problems};

const MIB: usize = 1 << 20;

fn padded_to(bytes: usize) -> String {
    format!("{REVIEW}#{}", "x".repeat(bytes - REVIEW.len() - 1))
}

#[test]
fn a_text_may_have_one_mebibyte() {
    assert_eq!(ids(&load(&padded_to(MIB)).grant(&[])), ["acme.review"]);
    let over = padded_to(MIB + 1);
    assert_eq!(problems(load(&over).errors()), [Problem::OverLimit]);
    let policy = policy(&[&over]);
    assert_eq!(
        policy.errors().next().unwrap().problem(),
        Problem::OverLimit
    );
}

#[test]
fn a_file_may_have_one_mebibyte() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let errors = |text: String| {
        std::fs::write(&file, text).unwrap();
        let manifest = Manifest::new("acme", Source::read(&file));
        problems(Plugins::load(&MATRIX, [manifest]).errors())
    };
    assert_eq!(errors(padded_to(MIB)), []);
    // Reading stops in the middle of the last character, which is no fault of the encoding.
    assert_eq!(errors(padded_to(MIB) + "é"), [Problem::OverLimit]);
}

#[test]
fn a_manifest_may_have_a_thousand_lanes() {
    assert_eq!(load(&manifest_of(1000)).grant(&[]).lanes().len(), 1000);
    let faulty = manifest_of(1001).replace("resume", "resum");
    let expected = [Problem::OverLimit];
    assert_eq!(problems(load(&faulty).errors()), expected);
}

#[test]
fn errors_do_not_repeat_a_long_line_or_a_long_id() {
    let (id, names) = ("i".repeat(100_000), "'nothing', ".repeat(200));
    let plugins = load(&format!(
        "lanes.custom.{id} = {{ resume = 'own', declined = [{names}] }}"
    ));
    assert_eq!(plugins.errors().len(), 201);
    assert!(
        plugins
            .errors()
            .iter()
            .all(|it| it.to_string().len() < 1000)
    );
    let last = &plugins.errors()[200];
    assert_eq!(last.column(), Some(100_047 + 199 * 11));
    assert!(
        last.to_string()
            .contains(&format!("acme.toml:1:{}", 100_047 + 199 * 11))
    );
}

#[test]
fn errors_past_ten_thousand_are_counted() {
    let items = "0,".repeat(10_500);
    let plugins = load(&format!(
        "[lanes.custom.a]\nresume = 'own'\ndeclined = [{items}]"
    ));
    assert_eq!(plugins.errors().len(), 10_001);
    let last = plugins.errors()[10_000].message();
    assert_eq!(last, "500 more problems are not listed");
}

#[test]
fn the_count_of_omitted_warnings_is_no_error() {
    let entries: Vec<_> = (0..10_001)
        .map(|n| format!("plugins.p{n}.allow = []"))
        .collect();
    let report = load(REVIEW).grant(&[&policy(&[&entries.join("\n")])]);
    assert_eq!(report.errors(), []);
    let last = report.warnings()[10_000].message();
    assert_eq!(last, "1 more problem is not listed");
}

#[test]
fn deep_nesting_is_an_error_even_where_toml_sets_no_limit() {
    let past_its_limit = format!("a = {}{}", "[".repeat(100), "]".repeat(100));
    assert!(
        past_its_limit.parse::<toml::Table>().is_ok(),
        "these tests need the feature `toml/unbounded`"
    );

    let dots = ".a".repeat(100_000);
    for text in [
        format!("lanes = {}", "[".repeat(200_000)),
        format!("lanes = {}", "{[] a = ".repeat(100_000)),
        format!("[lanes.custom{dots}]"),
        format!("[[lanes{dots}]]"),
        format!("lanes{dots} = 1"),
    ] {
        assert_eq!(problems(load(&text).errors()), [Problem::OverLimit]);
        assert!(
            policy(&[&text])
                .errors()
                .map(Diagnostic::problem)
                .eq([Problem::OverLimit])
        );
    }
}

#[test]
fn inline_tables_and_dotted_keys_cannot_multiply_their_depths() {
    let nested = |parts: usize, levels: usize| {
        let open = format!("{{a{} = ", ".a".repeat(parts - 1)).repeat(levels);
        problems(load(&format!("lanes.custom = {open}1{}", "}".repeat(levels))).errors())
    };
    for (parts, levels) in [(79, 79), (79, 2), (1, 17), (1, 100_000)] {
        assert_eq!(nested(parts, levels), [Problem::OverLimit]);
    }
    assert_eq!(nested(16, 16), [Problem::Shape]);
}
