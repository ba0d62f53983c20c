//! What holds for any manifests and policies.

use std::collections::{BTreeMap, BTreeSet};

use lane_types::plugins::{Manifest, Plugins, Report};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::report::is_inert;
use super::{ALLOW_ALL, MATRIX, REVIEW, manifest, policy};

const PLUGINS: [&str; 3] = ["acme", "bolt", "zed"];
const IDS: [&str; 8] = ["a", "b", "c.d", "e", "f", "g-h", "i", "j"];

type Names = Vec<&'static str>;

/// The capabilities that each lane of a manifest requests.
type Requests = BTreeMap<&'static str, Names>;

#[derive(Debug, Clone)]
struct Scope {
    plugins: BTreeMap<&'static str, Names>,
    lanes: BTreeMap<&'static str, Names>,
}

fn names() -> impl Strategy<Value = Names> {
    let all: Names = MATRIX.capabilities.iter().map(|it| it.name).collect();
    prop_oneof![subsequence(all.clone(), 0..=6), subsequence(all, 5..=6)]
}

fn requests() -> impl Strategy<Value = [Requests; 3]> {
    let valid = names().prop_map(|names| usable(&names));
    let names = prop_oneof![9 => valid, 1 => names()].boxed();
    [(); 3].map(|()| btree_map(select(&IDS), names.clone(), 0..4))
}

fn scope() -> impl Strategy<Value = Scope> {
    let plugins = btree_map(select(&PLUGINS), names(), 0..=3);
    let lanes = btree_map(select(&IDS), names(), 0..4);
    (plugins, lanes).prop_map(|(plugins, lanes)| Scope { plugins, lanes })
}

/// The names whose requirements are all among them, at any depth.
fn usable(names: &[&'static str]) -> Names {
    fn is_usable(name: &str, names: &[&str]) -> bool {
        let requires = &MATRIX.capability(name).unwrap().requires;
        names.contains(&name) && requires.iter().all(|it| is_usable(it, names))
    }
    names
        .iter()
        .copied()
        .filter(|it| is_usable(it, names))
        .collect()
}

fn tables(path: &str, body: &str, lists: &BTreeMap<&str, Names>) -> String {
    let tables = lists
        .iter()
        .map(|(name, list)| format!("[{path}.{name:?}]\n{body} = {list:?}\n"));
    tables.collect::<Vec<_>>().concat()
}

fn manifests(requests: &[Requests]) -> Vec<Manifest> {
    let body = "resume = 'own'\nblocking = false\ncapabilities";
    let texts = requests
        .iter()
        .map(|lanes| tables("lanes.custom", body, lanes));
    PLUGINS
        .iter()
        .zip(texts)
        .map(|(plugin, text)| manifest(plugin, &text))
        .collect()
}

fn doctor(manifests: Vec<Manifest>, scopes: &[Scope]) -> Report {
    let text = |it: &Scope| {
        tables("plugins", "allow", &it.plugins) + &tables("lanes.custom", "allow", &it.lanes)
    };
    let texts: Vec<_> = scopes.iter().map(text).collect();
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    Plugins::load(&MATRIX, manifests).grant(&[&policy(&texts)])
}

fn is_authorized(scopes: &[Scope], plugin: &str, lane: &str, name: &'static str) -> bool {
    let entries = scopes
        .iter()
        .flat_map(|it| [it.plugins.get(plugin), it.lanes.get(lane)]);
    scopes
        .first()
        .is_some_and(|operator| operator.plugins.contains_key(plugin))
        && entries.flatten().all(|allow| allow.contains(&name))
}

fn all_granted(report: &Report) -> BTreeSet<(&str, &str)> {
    let lanes = report.lanes().iter();
    lanes
        .flat_map(|lane| lane.granted().map(|name| (lane.id().as_str(), name)))
        .collect()
}

/// A valid file with some stretches replaced by pieces of TOML, or by any character.
fn damaged(valid: &'static str) -> impl Strategy<Value = String> {
    const PIECES: [&str; 22] = [
        "",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'''",
        ".",
        ",",
        "=",
        "\n",
        "\r",
        "\\",
        "#",
        "\t",
        "é",
        "界",
        "\u{feff}",
        "\\u001b",
        "lanes",
        "1979-05-27",
        "\n[lanes.custom.x]\n",
    ];
    let piece = prop_oneof![
        4 => select(&PIECES).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    vec((0..valid.len(), 0..4_usize, piece), 1..5).prop_map(move |edits| {
        let mut pieces: Vec<String> = valid.chars().map(String::from).collect();
        for (at, removed, piece) in edits {
            pieces
                .iter_mut()
                .skip(at)
                .take(removed)
                .for_each(String::clear);
            pieces[at].push_str(&piece);
        }
        pieces.concat()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn granted_is_exactly_what_is_requested_authorized_and_usable(
        requests in requests(),
        scopes in vec(scope(), 0..3),
    ) {
        let report = doctor(manifests(&requests), &scopes);
        let mut expected = BTreeSet::new();
        for (plugin, lanes) in PLUGINS.iter().zip(&requests) {
            let is_sound = lanes.values().all(|names| usable(names) == *names);
            for (&id, requested) in lanes {
                let claims = requests.iter().filter(|it| it.contains_key(id)).count();
                let loaded = report.lane(&id.parse().unwrap()).is_some_and(|it| it.plugin() == *plugin);
                prop_assert_eq!(loaded, is_sound && claims == 1);
                let mut allowed = requested.clone();
                allowed.retain(|name| loaded && is_authorized(&scopes, plugin, id, name));
                expected.extend(usable(&allowed).into_iter().map(|name| (id, name)));
            }
        }
        prop_assert_eq!(all_granted(&report), expected);
    }

    #[test]
    fn a_further_scope_never_widens(requests in requests(), scopes in vec(scope(), 2..5)) {
        let before = doctor(manifests(&requests), &scopes[..scopes.len() - 1]);
        let after = doctor(manifests(&requests), &scopes);
        prop_assert!(all_granted(&after).is_subset(&all_granted(&before)));
    }

    #[test]
    fn load_order_changes_nothing(
        requests in requests(),
        order in Just([0, 1, 2]).prop_shuffle(),
        scope in scope(),
    ) {
        let (manifests, scopes) = (manifests(&requests), [scope]);
        let shuffled = order.map(|index: usize| manifests[index].clone()).into();
        prop_assert_eq!(doctor(shuffled, &scopes).to_json(), doctor(manifests, &scopes).to_json());
    }

    #[test]
    fn no_input_panics_or_steers_a_terminal(
        manifests in vec(damaged(REVIEW), 4),
        policy in damaged(ALLOW_ALL),
    ) {
        for manifest in manifests {
            let report = super::doctor(&manifest, &[&policy]);
            prop_assert!(is_inert(&report.to_string()) && is_inert(&report.to_json()));
            let is_toml = manifest.parse::<toml::Table>().is_ok();
            prop_assert!(is_toml || report.errors().iter().any(|it| it.file() == "acme.toml"));
        }
    }
}
