//! The pages that `cargo doc` makes of a declaration, in a library and in a binary.

use std::fs;
use std::path::Path;

use crate::scratch::Workspace;

const SOURCE: &str = include_str!("../../crates/documented.rs");

#[test]
fn the_pages_show_types_and_links_and_no_plumbing() {
    let library = format!("#![deny(warnings)]\n{SOURCE}");
    let binary = format!("{library}\nfn main() {{}}");
    let mut workspace = Workspace::new("rustdoc");
    workspace.package("library", "2024", "", &[("src/lib.rs", &library)]);
    workspace.package("binary", "2024", "", &[("src/main.rs", &binary)]);
    workspace.succeeds("doc --no-deps");

    for name in ["library", "binary"] {
        let module = workspace.target().join("doc").join(name).join("turn");
        check_lanes(&module);
        check_builder(&module);
        check_for_plumbing(&module);
    }
}

fn check_lanes(module: &Path) {
    let lead = module.join("lanes/struct.Lead.html");
    assert_shows(
        &lead,
        &[
            "The lead, which a Host starts.",
            "It waits at a super::Gate, and starts a fork.",
            "    .gate(value: &'a dyn super::Gate)\n",
            "    .r#type(value: Vec<u8>)\n",
            "    .web()  // or .maybe_web(bool)\n",
            "    .resume_own(value: Resume<Lead>)\n",
            "pub fn builder<'a>(context: ",
            "-> LaneBuilder<'a, Self>",
        ],
    );
    let html = fs::read_to_string(&lead).unwrap();
    for target in [
        "../../struct.Host.html",
        "../../trait.Gate.html",
        "../enum.Lane.html#variant.Fork",
        "../struct.Capabilities.html#structfield.type",
        "../struct.LaneBuilder.html",
        "#method.builder",
    ] {
        let link = format!("href=\"{target}\"");
        assert!(html.contains(&link), "no {link} in {html}");
    }

    assert_shows(
        &module.join("lanes/struct.Fork.html"),
        &[
            "It has a second paragraph",
            "parent: &Held<",
            "Result<LaneBuilder<'a, Self>, ForkError<Lane>>",
        ],
    );
}

fn check_builder(module: &Path) {
    assert_shows(
        &module.join("struct.LaneBuilder.html"),
        &[
            "pub fn gate(self, value: &'a dyn Gate) -> Self",
            "pub fn maybe_web(self, value: bool) -> Self",
            "pub fn build(self) -> Assembly<",
        ],
    );
    assert_shows(
        &module.join("fn.external.html"),
        &[
            "-> LaneBuilder<'a, ExternalLane>",
            "    .client(value: u8)\n",
            "    .gate(value: &'a dyn super::Gate)  // or .maybe_gate(option)\n",
            "    .web()  // or .maybe_web(bool), or neither\n",
        ],
    );
}

fn check_for_plumbing(folder: &Path) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            assert!(path.ends_with("lanes"), "{} shows", path.display());
            check_for_plumbing(&path);
            continue;
        }
        let text = text_of(&path);
        for plumbing in [
            "__Draft",
            "__empty",
            "__finish",
            "__start",
            "__share",
            "__inherit",
            "__erase",
            "__copy",
            "MayNotImplement",
            "_S0",
            "_G0",
            "_marker",
            "Refused",
            "Declaration",
        ] {
            assert!(!text.contains(plumbing), "{plumbing} shows in {text}");
        }
    }
}

#[track_caller]
fn assert_shows(page: &Path, expected: &[&str]) {
    let text = text_of(page);
    for words in expected {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

/// What a browser shows of the page.
fn text_of(page: &Path) -> String {
    let html = fs::read_to_string(page).unwrap();
    let mut text = String::new();
    for piece in html.split('<') {
        text.push_str(piece.split_once('>').map_or(piece, |(_tag, after)| after));
    }
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
}
