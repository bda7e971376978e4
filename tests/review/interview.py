"""An invented interview that is ready to be published."""

BRIDGE, FERRY = "The Verrow bridge is closed.", "The ferry cost 12 crowns in 2024."
TRANSCRIPT = f"""[00:05] Ana Ruiz: {BRIDGE}
[00:20] Tom Hale: {FERRY}
[00:40] Ana Ruiz: Off the record, Quillfeather told me so."""
RADIO = {"url": "https://radio.example/show", "archive_url": "https://archive.example/show"}


def courier(check, claim=0):
    return check.claims.all()[claim].pages.get(url__contains="courier")
