//! Where each setter applies. An editor lists every setter on every lane, and shows this beside it.

use proc_macro2::TokenStream;
use quote::quote;

use super::markdown::summary;
use crate::errors::list;
use crate::expand::Expansion;
use crate::expand::first_state::{Duty, duty, site_duty};
use crate::model::{Authority, Lane};

/// The `#[doc]` attributes of a cell's two setters.
pub(in crate::expand) struct SetterDocs {
    pub(in crate::expand) plain: TokenStream,
    /// `None` if no lane may call the `maybe_` setter.
    pub(in crate::expand) maybe: Option<TokenStream>,
}

pub(in crate::expand) fn setters(cx: &Expansion<'_>, column: usize) -> SetterDocs {
    let capability = &cx.matrix.slots.list[column];
    let mut callers = Callers::default();
    for (row, lane) in cx.matrix.lanes.list.iter().enumerate() {
        if let Some(posture) = cx.matrix.posture(row, column) {
            callers.add(lane, site_duty(lane, capability, posture));
        }
    }
    let what = format!("`{}`", capability.name.as_written());
    callers.docs(cx, &what, &summary(&capability.docs))
}

pub(in crate::expand) fn resume_setters(cx: &Expansion<'_>, authority: Authority) -> SetterDocs {
    let mut callers = Callers::default();
    for (_, lane) in cx.matrix.lanes.live() {
        if let Some(resume) = &lane.resume
            && resume.authority == authority
        {
            callers.add(lane, duty(&resume.handle));
        }
    }
    let what = format!("the `{}` resume handle", authority.name());
    callers.docs(cx, &what, "")
}

/// The names of the lanes that call a cell's setters, by their duty.
#[derive(Default)]
struct Callers<'a> {
    must_set: Vec<&'a str>,
    must_answer: Vec<&'a str>,
    may_set: Vec<&'a str>,
}

impl<'a> Callers<'a> {
    fn add(&mut self, lane: &'a Lane, duty: Duty) {
        let name = lane.name.as_written();
        match duty {
            Duty::Set => self.must_set.push(name),
            Duty::Answer => self.must_answer.push(name),
            Duty::MaySet => self.may_set.push(name),
            Duty::None => {}
        }
    }

    fn docs(&self, cx: &Expansion<'_>, what: &str, about: &str) -> SetterDocs {
        let sentence = |start: &str, lanes: &[&str]| match lanes {
            [] => String::new(),
            _ => format!("{start} {}. ", list(lanes, "and")),
        };
        let of_both = sentence(
            "The plain or the `maybe_` setter is required on",
            &self.must_answer,
        ) + &sentence("Optional on", &self.may_set);
        let mut of_plain = sentence("Required on", &self.must_set) + &of_both;
        if of_plain.is_empty() {
            of_plain.push_str("No declared lane may call it.");
        }

        let plain = format!("Sets {what}. {about}\n\n{of_plain}");
        let has_callers = !of_both.is_empty() || cx.settings.external.is_some();
        let maybe = has_callers.then(|| {
            let maybe = format!("Sets {what} if there is one to give.\n\n{of_both}");
            quote!(#[doc = #maybe])
        });
        SetterDocs {
            plain: quote!(#[doc = #plain]),
            maybe,
        }
    }
}
