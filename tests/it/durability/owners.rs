//! A key belongs to one lane, as the declaration, a grant or an embedder names it.

use lane_tests::durability::turn::lanes::{Stranger, Successor};
use lane_tests::durability::turn::{self, Capabilities, MATRIX};
use lane_types::ResumeAuthority::{Own, Parent, Redispatch};
use lane_types::durability::Error;
use lane_types::plugins::{Grant, Manifest, Plugins, Source};

use super::*;

fn grant(plugin: &str, id: &str, authority: ResumeAuthority) -> Grant {
    let text = format!("[lanes.custom.\"{id}\"]\nresume = \"{authority}\"\n");
    let manifest = Manifest::new(plugin, Source::new("plugin.toml", &text));
    Plugins::load(&MATRIX, [manifest]).grant(&[]).lanes()[0].clone()
}

fn owner<T: std::fmt::Debug>(refused: Result<T, Error>) -> (String, Option<String>) {
    match refused {
        Err(Error::NotOwner { lane, plugin, .. }) => (lane, plugin),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_declaration_gives_the_name_and_the_authority_and_the_assembly_holds_the_handle() {
    let records = in_memory();
    let builder = Worker::builder().budget(1);
    let assembly = builder.resume_redispatch(fresh(&records, KEY)).build();
    let mut handle: turn::Resume<lane_types::AnyLane> = assembly.into_parts().1.unwrap();
    handle.commit(7).unwrap();
    let status = records.status(KEY).unwrap().unwrap();
    assert_eq!(
        (&*status.lane, status.authority, status.steps),
        ("worker", Redispatch, 1)
    );
}

#[test]
fn no_other_lane_opens_an_idle_key_whatever_its_authority() {
    let records = in_memory();
    commit_all(&mut begin(&records, Own), [1]);
    let owners = [
        owner(records.open::<u32, Stranger>(KEY)),
        owner(records.open::<u32, Child>(KEY)),
        owner(records.open::<u32, Worker>(KEY)),
        owner(records.open_external::<u32>(KEY, &"lane".parse().unwrap(), Own)),
        owner(records.open_plugin::<u32>(KEY, &grant("acme", "acme.review", Own))),
    ];
    assert!(owners.iter().all(|it| *it == ("lane".into(), None)));
    assert_eq!(listed(&records), [(1, 1, "dropped")]);
}

#[test]
fn a_lane_takes_over_the_keys_of_a_lane_that_it_continues() {
    let records = in_memory();
    commit_all(&mut begin(&records, Own), [1]);
    drop(leftovers_of::<u32, Successor>(&records, KEY));
    drop(leftovers::<u32>(&records).carry_on());

    let taken = leftovers_of::<u32, Successor>(&records, KEY).carry_on();
    assert_eq!(taken.unwrap().transcript(), [1]);
    records.remove_through(KEY, 1).unwrap();
    let lanes = records.list().unwrap().attempts.into_iter();
    assert!(lanes.map(|it| it.lane).eq(["lane", "successor"]));
    for removed in [2, 3] {
        records.remove_through(KEY, removed).unwrap();
        assert_eq!(owner(records.open::<u32, Lane>(KEY)).0, "successor");
    }
}

#[test]
fn a_plugin_lanes_key_belongs_to_its_plugin_in_any_case() {
    let records = in_memory();
    let open = |plugin, id| records.open_plugin::<u32>(KEY, &grant(plugin, id, Own));
    drop(open("acme", "Acme.Review").unwrap());

    let refused = open("evil", "acme.review").unwrap_err();
    assert!(
        refused.to_string().contains(r#"of plugin "acme""#),
        "{refused}"
    );
    assert_eq!(owner(open("acme", "acme.other")).0, "Acme.Review");
    let external = records.open_external::<u32>(KEY, &"acme.review".parse().unwrap(), Own);
    assert_eq!(owner(external).1.as_deref(), Some("acme"));
    let Ok(Opened::Leftovers(leftovers)) = open("ACME", "acme.review") else {
        panic!("the plugin lost its key");
    };
    assert_eq!(leftovers.carry_on().unwrap().attempt(), 2);
}

#[test]
fn a_record_of_version_1_goes_to_the_first_plugin_that_opens_it() {
    let Folder { dir: _dir, records } = version_1::stored();
    let open = |plugin| records.open_plugin::<u32>("plugin", &grant(plugin, "acme.review", Parent));
    assert_eq!(open("first").unwrap().start_fresh().unwrap().attempt(), 2);
    assert_eq!(owner(open("second")).1.as_deref(), Some("first"));
}

#[test]
fn a_parent_lane_from_outside_cannot_carry_on() {
    let records = in_memory();
    let open = || records.open_external::<u32>(KEY, &"embedder".parse().unwrap(), Parent);
    drop(open().unwrap());
    let Ok(Opened::Leftovers(leftovers)) = open() else {
        panic!("there are no leftovers");
    };
    assert!(matches!(
        leftovers.carry_on(),
        Err(Error::CannotCarryOn { .. })
    ));
    assert_eq!(listed(&records).len(), 1);
}

#[test]
fn a_plugin_lane_may_take_only_its_own_handle() {
    let records = in_memory();
    let [ours, theirs] = ["acme.review", "acme.other"].map(|id| grant("acme", id, Own));
    let open = |grant: &Grant| records.open_plugin(grant.id().as_str(), grant).unwrap();
    let takes = |handle: Handle<u32>| ours.assemble(Capabilities { budget: None }, handle).is_ok();
    assert!(takes(open(&ours).start_fresh().unwrap()));
    assert!(!takes(open(&theirs).start_fresh().unwrap()));
    assert!(!takes(begin(&records, Own)));
}

#[test]
fn a_refusal_points_a_renamed_lane_to_continues() {
    let records = in_memory();
    drop(begin::<u32>(&records, Own));
    let refused = records.open::<u32, Stranger>(KEY).unwrap_err();
    assert!(
        refused.to_string().contains("continues(OldName)"),
        "{refused}"
    );
}

#[test]
fn a_handle_gets_its_lane_back_for_the_next_turn_and_no_other() {
    let records = in_memory();
    let mut kept = fresh::<u32, Lane>(&records, KEY);
    for budget in [9, 5] {
        let assembly = Lane::builder().budget(budget).resume_own(kept).build();
        let mut handle = assembly.into_parts().1.unwrap();
        handle.commit(budget).unwrap();
        let wrong = handle.into_lane::<Successor>().unwrap_err();
        assert_eq!(
            wrong.to_string(),
            r#"the handle of key "job" was opened by lane "lane" (`own`), so it cannot serve lane "successor" (`own`)"#
        );
        kept = wrong.handle.into_lane().unwrap();
    }
    assert_eq!(listed(&records), [(1, 2, "running")]);

    let namesake = "lane".parse().unwrap();
    kept.into_any().into_external(&namesake).unwrap_err();
    let external = records
        .open_external::<u32>("other", &namesake, Own)
        .unwrap();
    let handle = external.start_fresh().unwrap().into_any();
    let handle = handle.into_lane::<Lane>().unwrap_err().handle;
    let handle = handle
        .into_external(&"another".parse().unwrap())
        .unwrap_err()
        .handle;
    handle.into_external(&namesake).unwrap().complete().unwrap();
}
