//! Outlines what has code in it: functions, constants and macros.

use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, Ident, ReceiverKind, Signature};

use super::Reader;
use crate::source::items::ImplId;
use crate::source::leads::{Finder, MANY_ARGUMENTS};
use crate::source::types::{self, Field, Kind, plain};
use crate::source::{Excerpt, Function, Receiver, Role, macros};

/// Each macro's input is parsed again for every macro around it.
const MAX_MACRO_DEPTH: usize = 8;

impl Reader {
    pub(super) fn function(&mut self, within: Option<ImplId>, signature: &Signature, body: &Block) {
        let owner = self.owner_name(within);
        let mut finder = Finder::new(&owner, self.tests);
        finder.signature(signature);
        finder.visit_block(body);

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
        self.add_code(plain(&signature.ident), within, role, body, finder);
    }

    pub(super) fn constant(&mut self, within: Option<ImplId>, name: &Ident, value: &Expr) {
        let owner = self.owner_name(within);
        let mut finder = Finder::new(&owner, self.tests);
        finder.visit_expr(value);
        if !finder.keys.is_empty() || !finder.items.is_empty() {
            let span = value.span();
            let body = self.excerpt(span, span);
            self.add_code(plain(name), within, Role::Constant, body, finder);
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
        let mut finder = Finder::new("", self.tests);
        finder.words(call);
        let brackets = call.delimiter.span().join();
        let body = self.excerpt(brackets, brackets);
        self.add_code(macros::name(call), within, Role::Macro, body, finder);
    }

    fn owner_name(&self, within: Option<ImplId>) -> String {
        within.map_or_else(String::new, |within| {
            self.outline.impls[within].name().to_owned()
        })
    }

    fn add_code(
        &mut self,
        name: String,
        within: Option<ImplId>,
        role: Role,
        body: Excerpt,
        mut finder: Finder<'_, '_>,
    ) {
        let mut scope = self.scope;
        if !finder.items.is_empty() {
            scope = self.add_scope(&name, true);
            self.within_scope(scope, |reader| reader.items(finder.items));
        }
        let id = self.outline.functions.len();
        finder.keys.sort_unstable();
        finder.keys.dedup();
        self.outline
            .leads
            .extend(finder.keys.iter().map(|key| (*key, id)));
        self.outline.functions.push(Function {
            name: name.into(),
            scope,
            within,
            role,
            body,
        });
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
