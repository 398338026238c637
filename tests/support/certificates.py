"""A certificate authority that lasts for one test."""

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def server_context(hosts, authority_file):
    """TLS for a server of these hosts. A client has to trust `authority_file`, which is written."""
    authority_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))

    def certificate(name, its_key, extension):
        now = datetime.now(UTC)
        return (
            x509.CertificateBuilder()
            .issuer_name(x509.Name.from_rfc4514_string("CN=authority"))
            .subject_name(x509.Name.from_rfc4514_string(f"CN={name}"))
            .public_key(its_key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - timedelta(days=1))
            .not_valid_after(now + timedelta(days=1))
            .add_extension(extension, critical=False)
            .sign(authority_key, hashes.SHA256())
            .public_bytes(Encoding.PEM)
        )

    authority_file.write_bytes(certificate("authority", authority_key, x509.BasicConstraints(True, None)))
    chain = authority_file.with_name("server.pem")
    chain.write_bytes(
        certificate("server", key, x509.SubjectAlternativeName([*map(x509.DNSName, hosts)]))
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(chain)
    return context
