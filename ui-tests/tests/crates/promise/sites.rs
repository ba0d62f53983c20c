//! Writes the code through which `crates/promise.rs` starts, changes and reads a declaration's turns.

use std::fmt::Write;

use super::sample::{Expression, Field, Kind, MaxDepth, Posture, Sample, Word};

pub(super) fn declaration(sample: &Sample) -> String {
    let options = sample.options();
    format!("#[renamed::lane_matrix(crate = renamed, {options})]\n{sample}")
}

pub(super) fn declaration_with_sites(sample: &Sample) -> String {
    let (mut starts, mut forks) = (String::new(), String::new());
    for row in 0..sample.lanes.len() {
        let chain = chain(sample, row);
        if sample.takes_parent(row) {
            writeln!(forks, "{row} => {chain},").unwrap();
        } else {
            writeln!(starts, "Some({row}) => {chain},").unwrap();
        }
    }
    if sample.has_external {
        writeln!(starts, "None => {},", external_chain(sample)).unwrap();
    }
    let changes: String = sample.fields.iter().filter_map(change).collect();
    let contents: String = sample.fields.iter().map(content).collect();
    let declaration = declaration(sample);
    format!(
        "{declaration}
        use crate::{{Content, Declaration, Row, Site, Turn}};

        pub const DECLARATION: Declaration = Declaration {{ matrix: &turn::MATRIX, start }};

        fn start(row: Row, site: &Site) -> Option<Box<dyn Turn>> {{
            let assembly: turn::Assembly = match row {{ {starts} _ => return None }};
            Some(Box::new(assembly.into_parts().0))
        }}

        impl Turn for turn::Held {{
            fn fork(&self, row: usize, site: &Site) -> Option<Box<dyn Turn>> {{
                let assembly: turn::Assembly = match row {{ {forks} _ => return None }};
                Some(Box::new(assembly.into_parts().0))
            }}
            fn changed(&self, site: &Site) -> Box<dyn Turn> {{
                let mut held = self.clone();
                {changes}
                Box::new(held)
            }}
            fn contents(&self) -> Vec<Content> {{ vec![{contents}] }}
            fn depth(&self) -> u32 {{ turn::Held::depth(self) }}
        }}"
    )
}

fn chain(sample: &Sample, row: usize) -> String {
    let lane = &sample.lanes[row];
    let takes_parent = sample.takes_parent(row);
    let context = if needs_context(sample, row) {
        "site, "
    } else {
        ""
    };
    let parent = if takes_parent { "self" } else { "" };
    let mut chain = format!("turn::lanes::L{row}::builder({context}{parent})");
    if takes_parent && lane.parents.is_some() {
        chain.push_str(".ok()?");
    }
    for field in &sample.fields {
        let name = &field.name;
        let call = match field.cells[row].posture {
            None if field.is(Word::Shared) && !takes_parent => any_answer(field),
            Some(Posture::Bound) if field.kind == Kind::Flag => format!(".{name}()"),
            Some(Posture::Bound) => format!(".{name}(site.value())"),
            Some(Posture::Conditional(when, None)) => {
                format!(".maybe_{name}(site.{})", field.content_when(when))
            }
            Some(Posture::Narrowed | Posture::Overridable) if field.kind == Kind::Value => {
                format!(".maybe_{name}(site.slot())")
            }
            Some(Posture::Narrowed | Posture::Overridable) => any_answer(field),
            _ => continue,
        };
        chain.push_str(&call);
    }
    format!("{chain}.resume_{}().build()", lane.authority.to_lowercase())
}

fn needs_context(sample: &Sample, row: usize) -> bool {
    let names_context = |posture| {
        matches!(
            posture,
            Posture::Fixed(Expression::Context)
                | Posture::Conditional(_, Some(Expression::Context))
        )
    };
    let parents = sample.lanes[row].parents.as_ref();
    let mut fields = sample.fields.iter();
    sample.postures(row).any(names_context)
        || parents.is_some_and(|parents| parents.max_depth == MaxDepth::Computed)
        || (!sample.takes_parent(row) && fields.any(|field| field.is(Word::SharedByExpression)))
}

fn external_chain(sample: &Sample) -> String {
    let calls: String = sample.fields.iter().map(any_answer).collect();
    format!(
        "turn::external(\"acme.chat\".parse().unwrap()){calls}.maybe_resume_own(site.flag()).build()"
    )
}

/// The call that can give all that the field's type can hold.
fn any_answer(field: &Field) -> String {
    let prefix = if field.kind == Kind::Value {
        ""
    } else {
        "maybe_"
    };
    format!(".{prefix}{}(site.{})", field.name, field.any_content())
}

fn change(field: &Field) -> Option<String> {
    let place = format!("held.mutable().{}", field.name);
    field.is(Word::Mutable).then(|| match field.kind {
        _ if field.is(Word::Narrow) => format!("{place}.tighten(site.value());"),
        Kind::Value => format!("*{place} = site.value();"),
        _ => format!("if let Some(slot) = {place} {{ *slot = site.value(); }}"),
    })
}

fn content(field: &Field) -> String {
    let name = &field.name;
    match field.kind {
        Kind::Slot => format!("self.{name}, "),
        Kind::Flag => format!("self.{name}.then_some(1), "),
        Kind::Value => format!("Some(self.{name}), "),
    }
}
