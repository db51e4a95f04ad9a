"""English."""

from factwhen.languages.language import Abbreviation, Language, Lexicon, Numerals, Spelling, any_of, numbered, words
from factwhen.languages.zones import ZONES

_ENTRIES = {
    "month=1": "january, jan",
    "month=2": "february, feb",
    "month=3": "march, mar",
    "month=4": "april, apr",
    "month=5": "may",
    "month=6": "june, jun",
    "month=7": "july, jul",
    "month=8": "august, aug",
    "month=9": "september, sept, sep",
    "month=10": "october, oct",
    "month=11": "november, nov",
    "month=12": "december, dec",
    "weekday=0": "monday, mon",
    "weekday=1": "tuesday, tues, tue",
    "weekday=2": "wednesday, weds, wed",
    "weekday=3": "thursday, thurs, thur, thu",
    "weekday=4": "friday, fri",
    "weekday=5": "saturday, sat",
    "weekday=6": "sunday, sun",
    "every weekday=0": "mondays",
    "every weekday=1": "tuesdays",
    "every weekday=2": "wednesdays",
    "every weekday=3": "thursdays",
    "every weekday=4": "fridays",
    "every weekday=5": "saturdays",
    "every weekday=6": "sundays",
    "season=3": "spring",
    "season=6": "summer",
    "season=9": "autumn, fall",
    "season=12": "winter",
    # Holidays: month * 100 + day, days from Easter, or month * 100 + n * 10 + weekday (9 is the last).
    "feast=101": "new year s day, new years day, new year s",
    "feast=214": "valentine s day",
    "feast=704": "independence day, fourth of july",
    "feast=1031": "halloween",
    "feast=1224": "christmas eve",
    "feast=1225": "christmas, christmas day, xmas",
    "feast=1226": "boxing day",
    "feast=1231": "new year s eve, new years eve",
    "easter=-7": "palm sunday",
    "easter=-2": "good friday",
    "easter=0": "easter, easter sunday",
    "easter=1": "easter monday",
    "moveable=590": "memorial day",
    "moveable=910": "labor day",
    "moveable=1143": "thanksgiving, thanksgiving day",
    # Units.
    "unit=century": "century",
    "unit=decade": "decade",
    "unit=year": "year, yr, fiscal year, financial year",
    "unit=half": "half",
    "unit=quarter": "quarter",
    "unit=month": "month",
    "unit=week": "week, wk",
    "unit=weekend": "weekend",
    "unit=day": "day",
    "unit=hour": "hour, hr",
    "unit=minute": "minute, min",
    "unit=second": "second",
    "units=century": "centuries",
    "units=decade": "decades",
    "units=year": "years, yrs, summers, winters",
    "units=quarter": "quarters",
    "units=month": "months",
    "units=week": "weeks, wks, weekends",
    "units=day": "days, nights",
    "units=hour": "hours, hrs",
    "units=minute": "minutes, mins",
    "units=second": "seconds, secs",
    "num=2 units=week": "fortnight, a fortnight",
    "num=30 units=minute": "half an hour, half hour, a half hour",
    "num=15 units=minute": "quarter of an hour, a quarter of an hour",
    "num=12 units=hour": "half a day",
    "num=25 units=year": "quarter century, a quarter century, a quarter of a century",
    "num=50 units=year": "half a century, half century, a half century",
    "num=6 units=month": "half a year",
    "num=1": "a, an, another",
    "num=2": "a couple, couple",
    "num=12": "a dozen, dozen",
    "several": "a few, few, several, many, a number of",
    "and_a_half": "and a half, 1/2",
    "ordinal=2": "second",
    "filler": "period",
    "monthday=2": "second",
    "initial=quarter": "q",
    "initial=half": "h",
    "initial=week": "w, cw, calendar week",
    "fiscal": "fy, fiscal",
    # Reference and direction.
    "day=-2": "day before yesterday",
    "day=-1": "yesterday",
    "day=0": "today",
    "day=1": "tomorrow, tmrw",
    "day=2": "day after tomorrow",
    "day=0 part=NI": "tonight",
    "day=-1 part=NI": "last night",
    "skipping=1": "after next",
    "skipping=-1": "before last",
    "order=1 unit=year": "new year",
    "order=-1": "last, past",
    "order=0": "this, current",
    "order=1": "next, coming, upcoming",
    "ordinal=2 unit=half": "latter half",
    "final": "last, final",
    "stretch": "past, recent",
    "beside=-1": "earlier, before, previously, prior",
    "beside=1": "later, after, afterwards, from",
    "then=-1": "previous, prior, preceding",
    "then=0": "that, same",
    "then=1": "following, subsequent, the next",
    "then=1 unit=day": "next day",
    "then=1 part=MO": "next morning",
    "away=-1": "ago, back",
    "away=1": "from now, hence, time, ahead",
    "within": "in",
    "vague=PRESENT_REF": "now, currently, current, present, presently, nowadays, these days, the moment, so far, "
    "present day, to date",
    "vague=PAST_REF": "recently, recent, lately, past, once, previously, formerly, former, the other day, "
    "long ago, moments ago",
    "vague=FUTURE_REF": "future, soon, someday, near term, later",
    "every": "every, each, per, times a, once a, twice a",
    "every unit=day": "daily, nightly, 24/7",
    "every unit=week": "weekly",
    "every unit=month": "monthly",
    "every unit=quarter": "quarterly",
    "every unit=year": "yearly, annual, annually",
    "every unit=hour": "hourly",
    "every num=2": "every other, alternate",
    # The time of day.
    "part=MO": "morning, dawn, daybreak, sunrise, early hours, morning hours",
    "part=AF": "afternoon",
    "part=MI": "lunchtime",
    "part=EV": "evening, dusk, sunset, nightfall",
    "part=NI": "night, overnight",
    "o_clock=12": "noon, midday",
    "o_clock=24": "midnight",
    "meridiem=0": "am, a m",
    "meridiem=12": "pm, p m",
    "at": "at",
    "zone": "o clock, local time, local",
    **ZONES,
    "zone=America/New_York": "et, eastern, eastern time, new york time",
    "zone=America/Chicago": "ct, central time",
    "zone=America/Denver": "mt, mountain time",
    "zone=America/Los_Angeles": "pt, pacific, pacific time",
    "zone=Europe/London": "uk time, london time",
    "zone=Europe/Paris": "central european time, paris time, rome time, berlin time",
    "sharp": "hrs, hours",
    "fraction=15": "quarter, a quarter",
    "fraction=30": "half",
    "ahead=1": "past, after",
    "ahead=-1": "to",
    # Years.
    "era=-1": "bc, b c, bce",
    "era=1": "ad, a d, ce",
    "plural": "s",
    "tens=20": "twenties",
    "tens=30": "thirties",
    "tens=40": "forties",
    "tens=50": "fifties",
    "tens=60": "sixties",
    "tens=70": "seventies",
    "tens=80": "eighties",
    "tens=90": "nineties",
}

