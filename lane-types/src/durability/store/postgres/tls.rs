//! TLS as libpq's `sslmode` and `sslrootcert` ask.

use std::{io, sync::Arc};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::invalid;

/// Sets the mode in `config`, and makes what checks the server's certificate as far as that asks.
pub(super) fn connector(
    config: &mut Config,
    mode: Option<&str>,
    roots: Option<&str>,
) -> io::Result<MakeRustlsConnect> {
    let default = if roots == Some("system") {
        "verify-full"
    } else {
        "prefer"
    };
    let mode = mode.unwrap_or(default);
    let (ssl_mode, trusted) = match (mode, roots) {
        ("verify-full", None | Some("system")) => (
            SslMode::Require,
            Some(rustls_native_certs::load_native_certs().certs),
        ),
        // Anyone can get a certificate from a public authority, so only the name means anything.
        (_, Some("system")) => {
            return Err(invalid("`sslrootcert=system` needs `sslmode=verify-full`"));
        }
        ("disable", _) => (SslMode::Disable, None),
        ("allow" | "prefer", _) => (SslMode::Prefer, None),
        ("require", None) => (SslMode::Require, None),
        ("require" | "verify-ca" | "verify-full", Some(file)) => {
            (SslMode::Require, Some(read(file)?))
        }
        ("verify-ca", None) => return Err(invalid("`sslmode=verify-ca` needs `sslrootcert=FILE`")),
        _ => {
            let modes = "disable, allow, prefer, require, verify-ca or verify-full";
            return Err(invalid(format!("`sslmode` must be {modes}")));
        }
    };
    config.ssl_mode(ssl_mode);

    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.iter().flatten().cloned());
    let verifier = Verifier {
        checks_signature: trusted.is_some()
            || config.get_channel_binding() == ChannelBinding::Require,
        checks_name: mode == "verify-full",
        trusted,
        roots,
        algorithms: provider.signature_verification_algorithms,
    };
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.map_err(io::Error::other)?.dangerous();
    let mut tls = builder
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    tls.alpn_protocols.push(b"postgresql".into());
    Ok(MakeRustlsConnect::new(tls))
}

fn read(file: &str) -> io::Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_file_iter(file).and_then(Result::from_iter);
    match certificates {
        Ok(found) if Vec::is_empty(&found) => {
            Err(invalid(format!("{file:?} holds no certificate")))
        }
        found => found.map_err(|error| invalid(format!("cannot read {file:?}: {error}"))),
    }
}

#[derive(Debug)]
struct Verifier {
    /// `None` takes any certificate.
    trusted: Option<Vec<CertificateDer<'static>>>,
    roots: RootCertStore,
    checks_name: bool,
    /// It proves nothing of a certificate that is not checked, and old ones cannot be parsed for it.
    checks_signature: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(trusted) = &self.trusted {
            let parsed = ParsedCertificate::try_from(server)?;
            // A self-signed certificate is its own authority, which a chain may not have.
            if !trusted.contains(server) {
                let algorithms = self.algorithms.all;
                verify_server_cert_signed_by_trust_anchor(
                    &parsed,
                    &self.roots,
                    chain,
                    now,
                    algorithms,
                )?;
            }
            if self.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if !self.checks_signature {
            return Ok(HandshakeSignatureValid::assertion());
        }
        crypto::verify_tls12_signature(message, server, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if !self.checks_signature {
            return Ok(HandshakeSignatureValid::assertion());
        }
        crypto::verify_tls13_signature(message, server, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
