"""Self-signed certificates for 127.0.0.1, made by the `openssl` command."""

import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

ECDSA = "ec -pkeyopt ec_paramgen_curve:prime256v1"


class Pair(NamedTuple):
    chain: Path
    key: Path

    @property
    def options(self):
        return "--tls-cert", self.chain, "--tls-key", self.key

    def client(self):
        """A context that trusts only what the certificate's file holds now."""
        return ssl.create_default_context(cafile=self.chain)


def new_pair(folder, name="site", kind=ECDSA, password=None):
    pair = Pair(folder / f"{name}.crt", folder / f"{name}.key")
    request = f"req -x509 -newkey {kind} -subj /CN={name} -addext subjectAltName=IP:127.0.0.1"
    locking = ["-passout", f"pass:{password}"] if password else ["-nodes"]
    command = ["openssl", *request.split(), *locking, "-keyout", pair.key, "-out", pair.chain]
    subprocess.run(command, check=True, capture_output=True)
    return pair
