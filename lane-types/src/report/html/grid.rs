//! The page's table, with its filters and its legend.

use std::fmt::{self, Formatter};

use super::escape::{Escaped, Html, Id, encoded};
use crate::report::posture::Label;
use crate::report::rich_text::{RichText, Subject, words};
use crate::report::wording::{CHECKED_AT_LOAD, place};
use crate::report::{Report, Slot, Snapshot};
use crate::{Capability, Cell, Effect, Kind, Lane, Posture};

pub(super) fn filters(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    f.write_str(
        r#"<form hidden role="search" autocomplete="off">
<input type="search" name="text" aria-label="Filter by text" placeholder="Filter by lane, capability or reason">
<fieldset aria-label="Filter by posture">
<label class="holds"><input type="checkbox" name="posture" value="holds">can hold</label>
"#,
    )?;
    for Label { word, .. } in Label::legend(snapshot) {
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

pub(super) fn table(f: &mut Formatter<'_>, report: &Report) -> fmt::Result {
    let snapshot = &report.snapshot;
    writeln!(
        f,
        r#"<div class="grid"><table aria-label="Lanes by capabilities"><thead><tr>"#
    )?;
    writeln!(f, r#"<th scope="col">Lane</th><th scope="col">Resume</th>"#)?;
    for capability in snapshot.capabilities() {
        write!(f, r#"<th scope="col">"#)?;
        match (capability.kind, capability.effect) {
            (Kind::Value, _) => write!(f, "<small>value</small>")?,
            (_, Some(Effect::Restriction)) => write!(f, "<small>restriction</small>")?,
            _ => {}
        }
        name(f, Subject::Capability(&capability.name))?;
        writeln!(f, "</th>")?;
    }
    write!(f, "</tr></thead><tbody>")?;
    snapshot
        .live_lanes()
        .try_for_each(|lane| row(f, report, lane))?;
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
    if let Some(host) = &lane.host {
        write!(f, "<small>in {}</small>", Escaped(host))?;
    }
    writeln!(f, "</th>")?;
    if let Some(handle) = lane.handle() {
        let (id, word) = (
            format!("resume:{}", encoded(&lane.name)),
            handle.label().word,
        );
        let label = lane.resume_label();
        write!(
            f,
            r##"<td class="{word}" id="{id}"><a href="#{id}">{label}</a>"##
        )?;
        panel(f, report, (lane, Slot::ResumeHandle), word, &lane.resume())?;
    }
    let mut cells = report.snapshot.cells(lane);
    cells.try_for_each(|(capability, it)| cell(f, report, lane, capability, it))?;
    write!(f, "</tr>")
}

/// A name that may wrap after an underscore, as a narrow header needs.
fn name(f: &mut Formatter<'_>, subject: Subject<'_>) -> fmt::Result {
    let name = Escaped(subject.name()).to_string().replace('_', "_<wbr>");
    write!(f, r##"<a class="name" href="#{}">{name}</a>"##, Id(subject))
}

/// A cell is a link to itself. Its classes are what the filters choose by.
fn cell(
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
    let (escape, bang) = (
        cell.escape.as_ref().map_or("", |_| " escape"),
        cell.escape_mark(),
    );
    write!(f, r#"<td class="{word}{holds}{escape}" id="{id}">"#)?;
    write!(f, r##"<a href="#{id}" data-mark="{mark}{bang}">"##)?;
    match &cell.posture {
        Posture::Fixed { value, .. } => write!(f, "= {}{bang}</a>", Escaped(last_segment(value))),
        _ => write!(f, "{word}{bang}</a>"),
    }?;
    let why = cell.explain(capability).unwrap_or_else(|| words(meaning));
    panel(
        f,
        report,
        (lane, Slot::Capability(&capability.name)),
        word,
        &why,
    )
}

/// `Never` for `Approval::Never`, since a cell is narrow. Any other expression stays whole.
fn last_segment(value: &str) -> &str {
    let is_path = value
        .chars()
        .all(|c| c.is_alphanumeric() || "_:".contains(c));
    value
        .rsplit_once("::")
        .filter(|_| is_path)
        .map_or(value, |(_, last)| last)
}

/// Ends a cell with what shows while it is focused or linked to.
fn panel(
    f: &mut Formatter<'_>,
    report: &Report,
    (lane, slot): (&Lane<String>, Slot<'_>),
    word: &str,
    why: &RichText<'_>,
) -> fmt::Result {
    let place = place(&lane.name, slot).to_string();
    write!(
        f,
        r#"<div class="why" tabindex="-1"><b>{}</b> "#,
        Escaped(&place)
    )?;
    write!(
        f,
        r#"<span class="badge">{word}</span> <p>{}</p>"#,
        Html(why, &report.links)
    )?;
    if lane.is_plugin() {
        write!(f, " <small>A plugin lane: {CHECKED_AT_LOAD}.</small>")?;
    }
    writeln!(f, "</div></td>")
}

pub(super) fn legend(f: &mut Formatter<'_>, snapshot: &Snapshot) -> fmt::Result {
    writeln!(f, r#"<div class="legend"><ul>"#)?;
    for Label {
        mark,
        word,
        meaning,
        ..
    } in Label::legend(snapshot)
    {
        write!(
            f,
            r#"<li class="{word}"><span class="badge">{mark}</span> "#
        )?;
        writeln!(f, "<b>{word}</b> {meaning}</li>")?;
    }
    let notes = snapshot.legend_notes().join(" ");
    writeln!(
        f,
        "</ul><p>{notes} Select a cell for its reason and its link.</p></div>"
    )
}
