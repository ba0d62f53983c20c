//! A made-up engine of any size: its names, slot types and cells.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Short names and `&dyn` slots. Half the cells are bound, the rest declined for one reason.
    Plain,
    /// Long names, doc comments, a type parameter, four kinds of slot and all five postures.
    Varied,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Bound,
    Conditional,
    Inherited,
    /// With one of the lane's reasons.
    Declined(usize),
    Deferred,
}

pub(crate) struct Engine {
    pub(crate) style: Style,
    pub(crate) slots: Vec<Slot>,
    pub(crate) lanes: Vec<Lane>,
}

pub(crate) struct Slot {
    pub(crate) name: String,
    pub(crate) port: String,
    pub(crate) ty: String,
    /// What follows the host's field to get a value of `ty`.
    pub(crate) copy: &'static str,
}

pub(crate) struct Lane {
    pub(crate) name: String,
    pub(crate) authority: &'static str,
    pub(crate) cells: Vec<Cell>,
}

impl Engine {
    pub(crate) fn new(lanes: usize, capabilities: usize, style: Style) -> Self {
        let mut random = fastrand::Rng::with_seed(7);
        let slots = (0..capabilities)
            .map(|index| Slot::new(index, style))
            .collect();
        let lanes = (0..lanes).map(|index| {
            let is_fork = index % 4 == 3;
            let cell = |_| match (style, random.u8(..20)) {
                (Style::Plain, ..10) | (Style::Varied, ..2) => Cell::Bound,
                (Style::Plain, _) => Cell::Declined(0),
                (Style::Varied, 2..8) if is_fork => Cell::Inherited,
                (Style::Varied, 2..8) => Cell::Bound,
                (Style::Varied, 8..11) => Cell::Conditional,
                (Style::Varied, 11) => Cell::Deferred,
                (Style::Varied, reason) => Cell::Declined(usize::from(reason % 2)),
            };
            Lane {
                name: match style {
                    Style::Plain => format!("Lane{index}"),
                    Style::Varied => format!("SupervisedFleetWorkerSession{index}"),
                },
                authority: ["Own", "Redispatch", "Own", "Parent"][index % 4],
                cells: (0..capabilities).map(cell).collect(),
            }
        });
        Self {
            style,
            slots,
            lanes: lanes.collect(),
        }
    }

    /// The parameters and the arguments of each generic item.
    pub(crate) fn generics(&self) -> (&'static str, &'static str) {
        match self.style {
            Style::Plain => ("<'a>", "<'a>"),
            Style::Varied => ("<'a, M: Handle>", "<'a, M>"),
        }
    }

    pub(crate) fn docs(&self, about: &str) -> String {
        match self.style {
            Style::Plain => String::new(),
            Style::Varied => format!(
                "/// What `{about}` does for a turn, in a sentence of about the usual length.\n///\n\
                 /// A second paragraph says when the loop consults it, and what may go wrong.\n"
            ),
        }
    }
}

impl Slot {
    fn new(index: usize, style: Style) -> Self {
        let port = format!("Port{index}");
        let (ty, copy) = match (style, index % 4) {
            (Style::Plain, _) | (Style::Varied, 1) => (format!("&'a dyn {port}"), ""),
            (Style::Varied, 0) => ("&'a M".to_owned(), ""),
            (Style::Varied, 2) => (
                format!("std::sync::Arc<dyn {port} + Send + Sync>"),
                ".clone()",
            ),
            (Style::Varied, _) => (format!("(&'a str, &'a dyn {port})"), ""),
        };
        let name = match style {
            Style::Plain => format!("slot{index}"),
            Style::Varied => format!("workspace_completion_observer_{index}"),
        };
        Self {
            name,
            port,
            ty,
            copy,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = if self.style == Style::Plain {
            "plain"
        } else {
            "varied"
        };
        write!(f, "{} × {}, {style}", self.lanes.len(), self.slots.len())
    }
}
