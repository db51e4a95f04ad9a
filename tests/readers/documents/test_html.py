import pytest

from factwhen.readers.html import styles

PAGE = """<!DOCTYPE html><html><head><title>Porto | Il Giornale</title></head>
<body><header><a href="/">Il Giornale</a></header><nav><a href="/">Home</a> <a href="/s">Sport</a></nav>
<div class="cookie-banner">Abbiamo cambiato le regole.</div>
<div class="has-sidebar"><article><header><h1>Il porto ha chiuso</h1></header>
<p>I traghetti <b>non</b>
sono partiti.</p><ul class="share-buttons"><li>Condividi</li></ul>
<aside><p>Rettifica: il molo &egrave; aperto.</p></aside><script>track("x")</script>
<section id="comments"><p>Hanno rubato tutto!</p></section></article>
<div><h2>Altro</h2><ul><li><a href="/a">Il sindaco si è dimesso dopo il voto di ieri sera</a></li></ul></div>
<article><h2><a href="/b">Crolla un ponte</a></h2><p>Il ponte è crollato stanotte, e nessuno era lì.</p></article>
<aside>È nato un panda.</aside></div><footer>© 2019 Il Giornale</footer></body></html>"""


def test_an_article_without_what_surrounds_it(opened):
    assert opened("a.html", PAGE).blocks == [
        ("heading", "Il porto ha chiuso"),
        ("paragraph", "I traghetti non sono partiti."),
        ("paragraph", "Rettifica: il molo è aperto."),
    ]


AROUND = [
    '<p><b>READ MORE: <a href="/b">Mayor resigned after the vote</a></b></p>',
    '<div><span>Leggi anche</span> <a href="/b">Il sindaco si è dimesso</a></div>',
    '<div><h3>Most read</h3><ol><li><a href="/b">Mayor resigned after the vote</a></ol></div>',
    '<div class="author-bio">She joined in 2015.</div>',
    '<div class="social">We moved. <a href="/f">Follow</a></div>',
]
OWN = {
    '<p>It was <a class="share" href="/x">not</a> sold.</p>': "It was not sold.",
    "<p>The <button>mayor</button> left.</p>": "The mayor left.",
    '<div id="consent"><p>It was granted.</p></div>': "It was granted.",
    '<p class="comment">The wall fell.</p>': "The wall fell.",
    '<table><tr><td>3 May<td><div class="comment">It failed.</div></table>': "3 May | It failed.",
    '<article><h2><a href="#post-2">Storm</a></h2><p>Power failed.</p></article>': "Power failed.",
    '<div><h2>Related</h2><p>The pump had failed in May too, as <a href="/r">noted</a></div>': (
        "The pump had failed in May too, as noted"
    ),
}


@pytest.mark.parametrize("markup", [*AROUND, *OWN])
def test_teasers_go_and_the_storys_own_parts_stay_whatever_their_names(opened, markup):
    page = f"<article><h1>Mill</h1><p>The old mill closed.</p></article>{markup}"
    assert opened("a.html", page).texts[-1] == OWN.get(markup, "The old mill closed.")


def test_a_page_that_is_mostly_comments_says_so(opened):
    read = opened("a.html", '<main><h1>Outage</h1><div class="comment">The primary database failed.</div></main>')
    assert read.warnings == [
        "a.html: most of the page's text is marked as comments, banners or the like, and was not read"
    ]


def row(text):
    return ("table_row", text)


def item(text):
    return ("list_item", text)


STRUCTURES = {
    "<li><span>4 May 2023</span><span>The roof fell</span>": [item("4 May 2023 The roof fell")],
    "Sold.": [("paragraph", "Sold.")],
    "<ul><li>closed<ul><li>sold</ul><li><p>razed</ul>": [item("closed"), item("sold"), item("razed")],
    "<ol><li><div>3 March 2021</div><div>It closed</div></ol>": [item("3 March 2021\nIt closed")],
    "<table><caption>Log<tr><th>Day<th>What<tbody><tr><td>3 March<td><p>it closed</table>": [
        ("heading", "Log"),
        row("Day | What"),
        row("3 March | it closed"),
    ],
    "<table><tr><td rowspan=2>3 March<td>closed<tr><td>sold<tr><td>4 May<td>razed</table>": [
        row("3 March | closed"),
        row("3 March | sold"),
        row("4 May | razed"),
    ],
    "<table><tr><td><h1>Mill</h1><p>It closed.<td>It fell.</table>": [
        ("heading", "Mill"),
        ("paragraph", "It closed."),
        ("paragraph", "It fell."),
    ],
    "<dl><dt>3 March<dd>closed<dt>4 May<dd>sold</dl>": [row("3 March | closed"), row("4 May | sold")],
    "<p>3 March 2021: it closed<br>4 May 2022: it fell": [item("3 March 2021: it closed"), item("4 May 2022: it fell")],
    "<p>It was not<br>sold.\x08<br><br>It fell.": [("paragraph", "It was not\nsold."), ("paragraph", "It fell.")],
    "<pre>The court held that it was not\nsold.\n\nIt fell.</pre>": [
        ("paragraph", "The court held that it was not\nsold."),
        ("paragraph", "It fell."),
    ],
    "<html><body><p>It fell.</p></body></html><p>It rose.": [("paragraph", "It fell."), ("paragraph", "It rose.")],
    "<h2><button>3 March</button></h2><p>It fell.<button>Print</button>": [
        ("heading", "3 March"),
        ("paragraph", "It fell."),
    ],
    '<div class="sidebar"><p>It fell in the night.</p></div>': [("paragraph", "It fell in the night.")],
    '<ul><li><a href="a">3 May 2021: closed</a><li><a href="b">sold</a><li><a href="c">razed</a></ul>': [
        item("3 May 2021: closed"),
        item("sold"),
        item("razed"),
    ],
}


