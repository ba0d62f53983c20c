//! What a site needs of the stack.

use crate::scratch::Workspace;

/// The last is the widest matrix whose builder stays on the stack.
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
    // How the library itself is built must make no difference.
    let test = "test --lib --config profile.dev.package.lane-types.debug-assertions=false";
    assert!(workspace.succeeds(test).contains("3 passed"));

    let refused = "pub fn refused() { drop(turn120::lanes::Idle::builder().slot119([0; 96])); }";
    let source = modules[1].clone() + refused;
    workspace.package("refused", "2024", "", &[("src/lib.rs", &source)]);
    let printed = workspace.fails("check -p refused");
    assert!(
        printed.contains("lane `Idle` declines `slot119`: reason 119"),
        "{printed}"
    );

    // The lanes of a large matrix share the messages for what they never set.
    let unset =
        "pub mod slot0 {} pub fn unset() { drop(turn256::lanes::Lead::builder().build()); }";
    let source = modules[0].clone() + unset;
    workspace.package("unset", "2024", "", &[("src/lib.rs", &source)]);
    let printed = workspace.fails("check -p unset");
    for words in [
        "lane `Lead` never sets `slot0`",
        "call `.slot0(…)` before this",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
}
