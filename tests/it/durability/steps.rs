//! A step comes back equal by every way of reading it, or is refused with the path of the field.
//!
//! `.ci/run` also runs these with `serde_json`'s `arbitrary_precision` and `preserve_order`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::{fmt::Debug, iter};

use fastrand::Rng;
use lane_types::durability::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

use super::*;

const RESERVED_KEYS: [&str; 3] = [
    "$serde_json::private::RawValue",
    "$serde_json::private::Number",
    "$quoted_step",
];

/// The path that the step is refused with, or `None` once `is_it` has passed every way of reading it.
fn refusal_of<S: Step + Clone>(step: &S, is_it: impl Fn(&S) -> bool) -> Option<String> {
    let records = in_memory();
    let mut handle = fresh::<S, Worker>(&records, KEY);
    if let Err(unwritten) = handle.commit(step.clone()) {
        let Error::Unstorable { path, .. } = unwritten.error else {
            panic!("{unwritten}");
        };
        drop(handle);
        assert_eq!(latest::<S>(&records).steps, 0);
        return Some(path);
    }
    drop(handle);
    let check = |transcript: &[S]| assert!(!transcript.is_empty() && transcript.iter().all(&is_it));
    let frame = latest::<S>(&records);
    let sent = serde_json::to_string(&frame).unwrap();
    let mut seed: Frame<S> = serde_json::from_str(&sent).unwrap();
    check(&frame.transcript);
    check(&seed.transcript);

    seed.transcript.push(step.clone());
    let seeded = leftovers_of::<S, Worker>(&records, KEY).seeded(&seed);
    drop(seeded.unwrap().carry_on().unwrap());
    let mut handle = redispatch::<S>(&records);
    check(handle.transcript());
    handle.replace(vec![step.clone()]).unwrap();
    drop(handle);
    check(&latest::<S>(&records).transcript);
    records.remove_through(KEY, 1).unwrap();
    check(redispatch::<S>(&records).transcript());
    None
}

#[expect(clippy::needless_pass_by_value, reason = "the cases read better")]
fn refusal<S: Step + Clone + PartialEq>(step: S) -> Option<String> {
    refusal_of(&step, |it| *it == step)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Tree {
    Unit,
    Float(f64),
    Wide(i128),
    Text(String),
    Json(Value),
    Loose(Loose),
    #[expect(
        clippy::option_option,
        reason = "JSON cannot tell its two absences apart"
    )]
    Maybe(Option<Option<Box<Tree>>>),
    Score(Option<f32>),
    List(Vec<Tree>),
    Pair(Box<Tree>, Option<Value>),
    Map(HashMap<String, Tree>),
    Fields {
        set: HashSet<u8>,
        by_number: BTreeMap<i8, Tree>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    Small(u8),
    Large(u64),
    Text(String),
}

fn text(random: &mut Rng) -> String {
    match random.usize(..12) {
        index @ ..3 => RESERVED_KEYS[index].into(),
        3 => "1".into(),
        4 => "\0\n\r\"\\\u{2028}".into(),
        length => iter::repeat_with(|| random.char(..))
            .take(length - 5)
            .collect(),
    }
}

fn float(random: &mut Rng) -> f64 {
    let any = f64::from_bits(random.u64(..));
    [f64::NAN, f64::INFINITY, -0.0, 1.0, any, any, any, any][random.usize(..8)]
}

fn several<T, C: FromIterator<T>>(random: &mut Rng, one: impl Fn(&mut Rng) -> T) -> C {
    (0..random.usize(..4)).map(|_| one(random)).collect()
}

fn json(random: &mut Rng, depth: u8) -> Value {
    match random.u8(..if depth == 0 { 4 } else { 6 }) {
        0 => Value::Null,
        1 => float(random).into(),
        2 => random.i64(..).into(),
        3 => text(random).into(),
        4 => Value::Array(several(random, |it| json(it, depth - 1))),
        _ => Value::Object(several(random, |it| (text(it), json(it, depth - 1)))),
    }
}

