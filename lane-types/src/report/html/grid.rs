//! The page's table, with its filters and its legend.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use super::escape::{Escaped, Html, Id, encoded};
use crate::report::posture::Label;
use crate::report::rich_text::{RichText, Subject, words};
use crate::report::wording::{CHECKED_AT_LOAD, place};
use crate::report::{Report, Slot};
use crate::{Capability, Cell, Effect, Kind, Lane, Posture};

/// A matrix's filters, table and legend.
pub(super) fn matrix(f: &mut Formatter<'_>, report: &Report) -> fmt::Result {
    let labels = Label::legend(&report.snapshot);
    filters(f, &labels, "lane, capability or reason", "posture")?;
    table(f, report)?;
    let notes = report.snapshot.legend_notes().join(" ");
    legend(
        f,
        &labels,
        &format!("{notes} Select a cell for its reason and its link."),
    )
}

/// `searched` says what the text box finds, and `ticked` what the labels are.
pub(super) fn filters(
    f: &mut Formatter<'_>,
    labels: &BTreeSet<Label>,
    searched: &str,
    ticked: &str,
) -> fmt::Result {
    write!(
        f,
        r#"<form hidden role="search" autocomplete="off">
<input type="search" name="text" aria-label="Filter by text" placeholder="Filter by {searched}">
<fieldset aria-label="Filter by {ticked}">
<label class="holds"><input type="checkbox" name="posture" value="holds">can hold</label>
"#,
    )?;
    for Label { word, .. } in labels {
        write!(f, r#"<label class="{word}">"#)?;
        writeln!(
            f,
            r#"<input type="checkbox" name="posture" value="{word}">{word}</label>"#
        )?;
    }
    writeln!(
        f,
        r#"</fieldset><output></output></form><p class="notice" role="alert" hidden></p>"#
    )
}

fn table(f: &mut Formatter<'_>, report: &Report) -> fmt::Result {
    let snapshot = &report.snapshot;
    writeln!(
        f,
        r#"<div class="grid"><table aria-label="Lanes by capabilities"><thead><tr>"#
    )?;
    writeln!(f, r#"<th scope="col">Lane</th><th scope="col">Resume</th>"#)?;
    for capability in snapshot.columns() {
        write!(f, r#"<th scope="col">"#)?;
        match (capability.kind, capability.effect) {
            (_, Some(Effect::Neutral)) => write!(f, "<small>neutral</small>")?,
            (Kind::Value, _) => write!(f, "<small>value</small>")?,
            (_, Some(Effect::Restriction)) => write!(f, "<small>restriction</small>")?,
            _ => {}
        }
        name(f, Subject::Capability(&capability.name))?;
        writeln!(f, "</th>")?;
    }
    write!(f, "</tr></thead><tbody>")?;
    for lane in snapshot.live_lanes() {
        row(f, report, lane)?;
    }
    writeln!(f, "</tbody></table></div>")
}

fn row(f: &mut Formatter<'_>, report: &Report, lane: &Lane<String>) -> fmt::Result {
    write!(
        f,
        r#"<tr><th scope="row" data-variant="{}">"#,
        Escaped(&lane.variant)
    )?;
    name(f, Subject::Lane(&lane.name))?;
    if lane.is_plugin() {
        write!(f, "<small>{}</small>", lane.tag())?;
    }
    if lane.detached.is_some() {
        write!(f, "<small>detached</small>")?;
    }
    if let Some(host) = &lane.host {
        write!(f, "<small>in {}</small>", Escaped(host))?;
    }
    writeln!(f, "</th>")?;
    if let Some(handle) = lane.handle() {
        let id = format!("resume:{}", encoded(&lane.name));
        let word = handle.label().word;
        let label = lane.resume_label();
        write!(
            f,
            r##"<td class="{word}" id="{id}"><a href="#{id}">{label}</a>"##
        )?;
        panel(f, report, lane, Slot::ResumeHandle, word, &lane.resume())?;
    }
    for (capability, cell) in report.snapshot.grid_cells(lane) {
        write_cell(f, report, lane, capability, cell)?;
    }
    write!(f, "</tr>")
}

/// A name that may wrap after an underscore, as a narrow header needs.
pub(super) fn name(f: &mut Formatter<'_>, subject: Subject<'_>) -> fmt::Result {
    let name = Escaped(subject.name()).to_string().replace('_', "_<wbr>");
    write!(f, r##"<a class="name" href="#{}">{name}</a>"##, Id(subject))
}

/// A cell is a link to itself. Its classes are what the filters choose by.
fn write_cell(
    f: &mut Formatter<'_>,
    report: &Report,
    lane: &Lane<String>,
    capability: &Capability<String>,
    cell: &Cell<String>,
) -> fmt::Result {
    let Label {
        mark,
        word,
        meaning,
        ..
    } = cell.label();
    let id = format!("{}/{}", encoded(&lane.name), encoded(&capability.name));
    let holds = if cell.posture.may_hold() {
        " holds"
    } else {
        ""
    };
    write!(f, r#"<td class="{word}{holds}"#)?;
    for label in cell.suffixes() {
        write!(f, " {}", label.word)?;
    }
    let suffix = cell.suffix_mark();
    write!(
        f,
        r##"" id="{id}"><a href="#{id}" data-mark="{mark}{suffix}">"##
    )?;
    match &cell.posture {
        Posture::Fixed { value, .. } => write!(f, "= {}", Escaped(last_segment(value)))?,
        _ => f.write_str(word)?,
    }
    if !suffix.is_empty() {
        write!(f, "<sup>{suffix}</sup>")?;
    }
    f.write_str("</a>")?;
    let why = cell.explain(capability).unwrap_or_else(|| words(meaning));
    panel(
        f,
        report,
        lane,
        Slot::Capability(&capability.name),
        word,
        &why,
    )
}

/// `Never` for `Approval::Never`, since a cell is narrow. Any other expression stays whole.
fn last_segment(value: &str) -> &str {
    let is_path = value
        .chars()
        .all(|c| c.is_alphanumeric() || "_:".contains(c));
    match value.rsplit_once("::") {
        Some((_, last)) if is_path => last,
        _ => value,
    }
}

/// Ends a cell with what shows while it is focused or linked to.
fn panel(
    f: &mut Formatter<'_>,
    report: &Report,
    lane: &Lane<String>,
    slot: Slot<'_>,
    word: &str,
    why: &RichText<'_>,
) -> fmt::Result {
    open_panel(f, &place(&lane.name, slot), word, &Html(why, &report.links))?;
    if lane.is_plugin() {
        write!(f, " <small>A plugin lane: {CHECKED_AT_LOAD}.</small>")?;
    }
    writeln!(f, "</div></td>")
}

/// Leaves two elements open: the panel, and the cell around it.
pub(super) fn open_panel(
    f: &mut Formatter<'_>,
    place: &RichText<'_>,
    word: &str,
    why: &Html<'_>,
) -> fmt::Result {
    let place = place.to_string();
    write!(
        f,
        r#"<div class="why" tabindex="-1"><b>{}</b> "#,
        Escaped(&place)
    )?;
    write!(f, r#"<span class="badge">{word}</span> <p>{why}</p>"#)
}

pub(super) fn legend(f: &mut Formatter<'_>, labels: &BTreeSet<Label>, notes: &str) -> fmt::Result {
    writeln!(f, r#"<div class="legend"><ul>"#)?;
    for Label {
        mark,
        word,
        meaning,
        ..
    } in labels
    {
        write!(
            f,
            r#"<li class="{word}"><span class="badge">{mark}</span> "#
        )?;
        writeln!(f, "<b>{word}</b> {meaning}</li>")?;
    }
    writeln!(f, "</ul><p>{notes}</p></div>")
}
