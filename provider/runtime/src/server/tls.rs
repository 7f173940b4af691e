//! Mutual TLS in which each side trusts exactly the certificate that the other gave it at start.
//!
//! The CLI signs with P-521, which ring lacks, so the `p521` crate checks that one signature.
//! aws-lc has the curve, but spends many times our whole start-up seeding itself unless it is
//! built with a variable that `cargo install` cannot set.

use std::sync::Arc;

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use p521::ecdsa::signature::Verifier;
use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::{self, WebPkiSupportedAlgorithms, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{
    AlgorithmIdentifier, CertificateDer, InvalidSignature, PrivateKeyDer,
    SignatureVerificationAlgorithm, UnixTime, alg_id,
};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, ServerConfig, SignatureScheme,
};
use tokio_rustls::TlsAcceptor;

pub struct MutualTls {
    client: CertificateDer<'static>,
    own: rcgen::Certificate,
    key: rcgen::KeyPair,
}

impl MutualTls {
    pub fn trusting(client_pem: &str) -> Result<Self> {
        let client = CertificateDer::from_pem_slice(client_pem.as_bytes())
            .context("PLUGIN_CLIENT_CERT holds no certificate")?;
        // rcgen's default curve would take longer than the rest of the start-up.
        let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
        let own = rcgen::CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
        Ok(Self { client, own, key })
    }

    /// Our certificate, as the handshake line spells it.
    pub fn certificate(&self) -> String {
        BASE64_STANDARD_NO_PAD.encode(self.own.der())
    }

    pub fn into_acceptor(self) -> Result<TlsAcceptor> {
        let key = PrivateKeyDer::Pkcs8(self.key.serialize_der().into());
        let mut config = ServerConfig::builder_with_provider(Arc::new(ring_provider()))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_client_cert_verifier(Arc::new(OnlyClient(self.client)))
            .with_single_cert(vec![self.own.into()], key)?;
        config.alpn_protocols = vec![b"h2".into()];
        config.send_tls13_tickets = 0;
        Ok(Arc::new(config).into())
    }
}

#[allow(
    deprecated,
    reason = "it lacks post-quantum key exchange, which a local socket can do without"
)]
fn ring_provider() -> crypto::CryptoProvider {
    // The CLI's first message has an X25519 share. Any other choice costs a round trip.
    let kx_groups = vec![ring::kx_group::X25519, ring::kx_group::SECP256R1];
    crypto::CryptoProvider { kx_groups, ..ring::default_provider() }
}

/// Accepts only the client that has this certificate. It compares bytes, because the CLI marks its
/// certificate as a CA and the stock verifier refuses that.
#[derive(Debug)]
struct OnlyClient(CertificateDer<'static>);

type Verdict<T> = Result<T, rustls::Error>;

impl ClientCertVerifier for OnlyClient {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Verdict<ClientCertVerified> {
        if *presented != self.0 {
            return Err(CertificateError::UnknownIssuer.into());
        }
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        let algorithms = match signature.scheme {
            SignatureScheme::ECDSA_NISTP521_SHA512 => P521_ONLY,
            _ => ring_provider().signature_verification_algorithms,
        };
        crypto::verify_tls13_signature(message, certificate, signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let of_ring = ring_provider().signature_verification_algorithms;
        [P521_ONLY.supported_schemes(), of_ring.supported_schemes()].concat()
    }
}

const P521_ONLY: WebPkiSupportedAlgorithms = WebPkiSupportedAlgorithms {
    all: &[&P521],
    mapping: &[(SignatureScheme::ECDSA_NISTP521_SHA512, &[&P521])],
};

#[derive(Debug)]
struct P521;

impl SignatureVerificationAlgorithm for P521 {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        p521::ecdsa::VerifyingKey::from_sec1_bytes(key)
            .and_then(|key| key.verify(message, &p521::ecdsa::Signature::from_der(signature)?))
            .map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_P521
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        alg_id::ECDSA_SHA512
    }
}

#[cfg(test)]
mod tests {
    use p521::ecdsa::signature::Signer;
    use p521::ecdsa::{Signature, SigningKey};

    use super::*;

    #[test]
    fn a_p521_signature_passes_only_with_its_own_key_and_message() {
        let signer = SigningKey::from_slice(&[1; 66]).unwrap();
        let other = SigningKey::from_slice(&[[0].as_slice(), &[7; 65]].concat()).unwrap();
        let signature: Signature = signer.sign(b"handshake");
        let passes = |key: &SigningKey, message: &[u8]| {
            let key = key.verifying_key().to_sec1_point(false);
            P521.verify_signature(key.as_bytes(), message, signature.to_der().as_bytes()).is_ok()
        };
        assert!(passes(&signer, b"handshake"));
        assert!(!passes(&signer, b"another handshake"));
        assert!(!passes(&other, b"handshake"));
    }
}
