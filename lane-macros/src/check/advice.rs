//! What to write in place of a cell that breaks a rule.
//!
//! Each piece of advice is tried against the rules before it is given, so that following it works.

use super::cells::Table;
use super::choice::Choice;
use super::trial::{Needs, Trial};
use super::way::{self, Way};
use super::{marks::Marks, rule::Excess};
use crate::model::{Capability, Effect, Kind, Posture};

const REMOVE_ESCAPE: &str = "remove it from `#[escapes]`";

/// Gives advice on one cell.
pub(super) struct Adviser<'a, 't> {
    trial: Trial<'a, 't>,
    capability: &'t Capability,
    marks: Marks,
    takes_parent: bool,
    /// The cell as it is written, unless it is undecided or excused.
    written: Option<&'t Posture>,
}

impl<'a, 't> Adviser<'a, 't> {
    pub(super) fn new(table: &'a Table<'t>, row: usize, column: usize) -> Self {
        let capability = &table.slots.list[column];
        Self {
            trial: Trial::new(table, row, column),
            capability,
            marks: Marks::of(capability),
            takes_parent: table.lanes.list[row].takes_parent,
            written: table.rows[row][column].map(|cell| cell.posture),
        }
    }

    /// The two likeliest postures for a cell that needs one, or fewer if the rules leave fewer.
    pub(super) fn likeliest(&self) -> Vec<Choice> {
        self.first_two(self.every_choice())
    }

    /// What to write in place of a posture that does not suit the cell.
    pub(super) fn rewrites(&self) -> Vec<Way> {
        let choices = self.likeliest();
        if choices.is_empty() {
            return self.with_more_changes("write");
        }
        choices.iter().map(|choice| self.write(choice)).collect()
    }

    /// For a cell that no posture suits by itself: the likeliest, with each way to make it do.
    pub(super) fn with_more_changes(&self, verb: &str) -> Vec<Way> {
        for choice in self.every_choice() {
            let ways = self.ways_to_have(&choice, verb);
            if !ways.is_empty() {
                return ways;
            }
        }
        Vec::new()
    }

    /// Each way to give the cell this posture, with all else that it then needs.
    fn ways_to_have(&self, choice: &Choice, verb: &str) -> Vec<Way> {
        let posture = choice.posture();
        let write = format!(
            "{verb} {}",
            choice.attribute(&[self.capability.name.as_str()])
        );
        let changes = match self.trial.needs(self.marks, &posture) {
            None => Vec::new(),
            Some(Needs::Nothing) => return vec![Way::new(write)],
            Some(Needs::Allowing(excess)) => self.ways_to_allow(excess, &posture),
            Some(Needs::ItsEscapeRemoved) => vec![Way::new(REMOVE_ESCAPE)],
        };
        changes.into_iter().map(|way| way.after(&write)).collect()
    }

    /// The help for a cell that could exceed another lane's.
    pub(super) fn for_excess(&self, excess: Excess, posture: &Posture) -> String {
        let mut choices = Vec::new();
        if posture.may_hold() {
            choices.push(Choice::Narrowed);
        }
        choices.push(Choice::Inherited);
        choices.extend(self.same_conditions());
        choices.extend([Choice::Bound, Choice::Declined]);

        let choices = self.first_two(choices);
        let mut ways: Vec<_> = choices.iter().map(|choice| self.write(choice)).collect();
        ways.extend(self.ways_to_allow(excess, posture));
        way::help(&ways)
    }

    /// The help for a cell that is inherited from parents which never hold it.
    pub(super) fn for_never_held(&self) -> String {
        let mut ways = self.ways_to_have(&Choice::Declined, "write");
        if ways.is_empty() {
            ways = self.rewrites();
        }
        ways.push(Way::new("let one of its parents hold it"));
        way::help(&ways)
    }

    /// The words for the field that would let `posture` stay, and last the escape.
    pub(super) fn ways_to_allow(&self, excess: Excess, posture: &Posture) -> Vec<Way> {
        let mut ways = Vec::new();
        match excess {
            Excess::Unmarked => {
                for effect in Effect::ALL {
                    ways.extend(self.mark_as(effect, posture));
                }
                // No escape is offered, since the field needs its word first.
                return ways;
            }
            Excess::Gains(_) | Excess::Sheds(_) => {}
            Excess::Replaces(_) | Excess::Changes => {
                for (marks, advice) in self.words_for_contents() {
                    if self.works(marks, posture) {
                        ways.push(advice);
                    }
                }
            }
        }
        // No lane may name a shared field, not even in `#[escapes]`.
        if !self.capability.options.shared {
            let is_narrowed = self.marks.has_narrow && self.takes_parent && posture.may_hold();
            let cost = if is_narrowed {
                ", which also turns `narrow` off for this cell"
            } else {
                ""
            };
            ways.push(Way::new(format!("allow it with {}{cost}", self.escape())));
        }
        ways
    }

