//! Plugin lanes as rows.

use lane_tests::report::plugin_row;
use lane_types::report::{Error, Report};

use super::declared::{after, before};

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
fn a_row_from_another_matrix_is_refused() {
    let row = plugin_row(&after::MATRIX, "acme", "no");
    let error = Error::Cells {
        lane: "acme.review".into(),
        missing: vec!["bus".into()],
        surplus: vec!["budget".into()],
    };
    let report = Report::new(&before::MATRIX).with_plugin_rows([row]);
    assert_eq!(report.unwrap_err(), error);
}

#[test]
fn a_row_cannot_take_the_name_of_another() {
    let row = plugin_row(&before::MATRIX, "other", "no");
    let error = super::everything().with_plugin_rows([row]).unwrap_err();
    assert_eq!(error, Error::DuplicateLane("acme.review".into()));
}
