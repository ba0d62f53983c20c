//! What one lane of a manifest asks for, checked against the matrix.

use std::prelude::rust_2024::*;
use std::vec;

use super::diagnostics::{Problem, Suggestion, quote};
use super::input::{Place, Reader, Value, nearest_or_all, same_name};
use crate::{Matrix, Posture, ResumeAuthority};

pub(super) const KEYS: [&str; 4] = ["resume", "capabilities", "declined", "blocking"];

#[derive(Debug, Clone)]
pub(super) struct Wishes {
    pub(super) resume: ResumeAuthority,
    pub(super) blocking: bool,
    /// One for each capability, in the matrix's order. What is requested stands as granted.
    pub(super) cells: Vec<Posture>,
}

const DECLINED: Posture = Posture::Declined {
    reason: "the manifest declines it",
};

impl Wishes {
    /// Reports every mistake in the lane. The result counts only if there was none.
    pub(super) fn read<'p>(
        reader: &mut Reader<'_>,
        lane: &'p Place<'p>,
        entries: impl Iterator<Item = Place<'p>>,
    ) -> Option<Self> {
        let is_derived = |entry: &Place<'_>| same_name(entry.key(), "participation");
        for entry in lane.entries().filter(is_derived) {
            let problem = Problem::AuthoredParticipation;
            reader.findings.add(entry.at_key(), problem);
        }
        let [resume, requested, declined, blocking] =
            reader.fields(entries.filter(|entry| !is_derived(entry)), &KEYS);

        let resume = read_resume(reader, lane, resume);
        let blocking = blocking.map_or(Some(true), |place| read_flag(reader, &place));
        let cells = read_cells(reader, requested, declined, blocking == Some(true));
        Some(Self {
            resume: resume?,
            blocking: blocking?,
            cells,
        })
    }
}

fn read_resume(
    reader: &mut Reader<'_>,
    lane: &Place<'_>,
    resume: Option<Place<'_>>,
) -> Option<ResumeAuthority> {
    let handled = reader.matrix.authorities;
    let names = handled.iter().map(|authority| authority.name());
    let choices = || Some(Suggestion::OneOf(names.clone().collect()));
    let Some(resume) = resume else {
        let id = quote(lane.key());
        let problem = Problem::MissingResume { id };
        reader
            .findings
            .add_suggesting(lane.at_key(), problem, choices);
        return None;
    };
    let typed = reader.text(&resume)?;
    let mut authorities = ResumeAuthority::ALL.into_iter();
    let findings = &mut *reader.findings;
    match authorities.find(|authority| same_name(typed, authority.name())) {
        Some(authority) if handled.contains(&authority) => return Some(authority),
        Some(authority) => {
            let problem = Problem::NoResumeHandle { authority };
            findings.add_suggesting(resume.at_value(), problem, choices);
        }
        None => {
            let problem = Problem::UnknownResume { name: quote(typed) };
            findings.add_suggesting(resume.at_value(), problem, || nearest_or_all(typed, names));
        }
    }
    None
}

fn read_flag(reader: &mut Reader<'_>, place: &Place<'_>) -> Option<bool> {
    let &Value::Flag(flag) = place.value() else {
        reader.wrong_type(place, "`true` or `false`");
        return None;
    };
    Some(flag)
}

fn read_cells(
    reader: &mut Reader<'_>,
    requested: Option<Place<'_>>,
    declined: Option<Place<'_>>,
    blocking: bool,
) -> Vec<Posture> {
    let matrix = reader.matrix;
    let [mut requested, declined] = [&requested, &declined].map(|list| {
        let list = list.as_ref();
        list.map_or_else(Vec::new, |list| reader.capabilities(list))
    });

    let mut cells = vec![Posture::Defaulted; matrix.capabilities.len()];
    // A name that is listed twice means what it meant once, and is checked once.
    requested.retain(|&(column, _)| {
        std::mem::replace(&mut cells[column], Posture::Granted) != Posture::Granted
    });
    for (column, item) in declined {
        if cells[column] == Posture::Granted {
            let capability = matrix.capabilities[column].name;
            let problem = Problem::RequestedAndDeclined { capability };
            reader.findings.add(item.at_value(), problem);
        } else {
            cells[column] = DECLINED;
        }
    }
    for (column, item) in requested {
        let capability = matrix.capabilities[column].name;
        for (requires, _) in required(matrix, column).filter(|it| cells[it.1] != Posture::Granted) {
            let problem = Problem::UnmetRequirement {
                capability,
                requires,
            };
            reader.findings.add(item.at_value(), problem);
        }
        if blocking && matrix.capabilities[column].sync_only {
            let problem = Problem::Blocking { capability };
            reader.findings.add(item.at_value(), problem);
        }
    }
    cells
}

/// The name and column of each capability that the one in `column` requires.
pub(super) fn required(
    matrix: &'static Matrix,
    column: usize,
) -> impl Iterator<Item = (&'static str, usize)> {
    let column_of = |name| matrix.capabilities.iter().position(|it| it.name == name);
    let names = matrix.capabilities[column].requires.iter();
    names.filter_map(move |&name| Some((name, column_of(name)?)))
}
