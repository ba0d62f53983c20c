//! The module's page: the grid, and below it what a reviewer should see at a glance.

use std::borrow::Cow;

use super::children::{comparison, how_often};
use super::field_link;
use super::markdown::{code, escaped};
use crate::errors::list;
use crate::expand::Expansion;
use crate::model::{Effect, Lane, Options, Posture, Resume};

const LEGEND: &str = "**B** bound, **C** conditional, **F** fixed, **I** inherited, **i** narrowed, \
    **O** overridable, \\- declined, **X** deferred, **!** may exceed its parent, \
    **&lt;** goes through `narrow`. \
    A lane's page gives its reasons, and the calls that assemble it.";

/// The shorter side goes across, so that the table fits the page.
pub(in crate::expand) fn table(cx: &Expansion<'_>) -> String {
    let matrix = cx.matrix;
    let live: Vec<_> = matrix.lanes.live().collect();
    let lane_links: Vec<_> = live.iter().map(|(_, it)| link(cx, it)).collect();
    let fields = matrix.slots.list.iter().enumerate();
    let differing: Vec<_> = fields.filter(|(_, field)| !field.options.shared).collect();
    let count = differing.len();
    let slot_links = differing.iter().map(|(_, field)| field_link(cx, field, ""));
    let slot_links: Vec<_> = slot_links.chain(["*resume*".to_owned()]).collect();
    let cell = |lane: usize, place: usize| {
        let (row, lane) = live[lane];
        match differing.get(place) {
            Some(&(column, _)) => cell(cx, row, column),
            None => lane.resume.as_ref().map(handle).unwrap_or_default().into(),
        }
    };
    let mut text = if live.len() <= count {
        grid(&slot_links, &lane_links, &|row, column| cell(column, row))
    } else {
        grid(&lane_links, &slot_links, &cell)
    };
    text.push_str(LEGEND);
    text.push_str("\n\n");
    let notes = [lane_notes(cx), field_notes(cx)].concat();
    text.extend(notes.iter().flat_map(|note| ["- ", note, "\n"]));
    text
}

