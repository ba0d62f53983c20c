//! The context, shared fields, and cells that the declaration computes.

use lane_types::{ForkError, Posture, ResumeAuthority};

struct Host {
    client: String,
    hooks: Option<u8>,
    online: bool,
    max_depth: u32,
}

#[lane_types::lane_matrix(external = "embedders", fixtures(all()))]
mod turn {
    #[context]
    pub(super) type Context<'a> = &'a super::Host;

    #[capabilities]
    pub(super) struct Capabilities<'a> {
        #[capability(shared = &context.client)]
        pub(super) client: &'a str,
        #[capability(shared = Some(3))]
        pub(super) retries: Option<u8>,
        #[capability(shared)]
        pub(super) proxy: Option<u8>,
        #[capability(shared)]
        pub(super) verbose: bool,
        #[capability(neutral)]
        pub(super) path: String,
        #[capability(restriction)]
        pub(super) hooks: Option<u8>,
        #[capability(power)]
        pub(super) web: bool,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[fixed(path = "lead".into(), reason = "it is the root")]
        #[conditional(hooks = context.hooks, web = context.online, when = "the settings say so")]
        Lead,

        #[parents(Lead, Helper, max_depth = context.max_depth)]
        #[resume(Parent)]
        #[fixed(path = format!("{}/{}", parent.path, parent.depth()), reason = "it is below")]
        #[inherited(hooks, web)]
        Helper,

        #[resume(Parent)]
        #[inherited(path, hooks)]
        #[deferred(web, waiting_on = "a decision")]
        Fork,
    }
}

use turn::lanes::{Fork, Helper, Lead};

fn host(client: &str) -> Host {
    Host {
        client: client.into(),
        hooks: Some(1),
        online: true,
        max_depth: 2,
    }
}

fn lead(host: &Host) -> turn::Assembly<'_> {
    Lead::builder(host)
        .proxy(8)
        .maybe_verbose(true)
        .resume_own()
        .build()
}

#[test]
fn the_declaration_fills_cells_from_the_context() {
    let online = host("main");
    let full = lead(&online);
    assert_eq!((full.client, full.retries), ("main", Some(3)));
    assert_eq!((full.hooks, full.web), (Some(1), true));

    let offline = Host {
        hooks: None,
        online: false,
        ..host("main")
    };
    assert_eq!(lead(&offline).names(), ["retries", "proxy", "verbose"]);
}

#[test]
fn a_child_inherits_every_shared_field_whatever_its_context() {
    let (main, other) = (host("main"), host("other"));
    let lead = lead(&main);
    let helper = Helper::builder(&other, &lead)
        .unwrap()
        .resume_parent()
        .build();
    let fork = Fork::builder(&helper).resume_parent().build();
    for child in [helper, fork] {
        assert_eq!(
            (child.client, child.proxy, child.verbose),
            ("main", Some(8), true)
        );
    }
}

#[test]
fn an_expression_reads_the_parent_and_the_depth_is_computed() {
    let host = host("main");
    let below = |parent| Helper::builder(&host, parent).map(|child| child.resume_parent().build());
    let lead = lead(&host);
    let child = below(&lead).unwrap();
    let grandchild = below(&child).unwrap();
    assert_eq!(grandchild.path, "lead/0/1");
    let too_deep = ForkError::TooDeep {
        lane: turn::Lane::Helper,
        max_depth: 2,
    };
    assert_eq!(below(&grandchild).unwrap_err(), too_deep);
}

#[test]
fn the_table_has_every_expression() {
    let client = turn::MATRIX.capability("client").unwrap();
    assert_eq!(
        (client.shared, client.expression),
        (true, Some("&context.client"))
    );
    assert_eq!(
        turn::MATRIX.posture("fork", "proxy"),
        Some(&Posture::Shared)
    );
    assert_eq!(
        turn::MATRIX.cell("lead", "web").unwrap().expression,
        Some("context.online")
    );
    let parents = turn::MATRIX
        .lane("helper")
        .unwrap()
        .parents
        .as_ref()
        .unwrap();
    assert_eq!(
        (parents.max_depth, parents.computed_max_depth),
        (None, Some("context.max_depth"))
    );
    let debt = Posture::Deferred {
        issue: "",
        waiting_on: "a decision",
    };
    assert_eq!(turn::MATRIX.posture("fork", "web"), Some(&debt));
}

#[test]
fn a_fixture_starts_with_what_needs_no_context_or_parent() {
    let lead = turn::fixture(turn::Lane::Lead).client("scripted").build();
    assert_eq!(
        (lead.path.as_str(), lead.names()),
        ("lead", vec!["retries"])
    );
}

#[test]
fn an_external_lane_may_have_no_handle() {
    let chat = turn::external("acme.chat".parse().unwrap())
        .client("theirs")
        .maybe_retries(None)
        .maybe_proxy(None)
        .maybe_verbose(false)
        .path("chat".into())
        .maybe_hooks(None)
        .maybe_resume_redispatch(false)
        .build();
    assert_eq!(
        (chat.resume(), chat.authority()),
        (None, ResumeAuthority::Redispatch)
    );
}

/// It has no `Display`.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Protocol {
    Lead,
    SubSession,
}

#[lane_types::lane_matrix]
mod remote {
    #[capabilities]
    pub(super) struct Capabilities {}

    #[lanes(remote = super::Protocol)]
    enum Lane {
        #[resume(Own)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        SubSession,
    }
}

impl remote::Resolve for () {
    type Error = std::io::Error;

    fn lead(self) -> std::io::Result<remote::Ready<remote::lanes::Lead>> {
        Ok(remote::lanes::Lead::builder().resume_own().ready())
    }
}

#[test]
fn a_fork_error_prints_the_wire_names_of_a_remote_enum_without_display() {
    let fork = remote::lanes::SubSession::builder;
    let lead = remote::resolve((), Protocol::Lead).unwrap();
    let child = fork(&lead).unwrap().resume_parent().build();
    let error: ForkError<Protocol, remote::LaneNames> = fork(&child).unwrap_err();
    assert_eq!(
        error.to_string(),
        "lane `sub_session` may not start lane `sub_session`"
    );
    let plain: ForkError<Protocol> = error.into();
    assert!(matches!(plain, ForkError::WrongParent { .. }));
}
