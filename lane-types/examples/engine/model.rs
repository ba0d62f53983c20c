//! A model that follows a script, so that the engine runs without a network.

use std::{panic, process};

/// What the model asks the loop to do next.
pub(crate) enum Reply {
    Call(&'static str),
    /// Look a topic up in the workspace's index.
    Fetch(&'static str),
    /// Fetch a page from the web.
    Browse(&'static str),
    /// Hand part of the work to a fork, which records under `key` and follows its own script.
    Fork {
        key: String,
        model: Model,
    },
    GiveUp(&'static str),
    Done,
}

/// What happens at one call to the model.
pub(crate) enum Cue {
    Reply(Reply),
    /// The call fails.
    Outage,
    /// The turn panics, as it would on a bug.
    Panic,
    /// The process dies, with no chance to clean up.
    Abort,
}

impl Cue {
    pub(crate) fn call(tool: &'static str) -> Self {
        Self::Reply(Reply::Call(tool))
    }
}

/// The model did not answer.
pub(crate) struct Outage;

pub(crate) struct Model {
    script: Box<dyn Iterator<Item = Cue>>,
    /// How many steps it can be shown. The loop cuts a longer transcript to its last ones.
    pub(crate) window: Option<usize>,
}

impl Model {
    /// Once the script has run out, the model says that it is done.
    pub(crate) fn following(script: impl IntoIterator<Item = Cue> + 'static) -> Self {
        let script = Box::new(script.into_iter());
        Self {
            script,
            window: None,
        }
    }

    pub(crate) fn reply(&mut self) -> Result<Reply, Outage> {
        match self.script.next() {
            None => Ok(Reply::Done),
            Some(Cue::Reply(reply)) => Ok(reply),
            Some(Cue::Outage) => Err(Outage),
            // Unwinds as `panic!` does, without printing a message.
            Some(Cue::Panic) => panic::resume_unwind(Box::new("a scripted panic")),
            Some(Cue::Abort) => process::abort(),
        }
    }
}
