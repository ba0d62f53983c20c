//! An assembly's generics: the struct's, then any others of the resume enum's.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::GenericParam;

use super::bounds::{self, Predicates};
use crate::model::{ContextItem, Header, Matrix, ResumeItem};
use crate::name::Name;

/// Each list has a trailing comma, so that more parameters can follow it.
pub(super) struct Generics {
    /// The parameters, without bounds or defaults.
    pub(super) params: TokenStream,
    pub(super) args: TokenStream,
    /// Every bound, as the predicates of a `where` clause.
    pub(super) bounds: TokenStream,
    /// The same in two parts, for a trait.
    pub(super) split_bounds: Predicates,
    pub(super) slots_type: TokenStream,
    /// The same three lists, for the struct alone.
    pub(super) slots_params: TokenStream,
    pub(super) slots_args: TokenStream,
    pub(super) slots_bounds: TokenStream,
    pub(super) context: Option<ContextType>,
    /// What an assembly holds: the resume enum, or the alias with its lane erased.
    pub(super) resume_type: TokenStream,
    alias: Option<ResumeAlias>,
    /// The parameters as the author declared them, lifetimes first.
    pub(super) merged: Vec<GenericParam>,
}

/// A `#[resume]` alias that has a parameter for the lane.
struct ResumeAlias {
    name: Name,
    args_before_lane: TokenStream,
    args_after_lane: TokenStream,
}

/// The `#[context]` alias, which may have parameters that nothing else has.
pub(super) struct ContextType {
    pub(super) ty: TokenStream,
    /// Its own parameters, for a function in an impl of the struct.
    pub(super) params_beside_struct: TokenStream,
    /// An assembly's parameters and its own, for any other function.
    pub(super) params_with_assembly: TokenStream,
}

