//! `Resolve` and `resolve`, implemented in another crate than the declaration.

use std::error::Error;
use std::num::ParseIntError;

use lane_tests::sample::Labelled;
use lane_tests::sample::turn::{self, BuiltinLane, Ready, Resolve, lanes};
use lane_types::{ResolveError, TurnLane};

/// It owns its ports, and lends them.
struct Host {
    gate: Labelled,
    store: Labelled,
}

/// One call's inputs.
struct Request<'a> {
    host: &'a Host,
    session: String,
}

impl<'a> Resolve<'a> for Request<'a> {
    type Error = ParseIntError;

    fn lead(self) -> Result<Ready<'a, lanes::Lead>, ParseIntError> {
        let builder = lanes::Lead::builder()
            .gate(&self.host.gate)
            .maybe_hooks(None);
        Ok(builder
            .maybe_hook_approvals(None)
            .resume_own(&self.host.store)
            .ready())
    }

    fn serve(self) -> Result<Ready<'a, lanes::Serve>, ParseIntError> {
        let gate = &self.host.gate;
        Ok(lanes::Serve::builder()
            .halt(std::sync::Arc::new(Labelled("halt")))
            .maybe_resume_own((self.session.parse::<u32>()? > 0).then_some(&self.host.store))
            .gate(gate)
            .hooks((gate, gate))
            .hook_approvals(gate)
            .bus(gate)
            .ready())
    }

    fn fleet_worker(self) -> Result<Ready<'a, lanes::FleetWorker>, ParseIntError> {
        Ok(lanes::FleetWorker::builder().resume_redispatch().ready())
    }
}

static HOST: Host = Host {
    gate: Labelled("gate"),
    store: Labelled("store"),
};

fn request(session: &str) -> Request<'static> {
    Request {
        host: &HOST,
        session: session.to_owned(),
    }
}

#[test]
fn resolve_picks_each_lanes_own_site() {
    for (lane, slots) in [
        (BuiltinLane::Lead, 1),
        (BuiltinLane::Serve, 5),
        (BuiltinLane::FleetWorker, 0),
    ] {
        let assembly = turn::resolve(request("1"), lane).unwrap();
        assert_eq!(
            (assembly.lane(), assembly.names().len()),
            (TurnLane::Builtin(lane), slots)
        );
    }
    assert_eq!(
        request("1").lead().unwrap().into_assembly().names(),
        ["gate"]
    );
}

#[test]
fn resolve_says_why_a_lane_has_no_site() {
    let error = |lane| turn::resolve(request("1"), lane).unwrap_err();
    let (lane, reason) = (BuiltinLane::Batch, "batch runs moved into a plugin");
    assert_eq!(error(lane), ResolveError::Retired { lane, reason });
    assert_eq!(
        error(lane).to_string(),
        "lane `batch` is retired: batch runs moved into a plugin"
    );
    for lane in [BuiltinLane::SubagentFork, BuiltinLane::Scout] {
        assert_eq!(error(lane), ResolveError::NeedsParent { lane });
    }
}

#[test]
fn the_hosts_error_comes_through_unchanged() {
    let error = turn::resolve(request("x"), BuiltinLane::Serve).unwrap_err();
    let cause = "x".parse::<u32>().unwrap_err();
    assert_eq!(error, ResolveError::Host(cause.clone()));
    assert_eq!(Box::<dyn Error>::from(error).to_string(), cause.to_string());
}
