//! Reads the lanes of a `#[lane_matrix]` module.

use heck::ToSnakeCase;
use syn::{Attribute, Expr, Item, ItemMod, Lit, Meta, Variant};

use super::types::plain;
use super::{ScopeId, TypeId, cfg};

pub(crate) struct Matrix {
    /// The module.
    pub(crate) scope: ScopeId,
    /// Each live lane's wire name and type.
    pub(crate) lanes: Vec<(String, TypeId)>,
}

/// The lanes that a module declares and has not retired, if it is a matrix.
pub(super) fn live_lanes(module: &ItemMod) -> Option<Vec<&Variant>> {
    if !has(&module.attrs, "lane_matrix") {
        return None;
    }
    let (_, items) = module.content.as_ref()?;
    let lanes = items.iter().find_map(|item| match item {
        Item::Enum(lanes) if has(&lanes.attrs, "lanes") => Some(lanes),
        _ => None,
    })?;
    let is_live = |lane: &&Variant| !has(&lane.attrs, "retired") && !cfg::is_for_tests(&lane.attrs);
    Some(lanes.variants.iter().filter(is_live).collect())
}

pub(super) fn wire_name(module: &ItemMod, lane: &Variant) -> String {
    let options = lane
        .attrs
        .iter()
        .filter(|attribute| cfg::is_named(attribute, "lane"));
    for option in options.flat_map(|attribute| cfg::arguments(&attribute.meta)) {
        if let Meta::NameValue(option) = option
            && option.path.is_ident("name")
            && let Some(name) = text(module, &option.value)
        {
            return name;
        }
    }
    plain(&lane.ident).to_snake_case()
}

/// A string literal, or the one in the module's `const` of this name.
fn text(module: &ItemMod, value: &Expr) -> Option<String> {
    let literal = match value {
        Expr::Path(path) => module
            .content
            .as_ref()?
            .1
            .iter()
            .find_map(|item| match item {
                Item::Const(constant) if path.path.is_ident(&constant.ident) => {
                    Some(&*constant.expr)
                }
                _ => None,
            })?,
        _ => value,
    };
    match literal {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value()),
        _ => None,
    }
}

/// Whether there is such an attribute, perhaps in a `cfg_attr`.
fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| {
        if !cfg::is_named(attribute, "cfg_attr") {
            return cfg::is_named(attribute, name);
        }
        let inner = cfg::arguments(&attribute.meta);
        let mut last_parts = inner
            .iter()
            .skip(1)
            .filter_map(|meta| meta.path().segments.last());
        last_parts.any(|segment| segment.ident == name)
    })
}
