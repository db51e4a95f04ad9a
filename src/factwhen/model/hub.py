"""Encoders from a folder or the model hub. One that is in the hub's cache is loaded without a word to the hub."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import torch
import transformers


def pretrained(name: str, revision: str | None = None, **settings: Any) -> tuple[Any, Any]:
    """The encoder, with `settings` in its config, and its transformers tokenizer. Raises OSError or ValueError."""
    transformers.logging.set_verbosity_error()

    def load(**options: Any) -> tuple[Any, Any]:
        config = transformers.AutoConfig.from_pretrained(name, **options)
        config.update(settings)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        # Its search for an adapter's config has options of its own.
        options["adapter_kwargs"] = dict(options)
        return transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32, **options), tokenizer

    with _no_loading_bar():
        with suppress(OSError, ValueError):
            encoder, tokenizer = load(revision=revision or "main", local_files_only=True)
            # Where the cache lacks a tokenizer's files, transformers makes an empty one.
            if len(tokenizer) > encoder.config.vocab_size / 2:
                return encoder, tokenizer
        return load(revision=revision or "main")


@contextmanager
def _no_loading_bar() -> Iterator[None]:
    """The bar of a download is the hub's own, and stays."""
    previous = transformers.logging.set_tqdm_hook(
        lambda bar, items, options: bar(*items, **options | {"disable": True})
    )
    try:
        yield
    finally:
        transformers.logging.set_tqdm_hook(previous)
