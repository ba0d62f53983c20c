//! Ways to fill a field that a hasty reading would miss. None may give `empty`.

use std::fmt::Write;

use expect_test::expect;

use crate::workspace::{LOOP, Workspace, entries, text};

const HELPERS: &str = "
    fn fill(turn: &mut Loop) { turn.hooks = Some(h); }
    fn fill_later(turn: &mut Loop) { if a { fill_later(turn) } else { fill(turn) } }
    fn fill_slot(slot: &mut Option<Hooks>) { *slot = Some(h); }
    fn fill_any<T: Fill>(turn: &mut T) { turn.fill_in(); }
    impl Fill for Loop { fn prime(&mut self) { self.hooks = Some(h); } }
    fn filled(turn: Loop) -> Loop { Loop { hooks: Some(h), ..turn } }
    fn replace(turn: &mut Loop) { *turn = load(); }
    fn destructure(Loop { hooks, .. }: &mut Loop) { *hooks = Some(h); }
    trait Plugin { fn prepare(&self, turn: &mut Loop); }
    impl Plugin for Hooked { fn prepare(&self, turn: &mut Loop) { turn.hooks = Some(h); } }
    impl Loop {
        fn slot(&mut self) -> &mut Option<Hooks> { &mut self.hooks }
        fn itself(&mut self) -> &mut Self { self }
        fn discover(&mut self) -> Result<usize> { self.hooks = Some(find()?); Ok(1) }
    }
    struct App { turn: Loop }
    // So that a write to `hooks` in a value of unknown type need not be to a `Loop`.
    struct Host { hooks: Option<Hooks> }
";

/// Each follows `let mut t = Loop { hooks: None, web: false };`.
const AFTERWARDS: [&str; 47] = [
    "t.hooks = Some(h);",
    "fill(&mut t);",
    "fill_later(&mut t);",
    "fill_slot(&mut t.hooks);",
    "fill_any(&mut t);",
    "fn fill_and_run(mut turn: Loop) { turn.hooks.get_or_insert(h); run(turn) } fill_and_run(t);",
    "fn convert_and_run(turn: impl Into<Loop>) { let mut turn = turn.into(); turn.hooks = Some(h); } convert_and_run(t);",
    "fn take_any<T: Fill>(mut turn: T) { turn.prime(); } take_any(t);",
    "let t = filled(t);",
    "replace(&mut t);",
    "destructure(&mut t);",
    "outside::fill(&mut t);",
    "let t = outside::finish(t);",
    "t = undefined(t);",
    "plugin.prepare(&mut t);",
    "callback(&mut t);",
    "let callback = make(); callback(t);",
    "(self.callback)(&mut t);",
    "*t.slot() = Some(h);",
    "t.itself().hooks = Some(h);",
    "t.discover()?;",
    "t.generated();",
    "t.hooks.replace(h);",
    "t.hooks.get_or_insert_with(Hooks::new);",
    "t.hooks.merge(other);",
    "t.hooks.clone_from(&other);",
    "mem::swap(&mut t.hooks, &mut other);",
    "mem::swap(&mut t, &mut other);",
    "let r = &mut t; r.hooks = Some(h);",
    "let r = &mut t.hooks; *r = Some(h);",
    "let ref mut r = t.hooks; *r = Some(h);",
    "let Loop { hooks, .. } = &mut t; *hooks = Some(h);",
    "match t.hooks { ref mut slot => *slot = Some(h) }",
    "(t.hooks, t.web) = pair();",
    "let mut add = || t.hooks = Some(h); add();",
    "for h in all { t.hooks = Some(h); break; }",
    "'outer: loop { loop { t.hooks = Some(h); break 'outer; } t.hooks = None; }",
    "t.hooks = Some(h); if a { return run(t); } t.hooks = None; run(t);",
    "t.hooks = Some(h); start(&t); t.hooks = None;",
    "#[cfg(feature = \"hooks\")] { t.hooks = Some(h); }",
    "t.hooks = Some(h); #[cfg(windows)] { t.hooks = None; }",
    "wire!(t);",
    "macro_rules! wire { () => { t.hooks = Some(h) } } wire!();",
    "let mut all = vec![t]; all[0].hooks = Some(h);",
    "fn fill_all(turns: &mut Vec<Loop>) { for turn in turns { turn.hooks = Some(h); } } let mut all = vec![t]; fill_all(&mut all);",
    "let mut app = App { turn: t }; app.turn.hooks = Some(h);",
    "let shared = Arc::new(Mutex::new(t)); shared.clone().lock().unwrap().hooks = Some(h);",
];

