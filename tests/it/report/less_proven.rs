//! Whatever lessens what is proven comes first in a diff.

use expect_test::expect;
use lane_types::report::Report;
use serde_json::{Value, json};

use super::{edited, wired};

type Edit = fn(&mut Value);

// The rows and columns of `wired`.
const LEAD: usize = 0;
const REVIEW: usize = 1;
const DELEGATE: usize = 2;
const REMOTE: usize = 3;
const CLIENT: usize = 0;
const HOOKS: usize = 3;
const SANDBOX: usize = 4;
const STEERING: usize = 5;
const WEB: usize = 6;

/// The first heading of the diff that an edit makes, and its lines, without their wrapping.
fn first_list(old: &Report, edit: Edit) -> String {
    let text = edited(old, edit).diff(old.snapshot()).text();
    let list = text.split("\n\n").nth(1).unwrap();
    list.trim_end().replace("\n    ", " ") + "\n"
}

fn first_lists(edits: &[Edit]) -> String {
    let old = wired::report();
    edits.iter().map(|&edit| first_list(&old, edit)).collect()
}

#[test]
fn a_field_that_is_trusted_or_reaches_plugin_lanes() {
    expect![[r#"
        Less is proven:
          capability hooks: slot; restriction → slot; neutral. A child may differ from its parent there in any way.
        Less is proven:
          capability hooks: slot; restriction → slot; restriction; replaceable. A child may hold its own in place of its parent's.
        Less is proven:
          capability hooks: slot; restriction → slot; restriction; shared. It is compared only where a child has its parent in hand.
        Less is proven:
          capability web: flag; power; participation arbiter → flag; power; participation arbiter; shared. Every plugin lane keeps it, with no grant.
        Less is proven:
          capability web: flag; power; participation arbiter → flag; restriction; participation arbiter. Every plugin lane keeps it, with no grant.
        Less is proven:
          capability sandbox: slot; restriction; narrow Ord::min → slot; restriction; narrow Ord::max. Another function decides which of two is the tighter.
        Less is proven:
          capability steering: slot; power; replaceable; participation arbiter → slot; power; replaceable; participation arbiter; mutable. The loop may replace what a child inherited.
    "#]].assert_eq(&first_lists(&[
        |json| json["capabilities"][HOOKS]["effect"] = "neutral".into(),
        |json| json["capabilities"][HOOKS]["replaceable"] = true.into(),
        |json| json["capabilities"][HOOKS]["shared"] = true.into(),
        |json| json["capabilities"][WEB]["shared"] = true.into(),
        |json| json["capabilities"][WEB]["effect"] = "restriction".into(),
        |json| json["capabilities"][SANDBOX]["narrow"] = "Ord::max".into(),
        |json| json["capabilities"][STEERING]["mutable"] = true.into(),
    ]));
}

#[test]
fn a_lane_that_is_compared_with_less() {
    expect![[r#"
        Less is proven:
          lane review: not detached → detached (it moved to a thread). Only the presence of unshared slots and flags is compared.
        Less is proven:
          lane delegate: started by lead → no list of parents. Nothing is compared with its parent.
        Less is proven:
          lane delegate: started by lead → started by review. It is detached, and is compared with fewer parents.
        Less is proven:
          lane remote: no longer a child. It is compared with no parent.
        Less is proven:
          lane renamed: added, with resume authority parent; builtin; started from outside this matrix; detached (another service starts it). Nothing is compared with its parent.
        Less is proven:
          lane lead: continues none → batch. Contents are not compared with a lane that it continues.
        Less is proven:
          lane lead: builtin → retired (nobody types). A lane that continues it is no longer compared with it.
    "#]].assert_eq(&first_lists(&[
        |json| json["lanes"][REVIEW]["detached"] = "it moved to a thread".into(),
        |json| json["lanes"][DELEGATE]["parents"] = Value::Null,
        |json| json["lanes"][DELEGATE]["parents"]["lanes"] = json!(["review"]),
        |json| json["lanes"][REMOTE]["detached"] = Value::Null,
        |json| json["lanes"][REMOTE]["name"] = "renamed".into(),
        |json| json["lanes"][LEAD]["continues"] = json!(["batch"]),
        |json| {
            json["lanes"][LEAD]["retired"] = "nobody types".into();
            json["lanes"][LEAD]["cells"] = json!({});
        },
    ]));
}

#[test]
fn a_cell_whose_contents_were_proven() {
    expect![[r#"
        Less is proven:
          review × sandbox: fixed (1, because it only reads; through narrow) → fixed (1, because it only reads). What the lane supplies no longer goes through narrow.
    "#]].assert_eq(&first_lists(&[|json| {
        json["lanes"][REVIEW]["cells"]["sandbox"]["through_narrow"] = false.into();
    }]));

    let inheriting = edited(&wired::report(), |json| {
        json["lanes"][REVIEW]["cells"]["steering"] = json!({"posture": "inherited"});
    });
    expect![[r#"
        Less is proven:
          review × steering: inherited → narrowed (it has its own). Its contents are no longer proven to be within its parent's.
    "#]].assert_eq(&first_list(&inheriting, |json| {
        json["lanes"][REVIEW]["cells"]["steering"]["narrowed"] = "it has its own".into();
    }));
}

