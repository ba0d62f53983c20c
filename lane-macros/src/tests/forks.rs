//! The macro accepts a declaration exactly when no chain of forks lets a child exceed its parent.
//!
//! The search here shares nothing with the macro's. It runs every fork that a site could make, on
//! real contents, and compares each child with its parent.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::sample::help::Error;
use super::sample::{
    Content, Excess, Expression, Field, Kind, Lane, MaxDepth, Parents, Posture, Row, Sample, When,
    Word,
};
use super::{checked, seeds};
use crate::model::{Matrix, Presence};

/// What the macro should say of a lane, if anything.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Verdict {
    CannotStart,
    Exceeds,
    EscapesNothing,
    NeverHeld,
}

#[test]
fn it_accepts_exactly_the_declarations_where_every_excess_has_its_escape() {
    let mut outcomes = BTreeMap::<_, u32>::new();
    for seed in 0..seeds(3000) {
        let mut rng = Rng::with_seed(seed);
        let mut sample = Sample::random(1, &mut rng);
        place_escapes(&mut sample, &mut rng);
        let seen = run_every_fork(&sample, None);
        let expected = verdicts(&sample, &seen);

        let (matrix, errors) = checked(&sample);
        let case = format!("seed {seed} expects {expected:?}:\n{sample}\n{errors:#?}");
        // A mistake that several lanes meet is reported once.
        assert_eq!(errors.is_empty(), expected.is_empty(), "{case}");
        for error in &errors {
            let said = (error.lane.expect(&case), verdict_in(error));
            assert!(expected.contains(&said), "{case}");
        }
        if errors.is_empty() {
            assert_cells_are_as_seen(&matrix, &seen, &case);
        }
        let first_verdict = expected.first().map(|&(_, verdict)| verdict);
        *outcomes.entry(first_verdict).or_default() += 1;
    }
    assert!(
        outcomes.len() == 5 && outcomes.values().all(|&count| count > 20),
        "{outcomes:?}"
    );
}

#[test]
fn a_detached_child_needs_a_first_parent() {
    let lane = |listed: &[Row]| Lane {
        parents: (!listed.is_empty()).then(|| Parents {
            listed: listed.to_vec(),
            max_depth: MaxDepth::Unlimited,
        }),
        is_detached: !listed.is_empty(),
        authority: "Own",
        continues: None,
    };
    let verdicts = |listed: &[Row]| {
        let sample = Sample {
            has_external: false,
            lanes: vec![lane(&[]), lane(listed), lane(&[Some(1)])],
            fields: Vec::new(),
        };
        checked(&sample)
            .1
            .iter()
            .map(verdict_in)
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&[Some(1)]), [Verdict::CannotStart]);
    assert_eq!(verdicts(&[Some(2)]), [Verdict::CannotStart]);
    assert_eq!(verdicts(&[Some(0), Some(1)]), []);
    assert_eq!(verdicts(&[Some(2), None]), []);
}

/// Mostly where they are needed, or few declarations would be accepted.
fn place_escapes(sample: &mut Sample, rng: &mut Rng) {
    if sample.fields[0].is_shared() {
        return;
    }
    let seen = run_every_fork(sample, None);
    for row in 0..sample.lanes.len() {
        let is_needed = exceeds(sample, &seen, row);
        sample.fields[0].cells[row].escapes = is_needed != (rng.u8(..10) == 0);
    }
}

fn verdict_in(error: &Error) -> Verdict {
    if error.text.contains("can never start") {
        Verdict::CannotStart
    } else if error.text.contains("needs no escape for `f0`") {
        Verdict::EscapesNothing
    } else if error.text.contains("none of its parents ever holds") {
        Verdict::NeverHeld
    } else {
        Verdict::Exceeds
    }
}

fn assert_cells_are_as_seen(matrix: &Matrix, seen: &[Seen], case: &str) {
    for (row, seen) in seen.iter().enumerate() {
        let cell = matrix.cells[row][0].unwrap();
        let presence = match (seen.at_start.contains(&None), seen.at_start.len()) {
            (false, _) => Presence::Always,
            (true, 1) => Presence::Never,
            (true, _) => Presence::Sometimes,
        };
        assert_eq!(cell.presence, presence, "L{row} of {case}");
        assert_eq!(cell.through_narrow, seen.was_narrowed, "L{row} of {case}");
    }
}

fn verdicts(sample: &Sample, seen: &[Seen]) -> Vec<(usize, Verdict)> {
    let mut verdicts = Vec::new();
    for (row, lane) in sample.lanes.iter().enumerate() {
        let listed = lane.parents.as_ref().map_or(0, |list| list.listed.len());
        if !lane.is_detached && seen[row].parents.len() < listed {
            verdicts.push((row, Verdict::CannotStart));
        }
    }
    if !verdicts.is_empty() {
        return verdicts;
    }
    for (row, cell) in sample.fields[0].cells.iter().enumerate() {
        let inherits = cell.posture.is_some_and(Posture::inherits);
        let verdict = match (exceeds(sample, seen, row), cell.escapes) {
            _ if inherits && seen[row].at_start == [None].into() => Verdict::NeverHeld,
            (true, false) => Verdict::Exceeds,
            (false, true) => Verdict::EscapesNothing,
            _ => continue,
        };
        verdicts.push((row, verdict));
    }
    verdicts
}

