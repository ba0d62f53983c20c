//! What changed between two matrices.

use expect_test::expect;
use lane_types::report::{Change, Report, Slot, Snapshot};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::declared::{after, before};
use super::{ISSUE_URL, everything, users_text::seeded};

/// The report of everything, after an edit to its JSON.
fn edited(edit: impl FnOnce(&mut Value)) -> Report {
    super::edited(&everything(), edit)
}

#[test]
fn losses_come_first_then_new_deferrals() {
    let old = Snapshot::from(&before::MATRIX);
    expect![[r#"
        The lane matrix has 27 changes.

        Less is proven:
          lane fleet_worker: not detached → detached (a supervisor starts it). Nothing
            is compared with its parent.

        Lost capabilities:
          lead × resume handle: conditional (when the session has a name) → deferred
            (ENG-40, waiting on the new store)
          fleet_worker × gate: bound → declined (it cannot be paused)
          fork × gate: inherited → gone
          fork × hooks: narrowed (only the read-only hooks) → gone
          fork × bus: inherited → gone

        New deferrals:
          fleet_worker × halt: declined (nobody is watching) → deferred (ENG-41, waiting
            on a supervisor)
          fleet_worker × budget: deferred (ENG-41, waiting on a supervisor)

        Held less than before:
          lead × gate: bound → conditional (when a person is there)

        Lanes and capabilities:
          capability budget: added, as a slot; restriction
          capability bus: removed
          lane fork: builtin → retired (workers replaced it)
          lane serve: added, with resume authority own; builtin
          lane batch: removed

        Resume authorities:
          lane fleet_worker: redispatch → parent

        Gained:
          lead × halt: deferred (ENG-12, waiting on a way to say why) → bound

        New cells:
          bound, in 5 cells: lead × budget; serve × resume handle, gate, hooks, halt
          serve × budget: declined (the client pays)

        Other changes:
          capability gate: docs changed
          capability hooks: slot; power; replaceable; participation steering; requires
            gate → slot; power; participation arbiter
          lane lead: docs changed
          lead × hooks: conditional (when the workspace has hooks) → conditional (when
            hooks are configured)
          the lanes are in another order
    "#]]
    .assert_eq(&Report::new(&after::MATRIX).diff(&old).text());
}

#[test]
fn markdown_links_the_issues() {
    let deferred = json!({"posture": "deferred", "issue": "#9", "waiting_on": "a bus"});
    let new = edited(|json| {
        json["lanes"][0]["cells"]["bus"] = deferred;
        json["lanes"][4]["cells"]["hooks"] = json!({"posture": "defaulted"});
    });
    let new = new.with_issue_url(ISSUE_URL).unwrap();
    expect![[r"
        The lane matrix has 2 changes.

        ### Lost capabilities

        - acme.review × hooks: granted → defaulted

        ### New deferrals

        - lead × bus: declined (observers read the stream) → deferred ([\#9](https://example.com/issues/9), waiting on a bus)
    "]].assert_eq(&new.diff(everything().snapshot()).markdown());
}

#[test]
fn a_matrix_does_not_differ_from_itself() {
    let report = everything();
    let diff = report.diff(report.snapshot());
    assert!(diff.is_empty());
    assert_eq!(diff.text(), "The lane matrix has not changed.\n");
}

#[test]
fn changes_are_data() {
    let new = edited(|json| json["lanes"][0]["cells"]["bus"] = json!({"posture": "bound"}));
    let old = everything();
    let gain = Change::Cell {
        lane: "lead",
        slot: Slot::Capability("bus"),
        old: old.snapshot().cell("lead", "bus"),
        new: new.snapshot().cell("lead", "bus"),
    };
    assert_eq!(new.diff(old.snapshot()).changes(), [gain]);
}

#[test]
fn moving_a_column_changes_no_cell() {
    let new = edited(|json| json["capabilities"].as_array_mut().unwrap().swap(0, 3));
    let old = everything();
    assert_eq!(
        new.diff(old.snapshot()).changes(),
        [Change::CapabilityOrder]
    );
}

/// Makes one edit of the kind `what` near lane and capability `at`. It may change nothing.
fn mutate(json: &mut Value, (what, at): (u8, usize)) {
    let flag = at % 2 == 0;
    let (lane, column) = (at % 3, at % 4);
    match what {
        0 => json["lanes"][lane]["resume"] = "own".into(),
        1 => json["lanes"][lane]["handle"] = json!({"posture": "bound"}),
        2 => json["lanes"][lane]["cells"]["gate"] = json!({"posture": "inherited"}),
        3 => json["lanes"][lane]["docs"] = "".into(),
        4 => json["lanes"][3]["retired"] = at.to_string().into(),
        5 => json["lanes"][4]["plugin"] = at.to_string().into(),
        6 => json["lanes"].as_array_mut().unwrap().swap(0, lane),
        7 => json["capabilities"][column]["exclusive"] = flag.into(),
        8 => json["capabilities"][column]["sync_only"] = flag.into(),
        9 => json["capabilities"][column]["requires"] = json!([]),
        10 => json["capabilities"][column]["participation"] = "arbiter".into(),
        11 => json["lanes"][lane]["host"] = "cli".into(),
        12 => json["lanes"][lane]["continues"] = json!(["batch"]),
        13 => json["lanes"][lane]["parents"] = json!({"lanes": ["lead"], "plugins": flag}),
        14 => json["lanes"][lane]["cells"]["gate"]["escape"] = "it must".into(),
        15 => json["lanes"][lane]["cells"]["gate"]["from"] = "a file".into(),
        16 => json["lanes"][lane]["cells"]["gate"]["presence"] = "always".into(),
        17 => json["capabilities"][column]["effect"] = "restriction".into(),
        18 => json["capabilities"][column]["kind"] = "flag".into(),
        19 => json["capabilities"][column]["narrow"] = "min".into(),
        20 => json["capabilities"][column]["mutable"] = flag.into(),
        21 => json["external"] = "embedders".into(),
        22 => json["capabilities"][column]["replaceable"] = flag.into(),
        23 => json["capabilities"][column]["shared"] = flag.into(),
        24 => json["capabilities"][column]["expression"] = "context.gate".into(),
        25 => json["lanes"][lane]["detached"] = "it runs elsewhere".into(),
        26 => json["lanes"][lane]["cells"]["hooks"]["expression"] = "context.hooks".into(),
        27 => json["lanes"][lane]["cells"]["hooks"]["through_narrow"] = true.into(),
        28 => json["lanes"][lane]["cells"]["gate"]["only_from_outside"] = true.into(),
        _ => json["capabilities"][column]["docs"] = "".into(),
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_diff_is_empty_only_for_equal_snapshots(edit in (0..30_u8, 0..12_usize)) {
        let (old, new) = (everything(), edited(|json| mutate(json, edit)));
        let equal = old.snapshot() == new.snapshot();
        prop_assert_eq!(new.diff(old.snapshot()).is_empty(), equal);
        prop_assert_eq!(old.diff(new.snapshot()).is_empty(), equal);
    }
}
