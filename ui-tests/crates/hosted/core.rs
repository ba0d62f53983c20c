// The declaration, the loop, and the one lane that the loop itself assembles.

use protocol::Lane;
use renamed::ResolveError;

pub trait Gate: Sync {
    fn is_open(&self) -> bool;
}

impl Gate for bool {
    fn is_open(&self) -> bool {
        *self
    }
}

#[renamed::lane_matrix(crate = renamed, witnesses, async_resolve)]
pub mod turn {
    #[capabilities]
    pub struct Capabilities<'a, G: super::Gate + ?Sized = dyn super::Gate> {
        #[capability(restriction)]
        pub gate: Option<&'a G>,
    }

    #[lanes(remote = super::Lane)]
    enum Lane {
        #[lane(host = cli)]
        #[resume(Own)]
        #[bound(gate)]
        Lead,

        #[lane(host = server)]
        #[resume(Redispatch)]
        #[bound(gate)]
        Serve,

        #[lane(host = core)]
        #[parents(Lead, Serve)]
        #[resume(Parent, declined(reason = "its answer is its whole result"))]
        #[inherited(gate)]
        Fork,
    }
}

/// Whether the turn may run and can be picked up again.
pub fn run(assembly: &turn::Assembly<'_, bool>) -> (bool, bool) {
    (
        assembly.gate.is_none_or(Gate::is_open),
        assembly.resume().is_some(),
    )
}

pub fn report(lane: Lane, resolved: Result<turn::Assembly<'_, bool>, ResolveError<Lane, ()>>) {
    let outcome = match resolved {
        Ok(assembly) => format!("{:?}", assembly.names()),
        Err(ResolveError::OtherHost { host, .. }) => format!("assembled by {host}"),
        Err(ResolveError::NeedsParent { .. }) => "needs a parent".to_owned(),
        Err(error) => format!("{error:?}"),
    };
    println!("{}: {outcome}", turn::name(lane));
}

#[cfg(test)]
renamed::require_witnesses!(turn, host = core);

#[cfg(test)]
mod tests {
    use super::{Lane, run, turn};

    #[renamed::witness(turn, Fork(gate), harmless = "it has no tools")]
    #[test]
    fn a_fork_waits_at_its_parents_gate() {
        let parent = turn::fixture(Lane::Serve).gate(&false).build();
        assert_eq!(
            run(&turn::lanes::Fork::builder(&parent).unwrap().build()),
            (false, false)
        );
    }
}
