//! The assembly sites: six behind `resolve`, one for forks and one for plugins.

use std::fmt::Display;

use lane_types::ResumeAuthority;
use lane_types::durability::{
    Ending, Error, Frame, FrameReader, Opened, ParentWriter, Records, RedispatchWriter, ResumePoint,
};
use lane_types::plugins::{Assembled, Grant};

use crate::adapters::EditsAreTested;
use crate::turn::{self, Durability, Ready, TurnCapabilities, lanes};
use crate::{Fallible, host::Host, ports::Step};

/// The inputs of one turn.
pub(crate) struct Request<'a> {
    pub(crate) host: &'a Host,
    pub(crate) records: &'a Records,
    pub(crate) key: &'a str,
    /// The frame that a supervisor wants the next attempt to start from.
    pub(crate) seed: Option<&'a Frame<Step>>,
    /// Filled in when a frame writer is opened, for whoever made the request.
    pub(crate) reader: Option<FrameReader<Step>>,
}

/// Add a lane to the declaration, and this fails to build until the lane has its method.
impl<'a> turn::Resolve<'a> for &mut Request<'a> {
    type Error = Error;

    fn lead(self) -> Result<Ready<'a, lanes::Lead>, Error> {
        let host = self.host;
        Ok(lanes::Lead::builder()
            .gate(&host.pause)
            .steering(&host.inbox)
            .maybe_hooks(host.hooks())
            .maybe_hook_approvals(host.hook_approvals())
            .calibration(&host.calibration)
            .outcomes(&host.scores)
            .fallback(&host.backup)
            .maybe_requery(host.index())
            .maybe_budget(host.cap())
            .approval(host.approval)
            .maybe_web(host.web)
            .maybe_sandbox(host.sandbox)
            .resume_own(self.resume_point(turn::BuiltinLane::Lead)?)
            .ready())
    }

    fn resume(self) -> Result<Ready<'a, lanes::Resume>, Error> {
        let host = self.host;
        Ok(lanes::Resume::builder()
            .maybe_hooks(host.hooks())
            .calibration(&host.calibration)
            .maybe_budget(host.cap())
            .maybe_sandbox(host.sandbox)
            .resume_own(self.resume_point(turn::BuiltinLane::Resume)?)
            .ready())
    }

    fn sub_session(self) -> Result<Ready<'a, lanes::SubSession>, Error> {
        let host = self.host;
        Ok(lanes::SubSession::builder()
            .gate(&host.pause)
            .steering(&host.inbox)
            .maybe_hooks(host.hooks())
            .calibration(&host.calibration)
            .maybe_budget(host.cap())
            .approval(host.approval)
            .maybe_web(host.web)
            .maybe_sandbox(host.sandbox)
            .resume_parent(self.parent_writer(turn::BuiltinLane::SubSession)?)
            .ready())
    }

    fn fleet_worker(self) -> Result<Ready<'a, lanes::FleetWorker>, Error> {
        let host = self.host;
        Ok(lanes::FleetWorker::builder()
            .gate(&host.pause)
            .maybe_hooks(host.hooks())
            .calibration(&host.calibration)
            .budget(&host.allowance)
            .resume_redispatch(self.redispatch_writer(turn::BuiltinLane::FleetWorker)?)
            .ready())
    }

    fn pipeline_stage(self) -> Result<Ready<'a, lanes::PipelineStage>, Error> {
        let host = self.host;
        Ok(lanes::PipelineStage::builder()
            .gate(&host.pause)
            .steering(&host.inbox)
            .maybe_hooks(host.hooks())
            .calibration(&host.calibration)
            .halt(&host.cancellation)
            .completion_gate(&EditsAreTested)
            .budget(&host.allowance)
            .resume_redispatch(self.redispatch_writer(turn::BuiltinLane::PipelineStage)?)
            .ready())
    }

    fn serve_session(self) -> Result<Ready<'a, lanes::ServeSession>, Error> {
        let host = self.host;
        Ok(lanes::ServeSession::builder()
            .gate(&host.pause)
            .steering(&host.inbox)
            .maybe_calibration(host.client_calibration())
            .maybe_bus(host.subscription())
            .maybe_requery(host.index())
            .maybe_budget(host.cap())
            .approval(host.approval)
            .resume_own(self.resume_point(turn::BuiltinLane::ServeSession)?)
            .ready())
    }
}

impl<'a> Request<'a> {
    pub(crate) fn new(host: &'a Host, key: &'a str) -> Self {
        Self {
            host,
            records: &host.records,
            key,
            seed: None,
            reader: None,
        }
    }

    /// A fork takes no port from the host: it holds its parent's, and may ask for a tighter sandbox.
    pub(crate) fn fork<'p>(&mut self, parent: &turn::Held<'p>) -> Fallible<turn::Assembly<'p>> {
        Ok(lanes::SubagentFork::builder(parent)?
            .maybe_sandbox(self.host.fork_sandbox)
            .resume_parent(self.parent_writer(turn::BuiltinLane::SubagentFork)?)
            .build())
    }

    /// Offers a plugin lane all that the host has. It keeps the powers that it was granted, and
    /// every restriction and value.
    pub(crate) fn plugin(&mut self, grant: &Grant) -> Fallible<Assembled<turn::Assembly<'a>>> {
        let host = self.host;
        let offer = TurnCapabilities {
            gate: Some(&host.pause),
            steering: Some(&host.inbox),
            hooks: host.hooks(),
            hook_approvals: host.hook_approvals(),
            calibration: Some(&host.calibration),
            bus: host.subscription(),
            outcomes: Some(&host.scores),
            fallback: Some(&host.backup),
            requery: host.index(),
            halt: Some(&host.cancellation),
            completion_gate: Some(&EditsAreTested),
            budget: Some(&host.allowance),
            approval: host.approval,
            web: host.web,
            sandbox: host.sandbox,
        };
        let lane = grant.id();
        let handle = match grant.authority() {
            ResumeAuthority::Own => Durability::Own(self.resume_point(lane)?),
            ResumeAuthority::Parent => Durability::Parent(self.parent_writer(lane)?),
            ResumeAuthority::Redispatch => Durability::Redispatch(self.redispatch_writer(lane)?),
        };
        Ok(grant.assemble(offer, handle)?)
    }

    /// Carries on from an attempt that did not complete, and otherwise starts fresh.
    fn resume_point(&self, lane: impl Display) -> Result<ResumePoint<Step>, Error> {
        match self.records.own(self.key, lane)? {
            Opened::Fresh(point) => Ok(point),
            Opened::Leftovers(leftovers) => match leftovers.last().ending {
                Some(Ending::Completed) => leftovers.start_fresh(),
                _ => leftovers.carry_on(),
            },
        }
    }

    fn parent_writer(&mut self, lane: impl Display) -> Result<ParentWriter<Step>, Error> {
        let (writer, reader) = self.records.parent(self.key, lane)?;
        self.reader = Some(reader);
        Ok(writer)
    }

    fn redispatch_writer(&mut self, lane: impl Display) -> Result<RedispatchWriter<Step>, Error> {
        let (writer, reader) = match self.seed {
            Some(frame) => self.records.redispatch_from(frame)?,
            None => self.records.redispatch(self.key, lane)?,
        };
        self.reader = Some(reader);
        Ok(writer)
    }
}
