//! Writes `docs/errors.md` from the snapshots, and checks the error that the README quotes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

const OPENING: &str = "# Errors and their fixes

Each entry is a case under [`ui-tests/cases`](../ui-tests/cases), with the start of what Rust 1.95
prints for it. The tests write this page, so it cannot drift. Where the message does not say what to
write, a line below it does.

A few messages take a name from its type. rustc prints that as a path, such as `turn::lanes::Lead`, when
it is in another crate or when something else has the same name.

The entries leave out the notes that rustc adds to an error at a site. Here is one whole:
";

const SECTIONS: [(&str, &str); 21] = [
    ("totality", "Every lane decides everything"),
    ("spelling", "Misspellings"),
    ("reasons", "Reasons, conditions and issues"),
    ("options", "Capability options"),
    ("kinds", "Flags, values and narrowing"),
    ("parents", "Parents and escapes"),
    ("children", "The rule for children"),
    ("wiring", "The context and shared fields"),
    ("shape", "The shape of a declaration"),
    ("names", "Names that collide"),
    ("cells", "Cells at an assembly site"),
    ("resume", "The resume handle at an assembly site"),
    ("sealing", "Only a checked path makes an assembly"),
    ("resolve", "`resolve` and remote lanes"),
    ("hosts", "Hosts and external lanes"),
    ("handles", "Resume handles typed by lane"),
    ("neighbours", "Other derives"),
    ("witnesses", "Witnesses"),
    ("durability", "Durability"),
    ("plugins", "Plugin lanes"),
    ("routing", "Routed lanes"),
];

pub(crate) fn check(mut cases: Vec<PathBuf>) {
    cases.sort();
    let whole = read("cases/kinds/fail/fixed_set.stderr");
    let mut page = format!("{OPENING}\n```text\n{whole}```\n");
    for (folder, title) in SECTIONS {
        write!(page, "\n## {title}\n").unwrap();
        let folder = Path::new("cases").join(folder);
        page.extend(
            cases
                .extract_if(.., |case| case.starts_with(&folder))
                .map(|case| entry(&case)),
        );
    }
    assert!(cases.is_empty(), "no section has {cases:?}");

    let path = "../docs/errors.md";
    if env::var_os("TRYBUILD").is_some_and(|it| it == "overwrite") {
        fs::write(path, &page).unwrap();
    }
    assert!(
        read(path) == page,
        "{path} is stale: run the tests with TRYBUILD=overwrite"
    );

    let (readme, stderr) = (
        read("../README.md"),
        read("cases/totality/fail/capability_added.stderr"),
    );
    for line in stderr.lines().take(2) {
        assert!(readme.contains(line), "the README does not show {line}");
    }
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn entry(case: &Path) -> String {
    let name = case
        .file_stem()
        .unwrap()
        .to_str()
        .unwrap()
        .replace('_', " ");
    let (source, stderr) = (read(case), read(case.with_extension("stderr")));
    let fix = source
        .lines()
        .find_map(|line| line.strip_prefix("// Fix: "));
    assert!(
        fix.is_some() || !source.contains("//~ E0"),
        "{name} needs a `// Fix:` line"
    );

    let is_rustcs = |line: &str| ["help:", "note:"].iter().any(|it| line.starts_with(it));
    let first = stderr
        .lines()
        .take_while(|line| !line.is_empty() && !is_rustcs(line));
    let is_plumbing = |line: &&str| {
        [
            "-->",
            "= help: the trait",
            "= note: required",
            "= note: this error",
        ]
        .iter()
        .any(|it| line.trim_start().starts_with(it))
    };
    let mut lines: Vec<_> = first.filter(|line| !is_plumbing(line)).collect();
    lines.pop_if(|last| last.trim() == "|");
    let link = case.to_str().unwrap().replace('\\', "/");
    let fix = fix.map(|fix| format!("\nFix: {fix}\n")).unwrap_or_default();
    format!(
        "\n### [{name}](../ui-tests/{link})\n\n```text\n{}\n```\n{fix}",
        lines.join("\n")
    )
}
