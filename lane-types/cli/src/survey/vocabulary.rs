//! The words by which names hint at a turn's capabilities, or at something else.

use heck::ToSnakeCase;

/// The beginnings of words in the names of capabilities.
const CAPABILITY: [&str; 26] = [
    "hook",
    "approv",
    "sandbox",
    "permission",
    "cancel",
    "abort",
    "budget",
    "tool",
    "memory",
    "gate",
    "polic",
    "mcp",
    "steer",
    "guard",
    "observer",
    "callback",
    "handler",
    "middleware",
    "interceptor",
    "skill",
    "compact",
    "plugin",
    "registry",
    "limit",
    "auth",
    "confirm",
];

/// The words in the names of what is assembled to run.
const ASSEMBLY: [&str; 17] = [
    "agent",
    "engine",
    "loop",
    "turn",
    "session",
    "run",
    "runner",
    "runtime",
    "capabilities",
    "context",
    "ctx",
    "deps",
    "services",
    "config",
    "options",
    "executor",
    "spawn",
];

/// The last words in the names of records and of what is on a screen.
const RECORD: [&str; 27] = [
    "state",
    "view",
    "widget",
    "style",
    "theme",
    "event",
    "response",
    "result",
    "record",
    "message",
    "entry",
    "item",
    "row",
    "info",
    "metadata",
    "error",
    "report",
    "summary",
    "snapshot",
    "stats",
    "chunk",
    "delta",
    "output",
    "outcome",
    "usage",
    "definition",
    "request",
];

pub(super) fn names_a_capability(field: &str) -> bool {
    let mut words = field.split(['_', '.']);
    words.any(|word| CAPABILITY.iter().any(|start| word.starts_with(start)))
}

pub(super) fn names_an_assembly(name: &str) -> bool {
    name.to_snake_case()
        .split('_')
        .any(|word| ASSEMBLY.contains(&word))
}

pub(super) fn names_a_record(name: &str) -> bool {
    name.to_snake_case()
        .rsplit('_')
        .next()
        .is_some_and(|word| RECORD.contains(&word))
}
