//! The table of each way in which engines assemble their lanes.

use expect_test::expect;

use crate::workspace::{LOOP, Workspace, text};

fn table(sites: &str) -> String {
    Workspace::of(&format!("{LOOP}{sites}")).table("Loop")
}

#[test]
fn literals() {
    let sites = "
        use crate::Loop as Turn;
        type Same = Loop;
        fn lead(host: &Host) -> Loop { Loop { hooks: Some(host.hooks), web: true } }
        fn aliased(hooks: Option<Hooks>) { run(Turn { hooks, web: false }) }
        fn renamed() { run(Same { hooks: Default::default(), web: allowed() }) }
        impl Loop {
            fn worker() -> Self { Self { hooks: None, web: false } }
        }
        async fn selected() {
            tokio::select! {
                biased;
                _ = stop.cancelled() => {}
                Some(job) = jobs.recv(), if open => { run(Loop { hooks: Some(job.hooks), web: false }) }
                done = spawn(Loop { hooks: None, web: true }) => return done,
            }
        }
        fn listed() { let all = vec![Loop { hooks: None, web: true }; 2]; }
        static FIXED: Loop = Loop { hooks: None, web: false };
        fn plain_call() { run(lead(&host)); run(Loop::worker()); }
        fn patterns(turn: Loop) -> bool {
            let Loop { hooks: None, .. } = turn else { return false };
            matches!(turn, Loop { hooks: None, web: true })
        }
        enum Step { Loop { hooks: Option<Hooks> } }
        fn variant() -> Step { Step::Loop { hooks: None } }
    ";
    expect![[r#"
        lead: hooks=set web=set
        aliased: hooks=sometimes web=empty
        renamed: hooks=empty web=sometimes
        worker: hooks=empty web=empty
        selected: hooks=set web=empty
        selected: hooks=empty web=set
        listed: hooks=empty web=set
        FIXED: hooks=empty web=empty
    "#]]
    .assert_eq(&table(sites));
}

#[test]
fn nested_literals() {
    let workspace = Workspace::of(
        "
        struct Loop { exec: Exec, limits: Limits }
        struct Exec { io: Io }
        impl Exec { fn new(io: Io) -> Self { Self { io } } }
        struct Io { hooks: Option<Hooks> }
        #[derive(Default)]
        struct Limits { budget: Option<u32> }
        fn lead() -> Loop { Loop { exec: Exec::new(Io { hooks: Some(h) }), limits: Limits { budget: Some(9) } } }
        fn worker() -> Loop {
            let io = Io { hooks: None };
            Loop { exec: Exec::new(io), limits: Limits::default() }
        }
        fn given(exec: Exec) -> Loop { Loop { exec, limits: Default::default() } }
        fn fork(parent: &Loop) -> Loop { Loop { limits: Limits { budget: None }, ..parent.clone() } }
        ",
    );
    expect![[r#"
        lead: exec.hooks=set exec=set limits.budget=set limits=set
        worker: exec.hooks=empty exec=set limits.budget=empty limits=set
        given: exec.hooks=unknown exec=set limits.budget=empty limits=set
        fork: exec.hooks=copied exec=copied limits.budget=empty limits=set
    "#]]
    .assert_eq(&workspace.table("Loop"));
}

#[test]
fn bases() {
    let sites = "
        fn derived() -> Loop { Loop { web: true, ..Default::default() } }
        fn named() -> Loop { Loop { hooks: Some(h), ..Loop::default() } }
        fn fork(parent: &Loop) -> Loop { Loop { web: false, ..parent.clone() } }
        fn by_field(parent: &Loop) -> Loop { Loop { hooks: parent.hooks.clone(), web: false } }
        fn on_a_function() -> Loop { Loop { web: false, ..named() } }
        fn bare() { let turn: Loop = Default::default(); run(turn) }
    ";
    expect![[r#"
        derived: hooks=empty web=set
        named: hooks=set web=empty
        fork: hooks=copied web=empty
        by_field: hooks=copied web=empty
        on_a_function: hooks=copied web=empty
        bare: hooks=empty web=empty
    "#]]
    .assert_eq(&table(sites));
}

#[test]
fn a_default_that_is_written_out_is_read() {
    let workspace = Workspace::of(
        "
        struct Loop { hooks: Option<Hooks>, web: bool, gate: Option<Gate> }
        impl Default for Loop {
            fn default() -> Self { Self { hooks: Some(Hooks::standard()), web: true, gate: None } }
        }
        fn worker() -> Loop { Loop { web: false, ..Default::default() } }
        ",
    );
    expect![[r#"
        worker: gate=empty hooks=set web=empty
    "#]]
    .assert_eq(&workspace.table("Loop"));
}

#[test]
fn clones_that_are_changed() {
    let workspace = Workspace::of(
        "
        #[derive(Clone)]
        struct Config { sandbox: Sandbox, hooks: Option<Hooks>, tools: Vec<Tool> }
        struct Session { config: Arc<Config> }
        impl Session {
            fn config(&self) -> &Config { &self.config }
            fn compact(&self) { let mut c = (*self.config).clone(); c.hooks = None; run(c) }
        }
        fn review(config: &Config) { let mut c = config.clone(); c.sandbox = ReadOnly; run(c) }
        fn delegate(session: &Session, strict: bool) {
            let mut c = session.config().clone();
            if strict { c.sandbox = ReadOnly; }
            c.tools.retain(is_safe);
            run(c)
        }
        fn taken_over(mut config: Config) { config.hooks = Some(h); run(config) }
        fn unchanged(config: &Config) { run(config.clone()) }
        fn untyped() { let mut c = outside::settings().clone(); c.sandbox = ReadOnly; run(c) }
        ",
    );
    expect![[r#"
        compact: hooks=empty sandbox=copied tools=copied
        review: hooks=copied sandbox=set tools=copied
        delegate: hooks=copied sandbox=sometimes tools=set
        taken_over: hooks=set sandbox=copied tools=copied
        src/lib.rs:18: `sandbox` changes a clone whose type cannot be seen; if that is a `Config`, this is a site
    "#]].assert_eq(&workspace.table("Config"));
}

const ENGINE: &str = "
    struct Engine { model: String, gate: Option<Gate>, hooks: Option<Hooks>, memory: bool }
    impl Engine {
        fn new(model: &str) -> Self { Self { model: model.to_owned(), gate: None, hooks: None, memory: true } }
        fn with_gate(mut self, gate: Gate) -> Self { self.gate = Some(gate); self }
        fn with_hooks(self, hooks: Hooks) -> Self { Self { hooks: Some(hooks), ..self } }
        fn set_hooks(&mut self, hooks: Option<Hooks>) { self.hooks = hooks; }
        async fn set_memory(&mut self, on: bool) { self.memory = on; }
        async fn run(&mut self) -> Reply { self.model.push('x'); reply(&self.hooks) }
    }
";

#[test]
fn a_constructor_and_a_chain() {
    let sites = r#"
        fn lead(g: Gate, hooks: Option<Hooks>) {
            let mut e = Engine::new("large").with_gate(g);
            if let Some(h) = hooks { e = e.with_hooks(h); }
            e.run();
        }
        fn both_ways(g: Gate) {
            let mut e = Engine::new("large");
            if a { e = e.with_hooks(one) } else { e = e.with_hooks(other) }
            let e = e.with_gate(g);
        }
        fn worker() { Engine::new("small").run(); }
    "#;
    let workspace = Workspace::of(&format!("{ENGINE}{sites}"));
    expect![[r#"
        lead: gate=set hooks=sometimes memory=set model=set
        both_ways: gate=set hooks=set memory=set model=set
        worker: gate=empty hooks=empty memory=set model=set
    "#]]
    .assert_eq(&workspace.table("Engine"));

    let lead = &workspace.json(&["survey", "Engine"])["sites"][0];
    let expressions =
        ["model", "gate", "hooks"].map(|field| text(&lead["cells"][field]["expression"]));
    assert_eq!(
        expressions,
        [
            r#""large".to_owned()"#,
            "Some(g)",
            "if let Some(h) = hooks { Some(h) } else { None }"
        ]
    );
    assert_eq!(
        (text(&lead["file"]), &lead["line"]),
        ("src/lib.rs", &13.into())
    );
}

#[test]
fn setters_on_a_local() {
    let sites = r#"
        async fn lead() -> Result<()> {
            let mut agent = Engine::new("large");
            if broken() { return Err(oops) }
            agent.set_hooks(Some(load()?));
            agent.run().await
        }
        async fn helper() {
            let mut agent = Engine::new("small");
            agent.set_memory(false).await;
            agent.set_hooks(None);
        }
    "#;
    expect![[r#"
        lead: gate=empty hooks=set memory=set model=set
        helper: gate=empty hooks=empty memory=empty model=set
    "#]]
    .assert_eq(&Workspace::of(&format!("{ENGINE}{sites}")).table("Engine"));
}

#[test]
fn setters_behind_locks_and_channels() {
    let workspace = Workspace::of(
        "
        struct Agent { hooks: Mutex<Option<Hooks>>, memory: AtomicBool, commands: Sender }
        impl Agent {
            fn new() -> Self { Self { hooks: Mutex::new(None), memory: AtomicBool::new(true), commands: open() } }
            async fn set_hooks(&self, new: Hooks) { let mut slot = self.hooks.lock().await; *slot = Some(new); }
            fn set_memory(&self, on: bool) { self.memory.store(on, Relaxed) }
            fn set_gate(&self, gate: Gate) { self.commands.send(gate); }
        }
        async fn lead() { let agent = Arc::new(Agent::new()); agent.set_hooks(h).await; agent.set_gate(g); }
        async fn worker() { let agent = Agent::new(); agent.set_memory(false); }
        ",
    );
    expect![[r#"
        lead: commands=set gate=set hooks=set memory=set
        worker: commands=set gate=unknown hooks=empty memory=empty
    "#]]
    .assert_eq(&workspace.table("Agent"));
}

#[test]
fn builders() {
    let workspace = Workspace::of(
        "
        struct Agent { hooks: Option<Hooks>, gate: Option<Gate> }
        #[derive(Default)]
        struct AgentBuilder { hooks: Option<Hooks>, gate: Option<Gate> }
        impl Agent { fn builder() -> AgentBuilder { AgentBuilder::default() } }
        impl AgentBuilder {
            fn hooks(mut self, hooks: Hooks) -> Self { self.hooks = Some(hooks); self }
            fn gate(&mut self, gate: Gate) -> &mut Self { self.gate = Some(gate); self }
            fn build(self) -> Result<Agent> { let Self { hooks, gate } = self; Ok(Agent { hooks, gate }) }
        }
        fn lead() { let mut b = Agent::builder().hooks(h); b.gate(g); start(b.build()?); }
        fn worker() { start(Agent::builder().build().unwrap()); }

        #[derive(Builder)]
        struct Derived { hooks: Option<Hooks>, gate: Option<Gate> }
        fn one() { Derived::builder().hooks(h).maybe_gate(g).build(); }
        fn other() { DerivedBuilder::default().gate(g).build(); }
        ",
    );
    expect![[r#"
        lead: gate=set hooks=set
        worker: gate=empty hooks=empty
    "#]]
    .assert_eq(&workspace.table("Agent"));
    expect![[r#"
        one: gate=sometimes hooks=set
        other: gate=set hooks=unknown
    "#]]
    .assert_eq(&workspace.table("Derived"));
}

#[test]
fn a_function_of_many_parameters() {
    let workspace = Workspace::of(
        "
        fn run_loop(model: &str, gate: Option<&Gate>, hooks: Option<&Hooks>, web: bool) {}
        fn lead() { run_loop(model, Some(&gate), Some(&hooks), true) }
        mod fleet { fn worker() { let gate = None; super::run_loop(model, gate, host.hooks(), false) } }
        fn later() { jobs.for_each(crate::run_loop) }

        struct Runner;
        impl Runner {
            fn turn(&self, gate: Option<&Gate>, web: bool) {}
            fn own(&self) { self.turn(None, true) }
        }
        fn outside() { runner().turn(Some(&gate), false) }
        ",
    );
    expect![[r#"
        lead: gate=set hooks=set model=set web=set
        worker: gate=empty hooks=sometimes model=set web=empty
        src/lib.rs:5: `crate::run_loop` is handed on as a value, so its call is not seen
    "#]]
    .assert_eq(&workspace.table("run_loop"));
    expect![[r#"
        own: gate=empty web=set
        outside: gate=set web=empty
    "#]]
    .assert_eq(&workspace.table("Runner::turn"));
}

#[test]
fn a_constructor_of_any_usual_name_gives_way_to_its_callers() {
    let sites = "
        impl Loop {
            fn from_settings(settings: &Settings) -> Self { Self::with_web(settings.web) }
            fn with_web(web: bool) -> Self { Self { hooks: None, web } }
        }
        fn lead() { let mut turn = Loop::from_settings(&settings); turn.hooks = Some(h); run(turn) }
        fn worker() { run(Loop::from_settings(&settings)) }
        fn offline() { run(Loop::with_web(false)) }
    ";
    expect![[r#"
        lead: hooks=set web=sometimes
        worker: hooks=empty web=sometimes
        offline: hooks=empty web=empty
    "#]]
    .assert_eq(&table(sites));
}
