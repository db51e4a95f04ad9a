"""Italian."""

from factwhen.document import DateOrder
from factwhen.languages.language import (
    Abbreviation,
    Language,
    Lexicon,
    Lookalike,
    Numerals,
    Spelling,
    Wording,
    any_of,
    numbered,
    words,
)
from factwhen.languages.zones import ZONES

_ENTRIES = {
    "month=1": "gennaio, gen, genn",
    "month=2": "febbraio, feb, febb",
    "month=3": "marzo, mar",
    "month=4": "aprile, apr",
    "month=5": "maggio, mag",
    "month=6": "giugno, giu",
    "month=7": "luglio, lug",
    "month=8": "agosto, ago",
    "month=9": "settembre, set, sett",
    "month=10": "ottobre, ott",
    "month=11": "novembre, nov",
    "month=12": "dicembre, dic",
    "weekday=0": "lunedi, lun",
    "weekday=1": "martedi, mar",
    "weekday=2": "mercoledi, mer",
    "weekday=3": "giovedi, gio",
    "weekday=4": "venerdi, ven",
    "weekday=5": "sabato, sab",
    "weekday=6": "domenica, dom",
    "every weekday=5": "sabati",
    "every weekday=6": "domeniche",
    "season=3": "primavera",
    "season=6": "estate",
    "season=9": "autunno",
    "season=12": "inverno",
    # A holiday is month * 100 + day; or days from Easter, or from one that the `holidays` library has in a country.
    "feast=101": "capodanno, primo dell anno",
    "feast=106": "epifania, befana",
    "feast=214": "san valentino",
    "feast=308": "festa della donna",
    "feast=319": "festa del papa",
    "feast=425": "festa della liberazione, anniversario della liberazione",
    "feast=501": "festa del lavoro, festa dei lavoratori",
    "feast=602": "festa della repubblica",
    "feast=815": "ferragosto",
    "feast=1031": "halloween",
    "feast=1101": "ognissanti, tutti i santi",
    "feast=1102": "giorno dei morti",
    "feast=1208": "immacolata, immacolata concezione, festa dell immacolata",
    "feast=1224": "vigilia di natale",
    "feast=1225": "natale",
    "feast=1226": "santo stefano",
    "feast=1231": "san silvestro, ultimo dell anno",
    "feast=easter/-52": "giovedi grasso",
    "feast=easter/-47": "martedi grasso",
    "feast=easter/-46": "mercoledi delle ceneri",
    "feast=easter/-7": "domenica delle palme",
    "feast=easter/-3": "giovedi santo",
    "feast=easter/-2": "venerdi santo",
    "feast=easter/-1": "sabato santo",
    "feast=easter/0": "pasqua",
    "feast=easter/1": "pasquetta, lunedi dell angelo, lunedi di pasqua",
    "feast=easter/49": "pentecoste",
    "feast=US/Mother's_Day/0": "festa della mamma",
    "feast=US/Thanksgiving/0": "giorno del ringraziamento",
    "feast=US/Thanksgiving/1": "black friday",
    "feast=US/Thanksgiving/4": "cyber monday",
    "feast=CN/Chinese_New_Year_(/0": "capodanno cinese",
    "eve=-2": "antivigilia",
    "eve=-1": "vigilia",
    "eve=1": "indomani di, indomani del, indomani dell, indomani della",
    # Units.
    "unit=century": "secolo, sec",
    "unit=decade": "decennio",
    "unit=year": "anno, esercizio, anno fiscale",
    "unit=half": "semestre",
    "unit=third": "quadrimestre",
    "unit=quarter": "trimestre",
    "unit=bimester": "bimestre",
    "unit=month": "mese",
    "unit=week": "settimana",
    "unit=weekend": "fine settimana, weekend, week end",
    "unit=day": "giorno, giornata",
    "unit=hour": "ora, oretta",
    "unit=minute": "minuto",
    "unit=second": "secondo",
    "units=century": "secoli",
    "units=decade": "decenni",
    "units=year": "anni",
    "seasons=3": "primavere",
    "seasons=6": "estati",
    "seasons=9": "autunni",
    "seasons=12": "inverni",
    "nights": "notti",
    "units=half": "semestri",
    "units=quarter": "trimestri",
    "units=month": "mesi",
    "units=week": "settimane",
    "units=day": "giorni, giornate, notti, gg",
    "units=hour": "ore",
    "units=minute": "minuti, min",
    "units=second": "secondi",
    "ordinal=1 unit=half": "prima meta",
    "ordinal=2 unit=half": "seconda meta",
    "num=2 units=year": "biennio, un biennio",
    "num=3 units=year": "triennio, un triennio",
    "num=5 units=year": "quinquennio, un quinquennio",
    "num=20 units=year": "ventennio, un ventennio",
    "num=30 units=minute": "mezz ora, mezzora",
    "num=15 units=minute": "quarto d ora, un quarto d ora",
    "num=12 units=hour": "mezza giornata",
    "num=50 units=year": "mezzo secolo",
    "num=1": "un, uno, una",
    "article": "un, una",
    "hour=1": "una",
    "at hour=1": "all una",
    "num=2": "un paio",
    "num=10": "una decina",
    "num=15": "una quindicina",
    "num=20": "vent, una ventina",
    "num=30": "trent, una trentina",
    "num=40": "quarant",
    "num=50": "cinquant",
    "num=60": "sessant",
    "num=70": "settant",
    "num=80": "ottant",
    "num=90": "novant",
    "num=100": "cent",
    "num=24": "ventiquattr",
    "num=48": "quarantott",
    "code": "milione, milioni, miliardo, miliardi",
    "several": "qualche, alcuni, alcune, pochi, poche, molti, molte, diversi, diverse, parecchi",
    "and_a_half": "e mezzo, e mezza",
    "ordinal=1": "prima",
    "ordinal=2": "secondo",
    "ordinal=-2": "penultimo, penultima",
    "also": "e, ed",
    "either": "o",
    "filler": "periodo, nel corso",
    "opening=1": "primi, prime",
    "opening=-1": "ultimi, ultime",
    "hedge": "piu di, meno di, piu o meno, esattamente, da, dal, dall, dalla, dalle, entro, fino, sino, durante, sul",
    "initial=quarter": "q",
    "initial=week": "w",
    # Reference and direction.
    "day=-2": "altro ieri, altroieri, altrieri, altr ieri, ieri l altro, ier l altro, ierlaltro, laltro ieri, "
    "laltroieri, avantieri, avant ieri",
    "day=-1": "ieri",
    "day=0": "oggi, odierna, odierno, odierne, odierni",
    "day=1": "domani",
    "day=2": "dopodomani, dopo domani, domani l altro, doman l altro, posdomani",
    "day=0 part=MO": "stamattina, stamani, stamane, sta mattina",
    "day=0 part=EV": "stasera, sta sera",
    "day=0 part=NI": "stanotte, sta notte",
    "day=1 part=MO": "domattina, doman mattina",
    "day=-1 part=EV": "iersera, ierisera, ier sera",
    "day=-2 part=EV": "altra sera",
    "day=-2 part=NI": "altra notte",
    "unit=day then=1": "indomani",
    "order=-1": "scorso, scorsa, passato, passata, u s, ultimo, ultima",
    "order=0": "questo, questa, quest, corrente, in corso",
    "order=1": "prossimo, prossima, venturo, ventura, p v",
    "filler order=0 unit=month": "c m, corrente mese",
    "final": "ultimo, ultima",
    "beside=-1": "prima",
    "beside=1": "dopo, piu tardi",
    "then=-1": "precedente",
    "then=0": "quel, quello, quella, quell, stesso, stessa, corrispondente",
    "then=1": "successivo, successiva, seguente",
    "away=-1": "fa, or sono, orsono, addietro",
    "hence": "tra, fra",
    "vague=PRESENT_REF": "ora, adesso, attualmente, attuale, momento, finora, sinora, tuttora, ormai, oggigiorno, "
    "presente, questo punto, questi giorni, queste ore",
    "vague=PAST_REF": "altro giorno, recentemente, recente, ultimamente, passato, un tempo, poco fa, tempo fa, "
    "precedenza, allora, quel momento",
    "vague=FUTURE_REF": "futuro, presto, a breve, tra poco, fra poco, prossimamente, un domani, "
    "ora in avanti, ora in poi",
    "every": "ogni, tutti i, tutte le, tutti gli, volta al, volte al, volta a, volte a, volta all, volte all",
    "every unit=day": "quotidianamente, quotidiano, quotidiana, giornaliero, giornaliera",
    "every unit=week": "settimanale, settimanalmente",
    "every unit=month": "mensile, mensili, mensilmente",
    "every unit=quarter": "trimestrale",
    "every unit=half": "semestrale, semestralmente",
    "every unit=year": "annuo, annua, annui, annuale, annualmente",
    # The time of day.
    "part=MO": "mattina, mattino, mattinata, mattine, alba",
    "part=AF": "pomeriggio",
    "part=MI": "pranzo",
    "part=EV": "sera, serata, sere, tramonto",
    "part=NI": "notte, nottata",
    "o_clock=12": "mezzogiorno",
    "o_clock=24": "mezzanotte",
    "at": "alle, alle ore, le ore, ore, le, h",
    "minutes=15": "e un quarto",
    "minutes=30": "e mezzo, e mezza",
    "minutes=45": "e tre quarti",
    "minutes=-15": "meno un quarto",
    "num=15 units=minute ahead=-1": "un quarto alle, un quarto all, un quarto a",
    "units=minute ahead=-1": "minuti alle, minuti all, minuti a",
    "zone": "ora locale, locali, in punto",
    **ZONES,
    "zone=Europe/Rome": "ora italiana, italiane, ora di roma",
    "zone=Europe/London": "ora di londra",
    "zone=America/New_York": "ora di new york, ora di washington",
    "plus=1": "e, ed",
    "plus=-1": "meno",
    # Years.
    "era=-1": "a c, avanti cristo",
    "era=1": "d c, dopo cristo",
    "decade_prefix": "anni",
    "hundreds=1200": "duecento",
    "hundreds=1300": "trecento",
    "hundreds=1400": "quattrocento",
    "hundreds=1500": "cinquecento",
    "hundreds=1600": "seicento",
    "hundreds=1700": "settecento",
    "hundreds=1800": "ottocento",
    "hundreds=1900": "novecento",
}

