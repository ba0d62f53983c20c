//! Where each setter applies. An editor lists every setter on every lane, and shows this beside it.

use super::markdown::summary;
use crate::errors::list;
use crate::expand::Expansion;
use crate::expand::first_state::{Duty, duty, site_duty};
use crate::model::{Authority, Lane};

/// For the plain setter, and for the `maybe_` one if any lane may call it.
pub(in crate::expand) fn setters(cx: &Expansion<'_>, column: usize) -> (String, Option<String>) {
    let capability = &cx.matrix.slots.list[column];
    let lanes = cx.matrix.lanes.list.iter().enumerate();
    let duties = lanes.filter_map(|(row, lane)| {
        let posture = cx.matrix.posture(row, column)?;
        Some((lane, site_duty(lane, capability, posture)))
    });
    let what = format!("`{}`", capability.name);
    applies(cx, &what, &summary(&capability.docs), duties)
}

pub(in crate::expand) fn resume_setters(
    cx: &Expansion<'_>,
    authority: Authority,
) -> (String, Option<String>) {
    let duties = cx.matrix.lanes.live().filter_map(|(_, lane)| {
        let resume = lane.resume.as_ref()?;
        (resume.authority == authority).then(|| (lane, duty(&resume.handle)))
    });
    let what = format!("the `{}` resume handle", authority.name());
    applies(cx, &what, "", duties)
}

fn applies<'a>(
    cx: &Expansion<'_>,
    what: &str,
    about: &str,
    duties: impl Iterator<Item = (&'a Lane, Duty)>,
) -> (String, Option<String>) {
    let [mut bound, mut either, mut optional] = [const { Vec::new() }; 3];
    for (lane, duty) in duties {
        match duty {
            Duty::Set => bound.push(lane.name.as_str()),
            Duty::Answer => either.push(lane.name.as_str()),
            Duty::MaySet => optional.push(lane.name.as_str()),
            Duty::None => {}
        }
    }
    let sentence = |start, lanes: &[&str]| match lanes {
        [] => String::new(),
        _ => format!("{start} {}. ", list(lanes, "and")),
    };
    let with_maybe =
        sentence("This or its twin is required on", &either) + &sentence("Optional on", &optional);
    let lanes = match sentence("Required on", &bound) + &with_maybe {
        none if none.is_empty() => "Every declared lane refuses it.".to_owned(),
        lanes => lanes,
    };
    let is_callable = !with_maybe.is_empty() || cx.settings.external.is_some();
    let maybe =
        is_callable.then(|| format!("Sets {what} if there is one to give.\n\n{with_maybe}"));
    (format!("Sets {what}. {about}\n\n{lanes}"), maybe)
}
