//! Mends JSON that holds half of a UTF-16 surrogate pair, which `serde_json` refuses.

const ESCAPE_BYTES: usize = r"\ud83d".len();

/// `json` with the escape `replacement` in place of each surrogate that is not part of a pair.
pub(super) fn replace_lone(json: &str, replacement: &str) -> String {
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let next = escape.get(ESCAPE_BYTES..).and_then(code_unit);
        let (bytes, is_lone) = match (code_unit(escape), next) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (2 * ESCAPE_BYTES, false),
            (Some(unit), _) => (ESCAPE_BYTES, (0xd800..0xe000).contains(&unit)),
            // An escaped backslash is skipped whole, so that a `u` after it starts no escape.
            (None, _) if escape.starts_with(r"\\") => (2, false),
            (None, _) => (1, false),
        };
        mended.push_str(before);
        mended.push_str(if is_lone {
            replacement
        } else {
            &escape[..bytes]
        });
        rest = &escape[bytes..];
    }
    mended + rest
}

/// The value of the `\uXXXX` that `text` starts with.
fn code_unit(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok()
}
