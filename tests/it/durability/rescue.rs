//! A key is taken from a writer that hangs, and a damaged record is cut back.

use std::sync::mpsc;
use std::thread;

use futures_lite::future::block_on;
use lane_types::durability::{Error, Store};

use super::*;

on_every_store!(
    a_revoked_key_is_free_at_once_and_its_writer_can_write_no_more,
    a_writer_that_is_revoked_as_it_writes_keeps_every_acknowledged_step,
);

fn a_revoked_key_is_free_at_once_and_its_writer_can_write_no_more(records: &Records) {
    records.revoke(KEY).unwrap();
    let mut hanging = fresh::<u32, Lane>(records, KEY);
    commit_all(&mut hanging, [1]);
    block_on(records.revoke_async(KEY)).unwrap();
    assert_eq!(listed(records), [(1, 1, "killed")]);

    // This one hangs before it has begun.
    let undecided = leftovers::<u32>(records);
    records.revoke(KEY).unwrap();
    let mut next = leftovers(records).carry_on().unwrap();
    assert!(matches!(undecided.carry_on(), Err(Error::ClaimLost { .. })));
    assert!(matches!(
        hanging.commit(9).unwrap_err().error,
        Error::ClaimLost { .. }
    ));
    assert!(matches!(hanging.complete(), Err(Error::ClaimLost { .. })));
    commit_all(&mut next, [2]);
    next.complete().unwrap();

    records.revoke(KEY).unwrap();
    assert_eq!(listed(records), [(1, 1, "killed"), (2, 2, "completed")]);
    assert_eq!(latest::<u32>(records).transcript, [1, 2]);
}

fn a_writer_that_is_revoked_as_it_writes_keeps_every_acknowledged_step(records: &Records) {
    for round in 0..20 {
        let key = round.to_string();
        let mut handle = fresh::<u32, Worker>(records, &key);
        let (announce, is_writing) = mpsc::channel();
        let writer = thread::spawn(move || {
            let mut acknowledged = Vec::new();
            while handle.commit(round).is_ok() {
                acknowledged.push(round);
                let _ = announce.send(());
            }
            acknowledged
        });
        is_writing.recv().unwrap();
        records.revoke(&key).unwrap();
        let next = leftovers_of::<u32, Worker>(records, &key)
            .carry_on()
            .unwrap();
        let acknowledged = writer.join().unwrap();
        assert!(next.transcript().starts_with(&acknowledged));
        assert!(next.transcript().len() <= acknowledged.len() + 1);
        next.complete().unwrap();
    }
}

#[test]
fn a_revoked_writer_leaves_no_file_behind_even_if_it_hung_in_a_compaction() {
    let folder = Folder::new();
    let hanging = fresh::<u32, Lane>(&folder.records, KEY);
    let draft = fs::File::create(folder.file().with_extension("draft")).unwrap();
    draft.lock().unwrap();
    folder.records.revoke(KEY).unwrap();
    assert_eq!(folder.files(), [folder.file()]);
    drop(leftovers::<u32>(&folder.records));
    drop(hanging);
}

/// Damages each line of each version's sample in turn.
fn salvage_cuts_at_the_damaged_line(store: &(impl Store + Clone + 'static)) {
    let records = Records::new(store.clone());
    for sample in [version_1::SAMPLE, format::SAMPLE_2, format::SAMPLE] {
        let lines: Vec<_> = sample.split_inclusive('\n').collect();
        for damaged in 0..lines.len() {
            let sound = lines[..damaged].concat();
            let rest = lines[damaged..].concat().replacen("entry", "entrY", 1);
            let record = format!("{sound}{rest}");
            let mut claim = store.claim(format::NAME).unwrap().unwrap();
            claim.replace(record.as_bytes()).unwrap();
            drop(claim);

            let cut = block_on(records.salvage_async(KEY)).unwrap();
            let left = store.read(format::NAME).unwrap();
            if damaged < 2 {
                assert_eq!((cut, left), (record.into(), None));
                continue;
            }
            assert_eq!((cut, left), (rest.into(), Some(sound.into())));
            assert_eq!(records.salvage(KEY).unwrap(), b"");
            leftovers::<u32>(&records)
                .carry_on()
                .unwrap()
                .complete()
                .unwrap();
        }
    }
}

#[test]
fn salvage_cuts_at_the_damaged_line_in_memory_and_in_a_folder() {
    salvage_cuts_at_the_damaged_line(&MemoryStore::default());
    let folder = Folder::new();
    salvage_cuts_at_the_damaged_line(&FolderStore::open(&folder.dir).unwrap());
}

#[cfg(all(unix, feature = "postgres"))]
#[test]
#[ignore = "needs PostgreSQL: run `.ci/run postgres`"]
fn salvage_cuts_at_the_damaged_line_in_postgres() {
    let server = lane_tests::postgres::Server::start();
    let store = lane_types::durability::PostgresStore::builder(&server.url());
    salvage_cuts_at_the_damaged_line(&store.timeout(PATIENCE).connect().unwrap());
}

#[test]
fn what_a_cancelled_salvage_cut_goes_to_the_next() {
    let damage = "not a line\nnor is this\n";
    let folder = Folder::holding(format!("{}{damage}", format::SAMPLE).as_bytes());
    let finished_at_once = block_on(futures_lite::future::poll_once(
        folder.records.salvage_async(KEY),
    ));
    folder.records.flush().unwrap();
    assert_eq!(fs::read_to_string(folder.file()).unwrap(), format::SAMPLE);

    let cut = finished_at_once.unwrap_or_else(|| folder.records.salvage(KEY));
    assert_eq!(cut.unwrap(), damage.as_bytes());
    assert_eq!(folder.records.salvage(KEY).unwrap(), b"");
}

#[test]
fn salvage_leaves_a_live_key_and_a_newer_format_alone() {
    let newer = format!("{}{{\"version\":9}}\n", format::SAMPLE);
    let folder = Folder::holding(newer.as_bytes());
    assert!(matches!(
        folder.records.salvage(KEY),
        Err(Error::NewerFormat { .. })
    ));
    assert_eq!(fs::read_to_string(folder.file()).unwrap(), newer);

    let _live = fresh::<u32, Lane>(&folder.records, "live");
    assert!(matches!(
        folder.records.salvage("live"),
        Err(Error::Busy { .. })
    ));
    assert_eq!(folder.records.salvage("never used").unwrap(), b"");
}
