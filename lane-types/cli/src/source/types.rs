//! What a type, as it is written, says of a field.

use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{FnArg, GenericArgument, Ident, Pat, PathArguments, PathSegment, Signature, Type};

/// Each holds one value, and stands for it.
pub(crate) const POINTERS: [&str; 5] = ["Arc", "Rc", "Box", "Pin", "Cow"];
/// The same, and that value can be changed through a shared reference.
pub(crate) const LOCKS: [&str; 5] = ["Mutex", "RwLock", "RefCell", "Cell", "ArcSwap"];
/// An `Option` that can be filled through a shared reference.
pub(crate) const LATE_SLOTS: [&str; 3] = ["OnceLock", "OnceCell", "ArcSwapOption"];

const DATA: [&str; 25] = [
    "Option", "Vec", "String", "str", "PathBuf", "Path", "Duration", "Instant", "Value", "HashMap",
    "BTreeMap", "DateTime", "Utc", "bool", "char", "u8", "u16", "u32", "u64", "usize", "i32",
    "i64", "isize", "f32", "f64",
];
const PORT_ENDINGS: [&str; 9] = [
    "Arc", "Rc", "Weak", "Sender", "Receiver", "Handle", "Token", "Callback", "Fn",
];

/// A struct's field or a function's parameter, as far as the ranking needs it.
pub(crate) struct Field {
    pub(crate) name: Box<str>,
    pub(crate) kind: Kind,
    pub(crate) holds: Holds,
}

/// The kinds of the matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Slot,
    Flag,
    Value,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holds {
    /// Numbers, text and the like.
    Data,
    Other,
    /// A way to reach something: a `dyn`, an `Arc`, a reference or a sender.
    Port,
}

impl Field {
    pub(crate) fn new(name: &str, ty: &Type) -> Self {
        let mut holds = Holds::Data;
        holds.visit_type(ty);
        Self {
            name: name.into(),
            kind: Kind::of(unwrapped(ty).0),
            holds,
        }
    }
}

impl Kind {
    /// What `Default` gives.
    pub(crate) fn default_expression(self) -> &'static str {
        match self {
            Self::Slot => "None",
            Self::Flag => "false",
            Self::Value => "Default::default()",
        }
    }

    /// Looks through no wrapper and no alias.
    pub(crate) fn of(ty: &Type) -> Self {
        match head(ty).map(|segment| &segment.ident) {
            Some(name) if name == "Option" || is_among(name, &LATE_SLOTS) => Self::Slot,
            Some(name) if name == "bool" || name == "AtomicBool" => Self::Flag,
            _ => Self::Value,
        }
    }
}

impl Visit<'_> for Holds {
    fn visit_type(&mut self, ty: &Type) {
        let here = match ty {
            Type::TraitObject(_) | Type::ImplTrait(_) | Type::FnPtr(_) => Self::Port,
            Type::Reference(reference) => match head(&reference.elem) {
                Some(segment) if !is_among(&segment.ident, &DATA) => Self::Port,
                _ => Self::Data,
            },
            _ => head(ty).map_or(Self::Data, |segment| Self::named(&segment.ident)),
        };
        *self = here.max(*self);
        visit::visit_type(self, ty);
    }
}

impl Holds {
    fn named(name: &Ident) -> Self {
        if is_among(name, &DATA) {
            return Self::Data;
        }
        let name = name.to_string();
        let is_port = PORT_ENDINGS.iter().any(|ending| name.ends_with(ending));
        if is_port { Self::Port } else { Self::Other }
    }
}

/// The type inside references, pointers and locks, and whether `&` is enough to change it.
pub(crate) fn unwrapped(mut ty: &Type) -> (&Type, bool) {
    let mut is_locked = false;
    loop {
        ty = match (ty, head(ty)) {
            (Type::Reference(reference), _) => &reference.elem,
            (Type::Paren(inner), _) => &inner.elem,
            (_, Some(segment)) => {
                let name = &segment.ident;
                let is_lock = is_among(name, &LOCKS);
                is_locked |= is_lock || is_among(name, &LATE_SLOTS) || name == "AtomicBool";
                match first_argument(segment) {
                    Some(inner) if is_lock || is_among(name, &POINTERS) => inner,
                    _ => return (ty, is_locked),
                }
            }
            (_, None) => return (ty, is_locked),
        };
    }
}

/// The last part of a type's path.
pub(crate) fn head(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

pub(crate) fn first_argument(segment: &PathSegment) -> Option<&Type> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return None;
    };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// Each parameter but `self`. One that is a pattern is named by its position.
pub(crate) fn parameters(signature: &Signature) -> Vec<(String, &Type)> {
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        if let FnArg::Typed(parameter) = input {
            let name = match &*parameter.pat {
                Pat::Ident(binding) => plain(&binding.ident),
                _ => format!("argument_{}", parameters.len() + 1),
            };
            parameters.push((name, &*parameter.ty));
        }
    }
    parameters
}

/// A name without its `r#`.
pub(crate) fn plain(name: &Ident) -> String {
    let text = name.to_string();
    if text.starts_with("r#") {
        name.unraw().to_string()
    } else {
        text
    }
}

pub(crate) fn is_among(name: &Ident, names: &[&str]) -> bool {
    names.iter().any(|other| name == other)
}
