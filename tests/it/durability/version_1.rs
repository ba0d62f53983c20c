//! Records that the first release wrote open whole and carry on.

use std::{collections::BTreeMap, path::Path};

use lane_types::durability::{Error, Times};

use super::*;

pub(super) const SAMPLE: &str = include_str!("record-v1.jsonl");

/// The stored records, each with the lock file that the first release left beside it.
pub(super) fn stored() -> Folder {
    let folder = Folder::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("it/durability/version-1");
    for sample in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        let copy = folder.dir.path().join(sample.file_name());
        fs::copy(sample.path(), &copy).unwrap();
        fs::write(copy.with_extension("lock"), "").unwrap();
    }
    folder
}

pub(super) fn file_of(folder: &Folder, key: &str) -> PathBuf {
    let is_it = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().starts_with(key);
    let file = folder.files().into_iter().find(is_it).unwrap();
    file.with_extension("jsonl")
}

#[test]
fn the_sample_opens_and_reading_leaves_it_as_it_is() {
    let folder = Folder::holding(SAMPLE.as_bytes());
    format::assert_is_the_sample(&folder);
    assert_eq!(
        leftovers::<u32>(&folder.records).last().times,
        Times::default()
    );
    assert_eq!(fs::read_to_string(folder.file()).unwrap(), SAMPLE);
}

#[test]
fn seeds_a_replacement_a_removal_and_torn_lines_all_survive_the_migration() {
    let folder = stored();
    let frames =
        || [2, 3, 4, 5].map(|it| ended::<u32>(folder.records.frame("seeded", it).unwrap()));
    let before = frames();
    let facts = before.clone().map(|it| {
        let torn = it.torn.map(|torn| torn.line);
        (it.steps, it.transcript, it.ending.to_string(), torn)
    });
    let expected = [
        (2, vec![2, 3], "failed: no model".into(), None),
        (4, vec![9, 5], "stopped: told to".into(), None),
        (5, vec![9, 5, 6], "killed".into(), Some(13)),
        (7, vec![9, 5, 6, 7, 8], "killed".into(), Some(16)),
    ];
    assert_eq!(facts, expected);

    let leftovers = leftovers_of::<u32, Worker>(&folder.records, "seeded");
    commit_all(&mut leftovers.carry_on().unwrap(), [10]);
    assert_eq!(frames(), before);
    let next = ended::<u32>(folder.records.latest("seeded").unwrap());
    assert_eq!(
        (next.attempt, next.transcript),
        (6, vec![9, 5, 6, 7, 8, 10])
    );
    let text = fs::read_to_string(file_of(&folder, "seeded")).unwrap();
    assert!(text.lines().all(|it| it.starts_with(r#"{"version":3,"#)));
}

#[test]
fn a_key_whose_attempts_were_all_removed_keeps_its_owner_and_its_count() {
    let Folder { dir: _dir, records } = stored();
    let refused = records.open::<u32, Lane>("emptied");
    assert!(matches!(refused, Err(Error::NotOwner { .. })));
    assert_eq!(fresh::<u32, Worker>(&records, "emptied").attempt(), 2);
}

#[test]
fn a_step_that_the_first_release_wrote_and_could_not_read_comes_back() {
    let Folder { dir: _dir, records } = stored();
    let step = BTreeMap::from([("$serde_json::private::RawValue".to_owned(), "x".to_owned())]);
    for _ in 0..2 {
        let leftovers = leftovers_of::<BTreeMap<_, _>, Lane>(&records, "reserved");
        assert_eq!(
            leftovers.carry_on().unwrap().transcript(),
            std::slice::from_ref(&step)
        );
    }
}

#[test]
fn deleting_leaves_none_of_the_first_releases_files() {
    let folder = stored();
    fs::write(file_of(&folder, "unsynced").with_extension("1.running"), "").unwrap();
    for key in ["emptied", "plugin", "reserved", "seeded", "unsynced"] {
        assert!(folder.records.delete(key).unwrap());
    }
    assert_eq!(folder.files(), [] as [PathBuf; 0]);
}