_CARDINALS = numbered("""
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
""")
_ORDINALS = numbered("""
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
    sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth
    ninetieth hundredth thousandth
""")

_NEVER_LAST = any_of("""
    Mr Mrs Ms Messrs Prof Hon Atty Att'y Cong Pub Harv Colum Fed Civ Crim Evid Sup Super Bankr Mot Opp Defs? Pls? Compl
    Summ Admin Envtl Gen Misc Conf v vs rel cert disc [Cc]f e.g i.e viz
""")
_CITED = any_of("""
    Stat Ed Supp Apps? Appx Br Proc Sess Reps? Rec Regs? Rev Ann Rptr Const Amends? Arts? Tit Secs? Chs? Cls? Pt Vols?
    Nos? Docs? Dkt Exh?s? Tr Dep Decl Aff Arg Mem Op Pet Resp Cir Ct Dist Div Comm? Cas Hist Assn Am Res Exec Sys Ins
    Wall Wheat How Dall So Ala Ariz Ark Cal Colo Conn Del Fla Ga Ill Ind Kan Ky La Mass Md Mich Minn Miss Mo Mont Neb
    Nev Okla Or Pa Tenn Tex Va Vt Wash Wis Wyo Figs? [A-Z] [Ii]d [Ii]bid seq cmt ed vols? arts? secs? chs? cls? pp? nn?
    ll paras? pt tit subd amend op
""")
_ABBREVIATIONS = (
    Abbreviation(r"(?i:\b[ap]\.m\.)", r"\(|[A-Z]{1,2}[SDME]T\b|UTC\b|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b"),
    Abbreviation(rf"\b{_NEVER_LAST}\.", r"\S"),
    # These may end a sentence too, so a page, a series or more of the citation must follow. "Id." opens another one.
    Abbreviation(rf"\b{_CITED}\.", rf"[\d(§¶a-z]|\*\d|[IVX]+[,.]|(?!Id\.|Ibid\.)(?:{_CITED}|{_NEVER_LAST})\."),
    Abbreviation(r"\b(?:Inc|Corp|Co|Ltd|Bros|al|etc)\.", r"[a-z(]"),
    Abbreviation(r"\w\.|\.\.", r"[,;:)§]|['’]s\b"),
    Abbreviation(r"\w\.['’]", r"(?<!\s)s\b"),
)

