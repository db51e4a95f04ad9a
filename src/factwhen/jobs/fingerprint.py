"""What a job's journal knows its model by."""

import hashlib
from pathlib import Path

from factwhen.model.folder import DEFAULT, PACKAGED, identity

_OF_RELEASE_DC8A0B6 = {
    "default": "b9d4f080866465ea2fcc449d6ab5f1824e378f53a83bd43bb6c75388b7ddde83",
    "accurate": "86bdc3623c48d11a6100ccee451b562fb1615ba5fc0f5ec4aff6c2380ca18543",
}


def fingerprint(folder: Path) -> str:
    """A packaged model may take layers from the default, so its results change with the default's weights too."""
    lender = identity(DEFAULT) if _packaged_name(folder) else b""
    return hashlib.sha256(identity(folder) + lender).hexdigest()


def earlier_fingerprint(folder: Path) -> str | None:
    """Of the packaged model that this one replaced. An upgrade removes it, so nothing else could finish its jobs."""
    return _OF_RELEASE_DC8A0B6.get(_packaged_name(folder) or "")


def _packaged_name(folder: Path) -> str | None:
    return next((name for name, packaged in PACKAGED.items() if packaged.resolve() == folder.resolve()), None)
