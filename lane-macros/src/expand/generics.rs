//! An assembly's generics: the struct's, then any others of the resume enum's.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Token, TypeParamBound, WherePredicate, punctuated::Punctuated};

use crate::model::{ContextItem, Header, Matrix};
use crate::name::Name;
use crate::tokens;

type Bounds = Punctuated<TypeParamBound, Token![+]>;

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
    /// The resume alias's name, and its arguments before and after the lane.
    alias: Option<(Name, TokenStream, TokenStream)>,
    pub(super) merged: Vec<GenericParam>,
}

/// The `#[context]` alias, which may have parameters that nothing else has.
pub(super) struct ContextType {
    pub(super) ty: TokenStream,
    /// Its own parameters, for a function in an impl of the struct.
    pub(super) params_beside_struct: TokenStream,
    /// An assembly's parameters and its own, for any other function.
    pub(super) params_with_assembly: TokenStream,
}

/// An item's bounds. A type that a bound names may need more of them, as `Self` needs `T: 'a` for a field
/// `&'a T`. rustc infers those for a struct or a function, and not for a trait.
#[derive(Default)]
pub(super) struct Predicates {
    /// Those that a trait can state.
    pub(super) on_params: TokenStream,
    /// Those that its methods have to.
    pub(super) on_types: TokenStream,
}

