//! The traits whose `on_unimplemented` texts are a site's errors.

use std::{collections::HashMap, fmt::Write};

use super::messages::Message;

/// Where the errors at a declaration's sites get their words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    /// Each lane has traits of its own, and their messages spell out its name.
    PerLane,
    /// Lanes share a trait if its message differs only in the lane, which rustc prints from its type.
    /// A large matrix is cheaper to check this way.
    Shared,
    /// The library's traits, whose messages are vaguer. The module has `no_implicit_prelude`, which
    /// hides the attribute that would give a trait of ours its message.
    Library,
}

/// A trait to put in a bound, by the arguments that it takes.
pub(super) enum MessageTrait {
    /// It is one lane's, and takes none.
    Own(String),
    /// It takes the lane.
    Shared(String),
    /// The library's trait for this error, which takes the declaration and the lane.
    Library,
}

/// The two kinds of trait.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// May the site call this setter? The answer is always no.
    MayCall,
    /// Is this cell set? Only the state `Done` says yes.
    IsSet,
}

pub(super) struct MessageTraits {
    pub(super) wording: Wording,
    /// The name of each trait that lanes share, by its message.
    shared: HashMap<Message, String>,
    count: usize,
    /// The code of the traits so far.
    pub(super) declarations: String,
}

impl MessageTraits {
    pub(super) fn new(wording: Wording) -> Self {
        Self {
            wording,
            shared: HashMap::new(),
            count: 0,
            declarations: String::new(),
        }
    }

    /// The trait for a message that no other lane would have, such as one with the author's reason.
    pub(super) fn own(&mut self, question: Question, message: &Message) -> MessageTrait {
        match self.wording {
            Wording::PerLane | Wording::Shared => {
                MessageTrait::Own(self.declare(question, message, ""))
            }
            Wording::Library => MessageTrait::Library,
        }
    }

    /// The trait for a message that has its lane from `LaneRules::name`.
    pub(super) fn shareable(&mut self, question: Question, message: Message) -> MessageTrait {
        if self.wording != Wording::Shared {
            return self.own(question, &message);
        }
        if let Some(name) = self.shared.get(&message) {
            return MessageTrait::Shared(name.clone());
        }
        let name = self.declare(question, &message, "<L>");
        self.shared.insert(message, name.clone());
        MessageTrait::Shared(name)
    }

    /// Declares a new trait, and gives its name.
    fn declare(&mut self, question: Question, message: &Message, params: &str) -> String {
        let (stem, implementor) = match question {
            // For a trait with no impl, rustc would advise adding one. It lists none for a private type.
            Question::MayCall => ("MayCall", "Nobody"),
            Question::IsSet => ("IsSet", "Done"),
        };
        let name = format!("{stem}{}", self.count);
        self.count += 1;
        let Message {
            headline,
            label,
            note,
        } = message;
        let note = match note {
            Some(note) => format!(", note = {note:?}"),
            None => String::new(),
        };
        let _ = write!(
            self.declarations,
            "#[diagnostic::on_unimplemented(message = {headline:?}, label = {label:?}{note})]
            pub trait {name}{params} {{}}
            impl{params} {name}{params} for {implementor} {{}}"
        );
        name
    }
}
