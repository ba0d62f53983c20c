//! Records are copied whole from one store to another, and none is overwritten.

use lane_types::durability::Error;

use super::*;

on_every_store!(a_copy_can_be_run_again_and_names_what_it_skips);

fn a_copy_can_be_run_again_and_names_what_it_skips(other: &Records) {
    let folder = Folder::holding(b"damaged");
    let records = &folder.records;
    for key in ["clashing", "plain"] {
        commit_all(&mut fresh::<_, Lane>(records, key), [1]);
    }
    commit_all(&mut fresh::<_, Lane>(other, "clashing"), [2]);
    let running = fresh::<u32, Lane>(records, "running");

    let copied = records.copy_to(other).unwrap();
    assert_eq!(copied.keys, 1);
    assert!(matches!(
        copied.skipped[..],
        [
            Error::Conflict { .. },
            Error::Damaged { .. },
            Error::Busy { .. }
        ]
    ));
    assert_eq!(
        ended::<u32>(other.latest("clashing").unwrap()).transcript,
        [2]
    );

    drop(running);
    assert_eq!(records.copy_to(other).unwrap().keys, 2);
    for key in ["plain", "running"] {
        assert_eq!(
            other.latest::<u32>(key).unwrap(),
            records.latest(key).unwrap()
        );
    }
    assert!(matches!(
        other.open::<u32, Worker>("plain"),
        Err(Error::NotOwner { .. })
    ));
}