ENGLISH = Language(
    code="en",
    names=("english", "inglese", "eng"),
    months=words("January February March April May June July August September October November December"),
    weekdays=words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
    abbreviations=_ABBREVIATIONS,
    spelling=Spelling(
        one_token=r"(?<=\w)['’](?:s|d|m|ll|re|ve)\b",
        contractions={"n't": "not", "n’t": "not"},
        before_contraction={"ca": "can", "wo": "will", "sha": "shall", "ai": "is"},
        clitics=frozenset({"s", "ll", "re", "ve", "d", "m"}),
    ),
    numerals=Numerals(cardinals=_CARDINALS | {"zero": 0, "fourty": 40}, ordinals=_ORDINALS, joiner="and"),
    lexicon=Lexicon(
        entries=_ENTRIES,
        day_comes_first=False,
        ambiguous=words("""
            at in a an another may march mar sat sun wed fall spring second quarter half time back ahead once now
            present past later earlier before after from previously prior that this same last next current coming
            following final to every each per am ad s q h w z local eastern pacific wet many few several soon recent new
            alternate easter christmas future august
        """),
        openers=words("a last next this second quarter half q h easter christmas"),
        labels=r"room|suite|gate|flight|pages?|pp?|no|nr|number|version|model|order|invoice|route|directive|regulation",
        names=r"Street|St\b\.?(?! [A-Z])|Road|Avenue|Lane|Square|Island|Times|Telegraph|Mail|(?<=fall )of(?= [A-Za-z])",
        homonyms=r"may|march|august|sat|sun|wed|[Dd]ay|week|month|year",
        leads=r"in|on|of|since|from|to|until|till|by|for|through|between|and|or|before|after|during|early|late|mid",
        from_now=r"in",
        record=r"\b(?:first|most|least|worst|only|\w+est|once|twice|times)\b",
        since=r"since(?:\W+the)?",
        bound=r"(?:since|by|until|till|before|after|than)(?:\W+the)?",
        aside=r"(?:since|than|compared (?:to|with)|back to)(?:\W+the)?|an?|its|his|her|their",
        ahead=r"(?:is|are|['’]s)\s+(?:due|scheduled|planned|expected|set|slated)(?:\s+(?:on|for|in))?(?:\W+the)?",
        noun=r"(?:an?|the|its|their)(?:\s+(?-i:[A-Z])\w+)*",
        of_an_event=r"\s+(?:before|after)(?= +[^\W\d])",
        no_part=r"(?:start|end|close) (?:at|on) |(?:(?<=\bin )|in )\d+:\d\d(?::\d\d)?(?: on |$)",
        from_hour=r"from|between",
        was=r"\b(?:was|were|had|did)\b",
        will=r"\bwill\b|['’]ll\b|\b(?:is|are) (?:going|due|set|expected|scheduled) to\b",
        deadline=r"(?:by|until|till|due|for)(?:\W+(?:the|early|late|mid))?",
        range=r"(?:[-–—]|to|and|or|until|till|through|thru)(?:\s+the)?",
        empty_words=words("""
            the of on and or about around approx approximately roughly nearly almost just only some sometime shortly
            right early late mid middle end start beginning very whole entire all much most rest close c circa for as
            part latter
        """),
    ),
)
