//! The variables by which an operator tells libpq how well to protect a connection.
//!
//! Whoever sets one expects it to hold, so each is obeyed or refused. Those that say where to connect
//! are not read: the URL alone says where the records are.

use std::{env, io};

use super::{failure::invalid, url::Options};

/// Each with the option that it gives, unless the URL does.
const OBEYED: [(&str, &str); 3] = [
    ("PGSSLMODE", "sslmode"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGCHANNELBINDING", "channel_binding"),
];

/// Each with the values that ask for nothing beyond what the store does.
const REFUSED: [(&str, &[&str]); 7] = [
    ("PGGSSENCMODE", &["disable", "prefer"]),
    ("PGREQUIREAUTH", &[]),
    ("PGREQUIREPEER", &[]),
    ("PGREQUIRESSL", &["0"]),
    ("PGSSLCRL", &[]),
    ("PGSSLCRLDIR", &[]),
    ("PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
];

pub(super) fn add_protection(options: &mut Options) -> io::Result<()> {
    let set = |variable| env::var_os(variable).filter(|value| !value.is_empty());
    for (variable, harmless) in REFUSED {
        if set(variable).is_some_and(|value| !harmless.iter().any(|&harmless| value == harmless)) {
            return Err(invalid(format!(
                "`{variable}` is set, and the store cannot make the check that it asks for; \
                 unset it to connect without that check"
            )));
        }
    }
    for (variable, option) in OBEYED {
        if let Some(value) = set(variable) {
            options.set_if_missing(option, value.into_encoded_bytes());
        }
    }
    Ok(())
}
