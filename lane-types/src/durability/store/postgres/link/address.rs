//! The servers that a URL names, and the search for one that answers.

use std::hash::{BuildHasher, RandomState};
use std::{fmt, io, net::IpAddr, time::Duration};

use tokio::{net, time};
use tokio_postgres::config::{LoadBalanceHosts, SslMode, SslNegotiation, TargetSessionAttrs};
use tokio_postgres::{Config, error::SqlState};

use super::connection::Connection;
use super::failure::{Cause, Failure, describe, invalid};
use super::{environment, tls::Tls, url::Options};

const DEFAULT_PORT: u16 = 5432;

pub(crate) struct Address {
    hosts: Vec<Host>,
    /// All that the hosts have in common.
    config: Config,
    tls: Tls,
    pub(crate) schema: Option<String>,
}

/// Which of them will do for a statement.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Server {
    Any,
    Primary,
}

struct Host {
    /// A name, an address, or the folder of a Unix socket.
    name: String,
    /// Where to connect in place of looking the host up.
    ip: Option<IpAddr>,
    port: u16,
}

impl Address {
    pub(crate) fn parse(url: &str) -> io::Result<Self> {
        let mut options = Options::parse(url)?;
        environment::add_protection(&mut options)?;
        let schema = options.take_given("schema")?;
        let mode = options.take_given("sslmode")?;
        let root_file = options.take("sslrootcert")?;
        let tls = Tls::new(mode.as_deref(), root_file.as_deref())?;
        let hosts = Host::take_all(&mut options, &tls)?;
        let password = options.take_password();

        let config = options.into_pairs()?.parse::<Config>();
        let mut config = config.map_err(|error| invalid(describe(&error)))?;
        if let Some(password) = password {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("lane-types");
        }
        let is_direct = config.get_ssl_negotiation() == SslNegotiation::Direct;
        if is_direct && tls.tries() != [SslMode::Require] {
            let rule = "`sslnegotiation=direct` needs `sslmode=require` or stricter";
            return Err(invalid(rule));
        }
        Ok(Self {
            hosts,
            config,
            tls,
            schema,
        })
    }

    /// Which host to try first.
    pub(super) fn first_host(&self) -> usize {
        if self.config.get_load_balance_hosts() != LoadBalanceHosts::Random {
            return 0;
        }
        let random = RandomState::new().hash_one(()) % self.hosts.len() as u64;
        usize::try_from(random).unwrap_or(0)
    }

    /// Tries each host in turn from `first`, for `limit` each, and says which one answered.
    pub(super) async fn connect(
        &self,
        first: usize,
        needed: Server,
        limit: Duration,
    ) -> Result<(usize, Connection), Failure> {
        let limit = *self.config.get_connect_timeout().unwrap_or(&limit);
        let mut failures = Vec::new();
        for index in (first..self.hosts.len()).chain(0..first) {
            let host = &self.hosts[index];
            let failure = match self.connect_to(host, needed, limit).await {
                Ok(connection) => return Ok((index, connection)),
                Err(failure) if self.hosts.len() == 1 => return Err(failure),
                Err(failure) => failure,
            };
            // As with libpq, a server that is up has the last word. A writer needs the primary,
            // whatever a standby says.
            let is_up = !matches!(failure.code, None | Some(SqlState::CANNOT_CONNECT_NOW));
            failures.push((host, failure));
            if is_up && needed == Server::Any {
                break;
            }
        }
        Err(all_of(&failures))
    }

    async fn connect_to(
        &self,
        host: &Host,
        needed: Server,
        limit: Duration,
    ) -> Result<Connection, Failure> {
        let mut config = self.config.clone();
        config.host(&host.name).port(host.port);
        if cfg!(unix) && host.ip.is_none() && host.name.starts_with('/') {
            // libpq ignores `sslmode` on a Unix socket, where the server offers no TLS.
            self.choose(&mut config, needed, 1);
            return within(limit, self.open(config, &[SslMode::Disable])).await;
        }
        let ips = within(limit, host.look_up()).await?;
        self.choose(&mut config, needed, ips.len());
        let mut failure = Failure::new(Cause::Unreachable, "the host has no address");
        for ip in ips {
            let mut config = config.clone();
            config.hostaddr(ip);
            match within(limit, self.open(config, self.tls.tries())).await {
                Ok(connection) => return Ok(connection),
                // What a server said tells more than that the next address has none.
                Err(_) if failure.code.is_some() => {}
                Err(latest) => failure = latest,
            }
        }
        Err(failure)
    }

