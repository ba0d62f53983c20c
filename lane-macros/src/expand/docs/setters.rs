//! Where each setter applies. An editor lists every setter on every lane, and shows this beside it.

use super::markdown::summary;
use crate::errors::list;
use crate::expand::Context;
use crate::model::{Authority, Lane, Posture};

/// For the plain setter, and for the `maybe_` one if any lane may call it.
pub(in crate::expand) fn setters(cx: &Context<'_>, column: usize) -> (String, Option<String>) {
    let lanes = cx.matrix.lanes.list.iter().enumerate();
    let cells = lanes.filter_map(|(row, lane)| Some((lane, cx.matrix.posture(row, column)?)));
    let capability = &cx.matrix.slots.list[column];
    applies(
        cx,
        &format!("`{}`", capability.name),
        &summary(&capability.docs),
        cells,
    )
}

pub(in crate::expand) fn resume_setters(
    cx: &Context<'_>,
    authority: Authority,
) -> (String, Option<String>) {
    let cells = cx.matrix.lanes.live().filter_map(|(_, lane)| {
        let resume = lane.resume.as_ref()?;
        (resume.authority == authority).then_some((lane, &resume.handle))
    });
    applies(
        cx,
        &format!("the `{}` resume handle", authority.name()),
        "",
        cells,
    )
}

fn applies<'a>(
    cx: &Context<'_>,
    what: &str,
    about: &str,
    cells: impl Iterator<Item = (&'a Lane, &'a Posture)>,
) -> (String, Option<String>) {
    let [mut bound, mut either, mut optional] = [const { Vec::new() }; 3];
    for (lane, posture) in cells {
        match posture {
            Posture::Bound { .. } => bound.push(lane.name.as_str()),
            Posture::Conditional(_) | Posture::Narrowed(_) => either.push(lane.name.as_str()),
            Posture::Overridable(_) => optional.push(lane.name.as_str()),
            _ => {}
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
