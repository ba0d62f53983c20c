//! The tour: the table, a turn on each lane, then a routed run.

pub(crate) mod routed;

use std::io::{self, Write};
use std::process::ExitCode;

use lane_types::durability::{MemoryStore, Records};
use lane_types::report::Report;

use crate::adapters::Subscription;
use crate::model::{Cue, Model, Reply};
use crate::runner::{Finished, run_lane, supervise};
use crate::turn::{BuiltinLane, MATRIX};
use crate::{Fallible, host::Host, ports::Sandbox, request::Request};

pub(crate) fn run() -> super::Outcome {
    let out = &mut io::stdout().lock();
    write!(out, "{}", Report::new(&MATRIX).text())?;

    let host = Host {
        subscription: Some(Subscription::default()),
        fork_sandbox: Some(Sandbox::ReadOnly),
        ..Host::new(Records::new(MemoryStore::default()))
    };
    writeln!(out, "\nA turn on each lane")?;
    for lane in BuiltinLane::ALL {
        for finished in turns_on(&host, lane)? {
            write_turn(out, &finished)?;
        }
    }

    writeln!(out, "\nA routed run, executed on a Parent lane")?;
    let (finished, router) = routed::run(&host, calls(["edit", "test"]))?;
    write_turn(out, &finished)?;
    write!(out, "\n{}", router.tree())?;
    Ok(ExitCode::SUCCESS)
}

fn turns_on(host: &Host, lane: BuiltinLane) -> Fallible<Vec<Finished>> {
    let key = lane.name();
    let run = |model| run_lane(Request::new(host, key), lane, model);
    let fetch = || Cue::Reply(Reply::Fetch("release"));
    Ok(match lane {
        // It forks in the middle of its turn. The fork's narrowed sandbox refuses it a tool that
        // the lead may use. Then the fork dies, and the lead carries on.
        BuiltinLane::Lead => {
            host.inbox.send("keep it short");
            let fork = Cue::Reply(Reply::Fork {
                key: "explore".into(),
                model: Model::following([Cue::call("read"), Cue::call("edit"), Cue::Panic]),
            });
            vec![run(Model::following([
                fetch(),
                fork,
                Cue::call("edit"),
                Cue::call("deploy"),
            ]))?]
        }
        // It ran inside the lead's turn.
        BuiltinLane::SubagentFork => vec![],
        // Its second attempt keeps the step of the first.
        BuiltinLane::Resume => vec![
            run(Model::following([Cue::call("read"), Cue::Outage]))?,
            run(calls(["edit"]))?,
        ],
        BuiltinLane::SubSession => {
            let browse = Cue::Reply(Reply::Browse("the release notes"));
            vec![run(Model::following([
                browse,
                Cue::call("deploy"),
                Cue::call("push"),
            ]))?]
        }
        // It dies, and its supervisor runs it again from its frame.
        BuiltinLane::FleetWorker => supervise(host, lane, key, |so_far| match so_far {
            [] => Model::following([Cue::call("read"), Cue::Panic]),
            _ => calls(["test"]),
        })?,
        BuiltinLane::PipelineStage => {
            let script = [
                Cue::call("edit"),
                Cue::Reply(Reply::Done),
                Cue::call("test"),
            ];
            vec![run(Model::following(script))?]
        }
        BuiltinLane::ServeSession => vec![run(Model::following([fetch()]))?],
    })
}

fn calls<const N: usize>(tools: [&'static str; N]) -> Model {
    Model::following(tools.map(Cue::call))
}

fn write_turn(out: &mut impl Write, finished: &Finished) -> io::Result<()> {
    writeln!(out, "\n{}", super::run::holdings(finished))?;
    for (number, step) in (1..).zip(&finished.frame.transcript) {
        for instruction in &step.heard {
            writeln!(out, "     heard {instruction:?}")?;
        }
        writeln!(out, "  {number}. {}", step.text)?;
    }
    writeln!(out, "  {finished}")?;
    finished
        .forks
        .iter()
        .try_for_each(|fork| write_turn(out, fork))
}
