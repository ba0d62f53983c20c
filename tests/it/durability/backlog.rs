//! A backlog hands out each key until it has completed.

use std::thread;

use super::*;

#[test]
fn it_passes_over_completed_keys_and_waits_for_running_ones() {
    let records = in_memory();
    fresh::<u32, Worker>(&records, "done").complete().unwrap();
    let running = fresh::<u32, Worker>(&records, "running");
    let backlog = records.backlog::<Worker>(["done", "running", "new"]);
    let next = || backlog.next_key().unwrap();

    assert_eq!((next().unwrap(), backlog.completed()), ("new".into(), 1));
    fresh::<u32, Worker>(&records, "new")
        .fail("no model")
        .unwrap();
    assert_eq!(next().unwrap(), "new");
    fresh::<u32, Worker>(&records, "new").complete().unwrap();
    thread::scope(|scope| {
        let waiting = scope.spawn(next);
        drop(running);
        assert_eq!(waiting.join().unwrap().unwrap(), "running");
    });
    fresh::<u32, Worker>(&records, "running")
        .complete()
        .unwrap();
    assert_eq!((next(), backlog.completed()), (None, 3));
}

#[test]
fn an_error_loses_no_key() {
    let folder = Folder::holding(b"damaged");
    let backlog = folder.records.backlog::<Worker>([KEY]);
    backlog.next_key().unwrap_err();
    folder.records.delete(KEY).unwrap();
    assert_eq!(backlog.next_key().unwrap().unwrap(), KEY);
}
