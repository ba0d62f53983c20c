//! Steps through loops and closures, and joins the paths that leave them early.

use super::Follower;
use super::objects::Fate;
use super::state::Exit;
use super::value::Value;
use std::mem;

/// A value can only go from stated to computed to unknown, but may take a pass to reach another.
const MAX_PASSES: usize = 6;

impl Follower<'_> {
    /// Walks a body that may run any number of times, until a pass changes nothing more.
    pub(super) fn repeat(&mut self, mut body: impl FnMut(&mut Self)) -> Value {
        for _ in 0..MAX_PASSES {
            let before = self.run.state.clone();
            self.perhaps(|follower| follower.with_jumps(|follower| follower.scoped(&mut body)));
            if !before.is_changed_in(&self.run.state) {
                break;
            }
        }
        Value::default()
    }

    /// Joins in the paths that `break` or `continue`. A label may take one to a loop further out,
    /// so each loop around it takes it too.
    pub(super) fn with_jumps<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.frame().jumps.len();
        let locals = self.run.state.locals.len();
        self.frame_mut().open_loops += 1;
        let result = walk(self);
        let frame = self.frame_mut();
        frame.open_loops -= 1;
        let jumps = if frame.open_loops == 0 {
            frame.jumps.split_off(earlier)
        } else {
            frame.jumps[earlier..].to_vec()
        };
        for mut jump in jumps {
            jump.locals.truncate(locals);
            self.merge(jump, None);
        }
        result
    }

    pub(super) fn jump(&mut self) -> Value {
        let state = self.run.state.clone();
        self.frame_mut().jumps.push(state);
        self.run.state.has_ended = true;
        Value::default()
    }

    pub(super) fn exit(&mut self, value: Value, is_failure: bool) {
        if !self.run.state.has_ended {
            let births = self.run.births.iter().enumerate();
            let used = births
                .filter(|(object, birth)| birth.fate > Fate::Untouched && self.is_target(*object));
            let used = used.map(|(object, _)| object).collect();
            let exit = Exit {
                state: self.run.state.clone(),
                value,
                is_failure,
                used,
            };
            self.frame_mut().returns.push(exit);
        }
        self.run.state.has_ended = true;
    }

    /// Walks a closure as if it ran here any number of times, and gives its result.
    pub(super) fn closure(&mut self, closure: &syn::ExprClosure, argument: &Value) -> Value {
        let mut result = Value::default();
        self.repeat(|follower| {
            for parameter in &closure.inputs {
                follower.bind(parameter, argument.clone());
            }
            result = follower.with_own_returns(|follower| follower.evaluate(&closure.body));
        });
        result
    }

    /// Walks a closure's or an `async` block's body, from which `return` comes back here.
    pub(super) fn with_own_returns(&mut self, walk: impl FnOnce(&mut Self) -> Value) -> Value {
        let before = self.run.state.clone();
        let outer = mem::take(&mut self.frame_mut().returns);
        let value = walk(self);
        self.exit(value, false);
        let exits = mem::replace(&mut self.frame_mut().returns, outer);
        let result = self.join_exits(exits).unwrap_or_default();
        if self.run.state.has_ended {
            self.run.state = before;
        } else {
            self.run.state.locals.truncate(before.locals.len());
        }
        result
    }

    /// Goes on from wherever a body came out, and gives its result if it did.
    pub(super) fn join_exits(&mut self, exits: Vec<Exit>) -> Option<Value> {
        let has_success = exits.iter().any(|exit| !exit.is_failure);
        let mut result: Option<Value> = None;
        for exit in exits
            .into_iter()
            .filter(|exit| !exit.is_failure || !has_success)
        {
            self.merge(exit.state, None);
            if !exit.is_failure {
                result = Some(result.map_or_else(
                    || exit.value.clone(),
                    |earlier| earlier.join(&exit.value, None),
                ));
            }
        }
        result
    }
}
