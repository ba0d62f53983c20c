//! TLS as libpq's `sslmode` and `sslrootcert` ask, through the platform's own library.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{convert::Infallible, env, fs, io, pin::Pin};

use native_tls::Certificate;
use postgres_native_tls::{TlsConnector, TlsStream, set_postgresql_alpn};
use tokio_postgres::tls::{MakeTlsConnect, TlsConnect};
use tokio_postgres::{Socket, config::SslMode};

use super::failure::invalid;

#[derive(Clone)]
pub(super) struct Tls(Arc<Settings>);

struct Settings {
    mode: String,
    tries: &'static [SslMode],
    trust: Trust,
    /// Made on first use, since that reads all of the system's certificates.
    connector: OnceLock<native_tls::Result<native_tls::TlsConnector>>,
}

/// Who may have signed the server's certificate.
enum Trust {
    Anyone,
    System,
    Only(Vec<Certificate>),
}

impl Tls {
    pub(super) fn new(mode: Option<&str>, root_file: Option<&str>) -> io::Result<Self> {
        let is_system = root_file == Some("system");
        let mode = mode.unwrap_or(if is_system { "verify-full" } else { "prefer" });
        let tries: &[SslMode] = match mode {
            "disable" => &[SslMode::Disable],
            "allow" => &[SslMode::Disable, SslMode::Require],
            "prefer" => &[SslMode::Prefer, SslMode::Disable],
            "require" | "verify-ca" | "verify-full" => &[SslMode::Require],
            _ => {
                let modes = "disable, allow, prefer, require, verify-ca or verify-full";
                return Err(invalid(format!("`sslmode` must be {modes}")));
            }
        };
        let root_file = root_file.map(PathBuf::from).or_else(default_root_file);
        let trust = match (mode, root_file) {
            ("verify-full", _) if is_system => Trust::System,
            // Anyone can get a certificate from a public authority, so only the name means anything.
            _ if is_system => {
                return Err(invalid("`sslrootcert=system` needs `sslmode=verify-full`"));
            }
            ("verify-full", None) => Trust::System,
            ("verify-ca", None) => {
                return Err(invalid("`sslmode=verify-ca` needs `sslrootcert=FILE`"));
            }
            ("disable", _) | (_, None) => Trust::Anyone,
            ("allow" | "prefer", Some(file)) if !file.exists() => Trust::Anyone,
            (_, Some(file)) => Trust::Only(read_certificates(&file)?),
        };
        Ok(Self(Arc::new(Settings {
            mode: mode.into(),
            tries,
            trust,
            connector: OnceLock::new(),
        })))
    }

    /// How to connect, and how to try again if the server turns that away.
    pub(super) fn tries(&self) -> &'static [SslMode] {
        self.0.tries
    }

    pub(super) fn checks_name(&self) -> bool {
        self.0.mode == "verify-full"
    }

    fn build_connector(&self) -> native_tls::Result<native_tls::TlsConnector> {
        let mut builder = native_tls::TlsConnector::builder();
        builder.min_protocol_version(Some(native_tls::Protocol::Tlsv12));
        builder.danger_accept_invalid_certs(matches!(self.0.trust, Trust::Anyone));
        builder.danger_accept_invalid_hostnames(!self.checks_name());
        if let Trust::Only(roots) = &self.0.trust {
            builder.disable_built_in_roots(true);
            for root in roots {
                builder.add_root_certificate(root.clone());
            }
        }
        set_postgresql_alpn(&mut builder);
        builder.build()
    }
}

/// The file that libpq reads when the URL names none, if there is one.
fn default_root_file() -> Option<PathBuf> {
    let folder = if cfg!(windows) {
        Path::new(&env::var_os("APPDATA")?).join("postgresql")
    } else {
        env::home_dir()?.join(".postgresql")
    };
    Some(folder.join("root.crt")).filter(|file| file.exists())
}

fn read_certificates(file: &Path) -> io::Result<Vec<Certificate>> {
    let unreadable = |why: String| {
        let file = file.display();
        invalid(format!("cannot read \"{file}\" for `sslrootcert`: {why}"))
    };
    let pem = fs::read(file).map_err(|error| unreadable(error.to_string()))?;
    match Certificate::stack_from_pem(&pem) {
        Ok(found) if found.is_empty() => Err(unreadable("it holds no PEM certificate".into())),
        Ok(found) => Ok(found),
        Err(error) => Err(unreadable(error.to_string())),
    }
}

pub(super) struct Handshake {
    tls: Tls,
    host: String,
}

impl MakeTlsConnect<Socket> for Tls {
    type Stream = TlsStream<Socket>;
    type TlsConnect = Handshake;
    type Error = Infallible;

    fn make_tls_connect(&mut self, host: &str) -> Result<Handshake, Infallible> {
        let tls = self.clone();
        let host = host.into();
        Ok(Handshake { tls, host })
    }
}

impl TlsConnect<Socket> for Handshake {
    type Stream = TlsStream<Socket>;
    type Error = String;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Stream, String>> + Send>>;

    fn connect(self, socket: Socket) -> Self::Future {
        Box::pin(async move {
            let Settings {
                mode, connector, ..
            } = &*self.tls.0;
            let refusal = |error: &native_tls::Error| format!("with `sslmode={mode}`: {error}");
            let connector = connector.get_or_init(|| self.tls.build_connector());
            let connector = connector.as_ref().map_err(refusal)?.clone();
            let stream = TlsConnector::new(connector, &self.host).connect(socket);
            stream.await.map_err(|error| refusal(&error))
        })
    }
}
