//! The struct of a draft: the author's own, or one made of a function's parameters.

use super::mover::{LIFETIME, Mover};
use heck::ToUpperCamelCase;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, GenericParam, ItemStruct, Meta, Signature, Type, Visibility};

use super::edits::Edits;
use crate::source::types::{self, Kind, plain};
use crate::source::{Role, Source, TypeKind, Unread, cfg, macros};
use crate::survey::follow::raw;
use crate::survey::table::Table;
use crate::survey::target::Subject;

pub(super) struct Structure {
    pub(super) lines: Vec<String>,
    pub(super) fields: Vec<Field>,
    /// The module's, with a space after it unless it is private.
    pub(super) visibility: String,
    /// The name that other code knows the struct by.
    pub(super) replaces: Option<String>,
    pub(super) lanes_enum: &'static str,
}

pub(super) struct Field {
    pub(super) name: String,
    /// As the macro will take it, which looks through no alias and no lock.
    pub(super) kind: Kind,
    /// A field for tests has none.
    pub(super) column: Option<usize>,
    pub(super) is_shared: bool,
}

impl Structure {
    pub(super) fn new(source: &Source, table: &Table) -> Result<Self, Unread> {
        match &table.target.subject {
            Subject::Struct(ty) => {
                let item = &source.types[*ty];
                let TypeKind::Struct { item: excerpt, .. } = &item.kind else {
                    unreachable!("only a struct is a target");
                };
                let (definition, text) = source.parse_with_text(item.scope, excerpt)?;
                Ok(Self::of_struct(&definition, &text, table))
            }
            Subject::Function(functions) => {
                let function = &source.functions[functions[0]];
                let Role::Function { signature, .. } = &function.role else {
                    unreachable!("only a function is a target");
                };
                let (signature, text) = source.parse_with_text(function.scope, signature)?;
                let owner = function.within.map(|within| source.impls[within].name());
                Ok(Self::of_parameters(&signature, &text, owner, table))
            }
        }
    }

    fn of_struct(definition: &ItemStruct, text: &str, table: &Table) -> Self {
        let mut mover = Mover {
            own_name: plain(&definition.ident),
            ..Mover::default()
        };
        for attribute in &definition.attrs {
            drop_default(attribute, text, &mut mover.edits);
        }
        widen(
            &definition.vis,
            definition.struct_token.span,
            text,
            &mut mover.edits,
        );
        mover.visit_generics(&definition.generics);

        let mut fields: Vec<Field> = Vec::new();
        for written in &definition.fields {
            let Some(name) = &written.ident else { continue };
            let field = Field::new(plain(name), &written.ty, table);
            if field.is_shared {
                let start = if matches!(written.vis, Visibility::Inherited) {
                    name.span()
                } else {
                    written.vis.span()
                };
                let before = &text[..start.byte_range().start];
                let margin = &before[before.trim_end_matches([' ', '\t']).len()..];
                let is_first_on_its_line = before[..before.len() - margin.len()].ends_with('\n');
                let gap = if is_first_on_its_line {
                    format!("\n{margin}")
                } else {
                    " ".to_owned()
                };
                mover
                    .edits
                    .insert_before(start, format!("#[capability(shared)]{gap}"));
            }
            widen(&written.vis, name.span(), text, &mut mover.edits);
            mover.visit_type(&written.ty);
            if fields.iter().all(|earlier| earlier.name != field.name) {
                fields.push(field);
            }
        }

        let edited = mover.edits.apply(text, 0..text.len());
        let last_line = edited.lines().last().unwrap_or_default();
        let margin = &last_line[..last_line.len() - last_line.trim_start().len()];
        let lines = edited.lines().map(|line| {
            line.strip_prefix(margin)
                .unwrap_or(line)
                .replace('\t', "    ")
        });
        Self {
            lines: lines.collect(),
            fields,
            visibility: written_visibility(&definition.vis, text),
            replaces: Some(definition.ident.to_string()),
            lanes_enum: if definition.ident == "Lane" {
                "Lanes"
            } else {
                "Lane"
            },
        }
    }