impl ToTokens for Predicates {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.on_params.to_tokens(tokens);
        self.on_types.to_tokens(tokens);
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
        let beside = |known: Vec<&GenericParam>| {
            let known: Vec<_> = known
                .into_iter()
                .map(|param| argument(param).to_string())
                .collect();
            let is_own = move |param: &&GenericParam| !known.contains(&argument(param).to_string());
            params.iter().copied().filter(is_own)
        };
        let beside_struct = beside(slots.generics.params.iter().collect()).map(bounded);
        let (lifetimes, others): (Vec<_>, Vec<_>) = beside(merged.iter().collect())
            .partition(|param| matches!(param, GenericParam::Lifetime(_)));
        let with_assembly = (lifetimes.into_iter().map(bounded))
            .chain(merged.iter().map(unbounded))
            .chain(others.into_iter().map(bounded));
        Self {
            ty,
            params_beside_struct: quote!(#(#beside_struct,)*),
            params_with_assembly: quote!(#(#with_assembly,)*),
        }
    }
}

impl Generics {
    pub(super) fn new(matrix: &Matrix, lib: &Ident) -> Self {
        let (slots, resume) = (
            &matrix.slots.header,
            matrix.resume.as_ref().map(|it| &it.header),
        );
        let mut merged: Vec<GenericParam> = slots.generics.params.iter().cloned().collect();
        let own: Vec<_> = merged.iter().map(|it| argument(it).to_string()).collect();
        let others = resume.iter().flat_map(|it| &it.generics.params);
        merged.extend(
            others
                .filter(|it| !own.contains(&argument(it).to_string()))
                .cloned(),
        );
        merged.sort_by_key(|param| !matches!(param, GenericParam::Lifetime(_)));

        let (params, args) = (merged.iter().map(unbounded), merged.iter().map(argument));
        // A shared parameter is `?Sized` only if both items say so, and that may be said only once.
        let sized = resume.map(sized_params).unwrap_or_default();
        let mut bounds = Predicates::default();
        bounds.add(slots, &sized);
        if let Some(resume) = resume {
            bounds.add(resume, &own);
        }
        let alias = matrix.resume.as_ref().and_then(|item| {
            let mut before: Vec<_> = item.header.generics.params.iter().map(argument).collect();
            let after = before.split_off(item.lane_parameter?);
            Some((
                item.header.name.clone(),
                quote!(#(#before,)*),
                quote!(#(#after,)*),
            ))
        });
        let (slots_params, slots_bounds) = for_impl(slots);
        let slots_args = slots.generics.params.iter().map(argument);
        let context = matrix.context.as_ref();
        let mut generics = Self {
            slots_params,
            slots_args: quote!(#(#slots_args,)*),
            slots_bounds,
            context: context.map(|item| ContextType::new(item, slots, &merged)),
            alias,
            params: quote!(#(#params,)*),
            args: quote!(#(#args,)*),
            bounds: bounds.to_token_stream(),
            split_bounds: bounds,
            slots_type: type_of(slots),
            resume_type: resume.map_or_else(|| quote!(#lib::ResumeAuthority), type_of),
            merged: merged.clone(),
        };
        if let Some(erased) = generics.handle_type(&quote!(#lib::AnyLane)) {
            generics.resume_type = erased;
        }
        generics
    }

    /// The arguments that a function's turbofish may always give.
    pub(super) fn args_without_lifetimes(&self) -> TokenStream {
        let params = self.merged.iter();
        let args = params
            .filter(|it| !matches!(it, GenericParam::Lifetime(_)))
            .map(argument);
        quote!(#(#args,)*)
    }

    pub(super) fn has_lane_parameter(&self) -> bool {
        self.alias.is_some()
    }

    /// The resume alias for `lane`, if there is an alias.
    pub(super) fn handle_type(&self, lane: &TokenStream) -> Option<TokenStream> {
        let (name, before, after) = self.alias.as_ref()?;
        Some(quote!(#name<#before #lane, #after>))
    }
}

pub(super) fn type_of(header: &Header) -> TokenStream {
    let (name, args) = (&header.name, header.generics.params.iter().map(argument));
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
    let mut trailing = true;
    let mut list = Vec::new();
    for param in params.rev() {
        let default = match param {
            GenericParam::Type(it) => it.default.as_ref().map(|(eq, value)| quote!(#eq #value)),
            GenericParam::Const(it) => it.default.as_ref().map(|(eq, value)| quote!(#eq #value)),
            GenericParam::Lifetime(_) => None,
        };
        trailing &= default.is_some();
        let (param, default) = (unbounded(param), default.filter(|_| trailing));
        list.push(quote!(#param #default,));
    }
    list.into_iter().rev().collect()
}

fn argument(param: &GenericParam) -> TokenStream {
    match param {
        GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
        GenericParam::Type(it) => it.ident.to_token_stream(),
        GenericParam::Const(it) => it.ident.to_token_stream(),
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

/// The bounds on types, whether written on a parameter or in the `where` clause.
fn type_bounds(header: &Header) -> impl Iterator<Item = (TokenStream, TokenStream, &Bounds)> {
    let generics = &header.generics;
    let inline = generics
        .type_params()
        .map(|it| (TokenStream::new(), it.ident.to_token_stream(), &it.bounds));
    let predicates = generics.where_clause.iter().flat_map(|it| &it.predicates);
    inline.chain(predicates.filter_map(|predicate| match predicate {
        WherePredicate::Type(it) => Some((
            it.lifetimes.to_token_stream(),
            it.bounded_ty.to_token_stream(),
            &it.bounds,
        )),
        _ => None,
    }))
}

fn is_relaxed(bound: &TypeParamBound) -> bool {
    matches!(bound, TypeParamBound::Trait(it) if it.maybe.is_some())
}

fn sized_params(header: &Header) -> Vec<String> {
    let relaxed = type_bounds(header).filter(|(.., bounds)| bounds.iter().any(is_relaxed));
    let relaxed: Vec<_> = relaxed.map(|(_, ty, _)| ty.to_string()).collect();
    let names = header.generics.type_params().map(|it| it.ident.to_string());
    names.filter(|name| !relaxed.contains(name)).collect()
}

impl Predicates {
    /// Adds all of an item's bounds, less any `?Sized` on the parameters in `unrelaxed`.
    fn add(&mut self, header: &Header, unrelaxed: &[String]) {
        let generics = &header.generics;
        for (binder, ty, bounds) in type_bounds(header) {
            let name = ty.to_string();
            let has_a_lifetime = name.contains('\'');
            for bound in bounds {
                if is_relaxed(bound) && unrelaxed.contains(&name) {
                    continue;
                }
                let predicate = quote!(#binder #ty: #bound,);
                if !has_a_lifetime && !tokens::names_self(&predicate) {
                    self.on_params.extend(predicate);
                } else {
                    self.on_types
                        .extend(tokens::replace_self(predicate, &type_of(header)));
                }
            }
        }
        let inline = generics
            .lifetimes()
            .filter(|param| !param.bounds.is_empty());
        let written = generics
            .where_clause
            .iter()
            .flat_map(|clause| &clause.predicates);
        let written = written.filter(|predicate| !matches!(predicate, WherePredicate::Type(_)));
        self.on_params.extend(quote!(#(#inline,)* #(#written,)*));
    }
}
