//! Times the stored router against appending the same events to a file and syncing it.

use std::{fs::File, io::Write, time::Duration};

use lane_types::durability::{FolderStore, Records};
use lane_types::routing::StoredRouter;

use super::time;
use super::workload::{self, Ids, LANES_PER_TREE};

pub(crate) fn compare() {
    println!("    lanes  events a sync      file    stored  stored/file    reopen     again");
    for (lanes, batch) in [(200, 1), (10_000, 256), (100_000, 256)] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut file = File::create(folder.path().join("log")).unwrap();
        let records = Records::new(FolderStore::create(folder.path().join("store")).unwrap());
        let mut stored = StoredRouter::open(&records, "router").unwrap();
        stored.apply_all(&Ids::Short.roster()).unwrap();

        let life = workload::life();
        let of_tree = |tree| {
            life.iter()
                .map(move |&(run, step)| Ids::Short.event(tree, run, step))
        };
        let events: Vec<_> = (0..lanes / LANES_PER_TREE).flat_map(of_tree).collect();
        let (mut theirs, mut ours) = (Duration::ZERO, Duration::ZERO);
        for batch in events.chunks(batch) {
            theirs += time(|| {
                let json = |event| serde_json::to_string(event).unwrap() + "\n";
                let lines: String = batch.iter().map(json).collect();
                file.write_all(lines.as_bytes()).unwrap();
                file.sync_data().unwrap();
            });
            ours += time(|| assert!(stored.apply_all(batch).unwrap().iter().all(Result::is_ok)));
        }
        drop(stored);
        // From the second time on, opening also removes an earlier owner's attempt.
        let [reopen, again] = [(); 2].map(|()| {
            time(|| {
                let stored = StoredRouter::open(&records, "router").unwrap();
                assert_eq!(stored.router().lanes().count(), lanes);
            })
        });
        let each = |total: Duration| total / u32::try_from(events.len()).unwrap();
        let ratio = ours.div_duration_f64(theirs);
        println!(
            "{lanes:>9}  {batch:>13}  {:>8.1?}  {:>8.1?}  {ratio:>11.2}  {reopen:>8.1?}  {again:>8.1?}",
            each(theirs),
            each(ours)
        );
    }
    println!();
}
