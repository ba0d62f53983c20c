//! Reads a connection URL. Nothing here quotes one, since it may hold a password.

use std::{fmt, io};

use percent_encoding::percent_decode_str;
use tokio_postgres::{Config, config::Host};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{invalid, pool::describe, tls};

const DEFAULT_PORT: u16 = 5432;

pub(super) struct Address {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
    pub(super) schema: Option<String>,
}

impl Address {
    pub(super) fn parse(url: &str) -> io::Result<Self> {
        let url = url.trim();
        let rest = url
            .strip_prefix("postgres://")
            .or(url.strip_prefix("postgresql://"));
        let rest = rest.ok_or_else(|| invalid("the URL must start with `postgres://`"))?;
        // The driver would take part of a password for the host, which errors show, or the host and
        // its options for a user's name.
        let (user, after_user) = rest.split_at(rest.rfind('@').unwrap_or(0));
        if user.contains(['@', '/', '?']) {
            return Err(invalid(
                "in a user's name, a password or an option, write `@` as `%40`, `/` as `%2F` and `?` as `%3F`",
            ));
        }
        let (path, query) = after_user.split_once('?').unwrap_or((after_user, ""));

        // The driver does not know these options, or not all their values.
        let mut others: Vec<_> = query.split('&').filter(|it| !it.is_empty()).collect();
        let mut take = |option: &str| {
            let prefix = format!("{option}=");
            let given = others.extract_if(.., |it| it.starts_with(&prefix)).last()?;
            let value = percent_decode_str(&given[prefix.len()..]).decode_utf8_lossy();
            Some(value.into_owned())
        };
        let (schema, mode, roots) = (take("schema"), take("sslmode"), take("sslrootcert"));

        let config = format!("postgres://{user}{path}?{}", others.join("&")).parse::<Config>();
        let mut config = config.map_err(|error| invalid(describe(&error)))?;
        if config.get_application_name().is_none() {
            config.application_name("lane-types");
        }
        let tls = tls::connector(&mut config, mode.as_deref(), roots.as_deref())?;
        Ok(Self {
            config,
            tls,
            schema,
        })
    }
}

/// As a URL with only its hosts and its database.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports();
        let hosts = self
            .config
            .get_hosts()
            .iter()
            .enumerate()
            .map(|(index, host)| {
                let port = ports.get(index).or(ports.first()).unwrap_or(&DEFAULT_PORT);
                match host {
                    Host::Tcp(name) => format!("{name}:{port}"),
                    #[cfg(unix)]
                    Host::Unix(folder) => format!("{}:{port}", folder.display()),
                }
            });
        let database = self.config.get_dbname().unwrap_or_default();
        write!(
            f,
            "postgres://{}/{database}",
            hosts.collect::<Vec<_>>().join(",")
        )
    }
}
