//! No child holds more than its parent, except in a cell that the report lists as an escape or as
//! not compared.
//!
//! Random declarations that the macro accepts are compiled and run, and the values that their turns
//! hold are compared. `LANE_SEEDS=2000` tries more of them.

mod accepted;
#[path = "../../../../lane-macros/src/tests/sample/mod.rs"]
mod sample;
mod sites;

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::Value;

use self::accepted::Candidate;
use self::sample::help::{Error, KINDS};
use self::sample::{Content, Excess, Field, MaxDepth, Posture, Row, Sample, When, Word};
use crate::scratch::Workspace;

const RUNNER: &str = include_str!("../../../crates/promise.rs");
const BATCH: u64 = 40;
/// What the declarations that are run must have among them.
const SYNTAX: &str = "power, restriction, neutral, narrow =, replaceable, mutable, exclusive, \
    (shared), shared =, bound, conditional, fixed, inherited, overridable, narrowed, declined, \
    deferred, escapes, detached, continues, plugins, external, = parent., - parent., \
    = context.value, = context.slot, max_depth = context";

/// What the runner printed of one declaration.
struct Run {
    report: Value,
    turns: Vec<HeldCell>,
    forks: Vec<ForkedCell>,
}

/// Whether the common condition held, the lane, its depth, a column and its content.
type HeldCell = (Option<bool>, Row, usize, usize, Content);
/// The child's lane, its parent's, a column, the child's content and the parent's.
type ForkedCell = (usize, Row, usize, Content, Content);

#[test]
fn no_child_holds_more_than_its_parent_unless_the_report_says_so() {
    let seeds = std::env::var("LANE_SEEDS").map_or(BATCH, |count| count.parse().unwrap());
    let mut sources = String::new();
    let mut excuses = BTreeSet::new();
    let mut advised = BTreeSet::new();
    for batch in 0..seeds.div_ceil(BATCH) {
        let accepted = accepted::candidates(batch * BATCH..(batch + 1) * BATCH);
        let count = accepted.len();
        assert!(count as u64 > BATCH * 3 / 4, "only {count} were accepted");
        for (candidate, run) in accepted.iter().zip(compile_and_run(&accepted)) {
            let Candidate {
                seed,
                sample,
                mended,
                ..
            } = candidate;
            advised.extend(mended.iter().filter_map(Error::kind));
            let case = format!("seed {seed}:\n{sample}");
            assert_lanes_start_as_declared(sample, &run, &case);
            excuses.extend(compare_with_parents_in_hand(sample, &run, &case));
            excuses.extend(compare_with_absent_lanes(sample, &run, &case));
            sources.push_str(&sites::declaration(sample));
        }
    }

    // If these were missing, the test would pass for want of anything to find.
    assert_eq!(excuses, ["contents", "escapes", "presence"].into());
    assert!(advised.len() > KINDS.len() * 3 / 4, "only {advised:?}");
    for part in SYNTAX.split(", ") {
        assert!(sources.contains(part), "no declaration has `{part}`");
    }
}

fn compile_and_run(accepted: &[Candidate]) -> Vec<Run> {
    let mut root = RUNNER.to_owned();
    let mut list = String::new();
    let mut files = Vec::new();
    for Candidate { seed, sample, .. } in accepted {
        writeln!(root, "mod seed_{seed};").unwrap();
        write!(list, "seed_{seed}::DECLARATION, ").unwrap();
        let module = sites::declaration_with_sites(sample);
        files.push((format!("src/seed_{seed}.rs"), module));
    }
    writeln!(root, "const DECLARATIONS: &[Declaration] = &[{list}];").unwrap();
    files.push(("src/main.rs".to_owned(), root));

    let manifest = "serde_json = '*'\n[features]\ndefault = ['renamed/report']";
    let mut workspace = Workspace::new("promise");
    workspace.package("promise", "2024", manifest, &borrowed(&files));
    let printed = workspace.succeeds("run -q");
    let runs = printed.lines().map(|line| {
        let (report, turns, forks): (String, _, _) = serde_json::from_str(line).expect(line);
        Run {
            report: serde_json::from_str(&report).unwrap(),
            turns,
            forks,
        }
    });
    let runs: Vec<_> = runs.collect();
    assert_eq!(runs.len(), accepted.len());
    runs
}