impl ResumeAlias {
    fn new(item: &ResumeItem) -> Option<Self> {
        let args: Vec<_> = item.header.generics.params.iter().map(argument).collect();
        let (before, after) = args.split_at(item.lane_parameter?);
        Some(Self {
            name: item.header.name.clone(),
            args_before_lane: quote!(#(#before,)*),
            args_after_lane: quote!(#(#after,)*),
        })
    }

    fn for_lane(&self, lane: &TokenStream) -> TokenStream {
        let Self {
            name,
            args_before_lane,
            args_after_lane,
        } = self;
        quote!(#name<#args_before_lane #lane, #args_after_lane>)
    }
}

impl ContextType {
    fn new(item: &ContextItem, slots: &Header, merged: &[GenericParam]) -> Self {
        let (ty, params) = match item {
            ContextItem::Declared(header) => {
                (type_of(header), header.generics.params.iter().collect())
            }
            ContextItem::Missing => (quote!(impl ::core::marker::Sized), Vec::new()),
        };
        let of_struct = names(&slots.generics.params);
        let of_assembly = names(merged);
        let mut beside_struct = Vec::new();
        // Lifetimes have to come first, so its own stand on both sides of an assembly's parameters.
        let mut own_lifetimes = Vec::new();
        let mut own_others = Vec::new();
        for param in params {
            let name = name(param);
            if !of_struct.contains(&name) {
                beside_struct.push(bounded(param));
            }
            if of_assembly.contains(&name) {
                continue;
            }
            if is_lifetime(param) {
                own_lifetimes.push(bounded(param));
            } else {
                own_others.push(bounded(param));
            }
        }
        let merged = merged.iter().map(unbounded);
        Self {
            ty,
            params_beside_struct: quote!(#(#beside_struct,)*),
            params_with_assembly: quote!(#(#own_lifetimes,)* #(#merged,)* #(#own_others,)*),
        }
    }
}

impl Generics {
    pub(super) fn new(matrix: &Matrix, lib: &Ident) -> Self {
        let slots = &matrix.slots.header;
        let resume = matrix.resume.as_ref().map(|resume| &resume.header);
        let of_struct = names(&slots.generics.params);

        let mut merged: Vec<GenericParam> = slots.generics.params.iter().cloned().collect();
        let mut bounds = Predicates::default();
        if let Some(resume) = resume {
            for param in &resume.generics.params {
                if !of_struct.contains(&name(param)) {
                    merged.push(param.clone());
                }
            }
            // A shared parameter is `?Sized` only if both items say so, and that may be said only once.
            bounds.add(slots, &bounds::sized_params(resume));
            bounds.add(resume, &of_struct);
        } else {
            bounds.add(slots, &[]);
        }
        merged.sort_by_key(|param| !is_lifetime(param));

        let alias = matrix.resume.as_ref().and_then(ResumeAlias::new);
        let resume_type = match (&alias, resume) {
            (Some(alias), _) => alias.for_lane(&quote!(#lib::AnyLane)),
            (None, Some(resume)) => type_of(resume),
            (None, None) => quote!(#lib::ResumeAuthority),
        };
        let params = merged.iter().map(unbounded);
        let args = merged.iter().map(argument);
        let (slots_params, slots_bounds) = for_impl(slots);
        let slots_args = slots.generics.params.iter().map(argument);
        let context = matrix.context.as_ref();
        Self {
            params: quote!(#(#params,)*),
            args: quote!(#(#args,)*),
            bounds: bounds.to_token_stream(),
            split_bounds: bounds,
            slots_type: type_of(slots),
            slots_params,
            slots_args: quote!(#(#slots_args,)*),
            slots_bounds,
            context: context.map(|item| ContextType::new(item, slots, &merged)),
            resume_type,
            alias,
            merged,
        }
    }

    /// The arguments that a function's turbofish may always give.
    pub(super) fn args_without_lifetimes(&self) -> TokenStream {
        let params = self.merged.iter().filter(|param| !is_lifetime(param));
        let args = params.map(argument);
        quote!(#(#args,)*)
    }

    /// Whether the resume handle has its lane in its type.
    pub(super) fn has_lane_parameter(&self) -> bool {
        self.alias.is_some()
    }

    /// The resume alias for `lane`, if there is an alias.
    pub(super) fn handle_type(&self, lane: &TokenStream) -> Option<TokenStream> {
        Some(self.alias.as_ref()?.for_lane(lane))
    }
}

pub(super) fn type_of(header: &Header) -> TokenStream {
    let name = &header.name;
    let args = header.generics.params.iter().map(argument);
    // With `::`, it can also stand for `Self` in an expression.
    quote!(#name::<#(#args),*>)
}

/// The parameters and the bounds of an impl for this item.
pub(super) fn for_impl(header: &Header) -> (TokenStream, TokenStream) {
    let params = header.generics.params.iter().map(unbounded);
    let mut bounds = Predicates::default();
    bounds.add(header, &[]);
    (quote!(#(#params,)*), bounds.into_token_stream())
}

/// The parameters of a type alias: no bounds, and the defaults that are still trailing.
pub(super) fn for_alias<'a>(
    params: impl DoubleEndedIterator<Item = &'a GenericParam>,
) -> TokenStream {
    // Going backwards: whether every parameter so far has had a default.
    let mut is_trailing = true;
    let mut list = Vec::new();
    for param in params.rev() {
        let default = default_of(param);
        is_trailing &= default.is_some();
        let declared = unbounded(param);
        list.push(if is_trailing {
            quote!(#declared #default,)
        } else {
            quote!(#declared,)
        });
    }
    list.into_iter().rev().collect()
}

/// The parameter's `= default`, if it has one.
fn default_of(param: &GenericParam) -> Option<TokenStream> {
    match param {
        GenericParam::Type(param) => param.default.as_ref().map(|(eq, ty)| quote!(#eq #ty)),
        GenericParam::Const(param) => param.default.as_ref().map(|(eq, value)| quote!(#eq #value)),
        GenericParam::Lifetime(_) => None,
    }
}

fn is_lifetime(param: &GenericParam) -> bool {
    matches!(param, GenericParam::Lifetime(_))
}

/// Two items share a parameter if it has the same name in both.
fn name(param: &GenericParam) -> String {
    argument(param).to_string()
}

fn names<'a>(params: impl IntoIterator<Item = &'a GenericParam>) -> Vec<String> {
    params.into_iter().map(name).collect()
}

fn argument(param: &GenericParam) -> TokenStream {
    match param {
        GenericParam::Lifetime(param) => param.lifetime.to_token_stream(),
        GenericParam::Type(param) => param.ident.to_token_stream(),
        GenericParam::Const(param) => param.ident.to_token_stream(),
    }
}

/// Declares the parameter as the macro's own, so that a lint such as `single_use_lifetimes` passes over it.
fn unbounded(param: &GenericParam) -> TokenStream {
    let as_ours = |ident: &Ident| Name::new(ident.clone()).generated();
    match param {
        GenericParam::Lifetime(param) => {
            let ident = as_ours(&param.lifetime.ident);
            let apostrophe = ident.span();
            syn::Lifetime { apostrophe, ident }.into_token_stream()
        }
        GenericParam::Type(param) => as_ours(&param.ident).into_token_stream(),
        GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
            let ident = as_ours(ident);
            quote!(const #ident: #ty)
        }
    }
}

/// Declares the parameter with the bounds that are written on it.
fn bounded(param: &GenericParam) -> TokenStream {
    let name = unbounded(param);
    match param {
        GenericParam::Lifetime(syn::LifetimeParam { bounds, .. }) => quote!(#name: #bounds),
        GenericParam::Type(syn::TypeParam { bounds, .. }) => quote!(#name: #bounds),
        GenericParam::Const(_) => name,
    }
}