_CARDINALS = numbered("""
    uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette
    diciotto diciannove venti trenta quaranta cinquanta sessanta settanta ottanta novanta cento mille
""")
_ELIDED = {word[:-1]: n for word, n in _CARDINALS.items() if n == 1 or 20 <= n <= 100}  # "ventotto", "trentun"
_ORDINAL_STEMS = {word[: None if n in (3, 6) else -1] + "esim": n for word, n in _CARDINALS.items()}
_LONE_STEMS = numbered("prim second terz quart quint sest settim ottav non decim")


_MONTH = any_of("gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre")
_WEEKDAY = r"(?:(?:lune|marte|mercole|giove|vener)d[iìí]|sabato|domenica)"
_ORDINAL = r"(?:[IVX]{1,5}|\d\d?°|(?:prim|second|terz|quart|quint|sest|settim|ottav|non|decim|\w+esim)[oa])"
_SMALL = r"(?i:un[oa]?|due|tre|quattro|cinque|sei|sette|otto|nove|dieci|quindici|venti)"
_NO_NOUN = any_of("""
    che le alle delle dalle nelle sulle come mentre dove se ne tre due cinque sette nove sempre anche invece forse
    oltre pure ore precise esatte italiane \\w+mente \\w+[aei]re chiude apre riapre parte riparte piove riprende scade
    aprile \\w+embre ottobre finisce viene deve esce succede tutte alcune molte numerose diverse
    altre queste quelle tante poche
""")
# Only a feminine plural can follow "le 10" as its noun, and no article comes after a noun as it does after a verb.
_FEMININE_PLURAL = (
    rf"(?:auto|moto|foto|bici|navi|classi|tesi|\w+ioni|\w+tà|lire|squadre|camere|opere|(?!{_NO_NOUN}\b)[a-z]+e)"
    r"(?! (?:il|lo|la|l|i|gli|un|una)\b)"
)
_ARTICLE = r"(?:(?:il|lo|la|i|gli|le|un|un[ao]|quel\w*) |(?:l|un|quell)['’] ?)"
_OF = r"d(?:i|el\w*|ei|egli)\b"
# Only what cannot be a subject: "due giorni dopo la strage, ...", but "due giorni dopo la nave affondò".
_AN_EVENT = (
    rf"(?:aver|esser|che\b|{_ARTICLE}(?:su[oa] |loro )?\w+(?: {_OF}\W+\w+(?: [A-Z]\w+)?)?(?: ?[,.;:)]| (?:il|i|una?) ))"
)
_SURE = "|".join(
    (
        rf"(?i:{_WEEKDAY}|ieri|domani|dopodomani|l?altr[o']?ieri|avantieri|stamattina|stamani|stamane|stasera|stanotte)",
        r"(?:[Qq]uesta (?:mattina|sera|notte)|(?<=\b[Ll]a )(?:mattina|sera|notte) prima)",
        rf"domattina|recentemente|[Ff]inora|(?i:(?:\d\d?°?|primo) {_MONTH}|{_MONTH} (?:1[5-9]|20)\d\d)",
        r"(?i:(?:scors|prossim)[oa] (?:settimana|mese|anno)|(?:settimana|mese|anno) (?:scors|prossim)[oa])",
        rf"(?:il giorno|la settimana|(?:\d+|{_SMALL}) (?:minut|or|giorn|settiman|mes|ann)[oaie])(?= (?:dopo|prima) )",
        r"indomani|odiern[oaie]|Ferragosto|(?<=\b[Aa] )mezz(?:ogiorno|anotte)",
        r"(?<=\b[Dd][ae]l )(?:1[5-9]|20)\d\d(?![.,]\d)",
        r"\d\d? (?:gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic)\.? (?:19|20)\d\d|(?:h|[Oo]re) \d\d?[.:,][0-5]\d",
        r"(?<![^\n])[0-2]?\d\.[0-5]\d(?= (?!euro|€|%)|\.\n)",
        r"(?<=\b[Nn]el )(?:1[5-9]|20)\d\d(?![.,]\d)|\d\d?[:.]\d\d(?<=\b[Aa]lle \d\d[:.]\d\d)",
        rf"{_ORDINAL}(?=(?:(?:,| e| ed| o| al)(?: il)? {_ORDINAL}){{0,3}} (?:secol[oi]|[st]\w+mestr[ei] del)\b)",
        r"(?:(?<=\b[Aa] )|(?<=[Vv]igilia di ))(?:Natale|Pasqua|Pasquetta|Capodanno|Ferragosto)",
    )
)
_LOOKALIKES = (
    Lookalike(
        r"(?i:\b(?:(?<!il )(?<!al )via|viale|(?<!in )corso|piazza(?:le)?|largo|stanza|pagin[ae]|pagg?|nr?|versione"
        r"|isola di|(?<=la )legge|decreto|d\.? ?lgs|d\.?p\.?r|sentenza|delibera|direttiva|regolamento)\.? +)",
        r"[\d/.–-]+|(?:\w+ )?[A-Z]\w+",
    ),
    Lookalike(r"\b(?:le|alle|dalle|delle|i|ai|dai|a) ", r"3[2-9]|[4-9]\d"),
    Lookalike("", r"le (?:3[2-9]|[4-9]\d)|(?:i|ai|dai|gli) \d+"),
    Lookalike(r"\b(?:i|ai|dai) ", r"\d\d?"),
    Lookalike("", r"(?:giorno|mese|anno) dopo", r" (?:giorno|mese|anno)\b"),
    Lookalike(r"\w [A-Z][a-z]+ ", r"\d{3}"),
    Lookalike(r"\b(?:circa|quasi|oltre|almeno|le|i) ", r"\d{3,4}", r" (?!di\b)[a-z]+[ei]\b"),
    Lookalike(r"(?<!\ble )(?<!lle )(?<!\bil )(?<!al )", r"mar|set|ago"),
    # People and things that are called after a day.
    Lookalike(r"(?:[a-z,] |\b(?:[Ss]ig|[Dd]ott)\.\w* ?)", r"Domenica|Sabato", r" [A-Z][a-z]"),
    Lookalike(r"(?<!\b[Aa] )(?<!\bdi )(?<!\bper )", r"Natale|Pasqua", r" [A-Z][a-z]"),
    Lookalike("", r"(?:.* )?(?:Natale|Pasqua|Capodanno)", r" (?:ortodoss|ebraic|copt|islamic|persian)"),
    Lookalike(r"\b(?:Babbo|[Ss]ignor[ae]?|albero di|uov[oa] di) ", r"Natale|Pasqua|Domenica|Maggio|Marzo|Aprile"),
    Lookalike("", rf"(?i:(?:il |la )?{_WEEKDAY})", r" (?i:ner[oa]|di sangue|in albis|sportiva|del Corriere)\b"),
    Lookalike(
        r"(?i:\b(?:buon[ao]?|felice|auguri di)\s+)",
        rf"(?i:giorno|giornata|pomeriggio|sera|serata|notte|anno|natale|pasqua|ferragosto"
        rf"|fine settimana|week.?end|{_WEEKDAY})",
    ),
    # These count from something that is no date: "l'ultima settimana della guerra".
    Lookalike("", r"(?i:(?:l['’] ?)?ultim[oa] (?:settimana|mese|anno))", r" d(?:i|el\w*) [^\W\d]"),
    Lookalike("", rf"(?i:(?:l['’] ?)?ultim[oa] giorn\w+|(?:il |la )?(?:second|terz|quart)[oa] {_WEEKDAY})"),
    Lookalike(
        "", r"(?i:(?:il |la |l['’] ?)?(?:giorno|mattina|sera|notte|indomani))", rf" (?:prima|dopo|tra|fra|in cui|{_OF})"
    ),
    Lookalike(r"\b(?!(?:e|ed|ma|che|quando|mentre|poi|però|solo|appena)\b)[a-zà-ù]+ ", r".* dopo", rf" {_ARTICLE}"),
    Lookalike("", r"(?:.* )?(?i:prima|seconda)", r" (?i:guerra|repubblica)\b"),
    Lookalike(r"\b(?:del|al|il|dal) ", r"11[2358]", r"(?! [ad]\.C)"),  # the emergency numbers
    # Opening days are no particular days.
    Lookalike(r"\b[Dd]al ", _WEEKDAY, r" al(?:la)? "),
    Lookalike(rf"\b[Dd]al {_WEEKDAY} al(?:la)? ", _WEEKDAY),
)

