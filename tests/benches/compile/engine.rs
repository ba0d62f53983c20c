//! A made-up engine of any size: its names, field types and cells.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Style {
    /// Short names and `&dyn` slots. Half the cells are bound, the rest declined for one reason.
    Plain,
    /// Long names, doc comments, a type parameter, four kinds of slot and five postures.
    Varied,
    /// As `Plain`, but one slot in four is an `Arc`, the host keeps every port in one, and there is
    /// a reason for every three declined cells. So every argument can unwind.
    Owned,
    /// A quarter of the fields are flags and a quarter values. Some cells are fixed, and every
    /// fourth lane is a child with `#[parents]`.
    Valued,
    /// As `Valued`, with long names and doc comments, and twenty fields that every lane shares.
    Real,
}

impl Style {
    pub(crate) const AT_EACH_SIZE: [Self; 4] =
        [Self::Plain, Self::Varied, Self::Owned, Self::Valued];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Bound,
    Conditional,
    Fixed,
    Inherited,
    /// With one of the lane's reasons.
    Declined(usize),
    Deferred,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Slot,
    Flag,
    Value,
}

pub(crate) struct Engine {
    pub(crate) style: Style,
    pub(crate) slots: Vec<Slot>,
    pub(crate) lanes: Vec<Lane>,
}

pub(crate) struct Slot {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(crate) is_shared: bool,
    pub(crate) port: String,
    /// What its setter takes.
    pub(crate) ty: String,
    /// The type of the host's field.
    pub(crate) stored: String,
    /// What goes before and after the host's field to get a `ty`.
    pub(crate) borrow: &'static str,
    pub(crate) copy: &'static str,
    /// What a lane fixes it to.
    pub(crate) fixed: &'static str,
}

pub(crate) struct Lane {
    pub(crate) name: String,
    pub(crate) authority: &'static str,
    pub(crate) cells: Vec<Cell>,
}

impl Engine {
    pub(crate) fn new(lanes: usize, capabilities: usize, style: Style) -> Self {
        let mut random = fastrand::Rng::with_seed(7);
        let slots: Vec<_> = (0..capabilities)
            .map(|index| Slot::new(index, style))
            .collect();
        let lanes = (0..lanes).map(|index| {
            let (is_fork, mut declined) = (index % 4 == 3, 0);
            let cell = |slot: &Slot| match (style, random.u8(..20)) {
                (Style::Plain | Style::Owned, ..10) | (Style::Varied, ..2) => Cell::Bound,
                (Style::Plain, _) => Cell::Declined(0),
                (Style::Owned, _) => {
                    declined += 1;
                    Cell::Declined((declined - 1) / 3)
                }
                (Style::Varied, 2..8) if is_fork => Cell::Inherited,
                (Style::Varied, 2..8) => Cell::Bound,
                (Style::Varied, 8..11) => Cell::Conditional,
                (Style::Varied, 11) => Cell::Deferred,
                (Style::Varied, reason) => Cell::Declined(usize::from(reason % 2)),
                (Style::Valued | Style::Real, roll) => slot.valued_cell(index == 0, is_fork, roll),
            };
            Lane {
                name: match style {
                    Style::Varied => format!("SupervisedFleetWorkerSession{index}"),
                    _ => format!("Lane{index}"),
                },
                authority: ["Own", "Redispatch", "Own", "Parent"][index % 4],
                cells: slots.iter().map(cell).collect(),
            }
        });
        let lanes = lanes.collect();
        Self {
            style,
            slots,
            lanes,
        }
    }

    /// The parameters and the arguments of each generic item.
    pub(crate) fn generics(&self) -> (&'static str, &'static str) {
        match self.style {
            Style::Varied => ("<'a, M: Handle>", "<'a, M>"),
            _ => ("<'a>", "<'a>"),
        }
    }

    pub(crate) fn docs(&self, about: &str) -> String {
        if !matches!(self.style, Style::Varied | Style::Real) {
            return String::new();
        }
        format!(
            "/// What `{about}` does for a turn, in a sentence of about the usual length.\n///\n\
             /// A second paragraph says when the loop consults it, and what may go wrong.\n"
        )
    }
}

impl Slot {
    fn new(index: usize, style: Style) -> Self {
        let port = format!("Port{index}");
        let shared = format!("std::sync::Arc<dyn {port} + Send + Sync>");
        let is_shared = style == Style::Real && index < 20;
        let (kind, ty, copy, fixed) = match (style, index % 8) {
            (_, 0 | 2 | 4 | 6) if is_shared => (Kind::Value, shared.clone(), ".clone()", ""),
            _ if is_shared => (Kind::Value, format!("&'a dyn {port}"), "", ""),
            (Style::Varied, 0 | 4) => (Kind::Slot, "&'a M".to_owned(), "", ""),
            (Style::Varied | Style::Owned, 2 | 6) => (Kind::Slot, shared.clone(), ".clone()", ""),
            (Style::Varied, 3 | 7) => (Kind::Slot, format!("(&'a str, &'a dyn {port})"), "", ""),
            (Style::Valued | Style::Real, 1 | 5) => (Kind::Flag, "bool".to_owned(), "", "true"),
            (Style::Valued | Style::Real, 3) => (Kind::Value, "u32".to_owned(), "", "1 << 10"),
            (Style::Valued | Style::Real, 7) => (
                Kind::Value,
                "String".to_owned(),
                ".clone()",
                "String::new()",
            ),
            _ => (Kind::Slot, format!("&'a dyn {port}"), "", ""),
        };
        let is_lent = style == Style::Owned && copy.is_empty();
        Self {
            name: match style {
                Style::Varied | Style::Real => format!("workspace_completion_observer_{index}"),
                _ => format!("slot{index}"),
            },
            kind,
            is_shared,
            port,
            stored: if is_lent { shared } else { ty.clone() },
            ty,
            borrow: if is_lent { "&*" } else { "" },
            copy,
            fixed,
        }
    }

    /// The first lane is every child's parent, so it holds everything.
    fn valued_cell(&self, is_first: bool, is_fork: bool, roll: u8) -> Cell {
        match (self.kind, roll) {
            _ if self.is_shared && is_fork => Cell::Inherited,
            _ if is_first || self.is_shared => Cell::Bound,
            (_, ..10) if is_fork => Cell::Inherited,
            (_, ..8) | (Kind::Value, ..12) => Cell::Bound,
            (Kind::Value, _) | (Kind::Flag, 11..14) => Cell::Fixed,
            (_, 8..11) => Cell::Conditional,
            _ => Cell::Declined(0),
        }
    }

    /// Its type in the capabilities struct.
    pub(crate) fn field(&self) -> String {
        match self.kind {
            Kind::Slot => format!("Option<{}>", self.ty),
            Kind::Flag | Kind::Value => self.ty.clone(),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = format!("{:?}", self.style).to_lowercase();
        write!(f, "{} × {}, {style}", self.lanes.len(), self.slots.len())
    }
}
