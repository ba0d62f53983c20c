//! Every live lane decides every capability that is not shared.

use super::advice::{self, Adviser};
use super::{cells::Table, choice::Choice};
use crate::errors::{Errors, list};

pub(super) fn report(table: &Table<'_>, errors: &mut Errors) {
    for (row, lane) in table.lanes.live() {
        let undecided = &table.undecided[row];
        if undecided.is_empty() || lane.excuse.is_some() {
            continue;
        }
        // The capabilities that the same postures would suit get one piece of advice.
        let mut groups: Vec<(Vec<Choice>, Vec<&str>)> = Vec::new();
        let mut hard_cases = Vec::new();
        let mut names = Vec::new();
        for &index in undecided {
            let name = table.slots.list[index].name.as_str();
            names.push(name);
            let adviser = Adviser::new(table, row, index);
            let choices = adviser.likeliest();
            if choices.is_empty() {
                hard_cases.push(advice::lines(&adviser.with_more_changes("add")));
            } else if let Some((_, alike)) = groups.iter_mut().find(|(other, _)| *other == choices)
            {
                alike.push(name);
            } else {
                groups.push((choices, vec![name]));
            }
        }

        let mut helps: Vec<_> = groups
            .iter()
            .map(|(choices, names)| add(choices, names))
            .collect();
        helps.extend(hard_cases);
        let mut help = helps.join("\nhelp: ");
        let is_usual =
            |(choices, _): &(Vec<Choice>, _)| *choices == [Choice::Bound, Choice::Declined];
        if helps.len() == 1 && groups.first().is_some_and(is_usual) {
            help.push_str(
                "; the other postures are `conditional`, `fixed`, `inherited` and `deferred`",
            );
        }
        let message = format!(
            "lane `{}` does not decide {}",
            lane.name,
            list(&names, "or")
        );
        errors.report(&lane.name, &message, &help);
    }
}

fn add(choices: &[Choice], names: &[&str]) -> String {
    let attributes: Vec<_> = choices
        .iter()
        .map(|choice| choice.attribute(names))
        .collect();
    format!("add {}", attributes.join(" or "))
}
