//! An item that has one of our markers.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Attribute, Data, DeriveInput, Fields, Generics, Token, Visibility};

use crate::errors::{Errors, Excuse};
use crate::{cfg::Cfg, name::Name};

pub(super) struct Marked {
    pub(super) role: Role,
    pub(super) marker: Attribute,
    pub(super) input: DeriveInput,
    /// What follows the generics of a type alias, for which `input` is an enum with no variants.
    pub(super) aliased: Option<TokenStream>,
    /// The fields or variants that `cfg` switched off.
    pub(super) disabled: Vec<Name>,
    /// Some entries could not be read.
    pub(super) excuse: Option<Excuse>,
    /// False for a remote enum, which only describes one that is defined elsewhere.
    pub(super) emitted: bool,
    /// Attributes that go before the author's.
    pub(super) added: TokenStream,
}

/// In the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Capabilities,
    Resume,
    Context,
    Lanes,
}

impl Role {
    pub(super) const ALL: [Self; 4] =
        [Self::Capabilities, Self::Resume, Self::Context, Self::Lanes];
    pub(super) const WORDS: [&str; 4] = ["capabilities", "resume", "context", "lanes"];

    pub(super) fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    /// The kind of item that the marker belongs on, as advice says it.
    pub(super) fn shape(self) -> &'static str {
        match self {
            Self::Capabilities => "a struct with a field for each capability",
            Self::Resume => {
                "an enum with a variant for each resume authority, or an alias with a parameter for the lane"
            }
            Self::Context => "a type alias, as in `type Context<'a> = &'a super::Host;`",
            Self::Lanes => "an enum with a variant for each lane",
        }
    }

    pub(super) fn fits(self, input: &DeriveInput) -> bool {
        match &input.data {
            Data::Struct(data) => {
                self == Self::Capabilities && matches!(data.fields, Fields::Named(_))
            }
            Data::Enum(_) => matches!(self, Self::Resume | Self::Lanes),
            Data::Union(_) => false,
        }
    }

    pub(super) fn report_misplaced(self, marker: &Attribute, errors: &mut Errors) -> Excuse {
        let message = format!("`#[{}]` is on the wrong kind of item", self.word());
        errors.report(marker, &message, &format!("put it on {}", self.shape()))
    }
}

impl Marked {
    /// Drops the parameters, fields and variants that `cfg` switches off.
    pub(super) fn new(
        role: Role,
        marker: Attribute,
        mut input: DeriveInput,
        cfg: &mut Cfg,
    ) -> Self {
        cfg.retain(&mut input.generics.params, super::param_attrs);
        let mut disabled = Vec::new();
        match &mut input.data {
            Data::Struct(syn::DataStruct {
                fields: Fields::Named(fields),
                ..
            }) => {
                for field in cfg.retain(&mut fields.named, |field| &mut field.attrs) {
                    disabled.extend(field.ident.map(Name::new));
                }
            }
            Data::Enum(data) => {
                for variant in cfg.retain(&mut data.variants, |variant| &mut variant.attrs) {
                    disabled.push(Name::new(variant.ident));
                }
                for variant in &mut data.variants {
                    if let Fields::Unnamed(fields) = &mut variant.fields {
                        cfg.retain(&mut fields.unnamed, |field| &mut field.attrs);
                    }
                }
            }
            _ => {}
        }
        Self {
            role,
            marker,
            input,
            aliased: None,
            disabled,
            excuse: None,
            emitted: true,
            added: TokenStream::new(),
        }
    }
}

/// Reads `type Name<…>` as an enum with no variants, and leaves the rest of the alias.
pub(super) fn alias_head(input: ParseStream<'_>) -> syn::Result<DeriveInput> {
    let vis: Visibility = input.parse()?;
    input.parse::<Token![type]>()?;
    let name: syn::Ident = input.parse()?;
    let generics: Generics = input.parse()?;
    syn::parse2(quote!(#vis enum #name #generics {}))
}

impl ToTokens for Marked {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { added, input, .. } = self;
        let DeriveInput {
            attrs,
            vis,
            ident,
            generics,
            ..
        } = input;
        match &self.aliased {
            _ if !self.emitted => {}
            Some(rest) => tokens.extend(quote!(#added #(#attrs)* #vis type #ident #generics #rest)),
            None => tokens.extend(quote!(#added #input)),
        }
    }
}
