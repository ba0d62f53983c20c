//! Writes a declaration for a table, and the builder calls of each site.
//!
//! It states only what the source shows. Whatever needs the author's decision is marked `TODO`.

mod edits;
mod lanes;
mod mover;
mod structure;

use lane_types::report::survey::printable;

use super::table::Table;
use super::target::Subject;
use crate::outcome::Failure;
use crate::source::Source;
use structure::Structure;

/// A matrix's limit, for lanes and for capabilities.
const MAX_SIZE: usize = 256;

pub(super) fn draft(source: &Source, table: &Table) -> Result<String, Failure> {
    let name = &table.target.name;
    let structure =
        Structure::new(source, table).map_err(|unread| Failure::BadInput(unread.to_string()))?;
    let sites = table.sites.len();
    let fields = structure.fields.len();
    if sites == 0 {
        return Err(Failure::BadInput(format!(
            "no site of `{name}` was found, so there is no lane to declare"
        )));
    }
    if sites.max(fields) > MAX_SIZE {
        return Err(Failure::BadInput(format!(
            "`{name}` has {sites} sites and {fields} fields, and a matrix has at most {MAX_SIZE} of each"
        )));
    }

    let module = module_name(source, table);
    let lanes = lanes::lanes(source, table, &structure.fields);
    let mut text = heading(source, table);
    text.push("#[lane_types::lane_matrix]".to_owned());
    text.push(format!("{}mod {module} {{", structure.visibility));
    let mut inside = vec![
        "#[allow(unused_imports)]".to_owned(),
        "use super::*;".to_owned(),
        String::new(),
        "#[capabilities]".to_owned(),
    ];
    inside.extend(structure.lines.iter().cloned());
    inside.extend([String::new(), "#[lanes]".to_owned()]);
    inside.push(format!(
        "{}enum {} {{",
        structure::one_level_in(&structure.visibility),
        structure.lanes_enum
    ));
    let variants: Vec<Vec<String>> = lanes.iter().map(|lane| lane.variant(source)).collect();
    inside.extend(indented(variants.join(&String::new())));
    inside.push("}".to_owned());
    text.extend(indented(inside));
    text.push("}".to_owned());
    if let Some(name) = &structure.replaces {
        text.push("#[allow(unused_imports)]".to_owned());
        text.push(format!(
            "{}use self::{module}::{name};",
            structure.visibility
        ));
    }

    text.push(String::new());
    text.push(format!(
        "// Each site's calls give a `{module}::Assembly`, which derefs to the struct."
    ));
    for lane in &lanes {
        text.push("//".to_owned());
        let calls = lane.calls(
            source,
            &path_from(source, table, lane.site.function, &module),
        );
        text.extend(calls.into_iter().map(|line| format!("// {line}")));
    }
    Ok(text.iter().map(|line| printable(line) + "\n").collect())
}

fn heading(source: &Source, table: &Table) -> Vec<String> {
    let name = &table.target.name;
    let place = table.target.subject.place(source);
    let mut lines = vec![match table.target.subject {
        Subject::Struct(_) => format!("// Put this in place of `{name}`, at {place}."),
        Subject::Function(_) => format!(
            "// Put this in the module of `{name}`, at {place}, and make that take the assembly."
        ),
    }];
    lines.push("// Each TODO is something that the source does not show.".to_owned());
    for function in table
        .target
        .ty()
        .map_or(&[][..], |ty| source.methods(ty, "default"))
    {
        let definition = &source.functions[*function];
        let place = source.place(definition.scope, definition.line());
        lines.push(format!(
            "// TODO: delete the `Default` at {place}, which a matrix refuses."
        ));
    }
    for column in table
        .columns
        .iter()
        .filter(|column| ["build", "ready"].contains(&column.as_str()))
    {
        lines.push(format!(
            "// TODO: rename the field `{column}`, since the builder has a method of that name."
        ));
    }
    let is_inner = |column: &&String| {
        column.contains('.')
            || table
                .target
                .ty()
                .is_some_and(|ty| !source.types[ty].has_field(column))
    };
    for (position, column) in table.columns.iter().enumerate() {
        if is_inner(&column) && table.differs(position) {
            lines.push(format!("// TODO: the sites differ in `{column}`. Make it a field of this struct, to have it checked."));
        }
    }
    lines.extend(
        table
            .unread
            .iter()
            .map(|unread| format!("// TODO: not read: {unread}")),
    );
    lines
}

fn module_name(source: &Source, table: &Table) -> String {
    let scope = table.target.subject.scope(source);
    let mut name = "turn".to_owned();
    while source.is_taken(scope, &name) {
        name += "_matrix";
    }
    name
}

/// The new module's path, as a function must write it.
fn path_from(source: &Source, table: &Table, function: usize, module: &str) -> String {
    let home = table.target.subject.scope(source);
    let caller = source.declaring_scope(function);
    if home == caller {
        return module.to_owned();
    }
    let mut path: Vec<String> = source
        .module_path(home)
        .into_iter()
        .map(super::follow::raw)
        .collect();
    if let Some(first) = path
        .first_mut()
        .filter(|_| source.crate_of(home) == source.crate_of(caller))
    {
        "crate".clone_into(first);
    }
    path.push(module.to_owned());
    path.join("::")
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| {
        if line.is_empty() {
            line
        } else {
            format!("    {line}")
        }
    })
}
