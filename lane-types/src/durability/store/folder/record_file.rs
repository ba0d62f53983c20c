//! A record's file, which may end in spare room for the next commits.
//!
//! A sync after a write that lengthens a file must store the new length too, which is a second trip
//! to the disk. So a writer that keeps syncing small appends lengthens the file ahead of them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use super::locked::Locked;
use crate::durability::{Part, format::SPARE};

/// The most spare room that a file has. It has no more than its writer has appended so far.
const MOST_SPARE: u64 = 64 << 10;

/// A short attempt would lose more by making room and cutting it off than it gains.
const SYNCS_WITHOUT_ROOM: u64 = 16;

/// Room is made only if it would hold this many appends like those before.
const LEAST_APPENDS_AHEAD: u64 = 4;

pub(super) struct RecordFile {
    /// Its cursor stays at `len`.
    pub(super) locked: Locked,
    len: u64,
    /// Where the spare room ends.
    room_end: u64,
    appended: u64,
    syncs: u64,
}

impl RecordFile {
    /// A killed writer may have left spare room, which is used again.
    pub(super) fn new(mut locked: Locked) -> io::Result<Self> {
        let room_end = locked.file.seek(SeekFrom::End(0))?;
        let len = record_len(&locked.file, room_end)?;
        locked.file.seek(SeekFrom::Start(len))?;
        Ok(Self {
            locked,
            len,
            room_end,
            appended: 0,
            syncs: 0,
        })
    }

    /// Makes these bytes all that it holds, durably.
    pub(super) fn fill(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.truncate(0)?;
        self.locked.file.write_all(bytes)?;
        self.len = bytes.len() as u64;
        self.locked.file.sync_all()
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = self.locked.file.write_all(bytes);
        self.len = match written {
            Ok(()) => self.len + bytes.len() as u64,
            Err(_) => self.locked.file.stream_position()?,
        };
        self.appended += bytes.len() as u64;
        written
    }

    pub(super) fn sync(&mut self) -> io::Result<()> {
        self.syncs += 1;
        let spare = self.appended.min(MOST_SPARE);
        if self.len > self.room_end
            && self.syncs > SYNCS_WITHOUT_ROOM
            && spare >= LEAST_APPENDS_AHEAD * (self.appended / self.syncs)
        {
            self.locked.check()?;
            let mut file = &self.locked.file;
            // On a full disk the commit needs no room beyond itself.
            let _ = file.write_all(&vec![SPARE; spare.try_into().unwrap_or(0)]);
            self.room_end = self.len + spare;
            file.seek(SeekFrom::Start(self.len))?;
        }
        self.locked.file.sync_data()
    }

    pub(super) fn truncate(&mut self, len: u64) -> io::Result<()> {
        self.locked.file.set_len(len)?;
        (self.len, self.room_end) = (len, len);
        self.locked.file.seek(SeekFrom::Start(len)).map(drop)
    }
}

/// A file that was only read, as a damaged one is, stays as it was.
impl Drop for RecordFile {
    fn drop(&mut self) {
        if self.appended > 0 && self.room_end > self.len && self.locked.check().is_ok() {
            let _ = self.truncate(self.len);
        }
    }
}

/// The end is found first. All before it is written by then, however far the writer goes meanwhile.
pub(super) fn read_part(mut file: &File, range: Range<u64>) -> io::Result<Part> {
    let record_len = record_len(file, file.seek(SeekFrom::End(0))?)?;
    let bytes = read(file, range.start.min(record_len)..range.end.min(record_len))?;
    Ok(Part { bytes, record_len })
}

/// The length of a file without its spare room.
fn record_len(file: &File, file_len: u64) -> io::Result<u64> {
    let last = read(file, file_len.saturating_sub(1)..file_len)?;
    if last.first().is_some_and(|&byte| byte != SPARE) {
        return Ok(file_len);
    }
    let start = file_len.saturating_sub(MOST_SPARE);
    let end = read(file, start..file_len)?;
    let last = end.iter().rposition(|&byte| byte != SPARE);
    Ok(start + last.map_or(0, |at| at as u64 + 1))
}

fn read(mut file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let wanted = range.end.saturating_sub(range.start);
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(wanted.try_into().unwrap_or(usize::MAX))?;
    file.seek(SeekFrom::Start(range.start))?;
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok(bytes)
}
