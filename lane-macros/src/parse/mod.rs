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
use crate::model::{Declaration, Header, LIMIT, Lane, Payload, Scope};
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
    marked.sort_by_key(|it| it.role);

    let mut slots = None;
    let mut resume = None;
    let mut context = None;
    let mut lanes = None;
    let mut seen = Vec::new();
    let mut usable = true;
    for item in marked {
        let first = !seen.contains(&item.role);
        seen.push(item.role);
        if !first {
            errors.report(
                &item.marker,
                &format!("this module has a second `#[{}]` item", item.role.word()),
                "keep one, and declare any other matrix in a module of its own",
            );
        } else if !has_shape(item, errors) || !within_limit(item, errors) {
            usable = false;
        } else {
            match item.role {
                Role::Capabilities => slots = Some(capabilities::parse(item, scope, errors)),
                Role::Resume => resume = Some(resume::parse(item, slots.as_ref(), errors)),
                Role::Context => context = Some(context::parse(item, errors)),
                Role::Lanes => lanes = Some(lanes::parse(item, slots.as_ref(), scope, errors)),
            }
        }
        if let (true, Some(slots)) = (first && item.emitted && item.aliased.is_none(), &slots) {
            as_visible_as(&slots.header, &mut item.input, errors);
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

/// Generated code repeats these types, so it must not hide a name that they use.
fn note_repeated_names(declaration: &Declaration, scope: &mut Scope) {
    let Declaration {
        slots,
        resume,
        lanes,
        ..
    } = declaration;
    let headers = [Some(&slots.header), resume.as_ref().map(|it| &it.header)];
    let generics = headers.into_iter().flatten().map(|it| &it.generics);
    let generics = generics.map(|it| (it, &it.where_clause));
    let generics = generics.map(|(params, bounds)| quote::quote!(#params #bounds));
    let payloads = resume
        .iter()
        .flat_map(|it| &it.handles)
        .flat_map(|it| &it.payload);
    let types = payloads.chain(slots.list.iter().map(|it| &it.payload));
    let remote = lanes.remote.to_token_stream();
    let on_lanes = lanes.list.iter().flat_map(Lane::expressions);
    let options = slots.list.iter().map(|field| &field.options);
    let on_fields = options.flat_map(|options| options.narrow.iter().chain(&options.shared_value));
    for expression in on_lanes.chain(on_fields) {
        scope.mention(&expression.tokens);
    }
    for copied in generics
        .chain(types.map(|it| it.ty.clone()))
        .chain([remote])
    {
        tokens::each_path_start(copied, &mut |ident| {
            let name = Name::new(ident);
            scope
                .in_slots
                .entry(name.as_str().to_owned())
                .or_insert(name);
        });
    }
}

/// Every assembly has the enums in its type, so a private one would fail at each site instead.
fn as_visible_as(slots: &Header, input: &mut DeriveInput, errors: &mut Errors) {
    if matches!(input.vis, Visibility::Inherited) && !matches!(slots.vis, Visibility::Inherited) {
        let (name, slots_name) = (&input.ident, &slots.name);
        let message = format!("`{name}` is private to this module, and `{slots_name}` is not");
        errors.report(
            name,
            &message,
            &format!("give it the visibility of `{slots_name}`"),
        );
        input.vis = slots.vis.clone();
    }
}

fn has_shape(item: &Marked, errors: &mut Errors) -> bool {
    let fits = item.aliased.is_some() || item.role.fits(&item.input);
    if !fits {
        item.role.report_misplaced(&item.marker, errors);
    }
    fits
}

fn within_limit(item: &Marked, errors: &mut Errors) -> bool {
    let count = match &item.input.data {
        Data::Struct(data) => data.fields.len(),
        Data::Enum(data) => data.variants.len(),
        Data::Union(_) => 0,
    };
    let within = count <= LIMIT || item.role == Role::Resume;
    if !within {
        let (name, entries) = (&item.input.ident, item.role.word());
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
