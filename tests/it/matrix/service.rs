//! A service of real shape: 5 lanes, 11 fields in which they differ, and 20 that they share.

use std::collections::BTreeSet;

use lane_types::Posture;

#[derive(Default)]
struct Port(u8);

#[derive(Default)]
struct Settings {
    workspace: String,
    locale: String,
    retries: u8,
    timeout_ms: u32,
    window: usize,
    proxy: Option<String>,
    telemetry: bool,
    redact: bool,
    model: String,
    web: bool,
    max_depth: u32,
}

#[derive(Default)]
struct Host {
    client: Port,
    tools: Port,
    store: Port,
    events: Port,
    metrics: Port,
    clock: Port,
    tokenizer: Port,
    secrets: Port,
    files: Port,
    shell: Port,
    index: Port,
    cache: Port,
    hooks: Option<Port>,
    settings: Settings,
}

#[lane_types::lane_matrix]
mod turn {
    use super::{Host, Port};

    #[context]
    pub(super) type Context<'a> = &'a Host;

    #[capabilities]
    #[expect(dead_code, reason = "there is no loop to read them all")]
    #[expect(clippy::struct_excessive_bools, reason = "real services have them")]
    pub(super) struct Capabilities<'a> {
        #[capability(shared = &context.client)]
        pub(super) client: &'a Port,
        #[capability(shared = &context.tools)]
        pub(super) tools: &'a Port,
        #[capability(shared = &context.store)]
        pub(super) store: &'a Port,
        #[capability(shared = &context.events)]
        pub(super) events: &'a Port,
        #[capability(shared = &context.metrics)]
        pub(super) metrics: &'a Port,
        #[capability(shared = &context.clock)]
        pub(super) clock: &'a Port,
        #[capability(shared = &context.tokenizer)]
        pub(super) tokenizer: &'a Port,
        #[capability(shared = &context.secrets)]
        pub(super) secrets: &'a Port,
        #[capability(shared = &context.files)]
        pub(super) files: &'a Port,
        #[capability(shared = &context.shell)]
        pub(super) shell: &'a Port,
        #[capability(shared = &context.index)]
        pub(super) index: &'a Port,
        #[capability(shared = &context.cache)]
        pub(super) cache: &'a Port,
        #[capability(shared = &context.settings.workspace)]
        pub(super) workspace: &'a str,
        #[capability(shared = &context.settings.locale)]
        pub(super) locale: &'a str,
        #[capability(shared = context.settings.retries)]
        pub(super) retries: u8,
        #[capability(shared = context.settings.timeout_ms)]
        pub(super) timeout_ms: u32,
        #[capability(shared = context.settings.window)]
        pub(super) window: usize,
        #[capability(shared = context.settings.proxy.as_deref())]
        pub(super) proxy: Option<&'a str>,
        #[capability(shared = context.settings.telemetry)]
        pub(super) telemetry: bool,
        #[capability(shared = context.settings.redact)]
        pub(super) redact: bool,

