//! Which types and functions have a bearing on a target.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::Extent;
use super::library::{Library, Shape};
use super::value::Access;
use crate::source::{FunctionId, Lead, Source, TypeId};
use crate::survey::target::{Subject, Target};

/// How many fields deep a nested struct's constructors are stepped into.
const NESTED_DEPTH: usize = 2;

pub(super) struct Reach {
    /// The target's own columns.
    pub(super) shape: Rc<Shape>,
    /// The structs whose job is to make the target.
    pub(super) builders: BTreeSet<TypeId>,
    /// The structs in its fields.
    pub(super) nested: BTreeSet<TypeId>,
    /// Its name and its builders', with their aliases.
    pub(super) spellings: Vec<String>,
    /// The functions that take it, or a collection of it, by `&mut`.
    pub(super) borrowers: HashSet<FunctionId>,
    pub(super) target: Option<TypeId>,
    pub(super) extent: Extent,
}

impl Reach {
    pub(super) fn new(
        source: &Source,
        library: &Library<'_>,
        target: &Target,
        extent: Extent,
    ) -> Self {
        let shape = match &target.subject {
            Subject::Struct(ty) => library.shape(*ty),
            Subject::Function(functions) => {
                let header = library.header(functions[0]);
                let parameters = header
                    .parameters
                    .iter()
                    .filter(|parameter| parameter.pattern.is_some());
                let fields =
                    parameters.map(|parameter| (parameter.name.clone(), parameter.declared));
                Rc::new(Shape {
                    fields: fields.collect(),
                })
            }
        };
        let mut reach = Self {
            builders: BTreeSet::new(),
            nested: nested_in(library, &shape),
            spellings: source.spellings(target.bare_name(source)),
            extent,
            borrowers: HashSet::new(),
            target: target.ty(),
            shape,
        };
        if let Some(ty) = target.ty() {
            reach.find_builders(source, library, ty);
            reach.borrowers = reach
                .spellings
                .iter()
                .flat_map(|name| source.functions_with(Lead::Borrows(name)))
                .collect();
        }
        reach
    }

    fn find_builders(&mut self, source: &Source, library: &Library<'_>, target: TypeId) {
        let returning = self
            .spellings
            .iter()
            .flat_map(|name| source.functions_with(Lead::Returns(name)));
        for function in returning {
            let Some(owner) = source.owner(function).filter(|owner| *owner != target) else {
                continue;
            };
            let definition = &source.functions[function];
            let item = &source.types[owner];
            let is_named_so = item.name.ends_with("Builder") || &*definition.name == "build";
            if is_named_so && item.is_struct() && definition.has_receiver() {
                let header = library.header(function);
                if header
                    .returns
                    .iter()
                    .any(|result| result.holds == Some(target))
                {
                    self.builders.insert(owner);
                }
            }
        }
        for builder in &self.builders {
            self.spellings
                .extend(source.spellings(&source.types[*builder].name));
        }
        // A derived builder has no definition, but has this name.
        self.spellings
            .push(format!("{}Builder", source.types[target].name));
    }

    /// Whether it is the target or a builder of it.
    pub(super) fn leads_to_a_site(&self, ty: TypeId) -> bool {
        self.target == Some(ty) || self.builders.contains(&ty)
    }

    /// Whether the type's constructors and setters are stepped into.
    pub(super) fn is_stepped_into(&self, ty: TypeId) -> bool {
        self.leads_to_a_site(ty) || self.nested.contains(&ty)
    }

    pub(super) fn is_nested(&self, ty: TypeId) -> bool {
        self.nested.contains(&ty)
    }

    pub(super) fn is_borrowed_by(&self, function: FunctionId) -> bool {
        self.borrowers.contains(&function)
    }

    pub(super) fn is_spelled(&self, name: &str) -> bool {
        self.spellings.iter().any(|spelling| spelling == name)
    }

    /// Whether a macro has the target's name before braces, a `::` or, for a function, arguments.
    pub(super) fn may_be_made_in(&self, tokens: TokenStream, is_self: bool) -> bool {
        let mut streams = vec![tokens];
        while let Some(stream) = streams.pop() {
            let mut is_after_name = false;
            let mut is_in_a_heading = false;
            for token in stream {
                let was_after_name = std::mem::take(&mut is_after_name);
                match token {
                    TokenTree::Ident(word) => {
                        is_after_name = !is_in_a_heading
                            && (self.is_spelled(&word.to_string()) || (is_self && word == "Self"));
                        is_in_a_heading = ["impl", "for", "struct", "fn"]
                            .iter()
                            .any(|keyword| word == keyword);
                    }
                    TokenTree::Punct(punct) if was_after_name && punct.as_char() == ':' => {
                        return self.target.is_some();
                    }
                    TokenTree::Group(group) => {
                        let opens = if self.target.is_some() {
                            Delimiter::Brace
                        } else {
                            Delimiter::Parenthesis
                        };
                        if was_after_name && group.delimiter() == opens {
                            return true;
                        }
                        streams.push(group.stream());
                    }
                    TokenTree::Punct(_) | TokenTree::Literal(_) => {}
                }
            }
        }
        false
    }
}

/// The structs that a shape owns, and those that they own.
fn nested_in(library: &Library<'_>, shape: &Rc<Shape>) -> BTreeSet<TypeId> {
    let mut nested = BTreeSet::new();
    let mut level = vec![shape.clone()];
    for depth in 0..NESTED_DEPTH {
        let fields = level.iter().flat_map(|shape| &shape.fields);
        let owned = fields.filter(|(_, declared)| depth == 0 || declared.access == Access::Owned);
        let new: Vec<TypeId> = owned
            .filter_map(|(_, declared)| declared.holds)
            .filter(|ty| nested.insert(*ty))
            .collect();
        level = new.into_iter().map(|ty| library.shape(ty)).collect();
    }
    nested
}
