//! Writes a declaration as Rust. Its context is the `Site` of `ui-tests/crates/promise.rs`.

use std::fmt::{self, Display, Formatter};

use super::{Expression, Field, Kind, Lane, MaxDepth, Parents, Posture, Sample, When, Word};

impl Sample {
    /// What goes in the parentheses of `#[lane_matrix(…)]`.
    pub(crate) fn options(&self) -> &'static str {
        if self.has_external {
            "external = \"r\""
        } else {
            ""
        }
    }
}

/// The module, without its attribute.
impl Display for Sample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "pub mod turn {{")?;
        writeln!(f, "#[context] pub type Context<'a> = &'a crate::Site;")?;
        writeln!(f, "#[capabilities] #[derive(Clone)] pub struct Fields {{")?;
        for field in &self.fields {
            writeln!(f, "    {field},")?;
        }
        writeln!(f, "}}\n#[lanes] pub enum Lane {{")?;
        for (row, lane) in self.lanes.iter().enumerate() {
            write!(f, "    {lane}")?;
            for field in &self.fields {
                let cell = field.cells[row];
                if let Some(posture) = cell.posture {
                    write!(f, " #[{}]", field.attribute(posture))?;
                }
                if cell.escapes {
                    write!(f, " #[escapes({}, reason = \"r\")]", field.name)?;
                }
            }
            writeln!(f, " L{row},")?;
        }
        writeln!(f, "}} }}")
    }
}

impl Display for Lane {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(parents) = &self.parents {
            write!(f, "#[parents({parents})] ")?;
        }
        if self.is_detached {
            write!(f, "#[detached(reason = \"r\")] ")?;
        }
        match self.continues {
            Some(row) => write!(f, "#[resume({}, continues(L{row}))]", self.authority),
            None => write!(f, "#[resume({})]", self.authority),
        }
    }
}

impl Display for Parents {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for parent in &self.listed {
            match parent {
                Some(row) => write!(f, "L{row}, ")?,
                None => write!(f, "plugins, ")?,
            }
        }
        match self.max_depth {
            MaxDepth::Unlimited => Ok(()),
            MaxDepth::Literal(most) => write!(f, "max_depth = {most}"),
            MaxDepth::Computed => write!(f, "max_depth = context.max_depth()"),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for word in &self.words {
            let word = match word {
                Word::Narrow => "narrow = Ord::min".to_owned(),
                Word::SharedByExpression => format!("shared = context.{}", self.any_content()),
                word => format!("{word:?}").to_lowercase(),
            };
            write!(f, "#[capability({word})] ")?;
        }
        if let Some(required) = &self.requires {
            write!(f, "#[capability(requires({required}))] ")?;
        }
        let ty = match self.kind {
            Kind::Slot => "Option<u8>",
            Kind::Flag => "bool",
            Kind::Value => "u8",
        };
        write!(f, "pub {}: {ty}", self.name)
    }
}

impl Field {
    /// The call on a `Site` that gives something of the field's type.
    pub(crate) fn any_content(&self) -> &'static str {
        match self.kind {
            Kind::Slot => "slot()",
            Kind::Flag => "flag()",
            Kind::Value => "value()",
        }
    }

    /// The call on a `Site` that answers for a conditional cell.
    pub(crate) fn content_when(&self, when: When) -> String {
        match when {
            When::Common => format!("by_common_condition().{}", self.any_content()),
            When::Of(_) => self.any_content().to_owned(),
        }
    }

    fn attribute(&self, posture: Posture) -> String {
        let name = &self.name;
        match posture {
            Posture::Bound => format!("bound({name})"),
            Posture::Conditional(when, None) => format!("conditional({name}, when = \"{when:?}\")"),
            Posture::Conditional(when, Some(expression)) => {
                let value = self.conditional(when, expression);
                format!("conditional({name} = {value}, when = \"{when:?}\")")
            }
            Posture::Fixed(expression) => {
                format!("fixed({name} = {}, reason = \"r\")", self.fixed(expression))
            }
            Posture::Inherited => format!("inherited({name})"),
            Posture::Overridable => format!("inherited({name}, overridable = \"r\")"),
            Posture::Narrowed => format!("inherited({name}, narrowed = \"r\")"),
            Posture::Declined => format!("declined({name}, reason = \"r\")"),
            Posture::Deferred => format!("deferred({name}, waiting_on = \"r\")"),
        }
    }

    /// From `parent`, it makes the opposite of what the parent holds.
    fn conditional(&self, when: When, expression: Expression) -> String {
        match (expression, self.kind) {
            (Expression::Context, _) => format!("context.{}", self.content_when(when)),
            (Expression::Literal, Kind::Flag) => "true".to_owned(),
            (Expression::Literal, _) => "Some(2)".to_owned(),
            (Expression::Parent, Kind::Flag) => format!("!parent.{}", self.name),
            (Expression::Parent, _) => format!("parent.{}.xor(Some(3))", self.name),
        }
    }

    /// From `parent`, it makes the most of the least, and the least of the most.
    fn fixed(&self, expression: Expression) -> String {
        match (expression, self.kind) {
            (_, Kind::Flag) => "true".to_owned(),
            (Expression::Literal, _) => "2".to_owned(),
            (Expression::Context, _) => "context.value()".to_owned(),
            (Expression::Parent, Kind::Value) => format!("4 - parent.{}", self.name),
            (Expression::Parent, _) => format!("4 - parent.{}.unwrap_or(1)", self.name),
        }
    }
}
