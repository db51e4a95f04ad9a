"""The day that a page's metadata says it was published."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from factwhen.document import DateOrder
from factwhen.readers.stated_dates import stated_day

_NAMES = (
    *("article:published_time", "og:article:published_time", "og:published_time", "article:published"),
    *("datepublished", "citation_publication_date", "citation_date", "prism.publicationdate"),
    *("dcterms.issued", "dc.date.issued", "dc.issued", "parsely-pub-date", "sailthru.date", "article.published"),
    *("pubdate", "publishdate", "publish-date", "publish_date", "published_time", "published_at", "published"),
    *("publication_date", "publication-date", "originalpublicationdate", "dcterms.date", "dc.date", "date"),
)
"""Of `meta` elements, the most explicit first. A time of creation or of change is none of them."""
_EXPLICIT = _NAMES.index("dcterms.date")
_NOT_THE_PAGE = {"Comment", "ImageObject", "VideoObject", "AudioObject", "Book", "Movie", "WebSite", "Product"}
_MARKED = (
    "//*[@itemprop='datePublished' or (self::time and @pubdate) or ((self::time or self::abbr) and "
    "(contains(concat(' ', @class, ' '), ' published ') or contains(@class, 'dt-published')))]"
)


def stated_in_head(tree: Any, order: DateOrder | None) -> str | None:
    stated: dict[str, str] = {}
    for meta in tree.iter("meta"):
        names = [meta.get("property"), meta.get("name"), meta.getparent().tag == "head" and meta.get("itemprop")]
        for name in filter(None, names):
            stated.setdefault(name.strip().lower(), meta.get("content", ""))
    written = [stated.get(name) for name in _NAMES]
    written.insert(_EXPLICIT, next(_linked_data(tree), None))
    return _local_day([each for each in written if each and stated_day(each, order)], tree, order)


def stated_in_article(tree: Any, order: DateOrder | None) -> str | None:
    """To be asked once comments and teasers are gone. A page of several posts has no one date."""
    written = (
        each.get("datetime") or each.get("content") or each.get("title") or "".join(each.itertext())
        for each in tree.xpath(_MARKED)
    )
    days = {day: each for each in written if (day := stated_day(each, order))}
    return _local_day([*days.values()], tree, order) if len(days) == 1 else None


def _local_day(written: list[str], tree: Any, order: DateOrder | None) -> str | None:
    """That of the first. In UTC, an American evening is the next day, so the page's own way of putting it wins."""
    if not written or not (moment := _moment(written[0])) or moment.utcoffset():
        return stated_day(written[0], order) if written else None
    shown = [(each.get("datetime", ""), "".join(each.itertext())) for each in tree.iter("time")]
    for stated, words in (*shown, *((each, "") for each in written)):
        day = _moment(stated) == moment and (stated_day(words, order) or stated_day(stated, order))
        if day and abs(date.fromisoformat(day) - moment.date()).days == 1:
            return day
    return stated_day(written[0], order)


def _moment(written: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(written.strip())
    return None


def _linked_data(tree: Any) -> Iterator[str]:
    """Only of what the page is. The works that it reviews, lists or shows lie deeper, and have dates too."""
    for script in tree.iter("script"):
        if "ld+json" not in script.get("type", ""):
            continue
        with suppress(ValueError, RecursionError):
            for top in _objects(json.loads(script.text or "", strict=False)):
                for thing in (top, *_objects(top.get("@graph"))):
                    if (
                        isinstance(day := thing.get("datePublished"), str)
                        and str(thing.get("@type")) not in _NOT_THE_PAGE
                    ):
                        yield day


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
