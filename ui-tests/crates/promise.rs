//! Runs every chain of forks of some generated declarations, and prints what each turn held.
//!
//! It judges nothing. The test appends the declarations' modules, and `DECLARATIONS`.
#![allow(unused)]

use std::collections::BTreeSet;

/// A lane's index, or `None` for an external lane.
type Row = Option<usize>;
type Content = Option<u8>;

/// It is more than any `max_depth`, and enough to pass through every lane.
const DEEPEST: u32 = 5;

/// What a site gives to every cell. No column depends on another, so that tries each one fully.
#[derive(Clone, Copy)]
pub struct Site {
    gives: Content,
    /// Whether the condition that lanes have in common holds. With `None`, sites pay it no heed.
    common_condition: Option<bool>,
}

impl Site {
    fn slot(&self) -> Option<u8> {
        self.gives
    }

    fn flag(&self) -> bool {
        self.gives.is_some()
    }

    fn value(&self) -> u8 {
        self.gives.unwrap_or(2)
    }

    fn max_depth(&self) -> u32 {
        4
    }

    fn by_common_condition(&self) -> Self {
        let gives = match self.common_condition {
            Some(holds) => holds.then_some(self.value()),
            None => self.gives,
        };
        Self { gives, ..*self }
    }
}

pub trait Turn {
    /// `None` if that lane takes no parent, or refuses this one.
    fn fork(&self, row: usize, site: &Site) -> Option<Box<dyn Turn>>;
    /// The turn after its loop has changed all that it may.
    fn changed(&self, site: &Site) -> Box<dyn Turn>;
    fn contents(&self) -> Vec<Content>;
    fn depth(&self) -> u32;
}

pub struct Declaration {
    matrix: &'static renamed::Matrix,
    /// `None` if that lane needs a parent.
    start: fn(Row, &Site) -> Option<Box<dyn Turn>>,
}

#[derive(Default)]
struct Seen {
    /// Whether the common condition held, the lane, its depth, a column and its content.
    turns: BTreeSet<(Option<bool>, Row, u32, usize, Content)>,
    /// The child's lane, its parent's, a column, the child's content and the parent's.
    forks: BTreeSet<(usize, Row, usize, Content, Content)>,
}

fn main() {
    for declaration in DECLARATIONS {
        let mut seen = Seen::default();
        for common_condition in [None, Some(true), Some(false)] {
            run_every_chain(declaration, common_condition, &mut seen);
        }
        let report = renamed::report::Report::new(declaration.matrix).json();
        println!("{}", serde_json::json!([report, seen.turns, seen.forks]));
    }
}

fn run_every_chain(declaration: &Declaration, common_condition: Option<bool>, seen: &mut Seen) {
    let sites = [None, Some(1), Some(3)].map(|gives| Site {
        gives,
        common_condition,
    });
    let with_changes = |turn: Box<dyn Turn>| {
        let changed = sites.map(|site| turn.changed(&site));
        changed.into_iter().chain([turn])
    };
    let rows = 0..declaration.matrix.lanes.len();

    let mut waiting = Vec::new();
    for row in rows.clone().map(Some).chain([None]) {
        let turns = sites
            .iter()
            .filter_map(|site| (declaration.start)(row, site));
        waiting.extend(turns.flat_map(with_changes).map(|turn| (row, turn)));
    }
    while let Some((parent_row, parent)) = waiting.pop() {
        let (depth, held) = (parent.depth(), parent.contents());
        let mut is_new = false;
        for (column, &content) in held.iter().enumerate() {
            let cell = (common_condition, parent_row, depth, column, content);
            is_new |= seen.turns.insert(cell);
        }
        if !is_new || depth == DEEPEST {
            continue;
        }
        for row in rows.clone() {
            let children = sites.iter().filter_map(|site| parent.fork(row, site));
            for child in children.flat_map(with_changes) {
                assert_eq!(child.depth(), depth + 1);
                for (column, content) in child.contents().into_iter().enumerate() {
                    let pair = (row, parent_row, column, content, held[column]);
                    seen.forks.insert(pair);
                }
                waiting.push((Some(row), child));
            }
        }
    }
}
