//! Which code is compiled only for tests, and which only under some other condition.

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Meta, Stmt, Token};

/// The last parts of the attributes that mark a test.
const TEST_MARKS: [&str; 5] = ["test", "bench", "rstest", "test_case", "witness"];

pub(crate) fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let is_marked = TEST_MARKS.iter().any(|mark| is_named(attribute, mark));
        is_marked || condition(attribute).is_some_and(|meta| holds(&meta) == Some(false))
    })
}

/// Whether a build may leave the code out.
pub(crate) fn is_conditional(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter_map(condition);
    conditions.any(|meta| holds(&meta) != Some(true))
}

/// Whether the attribute's path ends in `name`.
pub(crate) fn is_named(attribute: &Attribute, name: &str) -> bool {
    let last = attribute.path().segments.last();
    last.is_some_and(|segment| segment.ident == name)
}

/// The entries between an attribute's parentheses.
pub(crate) fn arguments(meta: &Meta) -> Vec<Meta> {
    let list = meta.require_list();
    let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
    let entries = list.and_then(|list| list.parse_args_with(parser));
    entries.into_iter().flatten().collect()
}

/// The traits that are derived in every build.
pub(crate) fn derives(attributes: &[Attribute]) -> Vec<String> {
    let lists = attributes
        .iter()
        .filter(|attribute| is_named(attribute, "derive"));
    let entries = lists.flat_map(|attribute| arguments(&attribute.meta));
    let names = entries.filter_map(|entry| Some(entry.path().segments.last()?.ident.to_string()));
    names.collect()
}

pub(crate) fn of_statement(statement: &Stmt) -> &[Attribute] {
    match statement {
        Stmt::Local(local) => &local.attrs,
        Stmt::Macro(call) => &call.attrs,
        Stmt::Expr(expression, _) => of_expression(expression),
        Stmt::Item(_) => &[],
    }
}

pub(crate) fn of_expression(expression: &Expr) -> &[Attribute] {
    match expression {
        // syn gives a statement's attributes to its leftmost operand.
        Expr::Assign(assignment) => of_expression(&assignment.left),
        Expr::Binary(binary) => of_expression(&binary.left),
        Expr::Await(inner) => &inner.attrs,
        Expr::Block(inner) => &inner.attrs,
        Expr::Break(inner) => &inner.attrs,
        Expr::Call(inner) => &inner.attrs,
        Expr::Continue(inner) => &inner.attrs,
        Expr::Field(inner) => &inner.attrs,
        Expr::ForLoop(inner) => &inner.attrs,
        Expr::If(inner) => &inner.attrs,
        Expr::Lit(inner) => &inner.attrs,
        Expr::Loop(inner) => &inner.attrs,
        Expr::Macro(inner) => &inner.attrs,
        Expr::Match(inner) => &inner.attrs,
        Expr::MethodCall(inner) => &inner.attrs,
        Expr::Paren(inner) => &inner.attrs,
        Expr::Path(inner) => &inner.attrs,
        Expr::Reference(inner) => &inner.attrs,
        Expr::Return(inner) => &inner.attrs,
        Expr::Struct(inner) => &inner.attrs,
        Expr::Try(inner) => &inner.attrs,
        Expr::Tuple(inner) => &inner.attrs,
        Expr::Unary(inner) => &inner.attrs,
        Expr::Unsafe(inner) => &inner.attrs,
        Expr::While(inner) => &inner.attrs,
        _ => &[],
    }
}

fn condition(attribute: &Attribute) -> Option<Meta> {
    let is_cfg = attribute.path().is_ident("cfg");
    is_cfg.then(|| arguments(&attribute.meta).pop())?
}

/// Whether a condition holds outside tests, if that is the same in every build.
fn holds(condition: &Meta) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    let parts: Vec<Option<bool>> = arguments(condition).iter().map(holds).collect();
    let decided_by = |decisive: bool| {
        if parts.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!parts.contains(&None)).then_some(!decisive)
        }
    };
    match name.as_str() {
        "test" | "doctest" => Some(false),
        "not" => parts.first()?.map(|part| !part),
        "all" => decided_by(false),
        "any" => decided_by(true),
        _ => None,
    }
}
