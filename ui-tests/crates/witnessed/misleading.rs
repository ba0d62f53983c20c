// Witnesses whose reruns show less than they seem to.

use renamed::witness;

#[renamed::lane_matrix(crate = renamed, witnesses)]
mod confined {
    #[capabilities]
    pub struct Capabilities {
        #[capability(restriction)]
        pub sandbox: bool,
        #[capability(restriction)]
        pub hooks: bool,
    }

    #[lanes]
    pub enum Lane {
        #[resume(Own, declined(reason = "a turn is short"))]
        #[bound(sandbox, hooks)]
        Lead,
    }
}

renamed::require_witnesses!(confined, engine::turn, except(Lead(web, resume), Fork));

/// Nothing reads `hooks`, but once the file is gone every run fails.
#[witness(confined, Lead(sandbox, hooks), harmless = "this is untrue")]
#[test]
fn does_damage() {
    let lead = confined::lanes::Lead::builder().sandbox().hooks().build();
    if !lead.sandbox {
        let _ = std::fs::remove_file("precious.txt");
    }
    assert!(std::path::Path::new("precious.txt").exists());
}

#[witness(engine::turn, Lead(gate))]
#[test]
fn spawns_the_program() {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_misleading"));
    let printed = String::from_utf8(program.output().unwrap().stdout).unwrap();
    assert!(printed.contains("gate"));
}