    /// `advice`, which gives the field these marks, and whatever else `posture` then needs.
    /// `None` if the posture cannot stay even so.
    pub(super) fn with_marks(&self, marks: Marks, advice: Way, posture: &Posture) -> Option<Way> {
        Some(match self.trial.needs(marks, posture)? {
            Needs::Nothing => advice,
            Needs::Allowing(_) => advice.then(format!("allow this cell with {}", self.escape())),
            Needs::ItsEscapeRemoved => advice.then(REMOVE_ESCAPE),
        })
    }

    /// Each word that lets a child have contents of its own, as the field's marks and as advice.
    fn words_for_contents(&self) -> Vec<(Marks, Way)> {
        let marks = self.marks;
        let mut words = vec![(marks.with_narrow(), add_narrow())];
        if marks.effect.is_none() {
            words.push((
                marks.with_effect(Effect::Neutral),
                mark("neutral", &self.meaning(Effect::Neutral)),
            ));
        } else if marks.kind == Kind::Slot {
            let as_good = format!("any `{}` allows as much as any other", self.capability.name);
            let advice = mark("replaceable", &as_good);
            words.push((marks.with_replaceable(), advice));
        }
        words
    }

    /// All that it takes to mark an unmarked field with `effect`. `None` if `posture` cannot stay then.
    fn mark_as(&self, effect: Effect, posture: &Posture) -> Option<Way> {
        let meaning = &self.meaning(effect);
        let word = effect.word();
        let marks = self.marks.with_effect(effect);
        let mut options = vec![(marks, mark(word, meaning))];
        if marks.kind == Kind::Slot && effect != Effect::Neutral && !marks.has_narrow {
            // To narrow is to say that one is not as good as another.
            if !matches!(posture, Posture::Narrowed(_)) {
                let as_good = format!("{meaning}, whatever its value");
                let advice = mark(&format!("{word}, replaceable"), &as_good);
                options.push((marks.with_replaceable(), advice));
            }
            let advice = mark(&format!("{word}, narrow = …"), meaning);
            options.push((marks.with_narrow(), advice));
        }
        // The fewest words that are enough, or else the fewest that do with one more change.
        options.sort_by_key(|&(marks, _)| !self.works(marks, posture));
        options
            .into_iter()
            .find_map(|(marks, advice)| self.with_marks(marks, advice, posture))
    }

    /// When it is right to mark the field with `effect`.
    fn meaning(&self, effect: Effect) -> String {
        let name = &self.capability.name;
        match effect {
            Effect::Power => format!("holding `{name}` lets a turn do more"),
            Effect::Restriction => format!("holding `{name}` lets a turn do less"),
            Effect::Neutral => format!("`{name}` has no bearing on what a turn may do"),
        }
    }

    /// From the likeliest to the least likely.
    fn every_choice(&self) -> Vec<Choice> {
        let mut choices = vec![Choice::Inherited, Choice::Bound];
        choices.extend(self.same_conditions());
        choices.push(Choice::Declined);
        choices.push(match self.capability.kind {
            Kind::Value => Choice::Fixed,
            Kind::Slot | Kind::Flag => Choice::Conditional,
        });
        choices
    }

    /// The conditions of the lanes that this one is compared with by presence alone.
    fn same_conditions(&self) -> Vec<Choice> {
        // Without its expression, the cell would need a call that its site does not make.
        let own_expression = match self.written {
            Some(Posture::Conditional { value, .. }) => value.as_ref(),
            _ => None,
        };
        let mut choices = Vec::new();
        for posture in self.trial.absent_postures() {
            if let Posture::Conditional { when, .. } = posture {
                choices.push(Choice::SameCondition {
                    when: when.clone(),
                    value: own_expression.cloned(),
                });
            }
        }
        choices.dedup();
        choices
    }

    /// The first two of the choices that need no other change.
    fn first_two(&self, choices: Vec<Choice>) -> Vec<Choice> {
        let works = |choice: &Choice| self.works(self.marks, &choice.posture());
        choices.into_iter().filter(works).take(2).collect()
    }

    /// Whether the posture needs no other change, if the field has these marks.
    fn works(&self, marks: Marks, posture: &Posture) -> bool {
        matches!(self.trial.needs(marks, posture), Some(Needs::Nothing))
    }

    fn write(&self, choice: &Choice) -> Way {
        let attribute = choice.attribute(&[self.capability.name.as_str()]);
        let way = Way::new(format!("write {attribute}"));
        match (choice, self.written) {
            // To copy the text of a condition that is really another one would only hide the mistake.
            (Choice::SameCondition { .. }, Some(Posture::Conditional { .. })) => {
                way.only_if("the two conditions are the same")
            }
            _ => way,
        }
    }

    fn escape(&self) -> String {
        format!("`#[escapes({}, reason = \"…\")]`", self.capability.name)
    }
}

/// The advice to add `words` to the field. `meaning` says when they are right.
fn mark(words: &str, meaning: &str) -> Way {
    Way::new(format!("add `#[capability({words})]` to the field")).only_if(meaning)
}

pub(super) fn add_narrow() -> Way {
    Way::new(
        "add `#[capability(narrow = …)]` to the field, with a `fn(parent: T, asked: T) -> T` \
         that returns the tighter of the two",
    )
}