fn tree(random: &mut Rng, depth: u8) -> Tree {
    let inner = |random: &mut Rng| tree(random, depth - 1);
    match random.u8(if depth == 0 { 0..7 } else { 3..16 }) {
        0 => Tree::Unit,
        1 => Tree::Float(float(random)),
        2 => Tree::Wide(random.i128(..)),
        3 => Tree::Text(text(random)),
        4 => Tree::Json(json(random, 3)),
        5 => Tree::Loose(Loose::Large(random.u64(..600))),
        6 => Tree::Score(
            random
                .bool()
                .then(|| f32::from_bits(random.u32(..) | 0x7e << 24)),
        ),
        7 | 8 => Tree::Maybe((random.bool()).then(|| random.bool().then(|| inner(random).into()))),
        9 | 10 => Tree::List(several(random, inner)),
        11 => Tree::Pair(inner(random).into(), random.bool().then(|| json(random, 1))),
        12 | 13 => Tree::Map(several(random, |it| (text(it), inner(it)))),
        _ => Tree::Fields {
            set: several(random, |it| it.u8(..)),
            by_number: several(random, |it| (it.i8(..), inner(it))),
        },
    }
}

#[test]
fn a_nested_value_is_refused_exactly_when_json_would_change_it() {
    let mut refused = 0;
    for seed in 0..1500 {
        let step = tree(&mut Rng::with_seed(seed), 4);
        let read_back = serde_json::from_str::<Tree>(&serde_json::to_string(&step).unwrap());
        let would_change = read_back.ok().as_ref() != Some(&step);
        let path = refusal(step.clone());
        assert_eq!(path.is_some(), would_change, "seed {seed}: {step:?}");
        assert!(path.is_none_or(|it| it.starts_with('.')), "seed {seed}");
        refused += u32::from(would_change);
    }
    assert!((300..900).contains(&refused), "{refused}");
}

#[test]
fn a_refusal_names_the_field() {
    #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
    struct Turn<T> {
        calls: Vec<BTreeMap<String, T>>,
    }
    fn path_of<T: Step + Clone + PartialEq>(bad: T) -> String {
        let calls = vec![BTreeMap::new(), [("grep".into(), bad)].into()];
        refusal(Turn { calls }).unwrap()
    }
    let paths = [
        path_of(f64::NAN),
        path_of(Some(f64::NAN)),
        path_of(Some(None::<u8>)),
        path_of(Some(Value::Null)),
        path_of(Loose::Large(1)),
        path_of(BTreeMap::from([((1, 2), 3)])),
    ];
    assert!(paths.iter().all(|it| it == ".calls[1].grep"), "{paths:?}");

    let mut handle = fresh::<_, Lane>(&in_memory(), KEY);
    let refused = handle.replace(vec![(1, None), (2, Some(()))]).unwrap_err();
    assert_eq!(
        refused.to_string(),
        "`step[1][1]` cannot be stored as JSON and read back: `Some` would come back as `None`"
    );
}

#[test]
fn keys_that_mean_something_to_the_library_or_to_serde_json_come_back() {
    for key in RESERVED_KEYS {
        assert_eq!(
            refusal(BTreeMap::from([(key.to_owned(), "x".to_owned())])),
            None
        );
    }
}

#[test]
fn nesting_comes_back_to_a_depth_of_125_and_is_refused_beyond() {
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| Value::Array(vec![inner]));
    assert_eq!(refusal(nested(125)), None);
    for depth in [126, 127, 1000] {
        assert_eq!(refusal(nested(depth)), Some("[0]".repeat(125)));
    }
}

#[test]
fn floats_come_back_to_the_bit() {
    let mut random = Rng::with_seed(1);
    let floats = iter::repeat_with(|| f64::from_bits(random.u64(..)));
    let floats: Vec<_> = floats
        .filter(|it| it.is_finite())
        .take(500)
        .chain([-0.0])
        .collect();
    let bits = |floats: &Vec<f64>| floats.iter().map(|it| it.to_bits()).collect::<Vec<_>>();
    assert_eq!(refusal_of(&floats, |it| bits(it) == bits(&floats)), None);
}

#[test]
fn raw_json_comes_back_with_its_line_breaks() {
    let raw = RawValue::from_string("[\n1,\r\n\"a\\nb\"\n]".into()).unwrap();
    assert_eq!(refusal_of(&raw, |it| it.get() == raw.get()), None);
}
