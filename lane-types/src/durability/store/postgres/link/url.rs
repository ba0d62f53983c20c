//! Reads a connection URL into its options, as libpq does.
//!
//! The driver's own parser adds `?host=` and `?port=` to the URL's, where libpq replaces them. No
//! error here quotes a value, since it may be a password.

use std::{collections::BTreeMap, io};

use percent_encoding::percent_decode_str;

use super::failure::invalid;

/// Each part of a URL by the name of its option. Of two with one name, the later counts.
pub(super) struct Options(BTreeMap<String, Vec<u8>>);

impl Options {
    pub(super) fn parse(url: &str) -> io::Result<Self> {
        let url = url.trim();
        let rest = url.strip_prefix("postgres://");
        let rest = rest.or_else(|| url.strip_prefix("postgresql://"));
        let rest = rest.ok_or_else(|| invalid("the URL must start with `postgres://`"))?;

        let (credentials, rest) = rest.rsplit_once('@').unwrap_or(("", rest));
        // Otherwise part of a password could be taken for the host, which errors show.
        if credentials.contains(['@', '/', '?']) {
            return Err(invalid(
                "in a user's name, a password or an option, write `@` as `%40`, `/` as `%2F` and `?` as `%3F`",
            ));
        }
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, database) = rest.split_once('/').unwrap_or((rest, ""));
        let servers = servers.split(',').map(host_and_port);
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.collect::<io::Result<_>>()?;

        let mut options = Self(BTreeMap::new());
        options.set("user", user);
        options.set("password", password);
        options.set("host", &hosts.join(","));
        options.set("port", &ports.join(","));
        options.set("dbname", database);
        for option in query.split('&').filter(|option| !option.is_empty()) {
            let Some((name, value)) = option.split_once('=') else {
                return Err(invalid("each option after `?` must be `name=value`"));
            };
            options.set(&percent_decode_str(name).decode_utf8_lossy(), value);
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, encoded: &str) {
        let value = percent_decode_str(encoded).collect();
        self.0.insert(name.into(), value);
    }

    pub(super) fn set_if_missing(&mut self, name: &str, value: Vec<u8>) {
        self.0.entry(name.into()).or_insert(value);
    }

    /// Takes an option out, even if it is empty.
    pub(super) fn take_given(&mut self, name: &str) -> io::Result<Option<String>> {
        let value = self.0.remove(name);
        value.map(|bytes| text(name, bytes)).transpose()
    }

    /// Takes an option out. An empty one asks for the default.
    pub(super) fn take(&mut self, name: &str) -> io::Result<Option<String>> {
        Ok(self.take_given(name)?.filter(|value| !value.is_empty()))
    }

    /// Takes out an option that has a value for each server.
    pub(super) fn take_list(&mut self, name: &str) -> io::Result<Vec<String>> {
        let list = self.take(name)?;
        let values = list.iter().flat_map(|list| list.split(','));
        Ok(values.map(String::from).collect())
    }

    /// A password need not be text.
    pub(super) fn take_password(&mut self) -> Option<Vec<u8>> {
        self.0.remove("password").filter(|bytes| !bytes.is_empty())
    }

    /// The options that are left, as the `name='value'` pairs that the driver reads.
    pub(super) fn into_pairs(self) -> io::Result<String> {
        let mut pairs = Vec::new();
        for (name, value) in self.0 {
            let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
            if name.is_empty() || !name.chars().all(is_word) {
                return Err(invalid(format!("unknown option `{name}`")));
            }
            let value = text(&name, value)?;
            if !value.is_empty() || !["user", "dbname"].contains(&&*name) {
                let escaped = value.replace('\\', r"\\").replace('\'', r"\'");
                pairs.push(format!("{name}='{escaped}'"));
            }
        }
        Ok(pairs.join(" "))
    }
}

fn host_and_port(server: &str) -> io::Result<(&str, &str)> {
    let Some(bracketed) = server.strip_prefix('[') else {
        return Ok(server.split_once(':').unwrap_or((server, "")));
    };
    let with_port = bracketed.split_once("]:");
    let parts = with_port.or_else(|| Some((bracketed.strip_suffix(']')?, "")));
    parts.ok_or_else(|| invalid("write an IPv6 `host` as `[address]` or `[address]:port`"))
}

fn text(name: &str, bytes: Vec<u8>) -> io::Result<String> {
    let text = String::from_utf8(bytes).ok();
    let text = text.filter(|text| !text.contains('\0'));
    text.ok_or_else(|| invalid(format!("option `{name}` must be UTF-8, with no `%00`")))
}
