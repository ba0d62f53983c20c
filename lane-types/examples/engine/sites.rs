//! The assembly sites: six behind `resolve`, one for forks and one for plugins.

use lane_types::plugins::{Assembled, Grant};

use crate::adapters::EditsAreTested;
use crate::turn::{self, Ready, TurnCapabilities, lanes};
use crate::{Fallible, opening::Error, request::Request};

/// Add a lane to the declaration, and this fails to build until the lane has its method.
impl<'a> turn::Resolve<'a> for &Request<'a> {
    type Error = Error;

    fn lead(self) -> Result<Ready<'a, lanes::Lead>, Error> {
        let host = self.host;
        Ok(lanes::Lead::builder(host)
            .gate(&host.pause)
            .steering(&host.inbox)
            .calibration(&host.calibration)
            .outcomes(&host.scores)
            .fallback(&host.backup)
            .approval(host.approval)
            .resume_own(self.resume_point()?)
            .ready())
    }

    fn resume(self) -> Result<Ready<'a, lanes::Resume>, Error> {
        let host = self.host;
        Ok(lanes::Resume::builder(host)
            .calibration(&host.calibration)
            .resume_own(self.resume_point()?)
            .ready())
    }

    fn sub_session(self) -> Result<Ready<'a, lanes::SubSession>, Error> {
        let host = self.host;
        Ok(lanes::SubSession::builder(host)
            .gate(&host.pause)
            .steering(&host.inbox)
            .calibration(&host.calibration)
            .approval(host.approval)
            .resume_parent(self.parent_writer()?)
            .ready())
    }

    fn fleet_worker(self) -> Result<Ready<'a, lanes::FleetWorker>, Error> {
        let host = self.host;
        Ok(lanes::FleetWorker::builder(host)
            .gate(&host.pause)
            .calibration(&host.calibration)
            .budget(&host.allowance)
            .resume_redispatch(self.redispatch_writer()?)
            .ready())
    }

    fn pipeline_stage(self) -> Result<Ready<'a, lanes::PipelineStage>, Error> {
        let host = self.host;
        Ok(lanes::PipelineStage::builder(host)
            .gate(&host.pause)
            .steering(&host.inbox)
            .calibration(&host.calibration)
            .halt(&host.cancellation)
            .completion_gate(&EditsAreTested)
            .budget(&host.allowance)
            .resume_redispatch(self.redispatch_writer()?)
            .ready())
    }

    fn serve_session(self) -> Result<Ready<'a, lanes::ServeSession>, Error> {
        let host = self.host;
        Ok(lanes::ServeSession::builder(host)
            .gate(&host.pause)
            .steering(&host.inbox)
            .approval(host.approval)
            .resume_own(self.resume_point()?)
            .ready())
    }
}

impl<'a> Request<'a> {
    /// A fork takes no port from the host: it holds its parent's, and may ask for a tighter sandbox.
    pub(crate) fn fork<'p>(&self, parent: &turn::Held<'p>) -> Fallible<turn::Assembly<'p>> {
        Ok(lanes::SubagentFork::builder(parent)?
            .maybe_sandbox(self.host.fork_sandbox)
            .resume_parent(self.parent_writer()?)
            .build())
    }

    /// Offers a plugin lane all that the host has. It keeps the powers that it was granted, and
    /// every restriction, value and shared field.
    pub(crate) fn plugin(&self, grant: &Grant) -> Fallible<Assembled<turn::Assembly<'a>>> {
        let host = self.host;
        let offer = TurnCapabilities {
            first_model: host.first_model,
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
        Ok(grant.assemble(offer, self.plugin_handle(grant)?)?)
    }
}