_NEVER_LAST = any_of("""
    sigg? sig.ra dott dott.ssa dr prof prof.ssa avv ing arch geom rag on sen mons egr gent spett cfr c.d cd p.es loc
    fraz v.le p.zza cass sez trib
""")
_BEFORE_A_NUMBER = any_of("""
    nn? nr num artt? co c commi lett par cap capp tab all fig pagg? pp? vol tel prot rif reg rep ord sent delib det circ
    dir decr doc cod civ pen proc lav ss l d.l d.lgs dlgs lgs d.p.r dpr d.m d.p.c.m dpcm d.g.r l.r r.d t.u g.u c.c c.p
    c.p.c c.p.p cost km ca es
""")
_COMPANY = any_of("s.p.a s.r.l s.r.l.s s.n.c s.a.s s.c.a.r.l soc coop ecc etc s.m.i")
_ABBREVIATIONS = (
    # The splitter cuts inside "a.C.", "D.Lgs." and "T.I.".
    Abbreviation(r"\b(?:[A-Za-z]|[A-Z][A-Za-z])\.", r"(?<=\.)[A-Za-z]{1,4}\.|(?<=\.)(?:[A-Z]|Lgs)\b"),
    Abbreviation(rf"(?i:\b{_NEVER_LAST}\.)", r"\S"),
    Abbreviation(
        rf"(?i:(?<![^\W\d]){_BEFORE_A_NUMBER}\.)",
        rf"[\d(a-zà-ù]|[A-Z](?:\)|\.[A-Z])|[IVX]{{2,}}\b|[IVX][,.]|(?i:{_BEFORE_A_NUMBER}\.|sez\.)",
    ),
    Abbreviation(rf"(?:(?i:\b{_COMPANY})|\b[A-Z]{{1,2}}\.[A-Z]{{1,2}})\.", rf"[(a-zà-ù]|(?i:{_COMPANY}\.)"),
    Abbreviation(r"\b(?:[Ll]a|della|nella|alla|dalla) P\.A\.|\bS\.|\bD\.", r"[A-Z]"),
    Abbreviation(r"(?i:\d (?:genn?|febb?|mar|apr|mag|giu|lug|ago|sett?|ott|nov|dic)\.)", r"\d{4}\b"),
    Abbreviation(r"\b[up]\.[sv]\.", r"[(a-zà-ù]"),
    Abbreviation(r"\w\.", r"[,;:)]"),
)


