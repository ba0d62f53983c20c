//! What a table and its findings look like, and that the source's text stays text in each format.

use expect_test::expect;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::workspace::{LOOP, Workspace, entries, text};

pub(crate) const ENGINE: &str = r#"pub struct Loop<'a> {
    pub client: &'a Client,
    pub steering: Option<&'a Inbox>,
    pub hooks: Option<&'a Hooks>,
    pub budget: Option<u32>,
    pub web: bool,
}
fn lead(host: &Host) -> Loop<'_> {
    Loop { client: &host.client, steering: Some(&host.inbox), hooks: Some(&host.hooks), budget: None, web: true }
}
fn resume(host: &Host) -> Loop<'_> {
    Loop { client: &host.client, steering: Some(&host.inbox), hooks: Some(&host.hooks), budget: None, web: host.web }
}
fn review(host: &Host) -> Loop<'_> {
    let mut turn = Loop { client: &host.client, steering: None, hooks: Some(&host.hooks), budget: None, web: false };
    plugins::adjust(&mut turn.web);
    turn
}
fn worker(host: &Host) -> Loop<'_> {
    Loop { client: &host.client, steering: None, hooks: None, budget: None, web: true }
}
"#;

#[test]
fn the_text_has_the_grid_and_what_is_worth_a_look() {
    expect![[r#"
        Loop: 4 sites × 5 fields

                client
                |  steering
                |  |  hooks
                |  |  |  budget
                |  |  |  |  web
        site    |  |  |  |  |
        lead    S  S  S  -  S
        resume  S  S  S  -  s
        review  S  -  S  -  ?
        worker  S  -  -  -  S

        S  set: given a value
        s  sometimes: given a value on some paths
        c  copied: as in a base, or in what was cloned
        -  empty: left without a value
        ?  unknown: could not be followed
        This is read from the source alone, without types.

        Sites:
          lead: src/lib.rs:9
          resume: src/lib.rs:12
          review: src/lib.rs:15
          worker: src/lib.rs:20

        Worth a look:
          hooks is set at 3 of 4 sites, and empty in worker (src/lib.rs:20)
          steering is set at 2 of 4 sites, and empty in review (src/lib.rs:15), worker
            (src/lib.rs:20)
          no site sets budget
          the same at every site, so they can be shared: client

        Not followed:
          review × web: it is borrowed mutably at src/lib.rs:16
    "#]]
    .assert_eq(&Workspace::of(ENGINE).output(&["survey", "Loop"]));
}

#[test]
fn the_likeliest_oversight_is_the_first_finding() {
    let survey = Workspace::of(ENGINE).json(&["survey", "Loop"]);
    let findings = entries(&survey["findings"]).iter();
    let lines: Vec<String> = findings
        .map(|finding| format!("{}: {}", text(&finding["field"]), text(&finding["message"])))
        .collect();
    expect![[r#"
        hooks: `hooks` is set at 3 of 4 sites, and empty in `worker` (src/lib.rs:20)
        steering: `steering` is set at 2 of 4 sites, and empty in `review` (src/lib.rs:15), `worker` (src/lib.rs:20)
        budget: no site sets `budget`
        client: `client` is the same at every site, so it can be `shared`: `&host.client`"#]].assert_eq(&lines.join("\n"));
}

#[test]
fn files_are_named_from_the_folder_that_was_given() {
    let workspace = Workspace::new(&[("engine/src/lib.rs", ENGINE)]);
    let survey = workspace.json(&["survey", "Loop", "--path", "engine"]);
    assert_eq!(survey["sites"][0]["file"], "src/lib.rs");
}

#[test]
fn a_struct_that_nothing_makes_is_no_error() {
    for format in ["text", "markdown", "html"] {
        let output = Workspace::of(LOOP).output(&["survey", "Loop", "--format", format]);
        assert!(output.contains("no site was found"), "{output}");
    }
}

const HOSTILE: &str = "\x1b[2J\u{202e}</code><script>alert(1)</script> `x` **y** [z](https://example.com) | <img src=x>";

fn hostile() -> Workspace {
    let site = format!("fn lead() {{ Loop {{ hooks: Some(\"{HOSTILE}\"), web: true }}; }}");
    let workspace = Workspace::of(&format!("{LOOP}{site}{}", site.replace("lead", "worker")));
    if cfg!(unix) {
        workspace.write(
            "src/<img src=x>`*a*\x1b[2J.rs",
            "fn odd() { Loop { hooks: None, web: true }; }",
        );
        workspace.write("src/<img src=x>`*b*\x1b[2J.rs", "(");
    }
    workspace
}

#[test]
fn nothing_in_the_source_steers_a_terminal() {
    let workspace = hostile();
    let mut calls = vec![
        vec!["survey"],
        vec!["survey", "Loop", "--draft"],
        vec!["survey", "Gone"],
        vec!["sites"],
    ];
    calls.extend(
        ["text", "json", "markdown", "html"]
            .map(|format| vec!["survey", "Loop", "--format", format]),
    );
    for call in calls {
        let run = workspace.run(&call);
        let printed = run.stdout + &run.stderr;
        assert!(
            !printed.is_empty() && !printed.contains(['\x1b', '\u{202e}']),
            "{call:?}: {printed}"
        );
    }
    let survey = workspace.json(&["survey", "Loop"]);
    let lead = entries(&survey["sites"])
        .iter()
        .find(|site| site["function"] == "lead")
        .unwrap();
    assert_eq!(
        lead["cells"]["hooks"]["expression"],
        format!("Some(\"{HOSTILE}\")")
    );
}

#[test]
fn an_expression_is_code_in_markdown() {
    let markdown = hostile().output(&["survey", "Loop", "--format", "markdown"]);
    let mut has_expression = false;
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Emphasis | Tag::Image { .. }) => panic!("{event:?} in {markdown}"),
            Event::Start(Tag::Link { dest_url, .. }) => assert!(dest_url.starts_with('#')),
            Event::Code(code) => {
                has_expression |= code.contains("<script>alert(1)</script> `x` **y**");
            }
            _ => {}
        }
    }
    assert!(has_expression);
    assert!(
        markdown.contains("| [lead](#site-lead) | S | S |"),
        "{markdown}"
    );
}

#[test]
fn an_expression_is_text_on_the_page() {
    let page = hostile().output(&["survey", "Loop", "--format", "html"]);
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;"));
    assert_eq!(
        (
            page.matches("<script").count(),
            page.matches("<img").count()
        ),
        (1, 0)
    );
    assert!(page.contains(r#"<td class="set holds" id="lead/hooks">"#));
}
