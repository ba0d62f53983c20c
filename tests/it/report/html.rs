//! What can be told of the page without a browser. `.ci/browser` drives it in one.

use std::{collections::HashSet, env, fs, path::PathBuf};

use lane_tests::report::{HOSTILE, generated, saying};
use lane_types::report::Report;

use super::{agent, attributes, everything, furnished, wired};

fn hostile() -> Report {
    let text = HOSTILE.join(" ");
    furnished(&saying(&text), &text, &text)
}

#[test]
fn every_link_within_the_page_has_exactly_one_target() {
    for page in [
        everything().html(),
        agent::report().html(),
        wired::report().html(),
        hostile().html(),
    ] {
        let ids = attributes(&page, "id");
        let distinct: HashSet<_> = ids.iter().copied().collect();
        assert_eq!(ids.len(), distinct.len());
        let links = attributes(&page, "href");
        let mut targets = links.iter().filter_map(|link| link.strip_prefix('#'));
        assert_eq!(targets.find(|it| !distinct.contains(it)), None);
    }
}

#[test]
fn cells_lanes_and_capabilities_have_the_documented_links() {
    let page = everything().html();
    let ids = attributes(&page, "id");
    for id in ["lead/bus", "resume:fork", "lane:batch", "capability:halt"] {
        assert!(ids.contains(&id), "no {id}");
    }
}

#[test]
fn the_page_refers_to_no_file() {
    let page = everything().html();
    for loader in [" src=", "url(", "@import", "stylesheet"] {
        assert!(!page.contains(loader), "{loader}");
    }
}

#[test]
#[ignore = "a step of .ci/browser, which names the folder"]
fn write_pages_for_the_browser() {
    let folder = PathBuf::from(env::var_os("PAGES").expect("PAGES names a folder"));
    let reports = [
        ("everything", everything()),
        ("agent", agent::report()),
        ("wired", wired::report()),
        ("7x120", Report::new(&generated(7, 120))),
        ("hostile", hostile()),
        ("90x12", Report::new(&generated(90, 12))),
        ("24x36", Report::new(&generated(24, 36))),
    ];
    for (name, report) in reports {
        fs::write(folder.join(name).with_extension("html"), report.html()).unwrap();
    }
}
