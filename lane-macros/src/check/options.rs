//! Postures must fit the options of their capabilities, and authorities the resume enum.

use super::cells::Cell;
use crate::model::{Handle, Lane, Lints, Payload, Posture, ResumeEnum, Slots};
use crate::{errors::Errors, suggest};

/// For each capability, the columns that it requires. Only those stay in the model.
pub(super) fn requirements(slots: &mut Slots, errors: &mut Errors) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for own in 0..slots.list.len() {
        let mut columns = Vec::new();
        let mut requires = std::mem::take(&mut slots.list[own].requires);
        let name = &slots.list[own].name;
        requires.retain(|required| {
            match slots.column(required) {
                Some(column) if column == own => {
                    errors.report(
                        required,
                        &format!("capability `{name}` requires itself"),
                        "remove it",
                    );
                }
                Some(column) if !columns.contains(&column) => {
                    columns.push(column);
                    return true;
                }
                None if !slots.passes_over(required) => {
                    let names = slots.names();
                    let help = suggest::help(suggest::closest(required.as_str(), &names), &names);
                    let message =
                        format!("capability `{name}` requires an unknown capability `{required}`");
                    errors.report(required, &message, &help);
                }
                _ => {}
            }
            false
        });
        slots.list[own].requires = requires;
        all.push(columns);
    }
    all
}

/// A cell that does not fit is cleared, since its site may already be written for the fix.
pub(super) fn fit_postures(
    lane: &Lane,
    row: &mut [Option<Cell<'_>>],
    slots: &Slots,
    required: &[Vec<usize>],
    errors: &mut Errors,
) {
    let lane = &lane.name;
    let mut unfit = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let Some(Cell {
            posture, written, ..
        }) = cell
        else {
            continue;
        };
        if slots.list[column].exclusive && posture.inherits() {
            errors.report(
                written,
                &format!("lane `{lane}` inherits `{written}`, which is `exclusive` to one turn"),
                &format!("bind a `{written}` of its own, or decline it"),
            );
            unfit.push(column);
            continue;
        }
        for &other in &required[column] {
            let Some(needed) = row[other] else { continue };
            let (met, fix) = match posture {
                Posture::Bound => (matches!(needed.posture, Posture::Bound), "bind"),
                _ => (
                    !posture.may_hold() || needed.posture.may_hold(),
                    "let the lane hold",
                ),
            };
            if !met {
                let (this, that, name) = (posture.word(), needed.posture.word(), needed.written);
                errors.report(
                    written,
                    &format!("lane `{lane}` has `{written}` {this}, but it requires `{name}`, which is {that} there"),
                    &format!("{fix} `{name}` too, or make `{written}` {that}"),
                );
                unfit.extend([column, other]);
            }
        }
    }
    for column in unfit {
        row[column] = None;
    }
}

/// A lane that takes no handle, being retired or having deferred it, needs no variant.
pub(super) fn has_handle(lane: &Lane, handles: Option<&mut ResumeEnum>, errors: &mut Errors) {
    let (Some(resume), Some(handles), None) = (&lane.resume, handles, &lane.retired) else {
        return;
    };
    if !resume.handle.may_hold()
        || handles
            .handles
            .iter()
            .any(|it| it.authority == resume.authority)
    {
        return;
    }
    let (name, authority, list) = (&lane.name, &resume.written, &handles.header.name);
    errors.report(
        authority,
        &format!(
            "lane `{name}` has resume authority `{authority}`, which `{list}` has no variant for"
        ),
        &format!("add `{authority}(Handle)` to `{list}`, with the type of that handle"),
    );
    // The missing variant is one mistake, however many lanes and sites want it.
    let has_payloads = handles.handles.iter().any(|it| it.payload.is_some());
    handles.handles.push(Handle {
        authority: resume.authority,
        variant: authority.clone(),
        lints: Lints::default(),
        payload: has_payloads.then(Payload::anything),
    });
}
