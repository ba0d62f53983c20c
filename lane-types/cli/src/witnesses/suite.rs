//! The test programs, the tests in each, and how to run some of them.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::thread;

use lane_types::__private::RERUN_ENVIRONMENT;
use serde::{Deserialize, Serialize};

use super::channel::Channel;
use crate::outcome::Failure;

/// A test program, as cargo would run it.
#[derive(Serialize, Deserialize)]
pub(super) struct Program {
    pub(super) path: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) folder: OsString,
    pub(super) environment: Vec<(OsString, OsString)>,
}

#[derive(Clone)]
pub(super) struct Test<'a> {
    pub(super) program: &'a Program,
    /// `None` for the whole of a program that has a harness of its own, and lists no tests.
    pub(super) name: Option<String>,
}

impl Program {
    /// The tests that the user's filters leave.
    pub(super) fn tests(&self, channel: &Channel) -> Result<Vec<Test<'_>>, Failure> {
        let mut command = self.command();
        command.args(&self.arguments).arg("--list");
        let listing = channel.run(command, |_| false)?.output;
        let mut tests = Vec::new();
        for line in listing.lines() {
            if let Some(name) = line.strip_suffix(": test") {
                tests.push(Test {
                    program: self,
                    name: Some(name.to_owned()),
                });
            }
        }
        let has_own_harness = !listing.lines().any(|line| line.starts_with("0 tests, "));
        if tests.is_empty() && has_own_harness {
            tests.push(Test {
                program: self,
                name: None,
            });
        }
        Ok(tests)
    }

    /// Runs these of its tests in one process.
    pub(super) fn running<'t>(&self, tests: impl IntoIterator<Item = &'t Test<'t>>) -> Command {
        let mut command = self.command();
        let names: Vec<_> = tests.into_iter().flat_map(|test| &test.name).collect();
        if names.is_empty() {
            command.args(&self.arguments);
            return command;
        }
        // The other arguments are filters, which the names replace, or change only what is printed.
        for flag in ["--ignored", "--include-ignored"] {
            if self.arguments.iter().any(|argument| argument == flag) {
                command.arg(flag);
            }
        }
        command.arg(format!("--test-threads={}", self.threads()));
        command.arg("--exact").args(names);
        command
    }

    /// How many of its tests the user lets run at once.
    pub(super) fn threads(&self) -> usize {
        let mut asked = None;
        for (name, value) in &self.environment {
            if name == "RUST_TEST_THREADS" {
                asked = value.to_str();
            }
        }
        let mut arguments = self
            .arguments
            .iter()
            .filter_map(|argument| argument.to_str());
        while let Some(argument) = arguments.next() {
            if argument == "--test-threads" {
                asked = arguments.next();
            } else if let Some(count) = argument.strip_prefix("--test-threads=") {
                asked = Some(count);
            }
        }
        let asked = asked.and_then(|count| count.parse().ok());
        let threads = asked.or_else(|| thread::available_parallelism().ok());
        threads.map_or(1, NonZero::get)
    }

    /// The target's name, without the hash that cargo adds.
    fn name(&self) -> String {
        let file = Path::new(&self.path).file_stem().unwrap_or_default();
        let file = file.to_string_lossy();
        let name = file.rsplit_once('-').map_or(&*file, |(name, _hash)| name);
        name.to_owned()
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.folder).env_clear();
        command.envs(self.environment.iter().cloned());
        for (name, value) in RERUN_ENVIRONMENT {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}

impl Test<'_> {
    pub(super) fn alone(&self) -> Command {
        self.program.running([self])
    }

    /// Its name, or its program's if it is all of that.
    pub(super) fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.program.name())
    }

    /// For a person, who may have tests of one name in two programs.
    pub(super) fn description(&self) -> String {
        match &self.name {
            Some(name) => format!("`{name}` in {}", self.program.name()),
            None => format!("the program `{}`", self.program.name()),
        }
    }
}
