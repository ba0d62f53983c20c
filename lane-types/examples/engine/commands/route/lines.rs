//! Reads JSON Lines in bounded memory.

use std::io::{self, BufRead, Read};

use lane_types::routing::limits;

/// The next line, without a byte order mark or trailing blanks. Of a line that is too long for
/// the router, only enough is kept for the router to refuse it.
pub(super) fn next<'a>(
    input: &mut impl BufRead,
    buffer: &'a mut Vec<u8>,
) -> io::Result<Option<&'a [u8]>> {
    const BOM: &[u8] = "\u{feff}".as_bytes();
    const LONGEST: usize = BOM.len() + limits::ENDING_BYTES + "\r\n".len();

    buffer.clear();
    if input.take(LONGEST as u64).read_until(b'\n', buffer)? == 0 {
        return Ok(None);
    }
    if buffer.len() == LONGEST && !buffer.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(buffer));
    }
    Ok(Some(
        buffer.strip_prefix(BOM).unwrap_or(buffer).trim_ascii_end(),
    ))
}