#[test]
fn what_proves_as_much_or_more_is_further_down() {
    let lists = first_lists(&[
        |json| json["capabilities"][STEERING]["replaceable"] = false.into(),
        |json| json["capabilities"][CLIENT]["expression"] = "context.proxy".into(),
        |json| json["lanes"][DELEGATE]["detached"] = Value::Null,
        |json| json["lanes"][DELEGATE]["detached"] = "it is queued".into(),
        |json| json["lanes"][REMOTE]["parents"] = json!({"lanes": ["lead"], "plugins": false}),
        |json| json["lanes"][REVIEW]["parents"]["computed_max_depth"] = "context.deepest".into(),
        |json| json["lanes"][REVIEW]["cells"]["web"]["only_from_outside"] = false.into(),
        |json| json["lanes"][LEAD]["cells"]["hooks"]["expression"] = "None".into(),
        |json| json["lanes"][LEAD]["cells"]["web"]["issue"] = "ENG-3".into(),
    ]);
    assert!(!lists.contains("Less is proven"));
    expect![[r#"
        Other changes:
          capability steering: slot; power; replaceable; participation arbiter → slot; power; participation arbiter
        Fixed values:
          capability client: value; shared = context.client → value; shared = context.proxy
        Who can start a lane:
          lane delegate: detached (a tool starts it on another thread) → not detached
        Other changes:
          lane delegate: detached (a tool starts it on another thread) → detached (it is queued)
        Who can start a lane:
          lane remote: no list of parents → started by lead
        Who can start a lane:
          lane review: started by lead, review, any plugin or external lane; depth at most context.max_depth, computed at run time → started by lead, review, any plugin or external lane; depth at most context.deepest, computed at run time
        Gained:
          review × web: inherited, held only below a plugin or external lane → inherited, sometimes held
        Fixed values:
          lead × hooks: conditional (context.hooks, when the workspace has hooks) → conditional (None, when the workspace has hooks)
        Other changes:
          lead × web: deferred (no ticket, waiting on a proxy) → deferred (ENG-3, waiting on a proxy)
    "#]].assert_eq(&lists);
}

#[test]
fn only_new_escapes_come_before_it() {
    let old = wired::report();
    let new = edited(&old, |json| {
        let unlimited = json!({"posture": "declined", "reason": "it is trusted"});
        json["lanes"][LEAD]["cells"]["sandbox"] = unlimited;
        json["lanes"][REVIEW]["cells"]["hooks"] = json!({"posture": "bound", "escape": "its own"});
        json["lanes"][DELEGATE]["parents"] = Value::Null;
        json["capabilities"][WEB]["effect"] = "neutral".into();
    });
    let markdown = new.diff(old.snapshot()).markdown();
    let titles = markdown
        .lines()
        .filter_map(|line| line.strip_prefix("### "));
    assert_eq!(
        titles.collect::<Vec<_>>(),
        [
            "New escapes",
            "Less is proven",
            "Gained power, by a dropped or looser restriction"
        ]
    );
}

#[allow(dead_code, reason = "the diff needs only `MATRIX`")]
#[lane_types::lane_matrix]
mod in_hand {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(power)]
        shell: Option<u8>,
        #[capability(restriction, narrow = Ord::min)]
        sandbox: Option<u8>,
        tools: u8,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(shell, sandbox, tools)]
        Lead,

        #[parents(Lead)]
        #[resume(Parent)]
        #[inherited(shell, tools)]
        #[bound(sandbox)]
        Helper,
    }
}

#[allow(dead_code, reason = "the diff needs only `MATRIX`")]
#[lane_types::lane_matrix]
mod apart {
    #[capabilities]
    pub(crate) struct Slots {
        #[capability(power, shared)]
        shell: Option<u8>,
        #[capability(restriction, narrow = Ord::min)]
        sandbox: Option<u8>,
        tools: u8,
    }

    #[lanes]
    pub(crate) enum Lane {
        #[resume(Own)]
        #[bound(sandbox, tools)]
        Lead,

        #[parents(Lead)]
        #[detached(reason = "it moved to a thread")]
        #[resume(Parent)]
        #[bound(sandbox, tools)]
        Helper,
    }
}

#[test]
fn a_real_child_that_moves_to_a_thread_and_a_power_that_becomes_shared() {
    let old = Report::new(&in_hand::MATRIX);
    let new = Report::new(&apart::MATRIX);
    expect![[r#"
        The lane matrix has 6 changes.

        Less is proven:
          lane helper: not detached → detached (it moved to a thread). Only the presence
            of unshared slots and flags is compared.
          capability shell: slot; power; participation arbiter → slot; power;
            participation arbiter; shared. Every plugin lane keeps it, with no grant.
          helper × sandbox: bound (through narrow) → bound. What the lane supplies no
            longer goes through narrow.
          helper × shell: inherited → shared. Its contents are no longer proven to be
            within its parent's.
          helper × tools: inherited → bound. Its contents are no longer proven to be
            within its parent's.

        Held less than before:
          lead × shell: bound → shared
    "#]]
    .assert_eq(&new.diff(old.snapshot()).text());
}
