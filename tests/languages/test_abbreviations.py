"""A bar marks each place where a sentence ends."""

import pytest

from factwhen.languages import LANGUAGES
from factwhen.segmentation import split_sentences

ITALIAN = """
    Lo prevede l'art. 5 del D.Lgs. n. 81 del 2008.|Il sindaco non firmò.
    Si applica il D. Lgs. 50/2016, art. 32, co. 2, lett. b) del bando.
    La Rossi S.p.A. ha chiuso lo stabilimento.|Gli operai protestano.
    La Verdi S.P.A. (già Neri s.n.c.) non ha pagato.
    Sono stati eliminati n. 2 casi e N. 3 duplicati.
    Il dott. Neri e l'avv. Gallo non erano presenti.|La sig.ra Riva sì.
    Lo vieta il D.P.R. 380/2001, agli artt. 3 e 10 c.p.c. e seguenti.
    Così Cass. civ. Sez. III, sent. n. 1234 del 2019.|La corte si adegua.
    Vedi la nota prot. 4471 a pag. 12.|Non ci sono repliche.
    Con delib. G.C. n. 45 non fu approvato.
    Fu fondata nel 753 a.C. da Romolo.
    Morì nel 44 a.C.|La guerra riprese.
    La chiesa di S. Maria non è crollata.
    Fu firmato l'11 sett. 2006 in comune.
    Il 3 maggio u.s. è arrivata la nota.
    Sono guariti in tre.|12 restano in ospedale.
"""
ENGLISH = """
    See Hale v. Marsh, 212 F. Supp. 2d 686, 690 (S.D.N.Y. 2002).|The court did not agree.
    Congress passed it, Pub. L. No. 96-517, 94 Stat. 3015, in 1980.
    We said so in Dunn, 410 U.S. 113, 93 S. Ct. 705, 35 L. Ed. 2d 147 (1973).|Id. at 120.|He never appealed.
    It was upheld, 77 Wash. 2d 545, cert. denied, 398 U.S. 911.
    The motion fails under Fed. R. Civ. P. 12(b)(6) and N.C. Gen. Stat. § 14-455.
    Nothing in Def.'s Mot. for Summ. J. 4 or Pl. Br. 35 denies it.
    See 4 Harv. L. Rev. 193 and U.S. Const. Art. I, § 8.
    See Triad Sys. Corp. v. Se. Express Co., 64 F.3d 1330, and Hale v. Acad. Life Ins. Co., 554 F.2d 377.
    It failed on 17. November, with approx. 300 users.
    That claim was waived.|Id.|The next was not.
    Wed. 14 Oct. was wet.|They lay in the Sun.|12 of them burned.
    Ms. Davis did not testify.
    She moved to Boston, Mass.|The firm stayed behind.
    They broke the Act.|12 of them were fined.
    It was sold to Acme Inc.|The price was not given.
"""


@pytest.mark.xfail(strict=True, reason="the splitter never ends a sentence at an abbreviation that it knows")
@pytest.mark.parametrize("line", ["Fu ceduto alla Bianchi S.r.l.|Nessuno protestò.", "Portarono viveri ecc.|Poi no."])
def test_a_sentence_may_end_with_an_abbreviation(line):
    assert len(split_sentences(line.replace("|", " "), LANGUAGES["it"])) == 2


@pytest.mark.parametrize(
    ("lang", "line"),
    [(lang, line.strip()) for lang, table in (("it", ITALIAN), ("en", ENGLISH)) for line in table.strip().splitlines()],
)
def test_sentences_end_only_where_a_reader_ends_them(lang, line):
    text = line.replace("|", " ")
    assert [text[start:end] for start, end in split_sentences(text, LANGUAGES[lang])] == line.split("|")
