//! What a site compiles to in a release build.

use std::fs;

use crate::scratch::Workspace;

#[test]
fn no_site_has_a_path_that_panics() {
    let mut workspace = Workspace::new("sites");
    let source = include_str!("../../crates/sites.rs");
    let mut functions_that_panic = |name: &str, source: &str| {
        workspace.package(name, "2024", "", &[("src/lib.rs", source)]);
        let ir = workspace.target().join(name).with_extension("ll");
        // With `abort` there are no clean-up paths, which call a panic of their own.
        let options = format!(
            "-Cpanic=abort -Ccodegen-units=1 --emit=llvm-ir={}",
            ir.display()
        );
        let mut cargo = workspace.command(&format!("rustc --release -p {name} --"));
        let output = cargo.args(options.splitn(3, ' ')).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        let ir = fs::read_to_string(ir).unwrap();
        assert!(
            ir.contains("lead") && ir.contains("helper"),
            "the sites were not compiled"
        );
        let declared = ir.lines().filter(|it| it.starts_with("declare"));
        declared
            .filter(|it| it.contains("panic") || it.contains("unwrap_failed"))
            .count()
    };
    assert_eq!(functions_that_panic("sites", source), 0);

    let with_unwrap = format!(
        "{source}\n#[inline(never)] pub fn control(it: Option<u8>) -> u8 {{ it.unwrap() }}"
    );
    assert_eq!(functions_that_panic("control", &with_unwrap), 1);
}
