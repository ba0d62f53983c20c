//! One way to mend a mistake, and how a `help` words it.

use std::fmt;

/// Changes that together mend a mistake.
#[derive(Clone)]
pub(super) struct Way {
    /// When this way is the right one. It is said first, so that a reader can skip the rest.
    condition: Option<String>,
    steps: Vec<String>,
}

impl Way {
    pub(super) fn new(step: impl Into<String>) -> Self {
        Self {
            condition: None,
            steps: vec![step.into()],
        }
    }

    pub(super) fn only_if(mut self, condition: impl Into<String>) -> Self {
        self.condition = Some(condition.into());
        self
    }

    pub(super) fn after(mut self, step: &str) -> Self {
        self.steps.insert(0, step.to_owned());
        self
    }

    pub(super) fn then(mut self, step: impl Into<String>) -> Self {
        self.steps.push(step.into());
        self
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(condition) = &self.condition {
            write!(f, "if {condition}, ")?;
        }
        for (index, step) in self.steps.iter().enumerate() {
            let is_last = index + 1 == self.steps.len();
            let separator = match index {
                0 => "",
                _ if is_last => ", and ",
                _ => ", ",
            };
            write!(f, "{separator}{step}")?;
        }
        Ok(())
    }
}

/// The text of a `help`. One way stands by itself, and several get a line each.
pub(super) fn help(ways: &[Way]) -> String {
    match ways {
        [] => "first change the cells that `requires` ties this one to: no posture fits with them"
            .to_owned(),
        [only] => only.to_string(),
        _ => {
            let lines: Vec<_> = ways.iter().map(Way::to_string).collect();
            format!("do one of these:\n- {}", lines.join("\n- "))
        }
    }
}
