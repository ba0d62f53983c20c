//! Steps through the code in a macro call's input.

use super::objects::Fate;
use super::value::{Access, Spot, Value};
use super::{Follower, standard};
use crate::source::macros;
use std::rc::Rc;

use syn::{Expr, Stmt};

impl Follower<'_> {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> Value {
        let name = macros::name(call);
        self.arrive(call.bang_token.span);
        let is_known = standard::only_reads(&name) || standard::runs_all(&name);
        let outer_locals = self.run.state.locals.len();
        for statement in self.statements_in(call).iter() {
            let Stmt::Expr(expression, _) = statement else {
                self.loosely(|follower| drop(follower.statement(statement)));
                continue;
            };
            if standard::runs_all(&name) {
                self.lose([expression]);
            } else if standard::only_reads(&name) {
                // In a format's arguments, `name = value` assigns nothing.
                self.evaluate(if let Expr::Assign(named) = expression {
                    &named.right
                } else {
                    expression
                });
            } else {
                let value = self.loosely(|follower| follower.evaluate_in_place(expression));
                self.give_to_macro(&name, &value);
            }
        }
        self.run.state.locals.truncate(outer_locals);
        if !is_known && !name.contains("select") {
            self.blur_locals_in(call, &name);
        }
        if standard::fails(&name) {
            self.exit(Value::default(), true);
        }
        Value::default()
    }

    /// A macro in a loop is come to on each pass, and is parsed on the first.
    fn statements_in(&mut self, call: &syn::Macro) -> Rc<[Stmt]> {
        let key = (self.frame().function, call.bang_token.span.start());
        let known = self.run.macros.entry(key);
        known
            .or_insert_with(|| macros::statements(call).into())
            .clone()
    }

    /// Walks a piece of a macro's input, which may not run. A `let` in it stays in force.
    fn loosely<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let (result, declared) = self.perhaps(|follower| {
            let count = follower.run.state.locals.len();
            let result = walk(follower);
            let locals = &mut follower.run.state.locals;
            (result, locals.split_off(count.min(locals.len())))
        });
        self.run.state.locals.extend(declared);
        result
    }

    fn give_to_macro(&mut self, name: &str, value: &Value) {
        self.advance(&value.all_objects(), Fate::Kept);
        if let Some(spot @ Spot::Field(..)) = &value.place {
            let why = self.why(&format!("it is handed to `{name}!`"));
            self.blur_spot(spot, &why);
        }
    }

    /// Forgets each mutable variable that a macro is handed, or that its definition names.
    pub(super) fn blur_locals_in(&mut self, call: &syn::Macro, name: &str) {
        let mut named = macros::bare_words(call.tokens.clone());
        if name == "macro_rules" {
            named = macros::words(call.tokens.clone());
        }
        for word in named {
            let Some(position) = self.run.state.find(&word) else {
                continue;
            };
            let local = self.run.state.locals[position].clone();
            if local.is_mutable || local.value.access == Access::Mutable {
                let why = self.why(&format!("it is handed to `{name}!`"));
                self.blur_spot(&Spot::Local(position), &why);
                for object in local.value.all_objects() {
                    self.blur_all(object, Access::Mutable, &why);
                }
            }
        }
    }
}
