//! Steps through struct literals, with their bases, and through `Default`.

use syn::{Expr, Member};

use super::Follower;
use super::objects::{Fate, ObjectId, Origin, Rest};
use super::value::{Name, Presence, Text, Value};
use crate::source::types::{Kind, plain};
use crate::source::{Meaning, TypeId, cfg, segments};

/// Structs whose defaults hold each other could otherwise go on for ever.
const MAX_DEFAULT_DEPTH: usize = 4;

impl Follower<'_> {
    pub(super) fn literal(&mut self, literal: &syn::ExprStruct) -> Value {
        let start = literal
            .path
            .segments
            .first()
            .map_or(literal.brace_token.span.open(), |segment| {
                segment.ident.span()
            });
        let mut fields: Vec<(Name, Value)> = Vec::new();
        for field in &literal.fields {
            if self.is_left_out(&field.attrs) {
                continue;
            }
            let value = self.spelled(&field.expr);
            let Member::Named(name) = &field.member else {
                continue;
            };
            let name: Name = plain(name).into();
            match fields.iter_mut().find(|(other, _)| *other == name) {
                Some((_, earlier)) => *earlier = earlier.join(&value, None),
                None => fields.push((name, value)),
            }
        }
        self.arrive(start);
        // In a macro's input, `Loop { hooks: None, .. }` is a pattern.
        let is_pattern = literal.dot2_token.is_some() && literal.rest.is_none();
        let ty = if is_pattern {
            None
        } else {
            self.type_of_literal(literal, &fields)
        };
        let Some(ty) = ty else {
            for (_, value) in &fields {
                self.advance(&value.all_objects(), Fate::Kept);
            }
            if let Some(base) = &literal.rest {
                self.evaluate(base);
            }
            return Value::default();
        };

        let object = match &literal.rest {
            Some(base) => self.based_on(ty, base),
            None => self.create_unseen(
                ty,
                Origin::Literal,
                "the literal does not name it".to_owned(),
            ),
        };
        self.locate(object, start);
        for (name, mut value) in fields {
            let field = literal.fields.iter().find(
                |field| matches!(&field.member, Member::Named(other) if plain(other) == *name),
            );
            // In a build without this line, the field is the base's.
            if literal.rest.is_some()
                && field.is_some_and(|field| cfg::is_conditional(&field.attrs))
            {
                value = self.read_field(&[object], &name).join(&value, None);
            }
            self.run.writes += 1;
            self.store(object, &name, value);
        }
        Value::object(object)
    }

    fn type_of_literal(
        &mut self,
        literal: &syn::ExprStruct,
        fields: &[(Name, Value)],
    ) -> Option<TypeId> {
        let path = segments(&literal.path);
        let fits = |ty: TypeId| {
            fields
                .iter()
                .all(|(name, _)| self.source.types[ty].has_field(name))
        };
        let meaning = self.type_named(&path);
        if let Meaning::Type(ty) = meaning {
            let is_struct = self.source.types[ty].is_struct();
            if is_struct && fits(ty) {
                return Some(ty);
            }
            if Some(ty) == self.target.ty() {
                self.doubt(format!(
                    "this literal has a field that `{}` lacks",
                    self.target.name
                ));
            }
            return None;
        }
        // `Step::Loop { … }` is a variant.
        let is_variant = path
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|owner| owner.starts_with(char::is_uppercase));
        let is_named_alike = match &meaning {
            Meaning::Ambiguous(name) => self.reach.is_spelled(name),
            _ => path.last().is_some_and(|name| self.reach.is_spelled(name)),
        };
        if !is_variant && is_named_alike && self.target.ty().is_some_and(fits) {
            self.doubt_name(&path);
        }
        None
    }

    pub(super) fn type_named(&self, path: &[String]) -> Meaning {
        if path == ["Self"] {
            return self.frame().owner.map_or(Meaning::Outside, Meaning::Type);
        }
        self.source.resolve_type(self.frame().scope, path)
    }

    pub(super) fn doubt_name(&mut self, path: &[String]) {
        let written = path.join("::");
        let name = &self.target.name;
        self.doubt(format!(
            "the imports do not show whether this `{written}` is `{name}` or another of that name"
        ));
    }

    /// A new object whose fields are a base's.
    fn based_on(&mut self, ty: TypeId, base: &Expr) -> ObjectId {
        let first_new = self.run.births.len();
        let mut value = self.spelled(base);
        if value.presence == Presence::Default {
            value.objects = self.default_of(ty).objects;
        }
        value
            .objects
            .retain(|object| self.run.births[*object].ty == Some(ty));
        let temporaries: Vec<ObjectId> = value
            .objects
            .iter()
            .copied()
            .filter(|object| *object >= first_new)
            .collect();
        if let [only] = *value.objects {
            let origin = self.run.births[only].origin;
            let is_fresh = only >= first_new
                && matches!(
                    origin,
                    Origin::Constructor | Origin::Clone | Origin::Literal
                );
            // A setter's `Self { gate, ..self }` goes on with what is known.
            if is_fresh || (self.is_inlined() && origin.is_made()) {
                let object = self.duplicate(only);
                self.advance(&temporaries, Fate::Absorbed);
                return object;
            }
        }
        self.advance(&temporaries, Fate::Absorbed);
        let text = value.text.unwrap_or_else(|| Text::code("base"));
        let original = text
            .words
            .strip_suffix(".clone()")
            .map_or_else(|| text.clone(), Text::code);
        self.create(Some(ty), Origin::Literal, Rest::CopiedFrom(original))
    }

    fn duplicate(&mut self, base: ObjectId) -> ObjectId {
        let birth = self.run.births[base].clone();
        let object = self.create(birth.ty, Origin::Literal, birth.rest);
        let fields = self.run.state.heap.get(&base).cloned().unwrap_or_default();
        self.run.state.heap.insert(object, fields);
        let parts = self
            .run
            .parts
            .iter()
            .filter(|((whole, _), _)| *whole == base);
        let parts: Vec<_> = parts
            .map(|((_, field), part)| ((object, field.clone()), *part))
            .collect();
        self.run.parts.extend(parts);
        object
    }

    pub(super) fn default_of(&mut self, ty: TypeId) -> Value {
        let item = &self.source.types[ty];
        let written = self.source.methods(ty, "default");
        if !written.is_empty() {
            return self.step_into(written, &[], None);
        }

        let why = format!("the `Default` of `{}` is not in the source", item.name);
        let object = self.create_unseen(ty, Origin::Constructor, why);
        if item.derives().default && self.run.default_depth < MAX_DEFAULT_DEPTH {
            self.run.default_depth += 1;
            let note: Name = format!("`{}` derives `Default`", item.name).into();
            for (field, declared) in &self.library.shape(ty).fields {
                let kind = if declared.is_locked {
                    Kind::Value
                } else {
                    declared.kind
                };
                let text = Some(Text::code(kind.default_expression()));
                self.store(
                    object,
                    field,
                    Value {
                        text,
                        note: Some(note.clone()),
                        ..Value::with(Presence::Default)
                    },
                );
            }
            self.run.default_depth -= 1;
        }
        Value::object(object)
    }
}
