//! The declaration: what each of the seven lanes decided about each of the fifteen capabilities
//! in which they differ.

/// The engine's lanes and capabilities.
#[lane_types::lane_matrix(witnesses)]
pub(crate) mod turn {
    use lane_types::durability::Handle;

    use crate::host::Host;
    use crate::ports::{
        Approval, Approvals, Budget, Bus, Calibration, CompletionGate, Fallback, Gate, Halt, Hooks,
        Outcomes, Requery, Sandbox, Steering, Step,
    };

    /// Where the declaration's expressions find their ports.
    #[context]
    pub(crate) type Context<'a> = &'a Host;

    /// What the turn loop is assembled from.
    #[capabilities]
    pub(crate) struct TurnCapabilities<'a> {
        /// The model that a turn asks first.
        #[capability(shared = context.first_model)]
        pub(crate) first_model: &'static str,
        /// Waits between steps while the turn is paused.
        #[capability(restriction)]
        pub(crate) gate: Option<&'a dyn Gate>,
        /// Takes instructions given mid-turn.
        #[capability(participation = steering)]
        pub(crate) steering: Option<&'a dyn Steering>,
        /// Runs the workspace's checks around a tool call.
        #[capability(restriction)]
        pub(crate) hooks: Option<&'a dyn Hooks>,
        /// Asks when a hook wants approval. Without it, such a call is refused.
        #[capability(participation = steering, requires(hooks))]
        pub(crate) hook_approvals: Option<&'a dyn Approvals>,
        /// Corrects token estimates.
        #[capability(participation = steering)]
        pub(crate) calibration: Option<&'a dyn Calibration>,
        /// Tells observers of each step.
        #[capability(participation = observer, sync_only)]
        pub(crate) bus: Option<&'a dyn Bus>,
        /// Records how each model call went.
        #[capability(participation = steering)]
        pub(crate) outcomes: Option<&'a dyn Outcomes>,
        /// Picks another model after a failure.
        #[capability(participation = steering)]
        pub(crate) fallback: Option<&'a dyn Fallback>,
        /// Fetches fresh context mid-turn.
        #[capability(participation = steering)]
        pub(crate) requery: Option<&'a dyn Requery>,
        /// Ends the turn early.
        #[capability(power, exclusive)]
        pub(crate) halt: Option<&'a dyn Halt>,
        /// May refuse "done".
        #[capability(power)]
        pub(crate) completion_gate: Option<&'a dyn CompletionGate>,
        /// Caps the tokens that the turn may spend.
        #[capability(restriction)]
        pub(crate) budget: Option<&'a dyn Budget>,
        /// Whether a tool call asks first.
        pub(crate) approval: Approval,
        /// Whether the model may fetch from the web.
        #[capability(power)]
        pub(crate) web: bool,
        /// Which tools may run.
        #[capability(restriction, narrow = Ord::min)]
        pub(crate) sandbox: Option<Sandbox>,
    }

    /// What a lane commits its steps through.
    #[resume]
    pub(crate) type Resume<L> = Handle<Step, L>;

    const HAS_HOOKS: &str = "the workspace configures hooks";
    const HAS_INDEX: &str = "the workspace has a context index";
    const HAS_CAP: &str = "the person set a token cap";
    const HAS_WEB: &str = "the person's settings allow it";
    const HAS_SANDBOX: &str = "the person has not chosen full access";
    const SETTINGS: &str = "the person's settings";
    const NOBODY_ANSWERS: &str = "nobody is there to answer, so a question would hang it";
    const STAYS_IN_ITS_TREE: &str = "work that nobody watches stays in its working tree";
    const UNREAD_PAGES: &str = "a page could steer it, and nobody would see that";
    const UNATTENDED: &str = "nobody is there to answer, so a hook's question counts as a refusal";
    const FRAME_TELLS: &str = "its reader learns of its steps from the terminal frame";
    const LEAD_RANKS: &str =
        "the figures rank models for a person's own turns, and this is not one";
    const PARENT_DECIDES: &str = "a failure goes to the parent, which decides what to try next";
    const RERUN: &str = "after a failure the supervisor runs it again on the same model";
    const PARENT_JUDGES: &str = "the parent judges the result; only a pipeline has an outside test";
    const PERSON_JUDGES: &str = "a person reads the result and decides when the work is over";
    const INDEX_PER_TREE: &str = "an index of the child's own working tree";

    /// The places where the turn loop is assembled.
    #[lanes]
    pub(crate) enum BuiltinLane {
        /// The turn that a person is typing at.
        #[resume(Own)]
        #[bound(gate, steering, calibration, outcomes, fallback)]
        #[conditional(hooks = context.hooks(), when = HAS_HOOKS)]
        #[conditional(hook_approvals = context.hook_approvals(), when = HAS_HOOKS)]
        #[conditional(requery = context.index(), when = HAS_INDEX)]
        #[conditional(budget = context.cap(), when = HAS_CAP)]
        #[declined(bus, reason = "its one observer is the person at the terminal")]
        #[declined(halt, completion_gate, reason = PERSON_JUDGES)]
        #[bound(approval, from = SETTINGS)]
        #[conditional(web = context.web, when = HAS_WEB)]
        #[conditional(sandbox = context.sandbox, when = HAS_SANDBOX)]
        Lead,

        /// A background turn, which picks up its own or a lead's unfinished work after a restart.
        #[resume(Own, continues(Lead))]
        #[bound(calibration)]
        #[conditional(hooks = context.hooks(), when = HAS_HOOKS)]
        #[conditional(budget = context.cap(), when = HAS_CAP)]
        #[declined(
            gate,
            steering,
            bus,
            reason = "nobody is there to pause, steer or watch it"
        )]
        #[escapes(gate, reason = "a pause ends with the process in which it was made")]
        #[declined(hook_approvals, reason = UNATTENDED)]
        #[declined(outcomes, reason = LEAD_RANKS)]
        #[declined(
            fallback,
            requery,
            reason = "it keeps the model and context it began with"
        )]
        #[declined(halt, completion_gate, reason = PERSON_JUDGES)]
        #[fixed(approval = Approval::Never, reason = NOBODY_ANSWERS)]
        #[declined(web, reason = UNREAD_PAGES)]
        #[conditional(sandbox = context.sandbox, when = HAS_SANDBOX)]
        Resume,

        /// A child with a session of its own, which a person can pause and steer.
        #[parents(Lead)]
        #[detached(
            reason = "it starts from a routed task or from the command line, not inside a turn"
        )]
        #[resume(Parent)]
        #[bound(gate, steering, calibration)]
        #[conditional(hooks = context.hooks(), when = HAS_HOOKS)]
        #[conditional(budget = context.cap(), when = HAS_CAP)]
        #[declined(
            hook_approvals,
            reason = "the approval prompt belongs to the lead's terminal"
        )]
        #[declined(bus, reason = FRAME_TELLS)]
        #[declined(outcomes, reason = LEAD_RANKS)]
        #[declined(fallback, reason = PARENT_DECIDES)]
        #[deferred(requery, issue = "ENG-12", waiting_on = INDEX_PER_TREE)]
        #[declined(halt, completion_gate, reason = PARENT_JUDGES)]
        #[bound(approval, from = "the person's settings, or a routed run's autonomy")]
        #[conditional(web = context.web, when = HAS_WEB)]
        #[conditional(sandbox = context.sandbox, when = HAS_SANDBOX)]
        SubSession,

        /// A child made in the middle of a turn, which works under its parent's controls.
        #[parents(
            Lead,
            SubSession,
            SubagentFork,
            FleetWorker,
            ServeSession,
            plugins,
            max_depth = 2
        )]
        #[resume(Parent)]
        #[inherited(
            gate,
            steering,
            hooks,
            hook_approvals,
            calibration,
            bus,
            outcomes,
            budget
        )]
        #[declined(fallback, reason = PARENT_DECIDES)]
        #[declined(requery, reason = "its parent chose the context for its one task")]
        #[declined(halt, completion_gate, reason = PARENT_JUDGES)]
        #[inherited(approval, web)]
        #[inherited(
            sandbox,
            narrowed = "a fork that only explores needs no more than to read"
        )]
        SubagentFork,

        /// One of many unattended workers under a supervisor.
        #[resume(Redispatch)]
        #[bound(gate, calibration, budget)]
        #[conditional(hooks = context.hooks(), when = HAS_HOOKS)]
        #[declined(
            steering,
            reason = "its task is fixed, so that a rerun does the same work"
        )]
        #[declined(hook_approvals, reason = UNATTENDED)]
        #[declined(bus, reason = FRAME_TELLS)]
        #[declined(outcomes, reason = LEAD_RANKS)]
        #[declined(fallback, reason = RERUN)]
        #[deferred(requery, issue = "ENG-12", waiting_on = INDEX_PER_TREE)]
        #[declined(
            halt,
            completion_gate,
            reason = "it runs until it is done or out of budget"
        )]
        #[fixed(approval = Approval::Never, reason = NOBODY_ANSWERS)]
        #[declined(web, reason = UNREAD_PAGES)]
        #[fixed(sandbox = Sandbox::Workspace, reason = STAYS_IN_ITS_TREE)]
        FleetWorker,

        /// One stage of a pipeline, whose result must pass a test.
        #[resume(Redispatch)]
        #[bound(gate, steering, calibration, halt, completion_gate, budget)]
        #[conditional(hooks = context.hooks(), when = HAS_HOOKS)]
        #[declined(hook_approvals, reason = UNATTENDED)]
        #[declined(bus, reason = FRAME_TELLS)]
        #[declined(outcomes, reason = LEAD_RANKS)]
        #[declined(fallback, reason = RERUN)]
        #[declined(
            requery,
            reason = "a stage sees only what the stage before it handed over"
        )]
        #[fixed(approval = Approval::Never, reason = NOBODY_ANSWERS)]
        #[declined(web, reason = UNREAD_PAGES)]
        #[fixed(sandbox = Sandbox::Workspace, reason = STAYS_IN_ITS_TREE)]
        PipelineStage,

        /// A turn that a remote client drives through the server.
        #[resume(Own)]
        #[bound(gate, steering)]
        #[conditional(
            calibration = context.client_calibration(),
            when = "the client uses a model that the host has measured"
        )]
        #[conditional(bus = context.subscription(), when = "the client subscribed to events")]
        #[conditional(requery = context.index(), when = HAS_INDEX)]
        #[conditional(budget = context.cap(), when = HAS_CAP)]
        #[declined(
            hooks,
            hook_approvals,
            reason = "a client may not set off the host's commands"
        )]
        #[declined(outcomes, fallback, reason = "the client chooses its own model")]
        #[declined(
            halt,
            completion_gate,
            reason = "the client decides when the work is over"
        )]
        #[bound(approval, from = SETTINGS)]
        #[declined(web, reason = "a client may not reach the host's network")]
        #[fixed(sandbox = Sandbox::Workspace, reason = "a client may not change the host")]
        ServeSession,
    }
}
