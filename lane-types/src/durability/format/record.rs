//! Reads a record's lines into its attempts.

use std::{iter, ops::Range};

use serde_json::value::RawValue;

use super::line::{Fault, Line};
use super::{Begin, Entry, HOLE, Header, Progress, entry::Mark, has_hole, record_name};
use crate::ResumeAuthority;
use crate::durability::{Error, Step, TornLine, error::unplaced, owner::Owner, step};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What is stored under one key, borrowed from the stored bytes.
pub(crate) struct Record<'a> {
    pub(crate) header: Header,
    pub(crate) attempts: Vec<StoredAttempt>,
    /// Whether it is as this version writes it, so that lines can be added without a rewrite.
    pub(crate) is_current: bool,
    /// The length of all that precedes a torn line or a hole, and the count of its lines.
    pub(super) len: u64,
    pub(super) lines: usize,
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
        let first = record.lines;
        let header_len = usize::try_from(record.len).expect("it was a `usize`");
        record.read_on(&bytes[header_len..])?;
        if record.latest_number() == 0 {
            return Err(Fault::Damaged("its first attempt is missing".into()).at(place, first + 1));
        }
        Ok(record)
    }

    /// Reads no further than the header. A record is created whole, so a torn one is damage.
    pub(super) fn parse_header(bytes: &[u8], name: &str, place: &'a str) -> Result<Self, Error> {
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        let (blank, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
        let first = lines(rest).next().unwrap_or_default();
        let number = blank.split(|&byte| byte == b'\n').count();
        let (header, is_version_1) = read_header(first, name).map_err(|it| it.at(place, number))?;
        Ok(Self {
            header,
            attempts: Vec::new(),
            is_current: !is_version_1 && first.ends_with(b"\n"),
            len: (bytes.len() - rest.len() + first.len()) as u64,
            lines: number,
            synced: 0,
            steps: Vec::new(),
            place,
        })
    }

    /// Passes over all that precedes `mark`, so that its line is the next one to read.
    pub(super) fn skip_to(&mut self, mark: Mark) {
        (self.len, self.lines) = (mark.offset, mark.line.saturating_sub(1));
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
                    Err(fault) if self.drop_if_torn(&fault, text, rest, number) => break,
                    Err(fault) => return Err(fault.at(self.place, number)),
                }
            }
            rest = &rest[text.len()..];
            (self.len, self.lines) = (self.len + text.len() as u64, number);
            self.is_current &= text.ends_with(b"\n");
        }
        Ok(())
    }

    /// The highest attempt number ever used.
    pub(crate) fn latest_number(&self) -> u64 {
        let latest = self.attempts.last();
        latest.map_or(self.header.removed, |it| it.progress.attempt)
    }

    pub(crate) fn owner(&self) -> Owner {
        let latest = self.attempts.last();
        latest.map_or_else(|| self.header.owner(), |it| it.progress.owner.clone())
    }

    pub(crate) fn transcript<S: Step>(&self, of: &StoredAttempt) -> Result<Vec<S>, Error> {
        let decode = |&(line, stored): &(usize, &RawValue)| {
            step::decode(stored).map_err(|cause| Error::StepType {
                place: self.place.into(),
                line,
                cause: unplaced(&cause),
            })
        };
        let steps = self.steps[of.transcript.clone()].iter();
        steps.map(decode).collect()
    }

    /// A killed writer leaves a line without its break, and a power cut leaves a hole in what was
    /// not synced. `rest` starts with the `bad` line, and is dropped unless it tells of a sync.
    fn drop_if_torn(&mut self, fault: &Fault, bad: &[u8], rest: &[u8], line: usize) -> bool {
        let Some(latest) = self.attempts.last_mut() else {
            return false;
        };
        let is_cut_short = matches!(fault, Fault::Malformed(_)) && !bad.ends_with(b"\n");
        if !is_cut_short && !has_hole(bad) {
            return false;
        }
        let skips_syncs =
            self.header.authority != ResumeAuthority::Own && latest.progress.ending.is_none();
        let (mut distance, mut last_step) = (0, None);
        for piece in rest.split(|&byte| byte == b'\n' || HOLE.contains(&byte)) {
            match (!piece.is_empty()).then(|| Line::read(piece)) {
                None | Some(Err(Fault::Malformed(_))) => {}
                Some(Err(_)) => return false,
                Some(Ok(later)) => {
                    let steps = later.entry.steps();
                    let follows_a_sync = match later.unsynced {
                        Some(unsynced) => unsynced < distance,
                        None => !skips_syncs || steps.is_none(),
                    };
                    if follows_a_sync {
                        return false;
                    }
                    last_step = steps.or(last_step);
                }
            }
            distance += piece.len() as u64 + 1;
        }
        latest.progress.torn = Some(TornLine {
            line,
            bytes: rest.len(),
            last_step,
        });
        true
    }

    fn apply(&mut self, line: &Line<'a>, number: usize) -> Result<(), String> {
        if let Some(unsynced) = line.unsynced {
            self.synced = self.synced.max(self.len.saturating_sub(unsynced));
        }
        let open = match (&line.entry, self.attempts.last_mut()) {
            (Entry::Record(_), _) => return Err("a second record starts here".into()),
            (Entry::Begin(begin), _) => return self.begin(begin, line, number),
            (Entry::Mark(mark), Some(latest)) => {
                let (said, read) = (&mark.progress, &mut latest.progress);
                if (said.attempt, said.steps, &said.ending)
                    != (read.attempt, read.steps, &read.ending)
                {
                    return Err("lines that this one sums up are missing".into());
                }
                (read.torn, latest.mark) = (said.torn, Some(self.len));
                self.is_current &= mark.offset == self.len;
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
        let previous_mark = before.and_then(|before| {
            before.progress.torn = begin.torn.or(before.progress.torn);
            before.mark
        });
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
pub(super) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        let len = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |at| at + 1);
        bytes.split_off(..len).filter(|line| !line.is_empty())
    })
}

/// The header, and whether it has version 1.
fn read_header(text: &[u8], name: &str) -> Result<(Header, bool), Fault> {
    if text.is_empty() {
        return Err(Fault::Damaged("it is empty".into()));
    }
    let line = Line::read(text)?;
    let is_version_1 = line.is_version_1();
    let cause = match line.entry {
        Entry::Record(header) => match record_name(&header.key) {
            expected if expected == name => return Ok((header, is_version_1)),
            expected => format!("it was renamed or copied: its key is stored as {expected}"),
        },
        _ => "its first line is missing".into(),
    };
    Err(Fault::Damaged(cause))
}

fn follows(what: &str, previous: u64, number: u64) -> Result<(), String> {
    if number.checked_sub(1) == Some(previous) {
        return Ok(());
    }
    Err(format!("{what} {number} follows {what} {previous}"))
}
