//! Every live lane decides every capability that is not shared.

use super::{advice::Adviser, way};
use super::{cells::Table, choice::Choice};
use crate::errors::{Errors, list};

/// Gives each lane one error, for all that it has left undecided.
pub(super) fn check(table: &Table<'_>, errors: &mut Errors) {
    let all_names = table.slots.names();
    for (row, lane) in table.lanes.live() {
        let columns = &table.undecided[row];
        if columns.is_empty() || lane.excuse.is_some() {
            continue;
        }
        let names: Vec<_> = columns.iter().map(|&column| all_names[column]).collect();
        let message = format!(
            "lane `{}` does not decide {}",
            lane.name,
            list(&names, "or")
        );
        errors.report(&lane.name, &message, &help(table, row));
    }
}

/// Capabilities that the same postures would suit. They get one piece of advice.
struct Group<'a> {
    choices: Vec<Choice>,
    names: Vec<&'a str>,
}

impl Group<'_> {
    fn advice(&self) -> String {
        let attributes: Vec<_> = self
            .choices
            .iter()
            .map(|choice| choice.attribute(&self.names))
            .collect();
        format!("add {}", attributes.join(" or "))
    }
}

fn help(table: &Table<'_>, row: usize) -> String {
    let mut groups: Vec<Group<'_>> = Vec::new();
    // The advice for each cell that no posture suits by itself.
    let mut hard_cases = Vec::new();
    for &column in &table.undecided[row] {
        let name = table.slots.list[column].name.as_str();
        let adviser = Adviser::new(table, row, column);
        let choices = adviser.likeliest();
        if choices.is_empty() {
            hard_cases.push(way::help(&adviser.with_more_changes("add")));
        } else if let Some(group) = groups.iter_mut().find(|group| group.choices == choices) {
            group.names.push(name);
        } else {
            groups.push(Group {
                choices,
                names: vec![name],
            });
        }
    }

    // This is the first error that a newcomer meets, so it names the other postures too.
    if let [only] = &groups[..]
        && only.choices == [Choice::Bound, Choice::Declined]
        && hard_cases.is_empty()
    {
        let others = "the other postures are `conditional`, `fixed`, `inherited` and `deferred`";
        return format!("{}; {others}", only.advice());
    }
    let mut helps: Vec<_> = groups.iter().map(Group::advice).collect();
    helps.extend(hard_cases);
    helps.join("\nhelp: ")
}
