"""The options of `serve` that turn on HTTPS."""

from pathlib import Path
from typing import Annotated

import typer

from tilerace.gateway.certificate import Certificate
from tilerace_engine.errors import BadInput

TlsCert = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", envvar="TILERACE_TLS_CERT", help="Serve HTTPS with this PEM certificate."
    ),
]
TlsKey = Annotated[
    str | None,
    typer.Option(metavar="FILE", envvar="TILERACE_TLS_KEY", help="The certificate's private key."),
]


def chosen_certificate(
    chain: str | None, key: str | None, public_url: str | None
) -> Certificate | None:
    if chain is None and key is None:
        return None
    if not chain or not key:
        raise BadInput("give both --tls-cert and --tls-key; one file that holds both may be each")
    if public_url and public_url.strip().lower().startswith("http://"):
        raise BadInput("with --tls-cert, begin --public-url with https://")
    return Certificate(Path(chain), Path(key))
