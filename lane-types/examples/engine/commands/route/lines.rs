//! Reads JSON Lines in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use lane_types::routing::event::ParseError;
use lane_types::routing::{Event, limits};

const BOM: &[u8] = "\u{feff}".as_bytes();
const LONGEST: usize = BOM.len() + limits::ENDING_BYTES + "\r\n".len();
const BATCH_BYTES: usize = 64 * 1024;

/// A line's number, and what it held.
type Line = (u64, Result<Event, ParseError>);

pub(super) struct Lines<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input = BufReader::with_capacity(BATCH_BYTES, input);
        Self {
            input,
            line: Vec::new(),
            number: 0,
        }
    }

    /// The next line and all that have arrived with it, so that a store can sync them together.
    pub(super) fn next_batch(&mut self) -> io::Result<Option<Vec<Line>>> {
        let mut batch = Vec::new();
        while let Some(json) = self.next_line()? {
            if !json.is_empty() {
                let event = Event::from_json(json);
                batch.push((self.number, event));
            }
            if !self.input.buffer().contains(&b'\n') {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }

    /// Without a byte order mark or trailing blanks. Of a line that is too long for the router,
    /// only enough is kept for the router to refuse it.
    fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
        let input = &mut self.input;
        let line = &mut self.line;
        line.clear();
        if input.take(LONGEST as u64).read_until(b'\n', line)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        if line.len() == LONGEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(line));
        }
        Ok(Some(
            line.strip_prefix(BOM).unwrap_or(line).trim_ascii_end(),
        ))
    }
}
