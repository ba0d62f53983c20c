//! The host: it owns the ports, and lends them to each turn.

use lane_types::durability::Records;

use crate::adapters::{
    Approved, Backup, Cancellation, Inbox, Index, PauseLock, Percent, Scores, Subscription, Tokens,
    WorkspaceHooks,
};
use crate::ports::{Approval, Approvals, Budget, Bus, Calibration, Hooks, Requery, Sandbox};

pub(crate) struct Host {
    pub(crate) records: Records,
    pub(crate) first_model: &'static str,
    pub(crate) pause: PauseLock,
    pub(crate) inbox: Inbox,
    pub(crate) hooks: Option<WorkspaceHooks>,
    pub(crate) approved: Approved,
    pub(crate) calibration: Percent,
    /// For the model that a remote client chose, if the host has measured it.
    pub(crate) client_calibration: Option<Percent>,
    pub(crate) subscription: Option<Subscription>,
    pub(crate) scores: Scores,
    pub(crate) backup: Backup,
    pub(crate) index: Option<Index>,
    pub(crate) cancellation: Cancellation,
    /// The person's own cap, if they set one.
    pub(crate) cap: Option<Tokens>,
    /// What unattended work may spend. It always has a limit.
    pub(crate) allowance: Tokens,
    pub(crate) approval: Approval,
    pub(crate) web: bool,
    /// The person's own sandbox, unless they chose full access.
    pub(crate) sandbox: Option<Sandbox>,
    /// The sandbox that a fork asks for. It gets the tighter of this and its parent's.
    pub(crate) fork_sandbox: Option<Sandbox>,
}

impl Host {
    /// A workspace with hooks and an index, where nobody has set a cap or subscribed to events.
    pub(crate) fn new(records: Records) -> Self {
        Self {
            records,
            first_model: "large",
            pause: PauseLock::default(),
            inbox: Inbox::default(),
            hooks: Some(WorkspaceHooks),
            approved: Approved(&["deploy"]),
            calibration: Percent(150),
            client_calibration: None,
            subscription: None,
            scores: Scores::default(),
            backup: Backup("small"),
            index: Some(Index(&["a release needs a changelog"])),
            cancellation: Cancellation::default(),
            cap: None,
            allowance: Tokens::new(1_000_000_000),
            approval: Approval::Ask,
            web: true,
            sandbox: Some(Sandbox::Workspace),
            fork_sandbox: None,
        }
    }

    // `&T` coerces to `&dyn Port` by itself. Inside an `Option` it needs the cast.

    pub(crate) fn hooks(&self) -> Option<&dyn Hooks> {
        self.hooks.as_ref().map(|hooks| hooks as _)
    }

    pub(crate) fn hook_approvals(&self) -> Option<&dyn Approvals> {
        self.hooks.as_ref().map(|_| &self.approved as _)
    }

    pub(crate) fn client_calibration(&self) -> Option<&dyn Calibration> {
        self.client_calibration.as_ref().map(|percent| percent as _)
    }

    pub(crate) fn subscription(&self) -> Option<&dyn Bus> {
        self.subscription.as_ref().map(|bus| bus as _)
    }

    pub(crate) fn index(&self) -> Option<&dyn Requery> {
        self.index.as_ref().map(|index| index as _)
    }

    pub(crate) fn cap(&self) -> Option<&dyn Budget> {
        self.cap.as_ref().map(|cap| cap as _)
    }
}