@pytest.mark.parametrize("markup", STRUCTURES)
def test_blocks(opened, markup):
    assert opened("a.html", markup).blocks == STRUCTURES[markup]


UNSEEN = [
    "<del>not</del>",
    "<s>not</s>",
    "<!-- not -->",
    "<span hidden>not</span>",
    '<span class="a sr-only">not</span>',
    "<template>not</template>",
    "<code>not</code>",
    '<sup><a href="#n1">not</a></sup>',
    *(
        f'<span style="{style}">not</span>'
        for style in (
            "DISPLAY: None !important",
            "visibility:hidden",
            "opacity:0",
            "font-size:0px",
            "text-decoration:red line-through",
            "max-height:0;overflow:hidden",
            "position:absolute;left:-9999px",
            "color:#fff;background:white",
        )
    ),
    "<style>/* old */ p > .a, #b { display: none }</style><i class='z a'>not</i>",
    "<style>@media screen { .c1 { text-decoration: line-through } }</style><i class=c1>not</i>",
    "<style>i { display: none !important }</style><i style='display:inline'>not</i>",
]
SEEN = [
    "<ins>not</ins>",
    "n<b>o</b>&shy;t",
    '<span aria-hidden="true" class="hidden">not</span>',
    '<span style="opacity:0.5;font-size:0.8em;color:#fff">not</span>',
    '<span style="font-size:0"><b style="font-size:12px">not</b></span>',
    '<span style="visibility:hidden">never <b style="visibility:visible">not</b></span>',
    "<style>.a { display: none } p .a { display: inline }</style><i class=a>not</i>",
    "<style>@media print { i { display: none } } i:hover, i::after { display: none }</style><i>not</i>",
    "<style>div i { display: none } body { display: none } i:odd!! { display: none }</style><i>not</i>",
]


@pytest.mark.parametrize("markup", UNSEEN + SEEN)
def test_only_what_a_reader_sees_is_read(opened, markup):
    expected = "It was not sold." if markup in SEEN else "It was sold."
    assert opened("a.html", f"<p>It was {markup} sold.</p>").words == expected


def test_code_and_a_notes_number_stay_in_the_text_unread(opened):
    page = opened("a.html", "<p>It fell in 2019<sup>3</sup> and rose.</p><pre><code>kill 2020-01-01\nexit</code></pre>")
    assert (page.document.text, page.words) == (
        "It fell in 2019³ and rose.\n\nkill 2020-01-01\nexit",
        "It fell in 2019 and rose.",
    )


def test_a_page_that_is_mostly_hidden_says_so(opened):
    page = opened("a.html", f"<p>It fell.</p><div hidden>{'It rose. ' * 200}</div>")
    assert page.warnings == ["a.html: most of the page's text is hidden, and was not read"]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-8", "utf-8"), ("iso-8859-1", "cp1252"), ("iso-8859-1", "utf-8"), ("utf-8", "utf-16"), ("utf-16", "utf-8")],
)
def test_encodings(opened, declared, encoding):
    page = f'<meta charset="{declared}"><p>L’argine è caduto.</p>'.encode(encoding)
    assert opened("a.html", page).texts == ["L’argine è caduto."]


def test_a_byte_that_is_not_of_the_declared_encoding_is_told(opened):
    page = opened("a.html", b'<meta charset="utf-8"><meta name="x" content="\xc3"><p>Non \xc3\xa8 caduto.</p>')
    assert (page.documents[0].text, len(page.warnings)) == ("Non è caduto.", 1)


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("", "the input is empty"),
        ("<html><body><script>draw()</script></body></html>", "the page has no text"),
        ("<div>" * 5000 + "It fell.", "nested over 255 deep"),
        ("<style>" + "[a] { display: none }" * 50 + "</style>" + "<p>It fell." * 50, "1,000 comparisons"),
        ("<style>a " + "div " * 8 + "{ display: none }</style>" + "<div>" * 40, "1,000 comparisons"),
    ],
    ids=["empty", "script", "deep", "rules", "ancestors"],
)
def test_refusals(opened, monkeypatch, markup, cause):
    monkeypatch.setattr(styles, "MAX_WORK", 1000)
    (error,) = opened("a.html", markup).errors
    assert error.startswith("a.html: ")
    assert cause in error


@pytest.mark.parametrize("tags", ["<div>", "<table><tr><td>", "<ul><li>", "<dl><dd>"])
def test_the_deepest_nesting_is_read(opened, tags):
    assert opened("a.html", tags * (250 // tags.count("<")) + "It fell.").texts == ["It fell."]
