//! Reads a record's lines into its attempts.

use std::{format, ops::Range, prelude::rust_2024::*};

use serde_json::value::RawValue;

use super::{Begin, Entry, Header, line::Fault, record_name};
use crate::durability::{Ending, Error, Step, TornLine, error::unplaced};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Everything stored under one key, borrowed from the stored bytes.
pub(crate) struct Record<'a> {
    pub(crate) header: Header,
    pub(crate) attempts: Vec<StoredAttempt>,
    /// The torn line that is still at the end of the record.
    pub(crate) torn: Option<TornLine>,
    bytes: &'a [u8],
    place: &'a str,
    /// Every step of every attempt, with its line number. Each transcript is a range of these.
    steps: Vec<(usize, &'a RawValue)>,
}

pub(crate) struct StoredAttempt {
    pub(crate) number: u64,
    pub(crate) steps: u64,
    /// `None` where none was written.
    pub(crate) ending: Option<Ending>,
    pub(crate) torn: Option<TornLine>,
    transcript: Range<usize>,
    /// The count of steps and the transcript at its start.
    started_with: (u64, Range<usize>),
    /// The offset of the line after its first.
    body: usize,
}

impl<'a> Record<'a> {
    /// Reads the record that a store keeps under `name`, at `place`.
    pub(crate) fn parse(bytes: &'a [u8], name: &str, place: &'a str) -> Result<Self, Error> {
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let mut end = bytes.len() - text.len();
        let mut lines = (1..)
            .zip(text.split_inclusive(|&byte| byte == b'\n'))
            .map(|(number, line)| {
                end += line.len();
                (number, line, end)
            })
            .filter(|(_, line, _)| !line.trim_ascii().is_empty());

        // A record is created whole, so a missing or torn first line is damage.
        let (first, line, _) = lines.next().unwrap_or((1, &[], 0));
        let header = read_header(line, name).map_err(|fault| fault.at(place, first))?;
        let mut record = Self {
            header,
            attempts: Vec::new(),
            torn: None,
            bytes,
            place,
            steps: Vec::new(),
        };
        for (number, line, end) in lines {
            match Entry::read(line) {
                Ok(entry) => record
                    .apply(entry, number, end)
                    .map_err(|cause| Fault::Damaged(cause).at(place, number))?,
                Err(Fault::Malformed(_)) if end == bytes.len() && record.could_tear(line) => {
                    record.drop_torn(number, line.len());
                }
                Err(fault) => return Err(fault.at(place, number)),
            }
        }
        if record.latest_number() == 0 {
            return Err(Fault::Damaged("its first attempt is missing".into()).at(place, first + 1));
        }
        Ok(record)
    }