fn exceeds(sample: &Sample, seen: &[Seen], row: usize) -> bool {
    let field = &sample.fields[0];
    let absent = sample.lanes[row].absent_lanes();
    let Some(posture) = field.cells[row].posture else {
        // A shared cell is within its parent's, until the loop changes it.
        return seen[row].exceeded;
    };
    let effects = [Word::Power, Word::Restriction, Word::Neutral];
    let lacks_a_word = field.kind != Kind::Value && !effects.iter().any(|&word| field.is(word));
    let has_its_own = sample.takes_parent(row) && posture != Posture::Inherited;
    if seen[row].exceeded || (lacks_a_word && (has_its_own || !absent.is_empty())) {
        return true;
    }
    let fails_presence_test = |seen: &[Seen]| {
        let theirs = absent.iter().flat_map(|other| match other {
            Some(other) => seen[*other].later.iter().copied().collect(),
            None => any_contents(field),
        });
        let mut pairs =
            theirs.flat_map(|other| seen[row].later.iter().map(move |&own| (own, other)));
        pairs.any(|(own, other)| field.excess(own, other) == Some(Excess::Presence))
    };
    match posture {
        Posture::Conditional(when, _) => [true, false]
            .into_iter()
            .any(|holds| fails_presence_test(&run_every_fork(sample, Some((when, holds))))),
        _ => fails_presence_test(seen),
    }
}

/// What the forks showed of one lane.
#[derive(Default, Clone)]
struct Seen {
    at_start: BTreeSet<Content>,
    /// With all that its loop could make of those.
    later: BTreeSet<Content>,
    parents: BTreeSet<Row>,
    /// It held more than the parent that it was built from.
    exceeded: bool,
    was_narrowed: bool,
}

/// With `known`, every cell that has that condition follows it.
fn run_every_fork(sample: &Sample, known: Option<(When, bool)>) -> Vec<Seen> {
    let field = &sample.fields[0];
    let mut seen = vec![Seen::default(); sample.lanes.len()];
    let (children, roots): (Vec<_>, Vec<_>) =
        (0..seen.len()).partition(|&row| sample.takes_parent(row));

    let outsiders = any_contents(field).into_iter().map(|held| (None, held));
    let mut turns: BTreeSet<(Row, Content)> = outsiders.collect();
    for row in roots {
        for content in supplies(field, row, known) {
            seen[row].at_start.insert(content);
            seen[row].later.extend(changes(field, content));
        }
        turns.extend(seen[row].later.iter().map(|&held| (Some(row), held)));
    }
    // A turn that is met again is deeper, so it can start no child that it could not before.
    let mut met = turns.clone();
    let mut depth = 0;
    while !turns.is_empty() {
        depth += 1;
        for (parent, held) in std::mem::take(&mut turns) {
            for &row in &children {
                if admits(sample, row, parent, depth) {
                    seen[row].parents.insert(parent);
                    let contents = fork(field, row, held, known, &mut seen[row]);
                    let forked = contents.into_iter().map(|content| (Some(row), content));
                    turns.extend(forked.filter(|&turn| met.insert(turn)));
                }
            }
        }
    }
    seen
}

fn admits(sample: &Sample, row: usize, parent: Row, depth: usize) -> bool {
    sample.lanes[row].parents.as_ref().is_none_or(|parents| {
        let is_too_deep = matches!(parents.max_depth, MaxDepth::Literal(most) if depth > most);
        parents.listed.contains(&parent) && !is_too_deep
    })
}

/// All that a child could come to hold, below a parent that holds `parent`.
fn fork(
    field: &Field,
    row: usize,
    parent: Content,
    known: Option<(When, bool)>,
    seen: &mut Seen,
) -> Vec<Content> {
    let cell = field.cells[row];
    let posture = cell.posture.unwrap_or(Posture::Inherited);
    let narrows = field.is(Word::Narrow) && (!cell.escapes || posture == Posture::Narrowed);
    let is_a_power = field.kind != Kind::Value && !field.is(Word::Restriction);
    let mut contents = Vec::new();
    for asked in supplies(field, row, known) {
        let content = match (posture, parent, asked) {
            (Posture::Inherited, ..) => parent,
            (_, Some(parent), Some(asked)) if narrows => {
                seen.was_narrowed = true;
                Some(parent.min(asked))
            }
            (Posture::Narrowed, ..) if is_a_power => parent.and(asked),
            (Posture::Narrowed | Posture::Overridable, ..) => asked.or(parent),
            _ => asked,
        };
        seen.at_start.insert(content);
        contents.extend(changes(field, content));
    }
    seen.later.extend(&contents);
    seen.exceeded |= contents
        .iter()
        .any(|&content| field.excess(content, parent).is_some());
    contents
}

fn any_contents(field: &Field) -> Vec<Content> {
    match field.kind {
        Kind::Slot => vec![None, Some(1), Some(2)],
        Kind::Flag => vec![None, Some(1)],
        Kind::Value => vec![Some(1), Some(2)],
    }
}

/// All that a lane's site or its expression could give. The macro cannot know what an expression comes to.
fn supplies(field: &Field, row: usize, known: Option<(When, bool)>) -> Vec<Content> {
    let mut contents = any_contents(field);
    contents.retain(|content| match (field.cells[row].posture, known) {
        (Some(Posture::Bound | Posture::Fixed(_)), _) => content.is_some(),
        (Some(Posture::Declined | Posture::Deferred), _) => content.is_none(),
        (Some(Posture::Conditional(when, value)), Some((known, holds))) if when == known => {
            content.is_some() == (holds || value == Some(Expression::Literal))
        }
        _ => true,
    });
    contents
}

/// All that the loop could make of `held`.
fn changes(field: &Field, held: Content) -> Vec<Content> {
    let mut contents = vec![held];
    if field.is(Word::Mutable) {
        contents.extend([1, 2].map(|asked| match held {
            Some(held) if field.is(Word::Narrow) => Some(held.min(asked)),
            Some(_) => Some(asked),
            None => (field.is(Word::Narrow) && field.is(Word::Restriction)).then_some(asked),
        }));
    }
    contents
}
