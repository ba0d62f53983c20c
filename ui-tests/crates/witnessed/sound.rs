// Witnesses that each fail, in a way of their own, without their cells.

#![forbid(non_local_definitions)]

/// The author's own macros must not reach our code.
#[expect(unused_macros)]
macro_rules! format {
    () => {};
}

use engine::{fork, lead, turn};
use renamed::witness;

renamed::require_witnesses!(turn);

mod r#async {
    #[renamed::witness(engine::turn, Lead(gate, switched_off), Fork(gate))]
    #[tokio::test(flavor = "multi_thread")]
    async fn on_another_thread() {
        let fork = tokio::spawn(async { engine::fork() });
        assert_eq!(fork.await.unwrap().gate, Some(1));
    }
}

#[witness(turn, Lead(web))]
#[test]
fn by_hanging() {
    if !lead().web {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_sound"));
        program.arg("linger").status().unwrap();
    }
}

#[rstest::fixture]
fn child() -> turn::Assembly {
    fork()
}

/// Its assembly is made before its body runs, and only one of its cases needs each cell.
#[witness(turn, Fork(web, resume))]
#[rstest::rstest]
#[case(true)]
#[case(false)]
fn with_rstest(child: turn::Assembly, #[case] is_about_web: bool) {
    println!("a case ran");
    assert!(if is_about_web {
        child.web
    } else {
        child.resume().is_some()
    });
}

#[witness(turn, Lead(resume))]
#[test_case::test_case(lead(); "first")]
#[test_case::test_case(lead(); "second")]
fn with_test_case(assembly: turn::Assembly) -> Result<(), &'static str> {
    println!("a case ran");
    assembly.resume().map(drop).ok_or("no handle")
}