def _declined(stems: dict[str, int]) -> dict[str, int]:
    return {stem + ending: n for stem, n in stems.items() for ending in "oaie"}


_MODAL_VERBS = any_of(r"""
    pu(?:ò|o['’]?|oi) poss(?:o|ono|a|ano|iamo|iate)
    pot(?:er(?:e|l[aeio]|si|ne|ci)?|ete|ev\w+|ut[aeio]|é|è|erono|ess\w+|endo) potr(?:ò|à|a['’]?|ai|anno|e\w+)
    dev(?:o|i|e|ono) debb(?:o|ono|a|ano) dobbia(?:mo|te) dovr(?:ò|à|a['’]?|ai|anno|e\w+)
    dov(?:er(?:e|l[aeio]|si|ne|ci)?|ete|ev\w+|ut[aeio]|ett\w+|ess\w+|endo) vuo(?:i|le|l) vogli(?:o|ono|ano|amo)
    vol(?:er(?:e|l[aeio]|si)?|ete|ev\w+|ut[aeio]|ess\w+|endo|le|lero) vorr\w+
""")
_WORDING = Wording(
    helping=_MODAL_VERBS
    + "|"
    + any_of(r"""
        è e['’]? é sono sei siamo siete er(?:o|i|a|avamo|ano) fu furono sar(?:ò|à|a['’]|ai|anno|e\w+) sia siano fosse
        fossero stat[aeio] essere esser essendo
    """),
    negations=any_of("non né ne['’] mai nessun[ao]? niente nulla senza neanche nemmeno neppure mica no"),
    modals=_MODAL_VERBS
    + "|"
    + any_of(r"(?:av|sa)rebbe(?:ro)? sar(?:à|a['’]|anno) verr(?:à|a['’]|anno) forse probabilmente presumibilmente"),
    doubts=any_of(r"""
        se qualora quasi invece anziché (?:im)?possibile (?:im)?probabile eventual[ei] presunt[aeio]
        neg(?:a|ano|ato|ò|ando) smenti\w+ esclu[ds]\w+ rifiut\w+ imped\w+ evit\w+ scongiur\w+ sventat[aeio]
        manca(?:t[aeio]|nza) omess[aeio] assen\w+ annull\w+ rinvi\w+ vieta\w+ dubb?i\w+ intend\w+ intenzione
        sper(?:a|ano|ava|iamo|o|anza) tenta\w* cerca\w* promess[aeio] promett\w+ minacci\w+ propo[ns]\w+ rischi\w*
        tem(?:e|ono|eva) ipot\w+ previst[aeio] pare sembra\w* bisogna occorre
    """),
    denies=any_of(r"neg(?:a|ano|ò|ato|ava|avano|arono) smenti(?:sce|scono|to|va|vano|rono) smentì"),
    allegations=any_of(r"""
        accus\w+ presunt[aeio] indagat[aeio] imputat[aeio] imputazion[ei] sospett\w+ denunc\w+ contestat[aeio] ipotesi
        asserit\w+ reat[oi] (?:av|sa)rebbe(?:ro)?
    """),
    turns=any_of("ma però tuttavia bensì mentre sebbene benché"),
    joiners=any_of("e ed o oppure che cui dove quando perché poiché dopo prima come"),
    pronouns=any_of("""
        io me mi tu te ti noi ci voi vi lui lei egli ella ess[aeio] loro lo la li le gli l['’]? ne si su[aeo] suoi
        mi[aeo] quest[aeio] quell[aeio] che cui chi
    """),
    # On the dev documents, the labeller names any other noun wrongly as often as not.
    bare=any_of(r"l['’](?:azienda|impresa|imputat[oa]) la\s+(?:società|ditta|compagnia|quale) il\s+quale"),
    stand_ins=any_of(r"lui lei egli ella ess[ao] l['’]azienda la\s+(?:società|ditta|compagnia) il\s+gruppo"),
    replaceable=any_of(r"lui lei egli ella ess[aeio] (?:(?:il|lo|la|i|gli|le)\s+|l['’])(?-i:[a-zà-ù]+)"),
)

