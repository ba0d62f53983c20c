//! Reads a record's lines into its attempts.

use std::{iter, ops::Range};

use serde_json::value::RawValue;

use super::line::{Fault, Line};
use super::torn::FaultyEnd;
use super::{Begin, Entry, Header, Outcome, Progress, entry::Mark, record_name};
use crate::ResumeAuthority;
use crate::durability::step::{self, StoredSteps};
use crate::durability::{Error, Step, opening::Owner};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What is stored under one key, borrowed from the stored bytes.
pub(crate) struct Record<'a> {
    pub(crate) header: Header,
    pub(crate) attempts: Vec<StoredAttempt>,
    /// Whether lines can be added without a rewrite: it has marks, and no editor has moved them.
    pub(crate) is_appendable: bool,
    /// The format version of the last line that was read.
    version: u64,
    /// The length of all that precedes a torn line or a hole, and the count of its lines.
    pub(super) len: u64,
    pub(super) lines: usize,
    /// The offset of its last line, if that is a mark and nothing torn follows it.
    pub(super) closing_mark: Option<u64>,
    /// How much of it some line says was synced.
    pub(super) synced: u64,
    /// Every step of every attempt, with its line number. Each transcript is a range of these.
    pub(super) steps: Vec<(usize, &'a RawValue)>,
    place: &'a str,
}

pub(crate) struct StoredAttempt {
    pub(crate) progress: Progress,
    pub(super) transcript: Range<usize>,
    /// The offset of its last mark, and of the last mark of the attempt before.
    pub(super) mark: Option<u64>,
    pub(super) previous_mark: Option<u64>,
}

impl<'a> Record<'a> {
    /// Reads the record that a store keeps under `name`, at `place`.
    pub(crate) fn parse(bytes: &'a [u8], name: &str, place: &'a str) -> Result<Self, Error> {
        let mut record = Self::parse_header(bytes, name, place)?;
        let header_line = record.lines;
        let header_len = usize::try_from(record.len).expect("it was a `usize`");
        record.read_on(&bytes[header_len..])?;
        if record.latest_number() == 0 {
            return Err(
                Fault::Damaged("its first attempt is missing".into()).at(place, header_line + 1)
            );
        }
        Ok(record)
    }

