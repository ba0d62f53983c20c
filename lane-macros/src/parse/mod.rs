//! Stage one: tokens into the model. It reports what is wrong with each part by itself.

mod args;
mod attrs;
mod capabilities;
mod capability_options;
mod context;
mod head;
mod items;
mod keyed;
mod lane;
mod lanes;
mod marked;
mod module;
mod options;
mod postures;
mod resume;
mod salvage;

use quote::ToTokens;
use syn::{Data, DeriveInput, GenericParam, Type, Visibility};

use self::marked::{Marked, Role};
pub(crate) use self::{args::Args, module::Module, module::module, options::options};
use crate::model::{Declaration, Header, LIMIT, Payload, Scope};
use crate::{cfg::Cfg, errors::Errors, name::Name, tokens};

/// Reads the marked items, and leaves them in `module` as they are to be emitted.
pub(crate) fn declaration(
    module: &mut Module,
    cfg: &mut Cfg,
    errors: &mut Errors,
) -> Option<Declaration> {
    module.find_unmarked(cfg, errors);
    let Module { items, scope, .. } = module;
    let mut marked: Vec<_> = items.iter_mut().filter_map(items::Item::marked).collect();
    // The other items are read against the struct, wherever it stands in the module.
    marked.sort_by_key(|item| item.role);

    let mut slots = None;
    let mut resume = None;
    let mut context = None;
    let mut lanes = None;
    let mut seen = Vec::new();
    let mut usable = true;
    for item in marked {
        let is_first = !seen.contains(&item.role);
        seen.push(item.role);
        if !is_first {
            errors.report(
                &item.marker,
                &format!("this module has a second `#[{}]` item", item.role.word()),
                "keep one, and declare any other matrix in a module of its own",
            );
        } else if !check_shape(item, errors) || !check_limit(item, errors) {
            usable = false;
        } else {
            match item.role {
                Role::Capabilities => slots = Some(capabilities::parse(item, scope, errors)),
                Role::Resume => resume = Some(resume::parse(item, slots.as_ref(), errors)),
                Role::Context => context = Some(context::parse(item, errors)),
                Role::Lanes => lanes = Some(lanes::parse(item, slots.as_ref(), scope, errors)),
            }
        }
        let is_emitted_whole = item.emitted && item.aliased.is_none();
        if is_first
            && is_emitted_whole
            && let Some(slots) = &slots
        {
            require_visibility_of(&slots.header, &mut item.input, errors);
        }
        attrs::strip_ours(&mut item.input);
    }

    let declaration = Declaration {
        slots: slots?,
        resume,
        context,
        lanes: lanes?,
    };
    note_repeated_names(&declaration, scope);
    usable.then_some(declaration)
}

/// Generated code repeats the declaration's types and expressions, so it must not hide a name
/// that they use.
fn note_repeated_names(declaration: &Declaration, scope: &mut Scope) {
    for lane in &declaration.lanes.list {
        for expression in lane.expressions() {
            scope.mention(&expression.tokens);
        }
    }
    for generics in declaration.assembly_generics() {
        let where_clause = &generics.where_clause;
        scope.mention_in_slots(quote::quote!(#generics #where_clause));
    }
    if let Some(resume) = &declaration.resume {
        for payload in resume.handles.iter().flat_map(|handle| &handle.payload) {
            scope.mention_in_slots(payload.ty.clone());
        }
    }
    for capability in &declaration.slots.list {
        scope.mention_in_slots(capability.payload.ty.clone());
        let options = &capability.options;
        for expression in options.narrow.iter().chain(&options.shared_value) {
            scope.mention(&expression.tokens);
        }
    }
    scope.mention_in_slots(declaration.lanes.remote.to_token_stream());
}

/// Every assembly has the enums in its type, so a private one would fail at each site instead.
fn require_visibility_of(slots: &Header, input: &mut DeriveInput, errors: &mut Errors) {
    if matches!(input.vis, Visibility::Inherited) && !matches!(slots.vis, Visibility::Inherited) {
        let name = &input.ident;
        let slots_name = &slots.name;
        let message = format!("`{name}` is private to this module, and `{slots_name}` is not");
        errors.report(
            name,
            &message,
            &format!("give it the visibility of `{slots_name}`"),
        );
        input.vis = slots.vis.clone();
    }
}

/// Says whether the marker is on the right kind of item, and reports it if not.
fn check_shape(item: &Marked, errors: &mut Errors) -> bool {
    let fits = item.aliased.is_some() || item.role.fits(&item.input);
    if !fits {
        item.role.report_misplaced(&item.marker, errors);
    }
    fits
}

/// Says whether the item has few enough fields or variants, and reports it if not.
fn check_limit(item: &Marked, errors: &mut Errors) -> bool {
    let count = match &item.input.data {
        Data::Struct(data) => data.fields.len(),
        Data::Enum(data) => data.variants.len(),
        Data::Union(_) => 0,
    };
    let within = count <= LIMIT || item.role == Role::Resume;
    if !within {
        let name = &item.input.ident;
        let entries = item.role.word();
        errors.report(
            name,
            &format!("`{name}` has {count} {entries}, and a matrix may have at most {LIMIT}"),
            "split it into several matrices",
        );
    }
    within
}

fn header(input: &DeriveInput) -> Header {
    let mut generics = input.generics.clone();
    for param in &mut generics.params {
        param_attrs(param).clear();
    }
    Header {
        vis: input.vis.clone(),
        name: Name::new(input.ident.clone()),
        generics,
        lints: attrs::lints(&input.attrs),
    }
}

fn payload(ty: &Type) -> Payload {
    let ty = ty.to_token_stream();
    let names_self = tokens::names_self(&ty);
    Payload { ty, names_self }
}

fn param_attrs(param: &mut GenericParam) -> &mut Vec<syn::Attribute> {
    match param {
        GenericParam::Lifetime(param) => &mut param.attrs,
        GenericParam::Type(param) => &mut param.attrs,
        GenericParam::Const(param) => &mut param.attrs,
    }
}
