//! The module's page: the grid, and below it what a reviewer should see at a glance.

use std::borrow::Cow;

use super::lane::{how_often, started_by};
use super::markdown::{code, escaped};
use crate::errors::list;
use crate::expand::Context;
use crate::model::{Effect, Lane, Options, Posture, Resume};

const LEGEND: &str = "**B** bound, **C** conditional, **F** fixed, **I** inherited, **i** narrowed, \
    **O** overridable, \\- declined, **X** deferred, **!** may exceed its parent. \
    A lane's page gives its reasons, and the calls that assemble it.";

/// The shorter side goes across, so that the table fits the page.
pub(in crate::expand) fn table(cx: &Context<'_>) -> String {
    let matrix = cx.matrix;
    let live: Vec<_> = matrix.lanes.live().collect();
    let lane_links: Vec<_> = live.iter().map(|(_, it)| link(cx, it)).collect();
    let (slots, count) = (&matrix.slots.header.name, matrix.slots.list.len());
    let names = matrix.slots.list.iter().map(|it| &it.name);
    let slot_links = names
        .map(|name| format!("<a href=\"struct.{slots}.html#structfield.{name}\">`{name}`</a>"));
    let slot_links: Vec<_> = slot_links.chain(["*resume*".to_owned()]).collect();
    let cell = |lane: usize, column: usize| match live[lane] {
        (_, lane) if column == count => lane.resume.as_ref().map(handle).unwrap_or_default().into(),
        (row, _) => cell(cx, row, column),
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

fn cell(cx: &Context<'_>, row: usize, column: usize) -> Cow<'static, str> {
    let (Some(cell), Some(posture)) =
        (cx.matrix.cells[row][column], cx.matrix.posture(row, column))
    else {
        return "".into();
    };
    let mut text = Cow::from(mark(posture));
    if cell.escape.is_some() {
        text += " **!**";
    }
    if let Posture::Fixed { value, .. } = posture {
        text.to_mut().extend([" ", &code(&value.text)]);
    } else if let Some(often) = how_often(cx, row, column) {
        text.to_mut().extend([" ", often]);
    }
    text
}

fn lane_notes(cx: &Context<'_>) -> Vec<String> {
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
    for (_, lane) in lanes.live().filter(|(_, it)| it.is_child) {
        notes.push(format!(
            "{} is started by {}.",
            link(cx, lane),
            started_by(cx, lane)
        ));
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
fn field_notes(cx: &Context<'_>) -> Vec<String> {
    let fields = &cx.matrix.slots.list;
    let having = |title: &str, has: fn(&Options) -> bool| {
        let found = fields.iter().filter(|it| has(&it.options));
        let names: Vec<_> = found.map(|it| it.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("{title}: {}.", list(&names, "and")))
    };
    let marked = [
        having("Powers", |it| it.effect == Some(Effect::Power)),
        having("Restrictions", |it| it.effect == Some(Effect::Restriction)),
        having("The loop may change", |it| it.mutable),
    ];
    let narrowing = fields.iter().filter_map(|it| {
        let narrow = code(&it.options.narrow.as_ref()?.text);
        Some(format!("`{}` is narrowed by {narrow}.", it.name))
    });
    marked.into_iter().flatten().chain(narrowing).collect()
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
        Posture::Conditional(_) => "**C**",
        Posture::Fixed { .. } => "**F**",
        Posture::Inherited => "**I**",
        Posture::Narrowed(_) => "**i**",
        Posture::Overridable(_) => "**O**",
        Posture::Declined(_) => "-",
        Posture::Deferred { .. } => "**X**",
    }
}

fn link(cx: &Context<'_>, lane: &Lane) -> String {
    let name = &lane.name;
    format!(
        "<a href=\"{}/struct.{name}.html\">`{name}`</a>",
        cx.lanes_module
    )
}