        #[capability(neutral)]
        pub(super) model: &'a str,
        #[capability(neutral)]
        pub(super) prompt: &'a str,
        #[capability(neutral)]
        pub(super) stream: Option<&'a Port>,
        #[capability(restriction)]
        pub(super) hooks: Option<&'a Port>,
        #[capability(restriction, narrow = Ord::min)]
        pub(super) budget: Option<u32>,
        #[capability(narrow = Ord::min)]
        pub(super) max_steps: u32,
        #[capability(restriction)]
        pub(super) read_only: bool,
        #[capability(power, replaceable)]
        pub(super) steering: Option<&'a Port>,
        #[capability(power)]
        pub(super) approvals: Option<&'a Port>,
        #[capability(power)]
        pub(super) web: bool,
        #[capability(power)]
        pub(super) may_spawn: bool,
    }

    const HAS_HOOKS: &str = "the workspace has hooks";
    const ONLINE: &str = "the settings allow it";
    const UNATTENDED: &str = "nobody is watching it";

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(prompt, stream, steering, approvals)]
        #[fixed(model = &context.settings.model, reason = "the person chose it")]
        #[fixed(max_steps = 200, may_spawn = true, reason = "a person is watching")]
        #[conditional(hooks = context.hooks.as_ref(), when = HAS_HOOKS)]
        #[conditional(web = context.settings.web, when = ONLINE)]
        #[declined(budget, read_only, reason = "the person decides when to stop")]
        Chat,

        #[resume(Redispatch)]
        #[bound(prompt, budget)]
        #[fixed(
            model = "small",
            max_steps = 50,
            reason = "there are thousands of them"
        )]
        #[conditional(hooks = context.hooks.as_ref(), when = HAS_HOOKS)]
        #[declined(stream, steering, approvals, web, may_spawn, reason = UNATTENDED)]
        #[declined(read_only, reason = "its job is to edit")]
        Job,

        #[parents(Chat, Helper, max_depth = context.settings.max_depth)]
        #[resume(Parent)]
        #[bound(prompt)]
        #[inherited(model, hooks, max_steps, approvals, web, may_spawn)]
        #[declined(read_only, reason = "it edits as its parent does")]
        #[inherited(budget, narrowed = "it gets a part")]
        #[declined(stream, steering, reason = UNATTENDED)]
        Helper,

        #[parents(Chat, Job)]
        #[resume(Parent)]
        #[fixed(
            prompt = "Review it.",
            read_only = true,
            max_steps = 80,
            reason = "it only reads"
        )]
        #[inherited(model, hooks, budget)]
        #[declined(stream, steering, approvals, web, may_spawn, reason = UNATTENDED)]
        Review,

        #[parents(Chat)]
        #[detached(reason = "a tool starts it on another thread")]
        #[resume(Parent)]
        #[bound(model, prompt, max_steps)]
        #[conditional(hooks = context.hooks.as_ref(), when = HAS_HOOKS)]
        #[conditional(web = context.settings.web, when = ONLINE)]
        #[declined(stream, steering, approvals, may_spawn, reason = UNATTENDED)]
        #[declined(budget, read_only, reason = "its steps are counted")]
        Delegate,
    }
}

use turn::lanes::{Chat, Delegate, Helper, Job, Review};

#[test]
fn each_site_gives_only_what_is_its_own() -> Result<(), lane_types::ForkError<turn::Lane>> {
    let settings = Settings {
        workspace: "/repo".into(),
        max_depth: 1,
        ..Settings::default()
    };
    let host = Host {
        client: Port(7),
        hooks: Some(Port(1)),
        settings,
        ..Host::default()
    };
    let terminal = Port(2);

    let chat = Chat::builder(&host)
        .prompt("Help.")
        .stream(&terminal)
        .steering(&terminal)
        .approvals(&terminal)
        .resume_own()
        .build();
    let job = Job::builder(&host)
        .prompt("Fix it.")
        .budget(900)
        .resume_redispatch()
        .build();
    let helper = Helper::builder(&host, &chat)?
        .prompt("Look.")
        .budget(50)
        .resume_parent()
        .build();
    let review = Review::builder(&job)?.resume_parent().build();
    let delegate = Delegate::builder(&host)
        .model("small")
        .prompt("Sum up.")
        .max_steps(5)
        .resume_parent()
        .build();

    for turn in [&chat, &job, &helper, &review, &delegate] {
        assert_eq!((turn.client.0, turn.workspace), (7, "/repo"));
        assert_eq!(turn.hooks.map(|hooks| hooks.0), Some(1));
    }
    assert_eq!(
        (review.max_steps, review.budget, review.read_only),
        (50, Some(900), true)
    );
    assert!(Helper::builder(&host, &helper).is_err());
    Ok(())
}

#[test]
fn no_call_is_made_by_every_site() {
    let matrix = &turn::MATRIX;
    let shared = matrix.capabilities.iter().filter(|field| field.shared);
    assert_eq!(
        (
            matrix.lanes.len(),
            shared.clone().count(),
            matrix.capabilities.len()
        ),
        (5, 20, 31)
    );
    assert!(shared.clone().all(|field| field.expression.is_some()));

    let calls = |lane: &'static lane_types::Lane| -> BTreeSet<&str> {
        let cells = matrix.capabilities.iter().zip(lane.postures());
        let set = cells
            .filter(|(_, posture)| matches!(posture, Posture::Bound | Posture::Narrowed { .. }));
        set.map(|(field, _)| field.name).collect()
    };
    let in_all = matrix
        .lanes
        .iter()
        .map(calls)
        .reduce(|one, other| &one & &other);
    assert_eq!(in_all, Some(BTreeSet::new()));
}
