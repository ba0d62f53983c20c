//! Reads an error as its user would, and makes the changes that its `help` spells out.

use super::{Expression, MaxDepth, Parents, Posture, Sample, When, Word};

/// A part of the first line of each kind of error that these declarations can have, and that gives code.
pub(crate) const KINDS: [&str; 21] = [
    "does not decide",
    "the lane that it continues",
    "could hold the power",
    "could lack the restriction",
    "could loosen the restriction",
    "and so could do more than",
    "could exceed its parent by changing",
    "none of its parents ever holds",
    "so that field must be marked",
    "an external lane could leave out",
    "which has no `narrow` function",
    "is a `mutable` restriction with no `narrow`",
    "so the turn loop could change it",
    "which is `exclusive`",
    "is not an `Option` or a `bool`",
    "has no parent to inherit",
    "this cell cannot exceed",
    "` requires",
    "does not say who its parent is",
    "can never start from",
    "cannot check a `max_depth`",
];

/// One error, by its text.
#[derive(Debug)]
pub(crate) struct Error {
    pub(crate) text: String,
    /// The lane that its first line is about.
    pub(crate) lane: Option<usize>,
    /// The fields that its first line names.
    pub(crate) fields: Vec<String>,
}

/// The changes that one alternative in a `help` asks for together.
pub(crate) type Way = Vec<Edit>;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Decide(Vec<String>, Posture),
    Escape(String),
    RemoveEscape,
    Mark(Vec<Word>),
    Unmark(Word),
    ListParent(usize),
    UnlistParent(usize),
    StopContinuing,
    SetMaxDepth(MaxDepth),
    Detach,
    Attach,
}

impl Error {
    pub(crate) fn new(text: &str) -> Self {
        let first_line = text.lines().next().unwrap();
        let lane = first_line.split_once("lane `L");
        let names = first_line.split('`').skip(1).step_by(2);
        Self {
            text: text.to_owned(),
            lane: lane.map(|(_, rest)| leading_number(rest)),
            fields: fields_among(names),
        }
    }

    pub(crate) fn first_line(&self) -> &str {
        self.text.lines().next().unwrap()
    }

    pub(crate) fn kind(&self) -> Option<&'static str> {
        KINDS
            .into_iter()
            .find(|part| self.first_line().contains(part))
    }

    /// Each alternative that the error spells out. One that is only described is passed over.
    pub(crate) fn ways(&self) -> Vec<Way> {
        let helps = self.text.split("\nhelp: ").skip(1);
        let lines = helps.flat_map(|help| help.split("\n- "));
        lines.flat_map(|line| self.ways_in(line)).collect()
    }

    /// Code after ", and" or ", add" belongs with the code before it. Any other code is another way.
    fn ways_in(&self, line: &str) -> Vec<Way> {
        let mut ways: Vec<Way> = Vec::new();
        let pieces: Vec<_> = line.split('`').collect();
        for index in (1..pieces.len()).step_by(2) {
            let before = pieces[index - 1];
            let code = pieces[index];
            let after = pieces[index + 1];
            let Some(edit) = self.edit(before, code, after) else {
                continue;
            };
            let is_next_step = before.contains(", and ") || before.ends_with(", add ");
            match ways.last_mut() {
                Some(way) if is_next_step && !before.contains(" or ") => {
                    way.push(edit);
                }
                _ => ways.push(vec![edit]),
            }
        }
        ways
    }

    fn edit(&self, before: &str, code: &str, after: &str) -> Option<Edit> {
        // A bare `#[parents]` only says where to look.
        if let Some(attribute) = code.strip_prefix("#[").filter(|_| code != "#[parents]") {
            return Some(self.attribute(attribute.strip_suffix(']').unwrap()));
        }
        match before.split_whitespace().last()? {
            "raise" => {
                let most = leading_number(after.strip_prefix(" to ")?);
                Some(Edit::SetMaxDepth(MaxDepth::Literal(most)))
            }
            "add" => word(code).map(|word| Edit::Mark(vec![word])),
            "remove" if code == "max_depth" => Some(Edit::SetMaxDepth(MaxDepth::Unlimited)),
            "remove" if self.first_line().contains("cannot continue") => Some(Edit::StopContinuing),
            "remove" => match code.strip_prefix('L') {
                Some(row) => Some(Edit::UnlistParent(leading_number(row))),
                None => word(code).map(Edit::Unmark),
            },
            _ => None,
        }
    }

    fn attribute(&self, attribute: &str) -> Edit {
        let Some((name, inside)) = attribute.split_once('(') else {
            return match attribute {
                "escapes" => Edit::RemoveEscape,
                "detached" => Edit::Attach,
                _ => panic!("`#[{attribute}]` is new here:\n{}", self.text),
            };
        };
        let arguments = inside.strip_suffix(')').unwrap().split(", ");
        let keys = arguments.map(|argument| argument.split(" = ").next().unwrap());
        let mut fields = fields_among(keys.clone());
        let posture = match name {
            "capability" => return Edit::Mark(keys.map(|key| word(key).unwrap()).collect()),
            "escapes" => return Edit::Escape(fields.remove(0)),
            "parents" => return Edit::ListParent(leading_number(&inside[1..])),
            "detached" => return Edit::Detach,
            "bound" => Posture::Bound,
            "fixed" => Posture::Fixed(Expression::Literal),
            "declined" => Posture::Declined,
            "deferred" => Posture::Deferred,
            "inherited" if inside.contains("narrowed") => Posture::Narrowed,
            "inherited" => Posture::Inherited,
            "conditional" => Posture::Conditional(self.condition(inside), expression(inside)),
            _ => panic!("`#[{attribute}]` is new here:\n{}", self.text),
        };
        Edit::Decide(fields, posture)
    }

    fn condition(&self, arguments: &str) -> When {
        match arguments.split_once("\"Of(") {
            Some((_, row)) => When::Of(leading_number(row)),
            None if arguments.contains("\"Common\"") => When::Common,
            None => When::Of(self.lane.unwrap()),
        }
    }
}