/// Each comes before `run(Loop { hooks, web: false })`.
const BEFOREHAND: [&str; 12] = [
    "let mut hooks = None; if a { hooks = Some(h); }",
    "let mut hooks = None; fill_slot(&mut hooks);",
    "let mut hooks = None; hooks.insert(h);",
    "let mut hooks = None; all.iter().for_each(|h| hooks = Some(h));",
    "let hooks = None; let hooks = hooks.or(fallback);",
    "let hooks = None; let Some(hooks) = next() else { return };",
    "let hooks = None; let (hooks, _) = pair();",
    "let hooks; if a { hooks = Some(h) } else { hooks = None }",
    "#[cfg(unix)] let hooks = Some(h); #[cfg(not(unix))] let hooks = None;",
    "let hooks = { #[cfg(unix)] { Some(h) } #[cfg(not(unix))] { None } };",
    "let hooks = 'found: { if a { break 'found Some(h); } None };",
    "let hooks = match mode { Mode::Full => Some(h), _ => None };",
];

/// Whole functions.
const ELSEWHERE: [&str; 8] = [
    "fn site() { let mut hooks = None; loop { run(Loop { hooks, web: false }); hooks = Some(h); } }",
    "fn site() { run(Loop { #[cfg(unix)] hooks: Some(h), #[cfg(not(unix))] hooks: None, web: false }) }",
    "fn site() { let hooks = None; all.map(|hooks| run(Loop { hooks, web: false })); }",
    "fn site() { let hooks = None; select! { hooks = next() => run(Loop { hooks, web: false }) } }",
    "fn site() -> App { App { turn: Loop { hooks: None, web: false } } }
     impl App { fn start(&mut self) { self.turn.hooks = Some(h); } }",
    "fn site() -> App { App { turn: Loop { hooks: None, web: false } } }
     impl App { fn start(&mut self) { fill(&mut self.turn); } }",
    "fn site() { queue.send(Loop { hooks: None, web: false }) }
     fn receive(mut t: Loop) { t.discover(); }",
    "fn site() -> Loop { Loop { hooks: None, web: false } }
     fn caller() { let mut t = site(); t.discover(); }",
];

/// Each is in a function of its own, and reaches a value whose type cannot be seen.
const OUT_OF_SIGHT: [&str; 12] = [
    "all[0].hooks = Some(h);",
    "registry.get_mut(id).unwrap().hooks = Some(h);",
    "for turn in all.iter_mut() { turn.hooks.get_or_insert(h); }",
    "(all[0].hooks, count) = pair();",
    "fill_slot(&mut all[0].hooks);",
    "fill(&mut all[0]);",
    "replace(&mut all[0]);",
    "all[0].discover();",
    "all[0].set_hooks(h);",
    "run(queue.next().with_hooks(h));",
    "let Loop { hooks: slot, .. } = &mut all[0]; *slot = Some(h);",
    "for Loop { hooks, .. } in all.iter_mut() { *hooks = Some(h); }",
];

/// What the first row of the function `site` has for `hooks`.
fn hooks_in(code: &str) -> String {
    let survey = Workspace::of(&format!("{LOOP}{code}\n{HELPERS}")).json(&["survey", "Loop"]);
    let site = entries(&survey["sites"])
        .iter()
        .find(|site| site["function"] == "site");
    let cell = &site.unwrap_or_else(|| panic!("no site in: {code}"))["cells"]["hooks"];
    if cell["is"] == "unknown" {
        assert!(
            text(&cell["note"]).contains("src/lib.rs:"),
            "{code}: {cell}"
        );
    }
    text(&cell["is"]).to_owned()
}

fn after_a_literal(statements: &str) -> String {
    format!("fn site() {{ let mut t = Loop {{ hooks: None, web: false }}; {statements} }}")
}