fn cell(cx: &Expansion<'_>, row: usize, column: usize) -> Cow<'static, str> {
    let (Some(cell), Some(posture)) =
        (cx.matrix.cells[row][column], cx.matrix.posture(row, column))
    else {
        return "".into();
    };
    let mut text = Cow::from(mark(posture));
    if cell.escape.is_some() {
        text += " **!**";
    }
    if cell.through_narrow && !matches!(posture, Posture::Narrowed(_)) {
        text += " **&lt;**";
    }
    if let Posture::Fixed { value, .. } = posture {
        text.to_mut().extend([" ", &code(&value.text)]);
    } else if let Some(often) = how_often(cx, row, column) {
        text.to_mut().extend([" ", often]);
    }
    text
}

fn lane_notes(cx: &Expansion<'_>) -> Vec<String> {
    let lanes = &cx.matrix.lanes;
    let mut notes = Vec::new();
    if let Some(reason) = &cx.settings.external {
        notes.push(format!(
            "**Open to outside code**, through `external`: {}",
            escaped(&reason.value)
        ));
    }
    for (row, lane) in lanes.live().filter(|(_, it)| !it.escapes.is_empty()) {
        let cells = cx.matrix.cells[row].iter().flatten();
        notes.extend(cells.filter_map(|it| it.escape).map(|index| {
            let (name, reason) = &lane.escapes[index];
            format!(
                "**Escape:** {} may exceed its parent in `{name}`: {}",
                link(cx, lane),
                escaped(&reason.value)
            )
        }));
    }
    for (row, lane) in lanes.live() {
        let comparison = comparison(cx, row);
        notes.extend(comparison.map(|sentences| format!("{}: {sentences}", link(cx, lane))));
    }
    let links = |keep: &dyn Fn(&Lane) -> bool| {
        let kept = lanes.list.iter().filter(|it| keep(it));
        kept.map(|it| link(cx, it)).collect::<Vec<_>>().join(", ")
    };
    for host in lanes.hosts() {
        let is_hosted = |it: &Lane| {
            it.retired.is_none()
                && it
                    .host
                    .as_ref()
                    .is_some_and(|it| it.as_str() == host.as_str())
        };
        notes.push(format!("`{host}` assembles {}.", links(&is_hosted)));
    }
    let retired = links(&|it| it.retired.is_some());
    notes.extend((!retired.is_empty()).then(|| format!("Retired: {retired}.")));
    notes
}

/// What `#[capability(…)]` says, since the struct's own page no longer has that attribute.
fn field_notes(cx: &Expansion<'_>) -> Vec<String> {
    let fields = &cx.matrix.slots.list;
    let having = |title: &str, has: fn(&Options) -> bool| {
        let found = fields.iter().filter(|it| has(&it.options));
        let names: Vec<_> = found.map(|it| it.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("{title}: {}.", list(&names, "and")))
    };
    let marked = [
        having("Powers", |it| it.effect == Some(Effect::Power)),
        having("Restrictions", |it| it.effect == Some(Effect::Restriction)),
        having("Neutral, so a child may differ freely", |options| {
            options.effect == Some(Effect::Neutral)
        }),
        having("Replaceable, so a child may hold its own", |options| {
            options.replaceable
        }),
        having("The loop may change", |options| {
            options.mutable && options.narrow.is_none()
        }),
        having("The loop may tighten", |options| {
            options.mutable && options.narrow.is_some()
        }),
    ];
    let narrowing = fields.iter().filter_map(|it| {
        let narrow = code(&it.options.narrow.as_ref()?.text);
        Some(format!("`{}` is narrowed by {narrow}.", it.name))
    });
    let notes = [shared_note(cx)].into_iter().chain(marked).flatten();
    notes.chain(narrowing).collect()
}

/// The shared fields, which the grid leaves out.
fn shared_note(cx: &Expansion<'_>) -> Option<String> {
    let mut entries = Vec::new();
    for field in cx
        .matrix
        .slots
        .list
        .iter()
        .filter(|field| field.options.shared)
    {
        let link = field_link(cx, field, "");
        entries.push(match &field.options.shared_value {
            Some(value) => format!("{link} = {}", code(&value.text)),
            None => link,
        });
    }
    (!entries.is_empty()).then(|| format!("Shared by every lane: {}.", entries.join(", ")))
}

fn handle(resume: &Resume) -> String {
    match &resume.handle {
        Posture::Bound { .. } => resume.authority.name().to_owned(),
        posture => format!("{} {}", resume.authority.name(), mark(posture)),
    }
}

fn grid(
    rows: &[String],
    columns: &[String],
    cell: &dyn Fn(usize, usize) -> Cow<'static, str>,
) -> String {
    let mut text = format!(
        "| | {} |\n|-|{}\n",
        columns.join(" | "),
        ":-:|".repeat(columns.len())
    );
    for (row, name) in rows.iter().enumerate() {
        text.push('|');
        text.push_str(name);
        for column in 0..columns.len() {
            text.push('|');
            text.push_str(&cell(row, column));
        }
        text.push_str("|\n");
    }
    text + "\n"
}

fn mark(posture: &Posture) -> &'static str {
    match posture {
        Posture::Bound { .. } => "**B**",
        Posture::Conditional { .. } => "**C**",
        Posture::Fixed { .. } => "**F**",
        Posture::Inherited => "**I**",
        Posture::Narrowed(_) => "**i**",
        Posture::Overridable(_) => "**O**",
        Posture::Declined(_) => "-",
        Posture::Deferred { .. } => "**X**",
        Posture::Shared => "shared",
    }
}

fn link(cx: &Expansion<'_>, lane: &Lane) -> String {
    let name = &lane.name;
    format!(
        "<a href=\"{}/struct.{name}.html\">`{}`</a>",
        cx.lanes_module,
        name.as_written()
    )
}
