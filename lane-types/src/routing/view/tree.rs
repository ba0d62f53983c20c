//! Draws the lanes under their leads, as text.

use std::fmt::{self, Display, Formatter};

use super::RunView;
use crate::printable::Printable;
use crate::routing::{Router, Usd};

pub(super) struct Tree<'a>(pub(super) &'a Router);

impl Display for Tree<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A run whose lanes are all forgotten is still drawn, for what they cost.
        let is_lead = |run: &RunView<'_>| {
            run.as_lane().is_none() && (run.lanes().len() > 0 || run.lanes_cost() != Usd::ZERO)
        };
        let mut leads = self.0.runs().filter(is_lead).peekable();
        if leads.peek().is_none() {
            return writeln!(f, "no lanes");
        }
        for lead in leads {
            let id = Printable(lead.id());
            let name = Printable(lead.participant().name);
            writeln!(f, "{id}  {name}  {}  {}", lead.state(), Costs(lead))?;
            draw_lanes(f, lead, "")?;
        }
        Ok(())
    }
}

fn draw_lanes(f: &mut Formatter<'_>, lead: RunView<'_>, indent: &str) -> fmt::Result {
    let mut lanes = lead.lanes().peekable();
    while let Some(lane) = lanes.next() {
        let (branch, below) = match lanes.peek() {
            Some(_) => ("├─", "│  "),
            None => ("└─", "   "),
        };
        writeln!(
            f,
            "{indent}{branch} {}  {}  {}, delivery {}  {}",
            Printable(lane.id()),
            Printable(&lane.heading()),
            lane.state(),
            lane.delivery(),
            Costs(lane.run()),
        )?;
        draw_lanes(f, lane.run(), &format!("{indent}{below}"))?;
    }
    Ok(())
}

struct Costs<'a>(RunView<'a>);

impl Display for Costs<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(run) = self;
        let own = run.cost();
        let below = run.lanes_cost();
        write!(f, "{}{}", if own.estimated { "~" } else { "" }, own.usd)?;
        if below != Usd::ZERO {
            write!(f, " + {below} in lanes")?;
        }
        Ok(())
    }
}
