//! Which candidates come first.

use expect_test::expect;

use crate::formats::ENGINE;
use crate::workspace::{LOOP, Workspace, entries, text};

/// More of their fields differ than of any engine's here.
const FALSE_LEADS: &str = "
    #[derive(Serialize)]
    struct Message { id: Option<String>, name: Option<String>, body: Option<String>, at: Option<u64>, seen: bool }
    fn blank() -> Message { Message { id: None, name: None, body: None, at: None, seen: false } }
    fn full() -> Message { Message { id: Some(a), name: Some(b), body: Some(c), at: Some(d), seen: true } }
    struct ListState { row: Option<usize>, filter: Option<String>, top: Option<usize>, open: bool, busy: bool }
    fn closed() -> ListState { ListState { row: None, filter: None, top: None, open: false, busy: false } }
    fn opened() -> ListState { ListState { row: Some(0), filter: Some(a), top: Some(0), open: true, busy: true } }
";

#[test]
fn ports_outrank_records_and_the_state_of_a_screen() {
    let workspace = Workspace::of(&format!("{ENGINE}{FALSE_LEADS}"));
    expect![[r#"
        sites  differing  name
            4          3  Loop  src/lib.rs:1
            2          5  ListState  src/lib.rs:27
            2          5  Message  src/lib.rs:24

        The likeliest is first. For its table, run `cargo lanes survey Loop`.
    "#]]
    .assert_eq(&workspace.output(&["survey"]));
    let best = &workspace.json(&["survey"])["candidates"][0];
    assert_eq!(
        *best,
        serde_json::json!({ "name": "Loop", "file": "src/lib.rs", "line": 1, "sites": 4, "differing": 3 })
    );
}

#[test]
fn an_engine_of_any_shape_comes_first() {
    let chain = "
        struct Engine { gate: Option<Arc<dyn Gate>> }
        impl Engine {
            fn new() -> Self { Self { gate: None } }
            fn with_gate(mut self, gate: Arc<dyn Gate>) -> Self { self.gate = Some(gate); self }
        }
        fn lead() { Engine::new().with_gate(g); }
        fn worker() { Engine::new(); }";
    let clones = "
        struct Config { sandbox: Sandbox, hooks: Option<Hooks> }
        fn review(config: &Config) { let mut c = config.clone(); c.sandbox = ReadOnly; }
        fn compact(config: &Config) { let mut c = config.clone(); c.hooks = None; }";
    let function = "
        fn run_loop(model: &str, gate: Option<&Gate>, hooks: Option<&Hooks>) {}
        fn lead() { run_loop(model, Some(&gate), Some(&hooks)) }
        fn worker() { run_loop(model, None, Some(&hooks)) }";
    let nested = "
        struct Loop { exec: Exec }
        struct Io { hooks: Option<Arc<dyn Hooks>> }
        fn lead() { Loop { exec: Exec::new(Io { hooks: Some(h) }) }; }
        fn worker() { Loop { exec: Exec::new(Io { hooks: None }) }; }";
    for (engine, name) in [
        (chain, "Engine"),
        (clones, "Config"),
        (function, "run_loop"),
        (nested, "Loop"),
    ] {
        let ranking = Workspace::of(&format!("{FALSE_LEADS}{engine}")).json(&["survey"]);
        let names: Vec<&str> = entries(&ranking["candidates"])
            .iter()
            .map(|candidate| text(&candidate["name"]))
            .collect();
        assert_eq!(names.first(), Some(&name), "{names:?}");
    }
}

#[test]
fn it_says_when_there_is_no_candidate() {
    assert!(
        Workspace::of(LOOP)
            .output(&["survey"])
            .starts_with("Nothing is made in two places")
    );
}