    /// Where there is a choice of hosts, has a writer pass over those that are read-only.
    fn choose(&self, config: &mut Config, needed: Server, ip_count: usize) {
        let has_choice = self.hosts.len() > 1 || ip_count > 1;
        let takes_any = config.get_target_session_attrs() == TargetSessionAttrs::Any;
        if needed == Server::Primary && has_choice && takes_any {
            config.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
    }

    async fn open(&self, mut config: Config, tries: &[SslMode]) -> Result<Connection, Failure> {
        let first = match Connection::open(config.ssl_mode(tries[0]), &self.tls).await {
            Ok(connection) => return Ok(connection),
            Err(failure) => failure,
        };
        // The handshake failed, or `pg_hba.conf` wants it the other way.
        let is_about_tls = match &first.code {
            Some(code) => *code == SqlState::INVALID_AUTHORIZATION_SPECIFICATION,
            None => first.message.contains("TLS"),
        };
        let Some(&other_way) = tries.get(1).filter(|_| is_about_tls) else {
            return Err(first);
        };
        match Connection::open(config.ssl_mode(other_way), &self.tls).await {
            Err(mut second) if second.message != first.message => {
                second.message = format!("{first}; and then: {second}");
                Err(second)
            }
            second => second,
        }
    }
}

impl Host {
    fn take_all(options: &mut Options, tls: &Tls) -> io::Result<Vec<Self>> {
        let hosts = options.take_list("host")?;
        let ips = options.take_list("hostaddr")?;
        let ports = options.take_list("port")?;
        let count = hosts.len().max(ips.len()).max(1);
        if !hosts.is_empty() && !ips.is_empty() && hosts.len() != ips.len() {
            return Err(invalid("`hostaddr` must have an address for each `host`"));
        } else if ports.len() > 1 && ports.len() != count {
            return Err(invalid("`port` must be one port, or one for each `host`"));
        }

        let given = |value: Option<&String>| value.filter(|value| !value.is_empty()).cloned();
        let mut all = Vec::new();
        for index in 0..count {
            let port = given(ports.get(index).or(ports.first()));
            let port = port.map_or(Ok(DEFAULT_PORT), |port| port.trim().parse());
            let port = port.map_err(|_| invalid("invalid value for option `port`"))?;
            let ip = given(ips.get(index)).map(|ip| ip.parse::<IpAddr>());
            let ip = ip.transpose();
            let ip = ip.map_err(|_| invalid("invalid value for option `hostaddr`"))?;
            let name = match (given(hosts.get(index)), ip) {
                (Some(host), _) => host,
                (None, Some(ip)) if !tls.checks_name() => ip.to_string(),
                (None, Some(_)) => return Err(invalid("`sslmode=verify-full` needs a `host`")),
                (None, None) => {
                    let rule = "the URL needs a `host`: a name, an address or a socket's folder";
                    return Err(invalid(rule));
                }
            };
            all.push(Self { name, ip, port });
        }
        Ok(all)
    }

    async fn look_up(&self) -> Result<Vec<IpAddr>, Failure> {
        if let Some(ip) = self.ip {
            return Ok(vec![ip]);
        }
        match net::lookup_host((&*self.name, self.port)).await {
            Ok(found) => Ok(found.map(|socket| socket.ip()).collect()),
            Err(error) => Err(Failure::new(Cause::Unreachable, error.to_string())),
        }
    }
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    let outcome = time::timeout(limit, work).await;
    outcome.unwrap_or_else(|_| Err(Failure::silent()))
}

/// One failure that tells what each server did, with the most hopeful of their causes.
fn all_of(failures: &[(&Host, Failure)]) -> Failure {
    let any_is = |cause| failures.iter().any(|(_, failure)| failure.cause == cause);
    let mut hopeful = [Cause::Silent, Cause::Unreachable].into_iter();
    let cause = hopeful.find(|&cause| any_is(cause));
    let each = failures.iter();
    let each = each.map(|(host, failure)| format!("{host}: {failure}"));
    let message = each.collect::<Vec<_>>().join("; ");
    Failure::new(cause.unwrap_or(Cause::Refused), message)
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name.contains(':') {
            return write!(f, "[{}]:{}", self.name, self.port);
        }
        write!(f, "{}:{}", self.name, self.port)
    }
}

/// As a URL with only its hosts and its database.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hosts: Vec<_> = self.hosts.iter().map(Host::to_string).collect();
        let database = self.config.get_dbname().unwrap_or_default();
        write!(f, "postgres://{}/{database}", hosts.join(","))
    }
}
