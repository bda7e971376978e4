"""Content Credentials, signed here by an invented camera maker."""

import io
from datetime import UTC, datetime, timedelta

import c2pa
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from tests.images.invented import photo, saved
from verification.checks.images.leads import worded_leads
from verification.engine.images.decoding import decode
from verification.engine.images.leads import leads_of

GENERATED = "http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia"


def certificate(key, issuer_key):
    now, name = datetime.now(UTC), x509.Name.from_rfc4514_string
    return (
        x509.CertificateBuilder(
            name("CN=Root,O=Invented Trust"),
            name("CN=Camera,O=Verrow Optics"),
            key.public_key(),
            1,
            now - timedelta(days=1),
            now + timedelta(days=1),
        )
        .add_extension(x509.BasicConstraints(False, None), True)
        .add_extension(x509.KeyUsage(True, *[False] * 8), True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.EMAIL_PROTECTION]), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), False
        )
        .sign(issuer_key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )


@pytest.fixture(scope="module")
def signed():
    key, issuer_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    actions = {"actions": [{"action": "c2pa.created", "digitalSourceType": GENERATED}]}
    manifest = {
        "claim_generator_info": [{"name": "Dream Camera"}],
        "assertions": [{"label": "c2pa.actions", "data": actions}],
    }
    signer = c2pa.Signer.from_callback(
        lambda data: key.sign(data, ec.ECDSA(hashes.SHA256())),
        c2pa.C2paSigningAlg.ES256,
        certificate(key, issuer_key).decode(),
    )
    file = io.BytesIO()
    c2pa.Builder(manifest).sign(signer, "image/jpeg", io.BytesIO(saved(photo(), "JPEG")), file)
    return file.getvalue()


def leads(body):
    return leads_of(decode(body)[0], body)


def test_intact_credentials_are_worded_as_leads(signed):
    words = " ".join(worded_leads(leads(signed)))
    for part in (
        "AI generated",
        "has not changed",
        "Verrow Optics",
        "not verified",
        "Dream Camera",
    ):
        assert part in words


def test_a_changed_image_breaks_its_credentials(signed):
    changed = signed[:-9] + bytes([signed[-9] ^ 1]) + signed[-8:]
    assert leads(changed).credentials.seal == "broken"


def test_credentials_on_another_site_are_not_fetched(web, monkeypatch):
    asked = []
    monkeypatch.setattr(web, "before_reply", asked.append)
    xmp = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
        xmlns:dcterms="http://purl.org/dc/terms/" dcterms:provenance="{web.searxng_url}/a.c2pa"/>
        </rdf:RDF></x:xmpmeta>"""
    assert leads(saved(photo(), "JPEG", xmp=xmp.encode())).credentials.seal == "elsewhere"
    assert not asked
