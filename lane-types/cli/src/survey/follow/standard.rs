//! What the names of the standard library, and the usual names, are taken to mean.

/// What a method of `Option`, `Result`, a pointer or a lock does with its receiver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Clones,
    /// The result is full exactly if the receiver is.
    Converts,
    /// The same, but it holds what a closure makes of the receiver's contents.
    Maps,
    Unwraps,
    /// It gives the contents, or its argument.
    FallsBack,
    /// It gives a guard, through which the contents can be changed.
    Locks,
    Reads,
    /// It leaves an `Option` full, with its argument or with what was there.
    Fills,
    /// It puts its argument in a cell, an atomic or the like.
    Stores,
    /// It changes a collection or a string.
    Edits,
}

pub(super) fn method(name: &str) -> Option<Method> {
    Some(match name {
        "clone" | "cloned" | "to_owned" => Method::Clones,
        "as_ref" | "as_deref" | "as_mut" | "as_deref_mut" | "copied" | "into" | "borrow"
        | "deref" | "iter" | "iter_mut" | "into_iter" | "boxed" | "into_owned" => Method::Converts,
        "map" | "inspect" => Method::Maps,
        "unwrap" | "expect" | "context" | "with_context" | "wrap_err" | "map_err"
        | "inspect_err" | "ok" | "ok_or" | "ok_or_else" | "read" | "blocking_read" | "load"
        | "load_full" | "get" | "into_inner" | "unwrap_or_default" | "upgrade" | "try_into" => {
            Method::Unwraps
        }
        "unwrap_or" | "unwrap_or_else" | "or" | "or_else" => Method::FallsBack,
        "lock" | "try_lock" | "blocking_lock" | "lock_owned" | "write" | "try_write"
        | "blocking_write" | "borrow_mut" | "get_mut" | "deref_mut" | "to_mut" => Method::Locks,
        "is_some" | "is_none" | "is_some_and" | "is_none_or" | "is_ok" | "is_err" | "and"
        | "and_then" | "filter" | "map_or" | "map_or_else" | "zip" | "xor" | "flatten"
        | "transpose" | "as_slice" | "then" | "then_some" | "to_string" | "eq" | "ne" | "cmp"
        | "partial_cmp" | "hash" | "fmt" | "serialize" | "not" => Method::Reads,
        "insert"
        | "replace"
        | "get_or_insert"
        | "get_or_insert_with"
        | "get_or_insert_default"
        | "get_or_init" => Method::Fills,
        "store" | "set" | "swap" | "clone_from" => Method::Stores,
        "push" | "push_str" | "push_back" | "extend" | "extend_from_slice" | "append" | "clear"
        | "retain" | "remove" | "truncate" | "entry" => Method::Edits,
        _ => return None,
    })
}

/// The field that `with_hooks` or `set_hooks` stands for.
pub(super) fn setter_field(method: &str) -> Option<&str> {
    let field = method
        .strip_prefix("with_")
        .or_else(|| method.strip_prefix("set_"));
    field.filter(|field| !field.is_empty())
}

/// Whether each call of an associated function so named is a site, in place of its body.
pub(super) fn is_constructor(name: &str) -> bool {
    matches!(name, "new" | "try_new" | "default" | "builder")
}

/// Whether an associated function so named is a constructor too, once a caller goes on from it.
pub(super) fn may_be_constructor(name: &str) -> bool {
    let first_word = name.split('_').next().unwrap_or(name);
    [
        "new", "try", "with", "from", "create", "init", "open", "load", "build",
    ]
    .contains(&first_word)
}

pub(super) fn ends_a_builder(method: &str) -> bool {
    matches!(method, "build" | "try_build" | "finish")
}

/// Whether a macro only reads the variables that it is given.
pub(super) fn only_reads(name: &str) -> bool {
    const NAMES: [&str; 22] = [
        "print",
        "println",
        "eprint",
        "eprintln",
        "format",
        "format_args",
        "write",
        "writeln",
        "trace",
        "debug",
        "info",
        "warn",
        "error",
        "log",
        "event",
        "dbg",
        "matches",
        "json",
        "anyhow",
        "ensure",
        "pin",
        "pin_mut",
    ];
    NAMES.contains(&name) || name.contains("assert") || name.ends_with("span") || fails(name)
}

/// Whether a macro runs each expression that it is given, once and in order.
pub(super) fn runs_all(name: &str) -> bool {
    matches!(name, "vec" | "join" | "try_join")
}

/// Whether a macro never comes back.
pub(super) fn fails(name: &str) -> bool {
    matches!(
        name,
        "panic" | "unreachable" | "todo" | "unimplemented" | "bail"
    )
}