impl Sample {
    pub(crate) fn follow(&mut self, error: &Error, way: &[Edit]) {
        // After a posture, "it" and "the field" are what that names.
        let meant = match way {
            [Edit::Decide(names, _), ..] => names,
            _ => &error.fields,
        };
        for edit in way {
            self.edit_lane(error, edit);
            for field in &mut self.fields {
                let is_named = meant.contains(&field.name);
                let cell = error.lane.map(|row| &mut field.cells[row]);
                match (edit, cell) {
                    (Edit::Decide(_, posture), Some(cell)) if is_named => {
                        cell.posture = Some(*posture);
                    }
                    (Edit::Escape(name), Some(cell)) if *name == field.name => cell.escapes = true,
                    (Edit::RemoveEscape, Some(cell)) if is_named => cell.escapes = false,
                    (Edit::Mark(words), _) if is_named => field.words.extend(words),
                    (Edit::Unmark(word), _) if is_named => {
                        field.words.remove(word);
                    }
                    _ => {}
                }
            }
        }
    }

    fn edit_lane(&mut self, error: &Error, edit: &Edit) {
        let Some(row) = error.lane else { return };
        let lane = &mut self.lanes[row];
        match (edit, &mut lane.parents) {
            (Edit::Detach, _) => lane.is_detached = true,
            (Edit::StopContinuing, _) => lane.continues = None,
            (Edit::Attach, _) => lane.is_detached = false,
            (&Edit::ListParent(parent), parents) => {
                *parents = Some(Parents {
                    listed: vec![Some(parent)],
                    max_depth: MaxDepth::Unlimited,
                });
            }
            (&Edit::UnlistParent(parent), Some(parents)) => {
                parents.listed.retain(|&listed| listed != Some(parent));
            }
            (&Edit::SetMaxDepth(max_depth), Some(parents)) => parents.max_depth = max_depth,
            _ => {}
        }
    }
}

/// The expression in the arguments of a `#[conditional]`, if there is one.
fn expression(arguments: &str) -> Option<Expression> {
    let (cell, _) = arguments.split_once(", when")?;
    let (_, value) = cell.split_once(" = ")?;
    Some(if value.contains("context.") {
        Expression::Context
    } else if value.contains("parent.") {
        Expression::Parent
    } else {
        Expression::Literal
    })
}

fn word(code: &str) -> Option<Word> {
    Some(match code.split(" = ").next()? {
        "power" => Word::Power,
        "restriction" => Word::Restriction,
        "neutral" => Word::Neutral,
        "narrow" => Word::Narrow,
        "replaceable" => Word::Replaceable,
        "mutable" => Word::Mutable,
        "exclusive" => Word::Exclusive,
        "shared" => Word::Shared,
        _ => return None,
    })
}

fn fields_among<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let is_field = |name: &&str| name.starts_with('f') && name[1..].parse::<usize>().is_ok();
    names.filter(is_field).map(str::to_owned).collect()
}

fn leading_number(text: &str) -> usize {
    let mut numbers = text.split(|character: char| !character.is_ascii_digit());
    numbers.next().unwrap().parse().unwrap()
}
