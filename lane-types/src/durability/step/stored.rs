//! An earlier attempt's steps, while some may still be of an older type.

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Problem, Step, decode};
use crate::durability::Error;

pub(crate) struct StoredSteps<S> {
    /// Where the record is, for errors.
    place: String,
    steps: Vec<Stored<S>>,
}

enum Stored<S> {
    AsWritten(Written),
    Converted(S),
}

struct Written {
    json: Box<RawValue>,
    line: usize,
    /// Why each older type that was tried did not fit.
    problems: Vec<Problem>,
}

impl<S: Step> StoredSteps<S> {
    /// Each step comes with the number of its line.
    pub(crate) fn read(place: &str, steps: &[(usize, &RawValue)]) -> Self {
        let keep = |&(line, json): &(usize, &RawValue)| {
            Stored::AsWritten(Written {
                json: json.to_owned(),
                line,
                problems: Vec::new(),
            })
        };
        Self {
            place: place.into(),
            steps: steps.iter().map(keep).collect(),
        }
    }

    /// Converts each step that was written as an `Old`.
    pub(crate) fn convert<Old: Step>(&mut self, mut convert: impl FnMut(Old) -> S) {
        for step in &mut self.steps {
            let Stored::AsWritten(written) = step else {
                continue;
            };
            match decode::<Old>(&written.json) {
                Ok(old) if written.is_rather(&old, decode::<S>(&written.json).ok()) => {
                    *step = Stored::Converted(convert(old));
                }
                Ok(_) => {}
                Err(problem) => written.problems.push(problem),
            }
        }
    }

    /// Whether the steps now differ from those in the record.
    pub(crate) fn is_converted(&self) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|step| matches!(step, Stored::Converted(_)))
    }

    pub(crate) fn into_transcript(self) -> Result<Vec<S>, Error> {
        let read = |step| match step {
            Stored::Converted(step) => Ok(step),
            Stored::AsWritten(mut written) => decode(&written.json).map_err(|problem| {
                written.problems.insert(0, problem);
                super::mismatch(&self.place, written.line, &written.problems)
            }),
        };
        self.steps.into_iter().map(read).collect()
    }
}

impl Written {
    /// Whether the step is `old` and not `current`, its reading as the current type if it has one.
    ///
    /// The current type may read an old step by filling in a field that it has gained. So where both
    /// read it, it is old if only the old type writes back the very fields that were stored.
    fn is_rather(&self, old: &impl Step, current: Option<impl Step>) -> bool {
        let Some(current) = current else {
            return true;
        };
        let Ok(stored) = decode::<Value>(&self.json) else {
            return false;
        };
        let fits = |rewritten: Value| has_same_fields(&stored, &rewritten);
        serde_json::to_value(old).is_ok_and(fits) && !serde_json::to_value(current).is_ok_and(fits)
    }
}

/// Their values are not compared, since a set may be written in any order.
fn has_same_fields(one: &Value, other: &Value) -> bool {
    let mut names = [Vec::new(), Vec::new()];
    for (value, names) in [one, other].into_iter().zip(&mut names) {
        push_field_names(value, names);
        names.sort_unstable();
    }
    names[0] == names[1]
}

fn push_field_names<'a>(value: &'a Value, names: &mut Vec<&'a str>) {
    match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                names.push(name);
                push_field_names(field, names);
            }
        }
        Value::Array(items) => {
            for item in items {
                push_field_names(item, names);
            }
        }
        _ => {}
    }
}
