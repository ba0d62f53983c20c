//! The lanes of a draft: a posture and a call for each cell of each site.

use heck::ToUpperCamelCase;
use lane_types::report::survey::Is;

use super::structure::Field;
use crate::source::Source;
use crate::source::types::Kind;
use crate::survey::follow::{Seen, payload, raw};
use crate::survey::numbered;
use crate::survey::table::{Site, Table};

pub(super) struct Lane<'a> {
    name: String,
    pub(super) site: &'a Site,
    fields: &'a [Field],
}

/// In the order in which a lane lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Posture {
    Bound,
    /// A value is bound whatever the site does with it, so these have a comment.
    BoundButCopied,
    BoundButEmpty,
    Conditional,
    Copied,
    Unknown,
    Deferred,
}

pub(super) fn lanes<'a>(source: &Source, table: &'a Table, fields: &'a [Field]) -> Vec<Lane<'a>> {
    let names = table.sites.iter().map(|site| {
        let function = &source.functions[site.function].name;
        let shares_its_name = table.sites.iter().any(|other| {
            other.function != site.function && source.functions[other.function].name == *function
        });
        let words = if shares_its_name || &**function == "new" {
            source.title(site.function)
        } else {
            function.to_string()
        };
        let name = words.to_upper_camel_case();
        if syn::parse_str::<syn::Ident>(&name).is_ok() {
            name
        } else {
            format!("Site{name}")
        }
    });
    let sites = numbered(names, "").into_iter().zip(&table.sites);
    sites
        .map(|(name, site)| Lane { name, site, fields })
        .collect()
}

impl Lane<'_> {
    pub(super) fn variant(&self, source: &Source) -> Vec<String> {
        let mut lines = vec![
            format!(
                "// From `{}`, at {}.",
                source.title(self.site.function),
                self.site.place
            ),
            "#[resume(Own)] // TODO: a placeholder. Who resumes it: Own, Parent or Redispatch?"
                .to_owned(),
        ];
        let own = self.fields.iter().filter(|field| !field.is_shared);
        let mut cells: Vec<(Posture, String)> = own
            .map(|field| (self.posture(field), raw(&field.name)))
            .collect();
        cells.sort_by_key(|(posture, _)| *posture);
        for group in cells.chunk_by(|(a, _), (b, _)| a == b) {
            let names: Vec<&str> = group.iter().map(|(_, name)| name.as_str()).collect();
            let all = names.join(", ");
            match group[0].0 {
                Posture::Bound => lines.push(format!("#[bound({all})]")),
                Posture::BoundButCopied => {
                    lines.push(format!("#[bound({all})] // TODO: copied. Is it inherited?"));
                }
                Posture::BoundButEmpty => lines.push(format!(
                    "#[bound({all})] // TODO: empty. Make it a plain Option or bool, to defer it."
                )),
                Posture::Conditional => lines.extend(
                    names
                        .iter()
                        .map(|name| format!(r#"#[conditional({name}, when = "TODO: when?")]"#)),
                ),
                Posture::Copied => lines.push(format!(
                    r#"#[conditional({all}, when = "TODO: copied. Is it inherited?")]"#
                )),
                Posture::Unknown => lines.push(format!(
                    r#"#[conditional({all}, when = "TODO: the survey could not follow it")]"#
                )),
                Posture::Deferred => {
                    lines.push(format!(r#"#[deferred({all}, waiting_on = "a decision")]"#));
                }
            }
        }
        lines.push(format!("{},", self.name));
        lines
    }

    /// `module` is the path of the matrix.
    pub(super) fn calls(&self, source: &Source, module: &str) -> Vec<String> {
        let mut lines = vec![
            format!(
                "{}, in `{}`:",
                self.site.place,
                source.title(self.site.function)
            ),
            format!("    {module}::lanes::{}::builder()", self.name),
        ];
        let calls = self.fields.iter().filter_map(|field| self.call(field));
        let calls = calls.chain([".resume_own()".to_owned(), ".build()".to_owned()]);
        lines.extend(calls.map(|call| format!("        {call}")));
        lines
    }

    fn seen(&self, field: &Field) -> Option<&Seen> {
        Some(&self.site.cells[field.column?])
    }

    fn posture(&self, field: &Field) -> Posture {
        let is = self.seen(field).map_or(Is::Unknown, |seen| seen.cell.is);
        match (is, field.kind) {
            (Is::Copied, Kind::Value) => Posture::BoundButCopied,
            (Is::Empty, Kind::Value) => Posture::BoundButEmpty,
            (Is::Set, _) | (_, Kind::Value) => Posture::Bound,
            (Is::Sometimes, _) => Posture::Conditional,
            (Is::Copied, _) => Posture::Copied,
            (Is::Unknown, _) => Posture::Unknown,
            (Is::Empty, _) => Posture::Deferred,
        }
    }

    fn call(&self, field: &Field) -> Option<String> {
        let seen = self.seen(field)?;
        let posture = self.posture(field);
        let expression = &seen.cell.expression;
        let takes_it_whole =
            field.kind == Kind::Value || field.is_shared || posture != Posture::Bound;
        let setter = if field.kind != Kind::Value && takes_it_whole {
            format!("maybe_{}", field.name)
        } else {
            raw(&field.name)
        };
        let argument = match payload(expression) {
            _ if posture == Posture::Deferred => return None,
            _ if field.kind == Kind::Flag && !takes_it_whole => String::new(),
            _ if !seen.is_code => {
                let hint = seen
                    .cell
                    .note
                    .as_ref()
                    .filter(|_| seen.cell.is == Is::Unknown)
                    .unwrap_or(expression);
                return Some(format!(".{setter}(todo!()) // TODO: {hint}"));
            }
            _ if takes_it_whole => expression.clone(),
            Some(inner) => inner.to_owned(),
            None => format!("Option::unwrap({expression})"),
        };
        Some(format!(".{setter}({argument})"))
    }
}
