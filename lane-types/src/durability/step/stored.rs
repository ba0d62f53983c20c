//! An earlier attempt's steps, while some may still be of an older type.

use serde_json::value::RawValue;

use super::{Step, decode};
use crate::durability::Error;

pub(crate) struct StoredSteps<S> {
    /// Where the record is, for errors.
    place: String,
    steps: Vec<Result<S, Box<Unread>>>,
    is_converted: bool,
}

/// A step that no type has fitted so far.
struct Unread {
    json: Box<RawValue>,
    line: usize,
    /// Why each type that was tried did not fit.
    problems: Vec<super::Problem>,
}

impl<S: Step> StoredSteps<S> {
    /// Each step comes with the number of its line.
    pub(crate) fn read(place: &str, steps: &[(usize, &RawValue)]) -> Self {
        let read = |&(line, json): &(usize, &RawValue)| {
            decode(json).map_err(|problem| {
                Box::new(Unread {
                    json: json.to_owned(),
                    line,
                    problems: vec![problem],
                })
            })
        };
        Self {
            place: place.into(),
            steps: steps.iter().map(read).collect(),
            is_converted: false,
        }
    }

    /// Converts each step that is unread so far and is an `Old`.
    pub(crate) fn convert<Old: Step>(&mut self, mut convert: impl FnMut(Old) -> S) {
        for step in &mut self.steps {
            let Err(unread) = step else { continue };
            match decode(&unread.json) {
                Ok(old) => {
                    *step = Ok(convert(old));
                    self.is_converted = true;
                }
                Err(problem) => unread.problems.push(problem),
            }
        }
    }

    /// Whether the steps now differ from those in the record.
    pub(crate) fn is_converted(&self) -> bool {
        self.is_converted
    }

    pub(crate) fn into_transcript(self) -> Result<Vec<S>, Error> {
        let steps: Result<Vec<S>, _> = self.steps.into_iter().collect();
        steps.map_err(|unread| super::mismatch(&self.place, unread.line, &unread.problems))
    }
}