ITALIAN = Language(
    code="it",
    names=("italian", "italiano", "ita"),
    months=words("gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"),
    weekdays=words("lunedì martedì mercoledì giovedì venerdì sabato domenica"),
    abbreviations=_ABBREVIATIONS,
    spelling=Spelling(
        one_token=r"\b\w+['’](?=\w)",
        elided_after="lndtcsmvLNDTCSMV",
        accented=dict(zip("aeiouAEIOU", "àèìòùÀÈÌÒÙ", strict=True)),
        acute=r"(?i:.*che)|ne|se",
        truncated=frozenset({"po", "mo", "di", "da", "fa", "va", "sta", "de", "ca"}),
    ),
    wording=_WORDING,
    numerals=Numerals(
        cardinals=_CARDINALS | _ELIDED | {"zero": 0, "una": 1, "mila": 1000},
        ordinals=_declined(_ORDINAL_STEMS),
        lone_ordinals=_declined(_LONE_STEMS),
        compounds=True,
    ),
    lexicon=Lexicon(
        entries=_ENTRIES,
        date_order=DateOrder.DAY_FIRST,
        ambiguous=words("""
            un uno una sei mar set ago gen dom mag ora ore secondo secondi prima primo dopo ultimo ultima passato
            passata questo questa quel quella stesso stessa corrente presente futuro allora presto ogni tutti tutte e
            meno le alle h q w z est locali italiane esercizio giornata pranzo alba natale cento ed o da dal dall dalla
            dalle entro fino sino durante sul piu più sta festa santo san grasso corso primi prime ultimi ultime
        """),
        openers=words(
            "un una primo prima secondo ultimo ultima questo questa quel quella ore dopo sta festa san santo"
        ),
        sure=_SURE,
        lookalikes=_LOOKALIKES,
        leads=r"il|l|al|all|dal|dall|del|dell|nel|nell|le|alle|dalle|delle|sulle|ore|h|giorno|anni",
        counted=rf" ?%|\s+(?:per ?cento|mila|milioni|miliardi|euro|{_FEMININE_PLURAL})\b",
        ranked=r" (?:secol|piano|post[oi]|anniversari|edizion|giornat|reggiment|congress|ann[oi]|grad[oi]|volt[ae])",
        loose_end=r"(?:\s+(?:di|del|della|dell['’]?|alle|e|il|la|a|al|in))+",
        stretch=r"nell['’] ?ultimo (?:anno|decennio)",
        from_now=r"(?!)",
        record=r"(?!)",
        since=r"(?:sin|fin)\W+da\w*",
        bound=r"da|dal|dall[aeo]?|dagli|entro|dopo|(?:fino|sino|rispetto)\W+a\w*|prima\W+d\w*",
        time_column=r"Or[ae]|Orario|OR[AE]|ORARIO",
        law=r"(?:legge|l|decreto|d\.? ?lgs|d\.l|d\.?p\.?r|regolamento|direttiva)\.? (?:\w+ )?(?:n\.? ?)?\d+ del",
        aside=r"(?:sin|fin)\W+da\w*|rispetto\W+a\w*",
        ahead=r"(?:è|sono)\s+(?:attes|previst|fissat|programmat|in programm)\w(?:\s+(?:per|a|ad|in))?(?:\s+(?:il|l))?",
        noun=r"di|del|dell[ao]?|la|un|un[ao]|all[ao]?",
        of_an_event=rf"\s+(?:prima(?= +(?:{_OF}|che\b))|dopo(?= +{_AN_EVENT}))|(?<=indomani)(?= {_OF})",
        before_a_noun=rf"\s+dopo(?=( +{_ARTICLE}(?:su[oa] |loro )?))",
        to_an_event=rf"\s+(?:dopo(?: che)?|(?P<before>prima)(?: che| {_OF})|(?<=indomani ){_OF})['’]?\s*",
        inexact=(
            r"\b(?:per|entro|ne[il]|nelle|nella|durante|circa|quasi|oltre|almeno|(?:più|meno) di|o|paio|\w+ina"
            r"|prim[ie]|condannat\w a|dur(?:a|ò|at\w|erà)|attes[oe]|aspettato)\s+|\d[-–]"
        ),
        new_subject=(
            r"\w (?:il|lo|la|i|gli|le|l(?=['’]))\b"
            r"|(?<=dopo )(?!aver|esser).*(?:\b(?:è|ha|fu|si|sono|hanno|era)\b|(?:ò|ì|rono)$)"
        ),
        no_part=r"(?:(?<=\bin )|in )\d+:\d\d(?::\d\d)?(?: |$)",
        on_the_day=r" \((?:le )?|(?: in Italia)?\) (?:di |del )?| ora di \w+ (?:di |del )?",
        infinitive=r"[aei]r(?:e|si)$",
        declares=(
            r"\b(?:data|giorno|quando)(?: (?:e|d\w+)\W+\w+)?\s*:|\b(?:cronologia|registro|verbale|diario)(?: d\w+)?"
            r"|\b(?:tutt[oie]|seguenti?|seguito|sotto)\b[^.]* (?:il|l|al|all|a|del|di)"
        ),
        declares_a_zone=(
            r"\b(?:(?:orari|tutte le ore|le ore(?= sono)|i tempi(?= sono))"
            r"(?: (?:sono|indicat[ie]|riportat[ie]|espress[ie]|si intendono|che seguono|qui sotto))*"
            r"(?: in | secondo l['’]| nell['’]|: | \(?)|(?:ora|orario|cronologia) \((?:in )?|fuso(?: orario)?:? )"
        ),
        from_hour=r"dalle",
        was=r"\b(?:era|erano|fu|furono|stat[oaie])\b",
        past=r"\b(?:ha|hanno|abbiamo|ho|è|e'|sono) \w+(?:[aiutnr]t|s)[oaie]\b|\wò\b",
        to_come=r"r(?:à|a'|anno|emo|ebbe|ebbero)(?!\w)|\b(?:previst|attes|fissat)[oaie]\b|\bin programma\b",
        will=r"r(?:à|anno|emo)\b",
        deadline=r"entro|per|(?:fino|sino|fissat\w|previst\w|rinviat\w)\W+a\w*",
        range=r"(?:[-–—]|(?:(?:e\s+)?(?:fino|sino)\s+)?(?:all[ae]|all\s?['’]|al|ad|a)|ed|e|o)(?:\s+(?:il|le|l\s?['’]))?",
        empty_words=words("""
            il lo la l i gli di d del dell dello della dei degli delle a ad al all alla ai in nel nell nella nei per o
            circa quasi verso intorno attorno poco oltre appena solo almeno fine inizio inizi meta tutto tutta tardo
            tarda addi principio termine
        """),
        of=words("di d del dell dello della dei degli delle"),
    ),
)