fn borrowed(files: &[(String, String)]) -> Vec<(&str, &str)> {
    let files = files.iter();
    files.map(|(path, text)| (&**path, &**text)).collect()
}

fn assert_lanes_start_as_declared(sample: &Sample, run: &Run, case: &str) {
    for (row, lane) in sample.lanes.iter().enumerate() {
        let deepest = match lane.parents.as_ref().map(|parents| parents.max_depth) {
            _ if !sample.takes_parent(row) => 0,
            Some(MaxDepth::Literal(most)) => most,
            // What the runner's context gives.
            Some(MaxDepth::Computed) => 4,
            Some(MaxDepth::Unlimited) | None => usize::MAX,
        };
        for &(_, turn_row, depth, ..) in &run.turns {
            assert!(
                turn_row != Some(row) || depth <= deepest,
                "L{row} of {case}"
            );
        }
        for &(child, parent, ..) in &run.forks {
            let mut lists = lane.parents.iter().filter(|_| child == row);
            assert!(
                lists.all(|list| list.listed.contains(&parent)),
                "L{row} of {case}"
            );
        }
    }
}

/// Gives the parts of the report that excused an excess.
fn compare_with_parents_in_hand(sample: &Sample, run: &Run, case: &str) -> Vec<&'static str> {
    let mut excuses = Vec::new();
    for &(row, parent_row, column, own, parents) in &run.forks {
        let field = &sample.fields[column];
        if field.excess(own, parents).is_some() {
            let name = &field.name;
            assert!(
                lists(&run.report["lanes"][row]["escapes"], name),
                "L{row} has `{name}` {own:?} below lane {parent_row:?} with {parents:?}, in {case}"
            );
            excuses.push("escapes");
        }
    }
    excuses
}

/// Any turn of the other lane could be the parent, so long as their sites agree on the common condition.
fn compare_with_absent_lanes(sample: &Sample, run: &Run, case: &str) -> Vec<&'static str> {
    let turns = run.turns.iter();
    let cells: BTreeSet<_> = turns
        .filter_map(|&(holds, row, _, column, content)| Some((row, (holds?, column), content)))
        .collect();
    let mut excuses = Vec::new();
    for &(row, place, own) in &cells {
        let Some(row) = row else { continue };
        let (lane, field) = (&sample.lanes[row], &sample.fields[place.1]);
        if field.is(Word::Neutral) {
            continue;
        }
        let may_be_anyones = lane.is_detached && lane.parents.is_none();
        let absent = lane.absent_lanes();
        for &(other, other_place, others) in &cells {
            if other_place != place || !(may_be_anyones || absent.contains(&other)) {
                continue;
            }
            let test = match field.excess(own, others) {
                None => continue,
                Some(Excess::Contents) if field.is(Word::Replaceable) => continue,
                Some(Excess::Contents) => "contents",
                Some(Excess::Presence) if may_share_its_condition(field, row, other) => continue,
                Some(Excess::Presence) => "presence",
            };
            let (reported, name) = (&run.report["lanes"][row], &field.name);
            if lists(&reported["escapes"], name) {
                continue;
            }
            assert!(
                lists(&reported["not_compared"][test], name),
                "L{row} has `{name}` {own:?} while lane {other:?} has {others:?}, in {case}"
            );
            excuses.push(test);
        }
    }
    excuses
}

/// The other may be this very lane, or inherit from it. The runner's sites pay a lane's own condition no heed.
fn may_share_its_condition(field: &Field, row: usize, other: Row) -> bool {
    let others_posture = other.and_then(|other| field.cells[other].posture);
    matches!(
        field.cells[row].posture,
        Some(Posture::Conditional(When::Of(_), _))
    ) && (other == Some(row) || others_posture.is_some_and(Posture::inherits))
}

fn lists(names: &Value, name: &str) -> bool {
    let mut names = names.as_array().into_iter().flatten();
    names.any(|listed| listed == name)
}
