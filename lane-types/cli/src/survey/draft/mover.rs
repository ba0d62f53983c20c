//! Rewrites types so that they mean in the draft's module what they meant where they stood.

use super::edits::Edits;
use crate::source::types::plain;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The module gains these, and they hide what `use super::*` would bring.
const GENERATED: [&str; 12] = [
    "Lane",
    "Assembly",
    "Held",
    "Ready",
    "Resolve",
    "Fixture",
    "Mutable",
    "MATRIX",
    "lanes",
    "resolve",
    "fixture",
    "Capabilities",
];

/// Takes the place of each lifetime that a parameter leaves out.
pub(super) const LIFETIME: &str = "'a";

#[derive(Default)]
pub(super) struct Mover {
    pub(super) edits: Edits,
    pub(super) own_name: String,
    /// What `Self` stood for, if it will not mean the same.
    pub(super) owner: Option<String>,
    /// Lifetimes can be left out, and `impl Trait` written, as a field does not allow.
    pub(super) is_parameter: bool,
    pub(super) has_lifetime: bool,
    pub(super) next_type_name: String,
    pub(super) new_types: Vec<String>,
}

impl Mover {
    /// In `Fn(&str)`, a lifetime that is left out is the closure's own.
    fn within_a_function_type(&mut self, visit: impl FnOnce(&mut Self)) {
        let was_parameter = std::mem::take(&mut self.is_parameter);
        visit(self);
        self.is_parameter = was_parameter;
    }
}

impl Visit<'_> for Mover {
    fn visit_path(&mut self, path: &syn::Path) {
        if let Some(first) = path
            .segments
            .first()
            .filter(|_| path.leading_colon.is_none())
        {
            let name = plain(&first.ident);
            let span = first.ident.span();
            if name == "self" {
                self.edits.replace(span.byte_range(), "super");
            } else if name == "super"
                || (GENERATED.contains(&name.as_str()) && name != self.own_name)
            {
                self.edits.insert_before(span, "super::");
            } else if let Some(owner) = self.owner.as_ref().filter(|_| name == "Self") {
                self.edits.replace(span.byte_range(), owner);
            }
        }
        visit::visit_path(self, path);
    }

    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        if self.is_parameter && reference.lifetime.is_none() {
            self.edits
                .insert_after(reference.and_token.span, format!("{LIFETIME} "));
            self.has_lifetime = true;
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        if self.is_parameter && lifetime.ident == "_" {
            self.edits.replace(lifetime.span().byte_range(), LIFETIME);
            self.has_lifetime = true;
        }
    }

    fn visit_type_impl_trait(&mut self, bounds: &syn::TypeImplTrait) {
        let name = self.next_type_name.clone();
        self.next_type_name += "2";
        self.edits.replace(bounds.span().byte_range(), &name);
        self.new_types.push(name);
    }

    fn visit_parenthesized_generic_arguments(
        &mut self,
        arguments: &syn::ParenthesizedGenericArguments,
    ) {
        self.within_a_function_type(|mover| {
            visit::visit_parenthesized_generic_arguments(mover, arguments);
        });
    }

    fn visit_type_fn_ptr(&mut self, pointer: &syn::TypeFnPtr) {
        self.within_a_function_type(|mover| visit::visit_type_fn_ptr(mover, pointer));
    }
}
