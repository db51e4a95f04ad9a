"""Switching off what the dependencies would report to their makers. `docs/privacy.md` lists what each does."""

import os
import sys

SWITCHES = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "RAY_USAGE_STATS_ENABLED": "0"}


def switch_off() -> None:
    """Called as the package is imported, which every door and every worker does. Child processes inherit it."""
    os.environ.update(SWITCHES)
    # These two read their variable once, so a program that imported them first needs their own switches.
    if onnxruntime := sys.modules.get("onnxruntime"):
        onnxruntime.disable_telemetry_events()
    if hub := sys.modules.get("huggingface_hub.constants"):
        hub.HF_HUB_DISABLE_TELEMETRY = True  # type: ignore[attr-defined]
