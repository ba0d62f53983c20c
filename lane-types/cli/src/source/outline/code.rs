//! Outlines what has code in it: functions, constants and macros.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Block, Expr, Ident, ReceiverKind, Signature};

use super::Reader;
use crate::source::items::ImplId;
use crate::source::leads::{Entry, Finder, MANY_ARGUMENTS};
use crate::source::tokens::Body;
use crate::source::types::{self, Field, Kind, plain};
use crate::source::{Function, Receiver, Role, ScopeId, macros};

/// Each macro's input is parsed again for every macro around it.
const MAX_MACRO_DEPTH: usize = 8;

impl Reader {
    pub(super) fn function(&mut self, within: Option<ImplId>, signature: &Signature, body: &Block) {
        let owner = self.owner_name(within);
        let mut finder = Finder::new(&owner);
        finder.signature(signature);
        let Body { code, items } = Body::new(self.bodies.tokens_of(body), self.tests);
        finder.code(&code);

        let parameters = types::parameters(signature);
        let mut fields = Vec::new();
        if parameters.len() >= MANY_ARGUMENTS {
            fields.extend(parameters.iter().map(|(name, ty)| Field::new(name, ty)));
        }
        if fields.iter().all(|field| field.kind == Kind::Value) {
            fields.clear();
        }
        let braces = body.brace_token.span.join();
        let body = self.excerpt(braces, braces);
        let mut head = self.excerpt(signature.fn_token.span, signature.fn_token.span);
        head.bytes.end = body.bytes.start;
        let role = Role::Function {
            signature: head,
            parameters: parameters.len().try_into().unwrap_or(u8::MAX),
            receiver: signature.receiver().map(receiver),
            fields: fields.into(),
        };
        let name = plain(&signature.ident);
        let scope = self.scope_for(&name, items);
        self.add_code(
            Function {
                name: name.into(),
                scope,
                within,
                role,
                body,
            },
            finder,
        );
    }

    pub(super) fn constant(&mut self, within: Option<ImplId>, name: &Ident, value: &Expr) {
        let owner = self.owner_name(within);
        let mut finder = Finder::new(&owner);
        let Body { code, items } = Body::new(value.to_token_stream(), self.tests);
        finder.code(&code);
        if !finder.keys.is_empty() || !items.is_empty() {
            let span = value.span();
            let name = plain(name);
            let constant = Function {
                scope: self.scope_for(&name, items),
                name: name.into(),
                within,
                role: Role::Constant,
                body: self.excerpt(span, span),
            };
            self.add_code(constant, finder);
        }
    }

    pub(super) fn item_macro(&mut self, call: &syn::ItemMacro) {
        if self.include(&call.mac) {
            return;
        }
        let may_hold_items = call.ident.is_none() && self.macro_depth < MAX_MACRO_DEPTH;
        match may_hold_items.then(|| macros::items(&call.mac)).flatten() {
            Some(items) => {
                self.macro_depth += 1;
                self.items(&items);
                self.macro_depth -= 1;
            }
            None => self.unparsed(None, &call.mac),
        }
    }

    pub(super) fn unparsed(&mut self, within: Option<ImplId>, call: &syn::Macro) {
        let mut finder = Finder::new("");
        finder.words(call);
        let brackets = call.delimiter.span().join();
        let function = Function {
            name: macros::name(call).into(),
            scope: self.scope,
            within,
            role: Role::Macro,
            body: self.excerpt(brackets, brackets),
        };
        self.add_code(function, finder);
    }

    fn owner_name(&self, within: Option<ImplId>) -> String {
        within.map_or_else(String::new, |within| {
            self.outline.impls[within].name().to_owned()
        })
    }

    /// The scope of a body, which is one of its own if it declares any items.
    fn scope_for(&mut self, name: &str, items: TokenStream) -> ScopeId {
        if items.is_empty() {
            return self.scope;
        }
        let scope = self.add_scope(name, true);
        match syn::parse2::<syn::File>(self.bodies.take_from(items)) {
            Ok(file) => self.within_scope(scope, |reader| reader.items(&file.items)),
            Err(error) => self.refusal = Some(error.into()),
        }
        scope
    }

    fn add_code(&mut self, function: Function, mut finder: Finder<'_>) {
        let id = self.outline.functions.len();
        finder.keys.sort_unstable();
        finder.keys.dedup();
        let entries = finder.keys.iter().map(|key| Entry::new(*key, id));
        self.outline.leads.extend(entries);
        self.outline.functions.push(function);
    }
}

fn receiver(written: &syn::Receiver) -> Receiver {
    let is_borrowed_mutably = matches!(written.kind, ReceiverKind::Reference(_, _, Some(_)));
    if is_borrowed_mutably || written.mutability.is_some() {
        Receiver::Mutable
    } else {
        Receiver::Other
    }
}