#[test]
fn a_field_that_may_be_filled_is_not_empty() {
    let afterwards = AFTERWARDS.map(after_a_literal);
    let beforehand = BEFOREHAND.map(|statements| {
        format!("fn site() {{ {statements} run(Loop {{ hooks, web: false }}) }}")
    });
    let cases = afterwards
        .iter()
        .chain(&beforehand)
        .map(String::as_str)
        .chain(ELSEWHERE);
    let wrong: Vec<&str> = cases.filter(|code| hooks_in(code) == "empty").collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_name_that_two_structs_share_hides_no_write() {
    let elsewhere = |statements: &str| {
        hooks_in(&format!(
            "fn site() {{ all.push(Loop {{ hooks: None, web: false }}) }}
            impl Loop {{
                fn set_hooks(&mut self, h: Hooks) {{ self.hooks = Some(h); }}
                fn with_hooks(mut self, h: Hooks) -> Self {{ self.hooks = Some(h); self }}
            }}
            impl Host {{ fn set_hooks(&mut self, h: Hooks) {{}} fn discover(&self) {{}} }}
            fn elsewhere(host: &mut Host) {{ {statements} }}"
        ))
    };
    let wrong: Vec<&str> = OUT_OF_SIGHT
        .into_iter()
        .filter(|statements| elsewhere(statements) != "unknown")
        .collect();
    assert_eq!(wrong, [""; 0]);
    assert_eq!(
        elsewhere("host.hooks = Some(h); host.set_hooks(h);"),
        "empty"
    );
}

#[test]
fn a_nested_field_that_another_function_fills_is_not_empty() {
    let table = |statements: &str| {
        let workspace = Workspace::of(&format!(
            "struct Turn {{ io: Io }}
            struct Io {{ web: bool }}
            struct Host {{ web: bool, turn: Turn }}
            impl Io {{ fn open(&mut self) {{ self.web = true; }} }}
            fn site() {{ all.push(Turn {{ io: Io {{ web: false }} }}) }}
            fn elsewhere(host: &mut Host) {{ {statements} }}"
        ));
        workspace.table("Turn")
    };
    for statements in [
        "all[0].io.web = true;",
        "all[0].io.web |= asked;",
        "all[0].io.open();",
        "host.turn.io.open();",
    ] {
        assert_eq!(
            table(statements),
            "site: io.web=unknown io=set\n",
            "{statements}"
        );
    }
    // Where the type can be seen, a namesake's field is no reason for doubt.
    assert_eq!(table("host.web = true;"), "site: io.web=empty io=set\n");
}

#[test]
fn nor_is_one_that_only_looks_empty() {
    let workspace = Workspace::of(
        "#[derive(Clone, Copy)]
        struct Copied { budget: Option<u32> }
        fn lead() { let first = Copied { budget: Some(1) }; let mut second = first; second.budget = None; }

        #[derive(Default)]
        struct Preset { #[default(Some(9))] budget: Option<u32> }
        fn worker() { Preset::default(); }

        struct Options { budget: Option<u32> }
        fn run_loop(options: &Options) {}
        fn once() { let mut options = Options { budget: Some(1) }; run_loop(&options); options.budget = None; }",
    );
    assert_eq!(
        workspace.table("Copied"),
        "lead: budget=set\nlead: budget=empty\n"
    );
    assert_eq!(workspace.table("Preset"), "worker: budget=unknown\n");
    assert_eq!(
        workspace.table("run_loop"),
        "once: options.budget=sometimes options=set\n"
    );
}

/// Without this, a survey that knew nothing would pass the test above.
#[test]
fn a_field_that_nothing_fills_is_empty() {
    let harmless = [
        "run(t);",
        "t.web = true; tokio::spawn(async move { run(t) });",
        "inspect(&t); println!(\"{:?}\", t); run(t);",
        "fn allow(turn: &mut Loop) { turn.web = true; } allow(&mut t);",
        "if let Some(hooks) = &mut t.hooks { hooks.push(h); } run(t);",
        "if t.hooks.is_some() { log(t.hooks.as_ref()) } sender.send(t);",
        "#[cfg(test)] { t.hooks = Some(h); } run(t);",
        "let mut other = t.clone(); other.hooks = Some(h); run(t);",
    ];
    let wrong: Vec<&str> = harmless
        .into_iter()
        .filter(|code| hooks_in(&after_a_literal(code)) != "empty")
        .collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn what_cannot_be_followed_is_named_with_its_place() {
    let workspace = Workspace::of(&format!(
        "{LOOP}
        fn fill(turn: &mut Loop) {{ turn.hooks = Some(h); }}
        fn lead() {{
            let mut turn = Loop::default();
            fill(&mut turn);
        }}
        macro_rules! lane {{ ($hooks:expr) => {{ Loop {{ hooks: $hooks, web: true }} }} }}
        fn lazily() {{ cache.get_or_insert_with(Loop::default); }}"
    ));
    let survey = workspace.json(&["survey", "Loop"]);
    expect!["it is handed to `fill`, which may change it, at src/lib.rs:9"]
        .assert_eq(text(&survey["sites"][0]["cells"]["hooks"]["note"]));
    expect![[r#"
        lead: hooks=unknown web=empty
        src/lib.rs:11: a macro may have a site of `Loop` here, and macros are not expanded
        src/lib.rs:12: `Loop::default` is handed on as a value, so its call is not seen
    "#]]
    .assert_eq(&workspace.table("Loop"));
}

/// A random function of two slots, as source, with every state that each slot can end in.
struct Program {
    random: fastrand::Rng,
    source: String,
}

/// Whether each of the two slots is full.
type States = std::collections::BTreeSet<[bool; 2]>;

impl Program {
    const SLOTS: [&str; 2] = ["first", "second"];

    fn block(&mut self, mut states: States, depth: usize) -> States {
        for _ in 0..self.random.usize(1..4) {
            states = self.statement(&states, depth);
        }
        states
    }

    fn nested(&mut self, opening: &str, states: &States, depth: usize) -> States {
        write!(self.source, "{opening} {{ ").unwrap();
        let states = self.block(states.clone(), depth - 1);
        self.source += "} ";
        states
    }

    fn statement(&mut self, states: &States, depth: usize) -> States {
        match self.random.usize(..if depth == 0 { 6 } else { 9 }) {
            6 => &self.nested("if coin()", states, depth) | states,
            7 => &self.nested("if coin()", states, depth) | &self.nested("else", states, depth),
            8 => {
                // The same seed writes the same body again, for the states of each further pass.
                let seed = self.random.get_seed();
                let start = self.source.len();
                let mut reached = states.clone();
                for _ in 0..4 {
                    self.random.seed(seed);
                    self.source.truncate(start);
                    reached = &reached | &self.nested("while coin()", &reached, depth);
                }
                reached
            }
            kind => self.write(kind, states),
        }
    }

    fn write(&mut self, kind: usize, states: &States) -> States {
        let slot = self.random.usize(..2);
        let name = Self::SLOTS[slot];
        let other = Self::SLOTS[1 - slot];
        let statement = match kind {
            0 => format!("t.{name} = None; "),
            1 => format!("t = t.with_{name}(None); "),
            2 => format!("t.{name} = Some(1); "),
            3 => format!("fill_{name}(&mut t); "),
            4 => format!("t.{name} = t.{other}; "),
            _ => format!("t = t.with_{name}(t.{other}.clone()); "),
        };
        self.source += &statement;
        let after = states.iter().map(|state| {
            let mut state = *state;
            state[slot] = if kind < 4 { kind >= 2 } else { state[1 - slot] };
            state
        });
        after.collect()
    }
}

#[test]
fn empty_and_set_hold_on_every_path_of_random_programs() {
    let mut source = String::from(
        "struct Pair { first: Option<u8>, second: Option<u8> }
        impl Pair {
            fn with_first(mut self, first: Option<u8>) -> Self { self.first = first; self }
            fn with_second(self, second: Option<u8>) -> Self { Self { second, ..self } }
        }
        fn fill_first(t: &mut Pair) { t.first = Some(1) }
        fn fill_second(t: &mut Pair) { t.second = Some(1) }\n",
    );
    let mut programs = Vec::new();
    for seed in 0..300 {
        let mut program = Program {
            random: fastrand::Rng::with_seed(seed),
            source: String::new(),
        };
        let states = program.block(States::from([[false; 2]]), 3);
        let start = "let mut t = Pair { first: None, second: None };";
        writeln!(
            source,
            "fn site_{seed}() {{ {start} {} start(t) }}",
            program.source
        )
        .unwrap();
        programs.push((program.source, states));
    }

    let survey = Workspace::of(&source).json(&["survey", "Pair"]);
    assert_eq!(entries(&survey["sites"]).len(), programs.len());
    let mut certain = 0;
    for (site, (program, states)) in entries(&survey["sites"]).iter().zip(&programs) {
        for (slot, name) in Program::SLOTS.into_iter().enumerate() {
            let is = text(&site["cells"][name]["is"]);
            if is == "empty" || is == "set" {
                certain += 1;
                assert!(
                    states.iter().all(|state| state[slot] == (is == "set")),
                    "{name} is not {is} in: {program}"
                );
            }
        }
    }
    assert!(certain > 150, "only {certain} cells were certain");
}
