//! What a site compiles to in a debug build and in a release build.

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

#[test]
fn a_site_may_stop_halfway_in_either_profile() {
    let mut workspace = Workspace::new("unwinding");
    let source = include_str!("../../crates/unwinding.rs");
    workspace.package("unwinding", "2024", "", &[("src/lib.rs", source)]);
    for command in ["test --lib", "test --lib --release"] {
        assert!(workspace.succeeds(command).contains("2 passed"));
    }
}

/// The last is the widest matrix whose builder a debug build keeps on the stack.
#[test]
fn a_wide_site_fits_a_test_threads_stack_in_a_debug_build() {
    let modules = [(256, 32), (120, 96), (64, 96)].map(|(slots, bytes)| {
        let each = |write: &dyn Fn(usize) -> String| (0..slots).map(write).collect::<String>();
        let fields = each(&|at| format!("pub slot{at}: Option<[u8; {bytes}]>,"));
        let names = each(&|at| format!("slot{at},"));
        let reasons = each(&|at| format!("#[declined(slot{at}, reason = \"reason {at}\")]"));
        let calls = each(&|at| format!(".slot{at}([7; {bytes}])"));
        format!(
            "#[renamed::lane_matrix(crate = renamed)]
            pub mod turn{slots} {{
                #[capabilities] pub struct Capabilities {{ {fields} }}
                #[lanes] pub enum Lane {{
                    #[resume(Own)] #[bound({names})] Lead,
                    #[resume(Own)] {reasons} Idle,
                }}
            }}
            #[test] fn site{slots}() {{
                let lead = turn{slots}::lanes::Lead::builder(){calls}.resume_own().build();
                let idle = turn{slots}::lanes::Idle::builder().resume_own().build();
                assert_eq!((lead.names().len(), idle.names().len()), ({slots}, 0));
            }}"
        )
    });
    let mut workspace = Workspace::new("wide");
    workspace.package("wide", "2024", "", &[("src/lib.rs", &modules.concat())]);
    assert!(workspace.succeeds("test --lib").contains("3 passed"));

    let refused = "pub fn refused() { drop(turn120::lanes::Idle::builder().slot119([0; 96])); }";
    let source = modules[1].clone() + refused;
    workspace.package("refused", "2024", "", &[("src/lib.rs", &source)]);
    let printed = workspace.fails("check -p refused");
    assert!(
        printed.contains("Idle` declines `slot119`: reason 119"),
        "{printed}"
    );
}
