//! Mutated events and snapshots: each is an error or leaves a sound router, and none panics.
//!
//! For a long run: `ROUTING_FUZZ_SEEDS=3000 cargo test -p lane-tests --test it routing::fuzz`.

use fastrand::Rng;
use lane_types::routing::Router;
use serde_json::{Value, json};

use super::random;
use super::snapshots::restore_resealed;

/// A router with a past, for each seed.
fn routers() -> impl Iterator<Item = (Rng, Router)> {
    let seeds = std::env::var("ROUTING_FUZZ_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    (0..seeds).map(|seed| {
        println!("seed {seed}");
        let (mut rng, mut router) = (Rng::with_seed(seed), random::router());
        go_on(&mut rng, &mut router, 60);
        (rng, router)
    })
}

fn go_on(rng: &mut Rng, router: &mut Router, events: usize) {
    for _ in 0..events {
        let _ = router.apply(&random::event(rng, router));
    }
}

/// Reads every view, and sees that the router's own snapshot restores to the same.
fn assert_sound(router: &Router) {
    for lane in router.lanes() {
        assert_eq!(lane.trail().len(), lane.depth() + 1);
        for space in lane.linked_into().chain([lane.home()]) {
            assert_eq!(
                router
                    .cards(space)
                    .filter(|card| card.lane.id() == lane.id())
                    .count(),
                1
            );
        }
    }
    let restored = Router::restore(&router.snapshot()).unwrap();
    assert_eq!(restored.snapshot(), router.snapshot());
    assert_eq!(restored.tree().to_string(), router.tree().to_string());
}

#[test]
fn mutated_events() {
    let (mut taken, mut refused) = (0, 0);
    for (mut rng, mut router) in routers() {
        for _ in 0..200 {
            let mut event = json!(random::event(&mut rng, &router));
            let json = if rng.u8(..4) == 0 {
                mutate_bytes(&mut rng, &event.to_string())
            } else {
                mutate_value(&mut rng, &mut event);
                event.to_string().into_bytes()
            };
            match router.apply_json(json) {
                Ok(_) => taken += 1,
                Err(_) => refused += 1,
            }
            go_on(&mut rng, &mut router, 1);
        }
        assert_sound(&router);
    }
    assert!(taken > 0 && refused > 0);
}

#[test]
fn a_snapshot_with_changed_bytes_is_an_error_or_means_the_same() {
    for (mut rng, router) in routers() {
        let snapshot = router.snapshot();
        for _ in 0..50 {
            let damaged = mutate_bytes(&mut rng, &snapshot);
            if let Ok(restored) = Router::restore(&String::from_utf8_lossy(&damaged)) {
                assert_eq!(restored.snapshot(), snapshot);
            }
        }
    }
}

#[test]
fn a_forged_snapshot_is_an_error_or_a_sound_router() {
    let (mut restored, mut refused) = (0, 0);
    for (mut rng, router) in routers() {
        let snapshot: Value = serde_json::from_str(&router.snapshot()).unwrap();
        for _ in 0..25 {
            let mut forged = snapshot.clone();
            for _ in 0..rng.u8(1..4) {
                mutate_value(&mut rng, &mut forged["state"]);
            }
            let Ok(mut router) = restore_resealed(forged) else {
                refused += 1;
                continue;
            };
            restored += 1;
            assert_sound(&router);
            go_on(&mut rng, &mut router, 60);
            assert_sound(&router);
        }
    }
    assert!(restored > 0 && refused > 0);
}

fn mutate_bytes(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let at = rng.usize(..bytes.len());
    match rng.u8(..4) {
        0 => bytes[at] ^= 1 << rng.u8(..8),
        1 => bytes.insert(at, rng.u8(..)),
        2 => drop(bytes.drain(at..rng.usize(at..bytes.len().min(at + 40)))),
        _ => bytes.truncate(at),
    }
    bytes
}

/// Replaces one part: mostly with another of the same name, which gets past the parser.
fn mutate_value(rng: &mut Rng, root: &mut Value) {
    let mut parts = Vec::new();
    collect_parts(root, "", &mut parts);
    let name = |path: &str| {
        path.rsplit('/')
            .next()
            .map(|name| name.replace(char::is_numeric, ""))
    };
    let Some((path, _)) = rng.choice(&parts) else {
        return;
    };
    let any_name = rng.u8(..4) == 0;
    let donors: Vec<_> = parts
        .iter()
        .filter(|(other, _)| any_name || name(other) == name(path))
        .collect();
    let edges = json!([
        null,
        "",
        "lane_",
        "child_1",
        "transient",
        0,
        -1,
        1e6,
        1e18,
        u64::MAX,
        true,
        [],
        {}
    ]);
    let donor = match rng.u8(..3) {
        0 => rng.choice(edges.as_array().unwrap()).unwrap().clone(),
        _ => rng.choice(donors).unwrap().1.clone(),
    };
    let path = path.clone();
    *root.pointer_mut(&path).unwrap() = donor;
}

fn collect_parts<'a>(value: &'a Value, path: &str, parts: &mut Vec<(String, &'a Value)>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|n: usize| n.to_string()).zip(items).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, field)| (name.clone(), field))
            .collect(),
        _ => vec![],
    };
    for (name, child) in children {
        let path = format!("{path}/{name}");
        collect_parts(child, &path, parts);
        parts.push((path, child));
    }
}