    /// Reads no further than the header. A record is created whole, so a torn one is damage.
    pub(crate) fn parse_header(bytes: &[u8], name: &str, place: &'a str) -> Result<Self, Error> {
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let (blank, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
        let first = lines(rest).next().unwrap_or_default();
        let number = blank.split(|&byte| byte == b'\n').count();
        let (header, version) =
            read_header(first, name).map_err(|fault| fault.at(place, number))?;
        Ok(Self {
            header,
            attempts: Vec::new(),
            is_appendable: version > 1 && first.ends_with(b"\n"),
            version,
            len: (bytes.len() - rest.len() + first.len()) as u64,
            lines: number,
            closing_mark: None,
            synced: 0,
            steps: Vec::new(),
            place,
        })
    }

    /// Passes over all that precedes `mark`, so that its line is the next one to read.
    pub(super) fn skip_to(&mut self, mark: Mark) {
        self.len = mark.offset;
        self.lines = mark.line.saturating_sub(1);
        self.attempts.push(StoredAttempt {
            progress: mark.progress,
            transcript: 0..0,
            mark: None,
            previous_mark: mark.previous,
        });
    }

    /// Reads the rest of the record.
    pub(super) fn read_on(&mut self, mut rest: &'a [u8]) -> Result<(), Error> {
        for text in lines(rest) {
            let number = self.lines.saturating_add(1);
            if !text.trim_ascii().is_empty() {
                let apply = |line| self.apply(&line, number).map_err(Fault::Damaged);
                match Line::read(text).and_then(apply) {
                    Ok(()) => {}
                    Err(fault) if self.drop_if_torn(&fault, rest, number) => break,
                    Err(fault) => return Err(fault.at(self.place, number)),
                }
            }
            rest = &rest[text.len()..];
            self.len += text.len() as u64;
            self.lines = number;
            self.is_appendable &= text.ends_with(b"\n");
        }
        Ok(())
    }

    /// The highest attempt number ever used.
    pub(crate) fn latest_number(&self) -> u64 {
        let latest = self.attempts.last();
        latest.map_or(self.header.removed, |latest| latest.progress.attempt)
    }

    pub(crate) fn owner(&self) -> Owner {
        match self.attempts.last() {
            Some(latest) => latest.progress.owner.clone(),
            None => self.header.owner(),
        }
    }

    /// The length of all that precedes a torn line or a hole.
    pub(crate) fn sound_len(&self) -> u64 {
        self.len
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let attempts = self.attempts.iter();
        Outcome::new(&self.header, attempts.map(|stored| &stored.progress))
    }

    /// Whether the latest attempt may have left steps that no sync has covered.
    pub(crate) fn may_have_unsynced_steps(&self) -> bool {
        let is_open = |latest: &StoredAttempt| latest.progress.ending.is_none();
        self.header.authority != ResumeAuthority::Own && self.attempts.last().is_some_and(is_open)
    }

    pub(crate) fn transcript<S: Step>(&self, of: &StoredAttempt) -> Result<Vec<S>, Error> {
        let stored = &self.steps[of.transcript.clone()];
        let mut transcript = Vec::with_capacity(stored.len());
        for &(line, json) in stored {
            match step::decode(json) {
                Ok(step) => transcript.push(step),
                Err(problem) => return Err(step::mismatch(self.place, line, &[problem])),
            }
        }
        Ok(transcript)
    }

    /// Like [`Self::transcript`], but keeps a step of another type for a later `migrate`.
    pub(crate) fn stored_steps<S: Step>(&self, of: &StoredAttempt) -> StoredSteps<S> {
        StoredSteps::read(self.place, &self.steps[of.transcript.clone()])
    }

    /// `rest` starts with the faulty line. If a crash explains it, the latest attempt notes the loss.
    fn drop_if_torn(&mut self, fault: &Fault, rest: &[u8], line: usize) -> bool {
        let end = FaultyEnd {
            bytes: rest,
            line,
            fault,
            version: self.version,
            skips_syncs: self.may_have_unsynced_steps(),
        };
        let Some(StoredAttempt { progress, .. }) = self.attempts.last_mut() else {
            return false;
        };
        let Some(torn) = end.as_torn(progress) else {
            return false;
        };
        // The next attempt's first lines can be torn too, and that must not hide the earlier loss.
        progress.torn = Some(progress.torn.map_or(torn, |earlier| earlier.and(torn)));
        self.closing_mark = None;
        true
    }

    /// Takes in the line with this `number`. The error says why it cannot follow the lines before it.
    fn apply(&mut self, line: &Line<'a>, number: usize) -> Result<(), String> {
        self.version = line.version;
        self.closing_mark = matches!(line.entry, Entry::Mark(_)).then_some(self.len);
        if let Some(unsynced) = line.unsynced {
            self.synced = self.synced.max(self.len.saturating_sub(unsynced));
        }
        let open = match (&line.entry, self.attempts.last_mut()) {
            (Entry::Record(_), _) => return Err("a second record starts here".into()),
            (Entry::Begin(begin), _) => return self.begin(begin, line, number),
            (Entry::Mark(mark), Some(latest)) => {
                let said = &mark.progress;
                let read = &mut latest.progress;
                if said.attempt != read.attempt
                    || said.steps != read.steps
                    || said.ending != read.ending
                {
                    return Err("lines that this one sums up are missing".into());
                }
                read.torn = said.torn;
                latest.mark = Some(self.len);
                // A mark that is not where it was written shows that the record was edited.
                self.is_appendable &= mark.offset == self.len;
                return Ok(());
            }
            (_, Some(open)) if open.progress.ending.is_none() => open,
            _ => return Err("the line belongs to no open attempt".into()),
        };
        let numbered = |step: &&'a RawValue| (number, *step);
        match &line.entry {
            Entry::Step { number: step, data } => {
                follows("step", open.progress.steps, *step)?;
                self.steps.push(numbered(data));
            }
            Entry::Extend { data, .. } => self.steps.extend(data.iter().map(numbered)),
            Entry::Replace { transcript, .. } => {
                open.transcript.start = self.steps.len();
                self.steps.extend(transcript.iter().map(numbered));
            }
            _ => {}
        }
        open.transcript.end = self.steps.len();
        open.progress.advance(&line.entry, line.at);
        Ok(())
    }

    fn begin(&mut self, begin: &Begin<'a>, line: &Line<'_>, number: usize) -> Result<(), String> {
        follows("attempt", self.latest_number(), begin.attempt)?;
        let progress = Progress::new(begin, &self.owner(), line.at);
        let before = self.attempts.last_mut();
        let start = match (&begin.transcript, &before) {
            (Some(_), _) => self.steps.len(),
            (None, Some(kept)) if kept.progress.steps == begin.steps => kept.transcript.start,
            (None, _) => return Err("steps that this attempt keeps are missing".into()),
        };
        let seed = begin.transcript.iter().flatten();
        self.steps.extend(seed.map(|&step| (number, step)));
        let mut previous_mark = None;
        if let Some(before) = before {
            // Version 1 noted an attempt's torn line where the next attempt begins.
            before.progress.torn = begin.torn.or(before.progress.torn);
            previous_mark = before.mark;
        }
        self.attempts.push(StoredAttempt {
            progress,
            transcript: start..self.steps.len(),
            mark: None,
            previous_mark,
        });
        Ok(())
    }
}

/// Each line with its break.
pub(crate) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        let len = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |at| at + 1);
        bytes.split_off(..len).filter(|line| !line.is_empty())
    })
}

/// The header, and its format version.
fn read_header(text: &[u8], name: &str) -> Result<(Header, u64), Fault> {
    if text.is_empty() {
        return Err(Fault::Damaged("it is empty".into()));
    }
    let line = Line::read(text)?;
    let Entry::Record(header) = line.entry else {
        return Err(Fault::Damaged("its first line is missing".into()));
    };
    let expected = record_name(&header.key);
    if expected != name {
        let cause = format!("it was renamed or copied: its key is stored as {expected}");
        return Err(Fault::Damaged(cause));
    }
    Ok((header, line.version))
}

/// Checks that the step or attempt with this `number` is the next after `previous`.
fn follows(what: &str, previous: u64, number: u64) -> Result<(), String> {
    if number.checked_sub(1) == Some(previous) {
        return Ok(());
    }
    Err(format!("{what} {number} follows {what} {previous}"))
}
