//! Plugin lanes as rows.

use lane_types::plugins::{Manifest, Plugins, Source};
use lane_types::report::{Error, Report};
use lane_types::{Lane, Matrix, Origin};

use super::declared::{after, before};

fn rows(matrix: &'static Matrix) -> Vec<Lane<String>> {
    let source = Source::new("acme.toml", "lanes.custom.'acme.review'.resume = 'own'");
    let plugins = Plugins::load(matrix, [Manifest::new("acme", source)]);
    plugins.grant(&[]).rows()
}

#[test]
fn every_document_says_what_was_requested_and_when_it_was_checked() {
    let report = super::everything();
    for document in [report.text(), report.markdown(), report.html()] {
        for part in [
            "acme.review",
            "(plugin)",
            "Requested: ",
            "Granted: ",
            "defaulted",
            "checked at load, not by the compiler",
        ] {
            assert!(document.contains(part), "no {part:?} in {document}");
        }
    }
}

#[test]
fn only_a_plugins_row_for_this_matrix_is_taken() {
    let add = |rows| Report::new(&before::MATRIX).with_plugin_rows(rows);
    let report = add(rows(&before::MATRIX)).unwrap();
    let added = &report.snapshot().lanes()[4..];
    assert_eq!(added[0].origin, Origin::Plugin("acme".into()));

    let mut retired = rows(&before::MATRIX);
    retired[0].origin = Origin::Retired("edited".into());
    for rows in [rows(&after::MATRIX), added.to_vec(), retired] {
        assert_eq!(
            add(rows).unwrap_err(),
            Error::ForeignRow("acme.review".into())
        );
    }
}

#[test]
fn a_row_cannot_take_the_name_of_another() {
    let report = super::everything().with_plugin_rows(rows(&before::MATRIX));
    assert_eq!(
        report.unwrap_err(),
        Error::DuplicateLane("acme.review".into())
    );
}
