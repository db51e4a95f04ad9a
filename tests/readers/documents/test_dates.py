"""A document's date is one that it states, with where it does."""

import pytest

from factwhen.intake import admit
from factwhen.readers.stated_dates import day_in_name

NAMES = {
    "2024-03-04-outage.md": "2024-03-04",
    "minutes_2024_03_04.txt": "2024-03-04",
    "verbale 2024.3.4.pdf": "2024-03-04",
    "report-20240304.txt": "2024-03-04",
    "notes_20240304T0915.txt": "2024-03-04",
    "2024-03-04T09-15-00.txt": "2024-03-04",
    "2024-03-04_10-11-12.txt": "2024-03-04",
    "2024-03-13-2019-budget.txt": None,
    "lettera 13-03-2024.docx": "2024-03-13",
    "letter 03.13.2024.docx": "2024-03-13",
    "05-05-2024.txt": "2024-05-05",
    "verbale del 1° marzo 2024.txt": "2024-03-01",
    "Minutes, March 4th, 2024.txt": "2024-03-04",
    "04Mar2024.txt": "2024-03-04",
    "03-04-2024.txt": None,
    "13-03-24.txt": None,
    "march-2024.txt": None,
    "2024-03.txt": None,
    "2024-02-31.txt": None,
    "2024-03-04 to 2024-03-08.txt": None,
    "3-5 March 2024.txt": None,
    "invoice 120240304.txt": None,
    "a3f20240304bc.txt": None,
    "v1.2.2024.3.txt": None,
}


@pytest.mark.parametrize("name", NAMES)
def test_a_date_in_a_name(name):
    assert day_in_name(name, None) == NAMES[name]


def test_the_order_settles_a_name_and_goes_with_every_document(opened):
    document = opened("03-04-2024.txt", "It fell.", order="dmy").document
    assert (document.date, document.date_source, document.date_order) == ("2024-04-03", "file_name", "dmy")
    assert opened("a.csv", "text\nIt fell.", order="mdy").document.date_order == "mdy"


def test_the_rows_of_a_table_are_not_dated_by_its_name(opened):
    documents = opened("2024-03-04.csv", "text,date\nIt fell.,\nIt rose.,2020-01-02").documents
    assert [(each.date, each.date_source) for each in documents] == [(None, None), ("2020-01-02", "record")]


def test_metadata_comes_before_the_name_and_after_the_users_date(opened):
    page = '<meta property="article:published_time" content="2021-06-02T23:30:00-05:00"><p>It fell.</p>'
    document = opened("2024-03-04.html", page).document
    assert (document.date, document.date_source) == ("2021-06-02", "metadata")
    assert admit(document, lang="en", date="2020-01-01").date == "2020-01-01"


IN_UTC = '<meta property="article:published_time" content="2021-06-03T02:10:00+00:00">'


def linked(data):
    return f'<script type="application/ld+json">{data}</script>'


PAGES = [
    ('<meta name="DC.date.issued" content="2 giugno 2021">', "2021-06-02"),
    ('<meta name="citation_publication_date" content="2021/06/02">', "2021-06-02"),
    (linked('{"@type": "NewsArticle", "dateModified": "2023-01-01", "datePublished": "2021-06-02"}'), "2021-06-02"),
    (
        linked(
            '{"@graph": [{"@type": "ImageObject", "datePublished": "2001-01-01"}, {"datePublished": "2021-06-02"}]}'
        ),
        "2021-06-02",
    ),
    ('<article><time itemprop="datePublished" datetime="2021-06-02">Wednesday</time></article>', "2021-06-02"),
    ('<time class="entry-date published" datetime="2021-06-02T10:00">Wednesday</time>', "2021-06-02"),
    (linked('{"@type": "Review", "itemReviewed": {"datePublished": "1999-01-02"}}'), None),
    (linked("{broken"), None),
    (f'{IN_UTC}<time datetime="2021-06-02T19:10:00-07:00">Wednesday</time>', "2021-06-02"),
    (f'{IN_UTC}<time datetime="2021-06-03T02:10:00Z">June 2, 2021</time>', "2021-06-02"),
    (IN_UTC + linked('{"datePublished": "2021-06-02T22:10:00-0400"}'), "2021-06-02"),
    (f'{IN_UTC}<time datetime="2021-06-02T09:00:00-07:00">June 2, 2021</time>', "2021-06-03"),
    ('<time pubdate datetime="2021-06-01T22:30:00Z">2 giugno 2021</time>', "2021-06-02"),
    ("<h1>September 11, 2001</h1>", None),
    ('<meta property="og:image" content="https://example.org/2019/05/02/a.jpg">', None),
    ('<link rel="canonical" href="https://example.org/2019/05/02/a"><footer>© 2019</footer>', None),
    ('<meta property="article:modified_time" content="2021-06-02">', None),
    ('<meta name="date" content="2021"><meta name="pubdate" content="today">', None),
    ('<meta name="date" content="03/04/2021">', None),
    ('<meta property="article:published_time" content="1970-01-01T00:00:00Z">', None),
    ('<p>It opened on <time datetime="1950-01-02">a Monday</time>.</p>', None),
    ('<div id="comments"><time itemprop="datePublished" datetime="2021-06-02">x</time></div>', None),
    ('<time pubdate datetime="2021-06-02"></time><time pubdate datetime="2021-06-03"></time>', None),
]


@pytest.mark.parametrize(("markup", "day"), PAGES)
def test_only_a_pages_publication_date_counts(opened, markup, day):
    assert opened("a.html", f"{markup}<p>The mill closed yesterday.</p>").document.date == day
