//! The table of a survey's page.

use std::fmt::{self, Formatter};

use super::escape::{Escaped, Html, encoded};
use super::grid::{filters, legend, name, open_panel};
use crate::report::issue_url::IssueLinks;
use crate::report::posture::Label;
use crate::report::rich_text::{Subject, quote, words};
use crate::report::survey::{Cell, Is, NOTE, Site, Survey};

pub(in crate::report) fn table(f: &mut Formatter<'_>, survey: &Survey) -> fmt::Result {
    let labels = Is::legend();
    filters(f, &labels, "site, field or expression", "what a site does")?;
    write!(
        f,
        r#"<div class="grid"><table aria-label="Sites by fields">"#
    )?;
    writeln!(f, r#"<thead><tr><th scope="col">Site</th>"#)?;
    for field in &survey.fields {
        write!(f, r#"<th scope="col">"#)?;
        name(f, Subject::Field(field))?;
        writeln!(f, "</th>")?;
    }
    write!(f, "</tr></thead><tbody>")?;
    for site in &survey.sites {
        write!(f, r#"<tr><th scope="row">"#)?;
        name(f, Subject::Site(&site.name))?;
        writeln!(f, "<small>{}</small></th>", Escaped(&site.place))?;
        for (field, seen) in survey.fields.iter().zip(&site.cells) {
            cell(f, site, field, seen)?;
        }
        write!(f, "</tr>")?;
    }
    writeln!(f, "</tbody></table></div>")?;
    let notes = format!("{NOTE} Select a cell for its expression and its link.");
    legend(f, &labels, &notes)
}

fn cell(f: &mut Formatter<'_>, site: &Site, field: &str, cell: &Cell) -> fmt::Result {
    let Label {
        mark,
        word,
        meaning,
        ..
    } = cell.is.label();
    let id = format!("{}/{}", encoded(&site.name), encoded(field));
    let holds = if cell.is == Is::Empty { "" } else { " holds" };
    write!(f, r#"<td class="{word}{holds}" id="{id}">"#)?;
    write!(f, r##"<a href="#{id}" data-mark="{mark}">{word}</a>"##)?;
    let place = quote(&site.name).words(" × ").quote(field);
    let why = cell.explain().unwrap_or_else(|| words(meaning));
    open_panel(f, &place, word, &Html(&why, &IssueLinks::default()))?;
    writeln!(f, "</div></td>")
}
