//! The macro accepts a declaration exactly when no chain of forks lets a child exceed its parent.
//!
//! The search here shares nothing with the macro's. It runs every fork that a site could make, on
//! real contents, and compares each child with its parent.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;
use proc_macro2::TokenStream;

use crate::model::{Matrix, Presence};
use crate::{cfg::Cfg, check, errors::Errors, parse};

const CASES: u64 = 2000;

/// What a field holds. Of two numbers the greater allows more, and a flag only ever holds 1.
type Content = Option<u8>;

#[derive(Clone, Copy, PartialEq, Debug)]
struct Field {
    ty: &'static str,
    effect: &'static str,
    narrow: bool,
    exclusive: bool,
}

#[derive(Clone, Debug)]
struct Lane {
    posture: &'static str,
    /// The rows that it lists, with `None` for `plugins`, and its `max_depth`.
    parents: Option<(Vec<Option<usize>>, Option<usize>)>,
    escapes: bool,
}

impl Field {
    fn random(rng: &mut Rng) -> Self {
        let ty = rng
            .choice(["Option<u8>", "Option<u8>", "bool", "u8"])
            .unwrap();
        let effects = if ty == "u8" {
            ["", "", "restriction"]
        } else {
            ["", "power", "restriction"]
        };
        Self {
            ty,
            effect: rng.choice(effects).unwrap(),
            narrow: ty != "bool" && rng.bool(),
            exclusive: rng.u8(..8) == 0,
        }
    }

    /// The postures that fit it, whatever the parents are.
    fn postures(self) -> Vec<&'static str> {
        let mut postures = vec!["bound", "fixed"];
        if self.ty != "u8" {
            postures.extend(["conditional", "declined"]);
        }
        if !self.exclusive {
            postures.extend(["inherited", "inherited", "overridable"]);
            let can_narrow = match (self.ty, self.effect) {
                ("u8", _) | ("Option<u8>", "restriction") => self.narrow,
                (_, effect) => !effect.is_empty(),
            };
            postures.extend(can_narrow.then_some("narrowed"));
        }
        postures
    }

    /// All that a site or a host could supply.
    fn contents(self) -> Vec<Content> {
        match self.ty {
            "bool" => vec![None, Some(1)],
            "u8" => vec![Some(1), Some(2)],
            _ => vec![None, Some(1), Some(2)],
        }
    }

    /// All that a lane could end up with.
    fn outcomes(self, posture: &str, parent: Content) -> Vec<Content> {
        let each = |asked: Content| match (posture, parent, asked) {
            // The macro cannot know what a fixed expression comes to.
            ("bound" | "fixed", _, None) => None,
            ("declined", ..) => Some(None),
            ("inherited", ..) | ("overridable", _, None) => Some(parent),
            ("narrowed", Some(parent), Some(asked)) if self.narrow => Some(Some(parent.min(asked))),
            ("narrowed", ..) if self.effect == "power" => Some(parent.and(asked)),
            ("narrowed", ..) => Some(parent.or(asked)),
            _ => Some(asked),
        };
        self.contents().into_iter().filter_map(each).collect()
    }

    fn exceeds(self, child: Content, parent: Content) -> bool {
        let is_restriction = self.effect == "restriction";
        match (child, parent) {
            _ if is_restriction && self.exclusive => false,
            (Some(_), None) => self.effect == "power",
            (None, Some(_)) => is_restriction,
            (Some(child), Some(parent)) => child > parent && (self.narrow || is_restriction),
            (None, None) => false,
        }
    }
}

impl Lane {
    fn inherits(&self) -> bool {
        matches!(self.posture, "inherited" | "narrowed" | "overridable")
    }

    fn is_child(&self) -> bool {
        self.parents.is_some() || self.inherits()
    }

    fn admits(&self, parent: Option<usize>, depth: usize) -> bool {
        self.parents
            .as_ref()
            .map_or(self.inherits(), |(listed, most)| {
                listed.contains(&parent) && most.is_none_or(|most| depth <= most)
            })
    }
}

/// What the forks showed of one lane.
#[derive(Default, Clone)]
struct Seen {
    contents: BTreeSet<Content>,
    parents: BTreeSet<Option<usize>>,
    exceeded: bool,
}

fn run_every_fork(field: Field, lanes: &[Lane]) -> Vec<Seen> {
    let mut seen = vec![Seen::default(); lanes.len()];
    let mut turns: BTreeSet<_> = field.contents().into_iter().map(|it| (None, it)).collect();
    for (row, lane) in lanes.iter().enumerate().filter(|(_, it)| !it.is_child()) {
        seen[row]
            .contents
            .extend(field.outcomes(lane.posture, None));
        turns.extend(seen[row].contents.iter().map(|&it| (Some(row), it)));
    }
    // A longer chain would repeat a lane with the same content.
    for depth in 1..=3 * lanes.len() + 1 {
        for (parent, held) in std::mem::take(&mut turns) {
            for (row, lane) in lanes
                .iter()
                .enumerate()
                .filter(|(_, it)| it.admits(parent, depth))
            {
                for content in field.outcomes(lane.posture, held) {
                    seen[row].contents.insert(content);
                    seen[row].parents.insert(parent);
                    seen[row].exceeded |= field.exceeds(content, held);
                    turns.insert((Some(row), content));
                }
            }
        }
    }
    seen
}