    fn of_parameters(
        signature: &Signature,
        text: &str,
        owner: Option<&str>,
        table: &Table,
    ) -> Self {
        let mut mover = Mover {
            owner: owner.map(str::to_owned),
            is_parameter: true,
            ..Mover::default()
        };
        let mut fields = Vec::new();
        let mut lines = Vec::new();
        let mut mentioned = Vec::new();
        for (name, ty) in types::parameters(signature) {
            mover.next_type_name = name.to_upper_camel_case() + "Type";
            mover.visit_type(ty);
            let written = mover.edits.apply(text, ty.span().byte_range());
            mentioned.extend(written.parse().map(macros::words).unwrap_or_default());
            let field = Field::new(name, ty, table);
            if field.is_shared {
                lines.push("    #[capability(shared)]".to_owned());
            }
            lines.extend(
                format!("    pub {}: {written},", raw(&field.name))
                    .lines()
                    .map(|line| line.replace('\t', "    ")),
            );
            fields.push(field);
        }

        let mut generics = Vec::from_iter(mover.has_lifetime.then(|| LIFETIME.to_owned()));
        for parameter in &signature.generics.params {
            let (name, written) = match parameter {
                GenericParam::Lifetime(lifetime) => {
                    (&lifetime.lifetime.ident, lifetime.lifetime.to_string())
                }
                // The function keeps its bounds. The struct needs them only to name an associated type.
                GenericParam::Type(ty)
                    if !text.contains(&format!("{}::", ty.ident)) && !text.contains("?Sized") =>
                {
                    (&ty.ident, ty.ident.to_string())
                }
                GenericParam::Type(ty) => (&ty.ident, ty.to_token_stream().to_string()),
                GenericParam::Const(constant) => {
                    (&constant.ident, constant.to_token_stream().to_string())
                }
            };
            if mentioned.contains(&name.to_string()) && !generics.contains(&written) {
                generics.push(written);
            }
        }
        generics.extend(mover.new_types);
        let generics = if generics.is_empty() {
            String::new()
        } else {
            format!("<{}>", generics.join(", "))
        };
        lines.insert(0, format!("pub(crate) struct Capabilities{generics} {{"));
        lines.push("}".to_owned());
        Self {
            lines,
            fields,
            visibility: "pub(crate) ".to_owned(),
            replaces: None,
            lanes_enum: "Lane",
        }
    }
}

impl Field {
    fn new(name: String, ty: &Type, table: &Table) -> Self {
        let column = table.columns.iter().position(|column| *column == name);
        let kind = match types::head(ty) {
            Some(head) if head.ident == "Option" || head.ident == "bool" => Kind::of(ty),
            _ => Kind::Value,
        };
        let is_shared = column.is_some_and(|column| table.is_shared(column));
        Self {
            name,
            kind,
            column,
            is_shared,
        }
    }
}

/// Takes out what a matrix refuses, since it would let a capability go unnamed.
fn drop_default(attribute: &Attribute, text: &str, edits: &mut Edits) {
    let is_default = |entry: &Meta| {
        let last = entry.path().segments.last();
        matches!(entry, Meta::Path(_))
            && last.is_some_and(|last| last.ident == "Default" || last.ident == "default")
    };
    let mut whole = attribute.span().byte_range();
    whole.end = text.len() - text[whole.end..].trim_start().len();
    let entries = cfg::arguments(&attribute.meta);
    if cfg::is_named(attribute, "non_exhaustive")
        || (!entries.is_empty() && entries.iter().all(is_default))
    {
        return edits.replace(whole, "");
    }
    let is_conditional = cfg::is_named(attribute, "cfg_attr");
    let inner = entries
        .iter()
        .filter(|_| is_conditional)
        .map(cfg::arguments);
    for list in inner.chain([entries.clone()]) {
        for (position, entry) in list
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_default(entry))
        {
            let mut range = entry.span().byte_range();
            match (list.get(position + 1), position.checked_sub(1)) {
                (Some(next), _) => range.end = next.span().byte_range().start,
                (None, Some(previous)) => range.start = list[previous].span().byte_range().end,
                (None, None) => {}
            }
            edits.replace(range, "");
        }
    }
}

/// Keeps an item visible to the same code from one module further in.
fn widen(visibility: &Visibility, next: proc_macro2::Span, text: &str, edits: &mut Edits) {
    let wider = one_level_in(&written_visibility(visibility, text)).to_owned();
    match visibility {
        Visibility::Inherited => edits.insert_before(next, wider),
        _ => edits.replace(visibility.span().byte_range(), wider.trim_end()),
    }
}

fn written_visibility(visibility: &Visibility, text: &str) -> String {
    match visibility {
        Visibility::Inherited => String::new(),
        _ => format!("{} ", &text[visibility.span().byte_range()]),
    }
}

pub(super) fn one_level_in(visibility: &str) -> &str {
    match visibility {
        "" | "pub(self) " => "pub(super) ",
        "pub " => visibility,
        _ => "pub(crate) ",
    }
}
