//! Steps through blocks and branches.

use std::mem;

use syn::{Block, Expr, Item, Pat, Stmt, UnOp};

use super::objects::Fate;
use super::state::State;
use super::value::{Access, Presence, Value};
use super::{Follower, patterns};
use crate::source::cfg;

impl Follower<'_> {
    pub(super) fn control(&mut self, expression: &Expr) -> Value {
        match expression {
            Expr::Block(inner) if inner.label.is_some() => self
                .with_jumps(|follower| follower.block(&inner.block))
                .unwrapped(),
            Expr::Block(inner) => self.block(&inner.block),
            Expr::Unsafe(inner) => self.block(&inner.block),
            Expr::Const(inner) => self.block(&inner.block),
            Expr::TryBlock(inner) => self.block(&inner.block).unwrapped(),
            Expr::Async(inner) => self.with_own_returns(|follower| follower.block(&inner.block)),
            Expr::Closure(closure) => {
                let result = self.closure(closure, &Value::default());
                self.advance(&result.all_objects(), Fate::Kept);
                Value::default()
            }
            Expr::If(branch) => self.branch(branch),
            Expr::Match(choice) => self.choice(choice),
            Expr::Let(test) => {
                let value = self.scrutinee(&test.expr, [&*test.pat]);
                let holds = patterns::matches(&test.pat, value.presence);
                self.bind(&test.pat, value);
                Value::with(holds.map_or(Presence::Computed, |holds| {
                    if holds {
                        Presence::True
                    } else {
                        Presence::False
                    }
                }))
            }
            Expr::Loop(inner) => self.repeat(|follower| drop(follower.block(&inner.body))),
            Expr::While(inner) => self.repeat(|follower| {
                follower.evaluate(&inner.cond);
                follower.block(&inner.body);
            }),
            Expr::ForLoop(inner) => {
                let entries = self.evaluate(&inner.expr).unwrapped();
                self.repeat(|follower| {
                    follower.bind(&inner.pat, entries.clone());
                    follower.block(&inner.body);
                })
            }
            Expr::Return(exit) => {
                let value = exit.expr.as_ref().map(|value| self.result(value));
                self.exit(
                    value.unwrap_or_default(),
                    exit.expr.as_deref().is_some_and(is_error),
                );
                Value::default()
            }
            Expr::Break(jump) => {
                let value = jump.expr.as_ref().map(|value| self.evaluate(value));
                self.advance(&value.unwrap_or_default().all_objects(), Fate::Kept);
                self.jump()
            }
            Expr::Continue(_) => self.jump(),
            _ => Value::default(),
        }
    }

    fn block(&mut self, block: &Block) -> Value {
        self.scoped(|follower| {
            let mut result = Value::default();
            // With `cfg`, any of the last few statements may be the one that gives the result.
            let mut alternative: Option<Value> = None;
            for statement in &block.stmts {
                let attributes = cfg::of_statement(statement);
                if follower.is_left_out(attributes) {
                    continue;
                }
                if !cfg::is_conditional(attributes) || matches!(statement, Stmt::Local(_)) {
                    result = follower.statement(statement);
                    alternative = None;
                    continue;
                }
                result = follower.perhaps(|follower| follower.statement(statement));
                if let Some(earlier) = &alternative {
                    result = earlier.join(&result, None);
                }
                alternative = Some(result.clone());
            }
            result
        })
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> Value {
        match statement {
            Stmt::Local(local) => self.declaration(local),
            Stmt::Expr(expression, None) => return self.result(expression),
            Stmt::Expr(expression, Some(_)) => drop(self.evaluate_in_place(expression)),
            Stmt::Macro(call) => drop(self.macro_call(&call.mac)),
            Stmt::Item(Item::Macro(definition)) => {
                self.arrive(definition.mac.bang_token.span);
                self.blur_locals_in(&definition.mac, "macro_rules");
            }
            Stmt::Item(_) => {}
        }
        Value::default()
    }

    /// A value that leaves its block, and is spelled while the block's variables are still known.
    pub(super) fn result(&mut self, expression: &Expr) -> Value {
        let value = self.evaluate(expression);
        let is_simple = !matches!(
            expression,
            Expr::If(_)
                | Expr::Match(_)
                | Expr::Block(_)
                | Expr::ForLoop(_)
                | Expr::While(_)
                | Expr::Loop(_)
        );
        if self.is_inlined() && is_simple && value.objects.is_empty() {
            return self.with_text(value, expression);
        }
        value
    }

    fn branch(&mut self, branch: &syn::ExprIf) -> Value {
        let outer_locals = self.run.state.locals.len();
        let holds = self.test(&branch.cond);
        let mut otherwise = self.run.state.clone();
        otherwise.locals.truncate(outer_locals);

        let mut first = None;
        if self.may_be_taken(holds) {
            first = Some(self.block(&branch.then_branch));
        }
        self.run.state.has_ended |= first.is_none();
        self.run.state.locals.truncate(outer_locals);
        let taken = mem::replace(&mut self.run.state, otherwise);

        let mut second = Value::default();
        if !self.may_be_taken(holds.map(|holds| !holds)) {
            self.run.state.has_ended = true;
        } else if let Some((_, other)) = &branch.else_branch {
            second = self.evaluate(other);
        }
        let value = match first.filter(|_| !taken.has_ended) {
            Some(first) if self.run.state.has_ended => first,
            Some(first) => {
                let test = first
                    .text
                    .as_ref()
                    .filter(|_| self.is_inlined())
                    .map(|_| self.spell(&branch.cond));
                first.join(&second, test.as_ref())
            }
            None => second,
        };
        self.merge(taken, Some(&branch.cond));
        value
    }

    /// Whether a condition holds, if the source shows that.
    fn test(&mut self, condition: &Expr) -> Option<bool> {
        if let Expr::Unary(unary) = condition
            && matches!(unary.op, UnOp::Not(_))
        {
            return self.test(&unary.expr).map(|holds| !holds);
        }
        match self.evaluate(condition).presence {
            Presence::True => Some(true),
            Presence::False => Some(false),
            _ => None,
        }
    }

    /// A site's own branches are all walked, since each may hold another site.
    fn may_be_taken(&mut self, holds: Option<bool>) -> bool {
        let is_skipped = holds == Some(false) && self.is_inlined() && self.run.log.is_none();
        self.run.skipped_branches += usize::from(is_skipped);
        !is_skipped
    }

    fn choice(&mut self, choice: &syn::ExprMatch) -> Value {
        let subject = self.scrutinee(&choice.expr, choice.arms.iter().map(|arm| &arm.pat));
        let before = self.run.state.clone();
        let mut after = State {
            has_ended: true,
            ..before.clone()
        };
        let mut result: Option<Value> = None;
        let mut is_settled = false;
        for arm in &choice.arms {
            let holds = if is_settled {
                Some(false)
            } else {
                patterns::matches(&arm.pat, subject.presence)
            };
            if self.is_left_out(&arm.attrs) || !self.may_be_taken(holds) {
                continue;
            }
            is_settled |= holds == Some(true) && !cfg::is_conditional(&arm.attrs);
            self.run.state = before.clone();
            let value = self.scoped(|follower| {
                follower.bind(&arm.pat, subject.clone());
                follower.result(&arm.body)
            });
            if !self.run.state.has_ended {
                result = Some(
                    result.map_or_else(|| value.clone(), |earlier| earlier.join(&value, None)),
                );
            }
            self.merge(after, None);
            after = mem::take(&mut self.run.state);
        }
        self.run.state = after;
        result.unwrap_or_default()
    }

    /// The value that patterns take apart. Matching on `&mut slot` cannot fill or empty the slot.
    pub(super) fn scrutinee<'p>(
        &mut self,
        expression: &Expr,
        patterns: impl IntoIterator<Item = &'p Pat> + Clone,
    ) -> Value {
        let mut value = self.evaluate_in_place(expression);
        if patterns.clone().into_iter().any(patterns::borrows_mutably) {
            value.access = Access::Mutable;
        }
        let only_looks_inside = patterns.into_iter().all(patterns::only_looks_inside);
        if only_looks_inside
            && matches!(
                expression,
                Expr::Reference(_) | Expr::Field(_) | Expr::Path(_)
            )
        {
            value.place = None;
        }
        self.release(value)
    }
}

fn is_error(result: &Expr) -> bool {
    matches!(result, Expr::Call(call) if matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Err")))
}