fn random_lanes(field: Field, rng: &mut Rng) -> Vec<Lane> {
    let count = rng.usize(2..6);
    let lane = |row| {
        let mut listed: Vec<_> = (0..count)
            .map(Some)
            .chain([None])
            .filter(|_| rng.u8(..3) == 0)
            .collect();
        if listed.is_empty() {
            listed.push(Some(0));
        }
        let most = rng.choice([None, None, Some(1), Some(2), Some(3)]).unwrap();
        let postures = field.postures().into_iter();
        let postures: Vec<_> = postures
            .filter(|it| row > 0 || !matches!(*it, "inherited" | "narrowed" | "overridable"))
            .collect();
        Lane {
            posture: rng.choice(postures).unwrap(),
            parents: (row > 0 && rng.u8(..4) > 0).then_some((listed, most)),
            escapes: false,
        }
    };
    (0..count).map(lane).collect()
}

fn declaration(field: Field, lanes: &[Lane]) -> String {
    let options = [
        (field.effect, !field.effect.is_empty()),
        ("narrow = Ord::min", field.narrow),
        ("exclusive", field.exclusive),
    ];
    let options: Vec<_> = options.iter().filter(|it| it.1).map(|it| it.0).collect();
    let mut text = format!(
        "mod turn {{ #[capabilities] struct Fields {{ #[capability({})] x: {} }} #[lanes] enum Lane {{\n",
        options.join(", "),
        field.ty
    );
    for (row, lane) in lanes.iter().enumerate() {
        if let Some((listed, most)) = &lane.parents {
            let name = |parent: &Option<usize>| {
                parent.map_or("plugins".to_owned(), |row| format!("L{row}"))
            };
            let words = listed
                .iter()
                .map(name)
                .chain(most.map(|it| format!("max_depth = {it}")));
            write!(
                text,
                "#[parents({})] ",
                words.collect::<Vec<_>>().join(", ")
            )
            .unwrap();
        }
        let cell = match lane.posture {
            "fixed" => "fixed(x = true, reason = \"r\")".to_owned(),
            "conditional" => "conditional(x, when = \"w\")".to_owned(),
            "declined" => "declined(x, reason = \"r\")".to_owned(),
            key @ ("narrowed" | "overridable") => format!("inherited(x, {key} = \"r\")"),
            word => format!("{word}(x)"),
        };
        let escapes = if lane.escapes {
            "#[escapes(x, reason = \"r\")]"
        } else {
            ""
        };
        writeln!(text, "#[resume(Own)] #[{cell}] {escapes} L{row},").unwrap();
    }
    text + "} }"
}

/// The checked declaration, and its errors.
fn checked(source: &str) -> (Matrix, String) {
    let (cfg, mut errors) = (&mut Cfg::default(), Errors::default());
    let args = parse::Args::of_matrix(TokenStream::new(), cfg, &mut errors);
    let mut module = parse::module(source.parse().unwrap(), cfg, &mut errors).unwrap();
    let settings = parse::options(args, &module.scope, &mut errors);
    let declaration = parse::declaration(&mut module, cfg, &mut errors).unwrap();
    let matrix = check::matrix(declaration, &module.scope, &settings, &mut errors);
    (matrix, errors.into_tokens().to_string())
}

#[test]
fn it_accepts_exactly_the_declarations_where_every_excess_has_its_escape() {
    let mut outcomes = std::collections::BTreeMap::<_, u32>::new();
    for seed in 0..CASES {
        let mut rng = Rng::with_seed(seed);
        let field = Field::random(&mut rng);
        let mut lanes = random_lanes(field, &mut rng);
        let seen = run_every_fork(field, &lanes);
        for (lane, seen) in lanes.iter_mut().zip(&seen) {
            lane.escapes = seen.exceeded != (rng.u8(..10) == 0);
        }
        let any = |is: &dyn Fn(&Lane, &Seen) -> bool| {
            lanes.iter().zip(&seen).any(|(lane, seen)| is(lane, seen))
        };
        let lists_in_vain = any(&|lane, seen| {
            lane.parents
                .as_ref()
                .is_some_and(|it| it.0.len() > seen.parents.len())
        });
        let expected = if lists_in_vain {
            "can never start"
        } else if any(&|lane, seen| seen.exceeded && !lane.escapes) {
            "or allow it with `#[escapes"
        } else if any(&|lane, seen| !seen.exceeded && lane.escapes) {
            "escapes `x`, but"
        } else if any(&|lane, seen| lane.inherits() && seen.contents == [None].into()) {
            "none of its parents ever holds"
        } else {
            ""
        };

        let source = declaration(field, &lanes);
        let (matrix, errors) = checked(&source);
        let is_as_expected = errors.contains(expected) && errors.is_empty() == expected.is_empty();
        assert!(
            is_as_expected,
            "seed {seed} expects {expected:?}:\n{source}\n{errors}"
        );
        for (row, seen) in matrix.cells.iter().zip(&seen).filter(|_| errors.is_empty()) {
            let presence = match (seen.contents.contains(&None), seen.contents.len()) {
                (false, _) => Presence::Always,
                (true, 1) => Presence::Never,
                (true, _) => Presence::Sometimes,
            };
            assert_eq!(row[0].unwrap().presence, presence, "seed {seed}:\n{source}");
        }
        *outcomes.entry(expected).or_default() += 1;
    }
    assert!(
        outcomes.len() == 5 && outcomes.values().all(|&count| count > 20),
        "{outcomes:?}"
    );
}
