//! What the index keeps of each declaration. An id is a position in one of `Source`'s lists.

use std::ops::Range;

use super::types::Field;

pub(crate) type FileId = usize;
pub(crate) type ScopeId = usize;
pub(crate) type TypeId = usize;
pub(crate) type ImplId = usize;
pub(crate) type FunctionId = usize;

/// A module, or a function's body that declares or imports something.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) name: Box<str>,
    pub(crate) file: FileId,
    pub(crate) parent: Option<ScopeId>,
    /// It sees its parent's names, which a module does not.
    pub(crate) is_block: bool,
    pub(super) modules: Vec<(Box<str>, ScopeId)>,
    pub(super) imports: Vec<Import>,
}

pub(super) struct Import {
    /// As written, with `::` between its parts.
    pub(super) path: Box<str>,
    pub(super) brings: Brings,
}

pub(super) enum Brings {
    LastPart,
    Renamed(Box<str>),
    Everything,
}

/// A stretch of a file that parses by itself.
#[derive(Clone)]
pub(crate) struct Excerpt {
    pub(super) bytes: Range<u32>,
    /// The line that it starts on.
    pub(crate) line: u32,
}

pub(crate) struct TypeItem {
    pub(crate) name: Box<str>,
    pub(crate) scope: ScopeId,
    /// The line of its name.
    pub(crate) line: usize,
    pub(crate) kind: TypeKind,
}

pub(crate) enum TypeKind {
    /// A struct with named fields.
    Struct {
        item: Excerpt,
        fields: Box<[Field]>,
        derives: Derives,
    },
    Alias {
        /// The aliased type without its arguments, if it is a path.
        path: Box<str>,
        ty: Excerpt,
    },
    /// The type that `#[lane_matrix]` generates for a lane.
    Lane,
    Other,
}

#[derive(Clone, Copy, Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "each trait is derived or not by itself"
)]
pub(crate) struct Derives {
    /// The standard one, which gives each field its own type's default.
    pub(crate) default: bool,
    pub(crate) copy: bool,
    pub(crate) serde: bool,
    pub(crate) builder: bool,
}

/// An `impl`, or a trait's definition.
pub(crate) struct Impl {
    pub(super) scope: ScopeId,
    /// The type as written, or the trait that is defined.
    pub(super) path: Box<str>,
    pub(crate) owner: Option<TypeId>,
}

/// Anything with code in it.
pub(crate) struct Function {
    pub(crate) name: Box<str>,
    /// Where the names in its body are looked up.
    pub(crate) scope: ScopeId,
    pub(crate) within: Option<ImplId>,
    pub(crate) role: Role,
    pub(crate) body: Excerpt,
}

pub(crate) enum Role {
    Function {
        signature: Excerpt,
        /// Without `self`.
        parameters: u8,
        receiver: Option<Receiver>,
        /// Its parameters, if they are enough to be a lane's capabilities.
        fields: Box<[Field]>,
    },
    /// A `const` or a `static`.
    Constant,
    /// A `macro_rules!`, or a macro call among items whose input is not items.
    Macro,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Receiver {
    /// `&mut self` or `mut self`.
    Mutable,
    Other,
}

impl Excerpt {
    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }
}

impl Impl {
    pub(crate) fn name(&self) -> &str {
        last_part(&self.path)
    }
}

impl Import {
    pub(super) fn name(&self) -> Option<&str> {
        match &self.brings {
            Brings::LastPart => Some(last_part(&self.path)),
            Brings::Renamed(name) => Some(name),
            Brings::Everything => None,
        }
    }
}

impl TypeItem {
    pub(crate) fn is_struct(&self) -> bool {
        matches!(self.kind, TypeKind::Struct { .. })
    }

    pub(crate) fn fields(&self) -> &[Field] {
        match &self.kind {
            TypeKind::Struct { fields, .. } => fields,
            _ => &[],
        }
    }

    pub(crate) fn derives(&self) -> Derives {
        match self.kind {
            TypeKind::Struct { derives, .. } => derives,
            _ => Derives::default(),
        }
    }

    pub(crate) fn has_field(&self, name: &str) -> bool {
        self.fields().iter().any(|field| *field.name == *name)
    }
}

impl Function {
    pub(crate) fn line(&self) -> usize {
        match &self.role {
            Role::Function { signature, .. } => signature.line as usize,
            Role::Constant | Role::Macro => self.body.line as usize,
        }
    }

    pub(crate) fn has_receiver(&self) -> bool {
        matches!(
            self.role,
            Role::Function {
                receiver: Some(_),
                ..
            }
        )
    }

    /// Whether it is a method that takes this many arguments after its receiver.
    pub(crate) fn is_method_of(&self, arguments: usize) -> bool {
        let Role::Function { parameters, .. } = self.role else {
            return false;
        };
        self.has_receiver() && usize::from(parameters) == arguments
    }
}

pub(super) fn last_part(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path)
}