    /// The bytes before any torn line.
    pub(crate) fn sound(&self) -> &'a [u8] {
        &self.bytes[..self.bytes.len() - self.torn.map_or(0, |torn| torn.bytes)]
    }

    /// The highest attempt number ever used.
    pub(crate) fn latest_number(&self) -> u64 {
        let latest = self.attempts.last();
        latest.map_or(self.header.removed, |attempt| attempt.number)
    }

    pub(crate) fn transcript<S: Step>(&self, of: &StoredAttempt) -> Result<Vec<S>, Error> {
        let decode = |&(line, step): &(usize, &RawValue)| {
            serde_json::from_str(step.get()).map_err(|cause| Error::StepType {
                place: self.place.into(),
                line,
                cause: unplaced(&cause),
            })
        };
        self.steps[of.transcript.clone()]
            .iter()
            .map(decode)
            .collect()
    }

    /// This record without the attempts up to `last`: `None` if that would remove none.
    pub(crate) fn without(&self, last: u64) -> Option<Vec<u8>> {
        let count = self.attempts.partition_point(|it| it.number <= last);
        let last_removed = self.attempts[..count].last()?;
        let mut out = Vec::new();
        let mut header = self.header.clone();
        header.removed = last_removed.number;
        Entry::Record(header).write(&mut out);
        if let Some(first_kept) = self.attempts.get(count) {
            // It may have kept steps whose lines are going, so its first line takes them in.
            let (steps, transcript) = &first_kept.started_with;
            let transcript = self.steps[transcript.clone()].iter();
            let begin = Begin {
                attempt: first_kept.number,
                steps: *steps,
                transcript: Some(transcript.map(|&(_, step)| step).collect()),
                torn: None,
            };
            Entry::Begin(begin).write(&mut out);
            out.extend(&self.bytes[first_kept.body..]);
        }
        Some(out)
    }

    /// A killed writer leaves a line without its break. A power cut can also leave zeros in one.
    fn could_tear(&self, line: &[u8]) -> bool {
        !self.attempts.is_empty() && (!line.ends_with(b"\n") || line.contains(&0))
    }

    fn drop_torn(&mut self, line: usize, bytes: usize) {
        self.torn = Some(TornLine { line, bytes });
        self.blame_latest(self.torn);
    }

    fn blame_latest(&mut self, torn: Option<TornLine>) {
        if let Some(latest) = self.attempts.last_mut() {
            latest.torn = torn;
        }
    }

    fn apply(&mut self, entry: Entry<&'a RawValue>, line: usize, end: usize) -> Result<(), String> {
        let open = self.attempts.last_mut().filter(|it| it.ending.is_none());
        match (entry, open) {
            (Entry::Record(_), _) => return Err("a second record starts here".into()),
            (Entry::Begin(begin), _) => self.begin(begin, line, end)?,
            (_, None) => return Err("the line belongs to no open attempt".into()),
            (Entry::Step { number, data }, Some(open)) => {
                follows("step", open.steps, number)?;
                self.steps.push((line, data));
                open.steps = number;
                open.transcript.end = self.steps.len();
            }
            (Entry::Replace { steps, transcript }, Some(open)) => {
                open.steps = steps;
                open.transcript = extend(&mut self.steps, transcript, line);
            }
            (Entry::End(ending), Some(open)) => open.ending = Some(ending),
        }
        Ok(())
    }

    fn begin(&mut self, begin: Begin<&'a RawValue>, line: usize, end: usize) -> Result<(), String> {
        follows("attempt", self.latest_number(), begin.attempt)?;
        let transcript = match (begin.transcript, self.attempts.last()) {
            (Some(seed), _) => extend(&mut self.steps, seed, line),
            (None, Some(kept)) if kept.steps == begin.steps => kept.transcript.clone(),
            (None, _) => return Err("steps that this attempt keeps are missing".into()),
        };
        self.blame_latest(begin.torn);
        self.attempts.push(StoredAttempt {
            number: begin.attempt,
            steps: begin.steps,
            ending: None,
            torn: None,
            started_with: (begin.steps, transcript.clone()),
            transcript,
            body: end,
        });
        Ok(())
    }
}

fn read_header(line: &[u8], name: &str) -> Result<Header, Fault> {
    let cause = match (line.is_empty(), Entry::read(line)) {
        (true, _) => "it is empty".into(),
        (_, Ok(Entry::Record(header))) => match record_name(&header.key) {
            expected if expected == name => return Ok(header),
            expected => format!("it was renamed or copied: its key is stored as {expected}"),
        },
        (_, Ok(_)) => "its first line is missing".into(),
        (_, Err(fault)) => return Err(fault),
    };
    Err(Fault::Damaged(cause))
}

fn follows(what: &str, previous: u64, number: u64) -> Result<(), String> {
    if number.checked_sub(1) == Some(previous) {
        return Ok(());
    }
    Err(format!("{what} {number} follows {what} {previous}"))
}

fn extend<'a>(
    steps: &mut Vec<(usize, &'a RawValue)>,
    transcript: Vec<&'a RawValue>,
    line: usize,
) -> Range<usize> {
    let start = steps.len();
    steps.extend(transcript.into_iter().map(|step| (line, step)));
    start..steps.len()
}

impl Fault {
    fn at(self, place: &str, line: usize) -> Error {
        let place = place.into();
        match self {
            Self::Malformed(cause) | Self::Damaged(cause) => Error::Damaged { place, line, cause },
            Self::Newer(version) => Error::NewerFormat {
                place,
                line,
                version,
            },
        }
    }
}
