"""English."""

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
    # A holiday is month * 100 + day; or days from Easter, or from one that the `holidays` library has in a country.
    "feast=101": "new year s day, new years day, new year s",
    "feast=126": "australia day",
    "feast=202": "groundhog day",
    "feast=214": "valentine s day, valentines day, st valentine s day",
    "feast=308": "international women s day",
    "feast=317": "st patrick s day, saint patrick s day, st patricks day",
    "feast=401": "april fools day, april fool s day",
    "feast=425": "anzac day",
    "feast=501": "may day",
    "feast=619": "juneteenth",
    "feast=701": "canada day",
    "feast=704": "independence day",
    "feast=714": "bastille day",
    "feast=1031": "halloween",
    "feast=1101": "all saints day",
    "feast=1105": "guy fawkes day, guy fawkes night, bonfire night",
    "feast=1111": "veterans day, armistice day, remembrance day",
    "feast=1224": "christmas eve, xmas eve",
    "feast=1225": "christmas, christmas day, xmas",
    "feast=1226": "boxing day",
    "feast=1231": "new year s eve, new years eve, hogmanay",
    "feast=easter/-47": "shrove tuesday, fat tuesday, mardi gras, pancake day",
    "feast=easter/-46": "ash wednesday",
    "feast=easter/-21": "mothering sunday",
    "feast=easter/-7": "palm sunday",
    "feast=easter/-3": "maundy thursday, holy thursday",
    "feast=easter/-2": "good friday",
    "feast=easter/-1": "holy saturday, easter saturday",
    "feast=easter/0": "easter, easter sunday",
    "feast=easter/1": "easter monday",
    "feast=easter/39": "ascension day",
    "feast=easter/49": "pentecost, whit sunday, whitsun",
    "feast=easter/50": "whit monday",
    "feast=US/Martin_Luther_King/0": "martin luther king day, martin luther king jr day, mlk day",
    "feast=US/Washington's_Birthday/0": "presidents day, president s day",
    "feast=US/Mother's_Day/0": "mother s day, mothers day",
    "feast=US/Memorial_Day/0": "memorial day",
    "feast=US/Father's_Day/0": "father s day, fathers day",
    "feast=US/Labor_Day/0": "labor day",
    "feast=US/Columbus_Day/0": "columbus day",
    "feast=US/Thanksgiving/0": "thanksgiving, thanksgiving day",
    "feast=US/Thanksgiving/1": "black friday",
    "feast=US/Thanksgiving/4": "cyber monday",
    "feast=GB/Spring_Bank_Holiday/0": "spring bank holiday",
    "feast=GB-ENG/Summer_Bank_Holiday/0": "summer bank holiday, august bank holiday",
    "feast=CN/Chinese_New_Year_(/0": "chinese new year, lunar new year",
    "feast=IL/Pesach/0": "passover",
    "feast=IL/Rosh_Hashanah/0": "rosh hashanah",
    "feast=IL/Yom_Kippur/0": "yom kippur",
    "feast=IN/Diwali/0": "diwali",
    "eve=-1": "eve",
    # Units.
    "unit=century": "century",
    "unit=decade": "decade",
    "unit=year": "year, yr, fiscal year, financial year",
    "unit=half": "half",
    "unit=quarter": "quarter",
    "unit=month": "month",
    "unit=week": "week, wk",
    "unit=weekend": "weekend, week end",
    "unit=day": "day",
    "unit=hour": "hour, hr",
    "unit=minute": "minute, min",
    "unit=second": "second, sec",
    "units=century": "centuries",
    "units=decade": "decades",
    "units=year": "years, yrs, summers, winters",
    "seasons=3": "springs",
    "seasons=6": "summers",
    "seasons=9": "autumns",
    "seasons=12": "winters",
    "nights": "nights",
    "working": "business, working, trading, work",
    "units=half": "halves",
    "units=quarter": "quarters",
    "units=month": "months, mos",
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
    "article": "a, an",
    "num=2": "a couple, couple",
    "num=12": "a dozen, dozen",
    "code": "million, millions, billion, billions",
    "several": "a few, few, several, many, a number of",
    "and_a_half": "and a half, and half, 1/2",
    "ordinal=2": "second",
    "ordinal=-2": "penultimate, second to last, second last, next to last",
    "oh": "oh, o",
    "also": "and",
    "either": "or",
    "filler": "period, course",
    "hedge": "more than, less than, over, exactly, precisely, at least, as early as, as late as, as soon as, as of, "
    "as, for, by, until, till, since, during, through, throughout, between, no later than",
    "monthday=2": "second",
    "initial=quarter": "q",
    "initial=half": "h",
    "initial=week": "w, cw, calendar week",
    "fiscal": "fy, fiscal, fiscal year, financial year",
    # Reference and direction.
    "day=-2": "day before yesterday",
    "day=-1": "yesterday",
    "day=0": "today, this date",
    "day=1": "tomorrow, tmrw, tmr, tomorow, tommorow, tommorrow",
    "day=2": "day after tomorrow",
    "day=0 part=NI": "tonight",
    "day=-1 part=NI": "last night",
    "day=-2 part=NI": "night before last",
    "skipping=1": "after next",
    "skipping=-1": "before last",
    "order=1 unit=year": "new year",
    "order=-1": "last, past, this past, this last",
    "order=0": "this, current",
    "order=1": "next, coming, upcoming, this coming",
    "ordinal=2 unit=half": "latter half",
    "final": "last, final",
    "stretch": "past, recent",
    "beside=-1": "earlier, before, previously, prior, prior to, beforehand",
    "beside=1": "later, after, afterwards, afterward, thereafter, from",
    "then=-1": "previous, prior, preceding",
    "then=0": "that, same, that same, that very",
    "then=1": "following, subsequent, the next",
    "then=1 unit=day": "next day",
    "then=1 part=MO": "next morning",
    "away=-1": "ago, back",
    "away=1": "from now, hence, time, ahead",
    "time": "time",
    "within": "in",
    "vague=PRESENT_REF": "now, currently, current, present, presently, nowadays, these days, the moment, so far, "
    "present day, to date, the time being, right now",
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
    "part=MO": "morning, dawn, daybreak, sunrise, early hours, morning hours, small hours",
    "part=AF": "afternoon",
    "part=MI": "lunchtime",
    "part=EV": "evening, dusk, sunset, nightfall",
    "part=NI": "night, overnight",
    "every part=MO": "mornings",
    "every part=AF": "afternoons",
    "every part=EV": "evenings",
    "o_clock=12": "noon, midday",
    "o_clock=24": "midnight",
    "meridiem=0": "am, a m",
    "meridiem=12": "pm, p m",
    "at": "at",
    "zone": "o clock, oclock, sharp, ist, uk, local time, local",
    **ZONES,
    **{
        f"zone={minutes}": f"{ZONES[f'zone={minutes}']}, {names}"
        for minutes, names in {
            -240: "eastern daylight time",
            -300: "eastern standard time, central daylight time",
            -360: "central standard time, mountain daylight time",
            -420: "mountain standard time, pacific daylight time",
            -480: "pacific standard time",
        }.items()
    },
    "zone=America/New_York": "et, eastern, eastern time, new york time",
    "zone=America/Chicago": "ct, central time",
    "zone=America/Denver": "mt, mountain time",
    "zone=America/Los_Angeles": "pt, pacific, pacific time",
    "zone=Europe/London": "uk time, london time",
    "zone=Europe/Paris": "central european time, central european summer time, paris time, rome time, berlin time",
    "sharp": "hrs, hours",
    "fraction=15": "quarter, a quarter",
    "fraction=30": "half",
    "ahead=1": "past, after",
    "half_past=30": "half",
    "ahead=-1": "to, till, til, before",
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

_MONTH = any_of("January February March April May June July August September October November December")
_SHORT_MONTH = any_of("Jan Feb Mar Apr Jun Jul Aug Sept? Oct Nov Dec")
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty-)?{any_of(' '.join(_ORDINALS))})"
_NO_NOUN = any_of("""
    of at in on and or but to as by for from with when while after before because so if that which the an? he she it we
    they you i there his her their its our my is was were has had will would may can could should did does next last
    this instead then too through until
""")
_LEAD = any_of("in on of since from to until till by for through between and or before after during early late mid")
_UNLED = rf"(?:^|[^\w\s-]|\b(?!(?i:{_LEAD}|last|next|this)\b)\w+)\s*"
_NAME = r"[A-Z][a-z]+"
_SMALL = any_of("one two three four five six seven eight nine ten eleven twelve")
_IRREGULAR = any_of("said told took came went began won fell rose left met hurt hit struck shut made gave sold lost")
_PAST = rf"\b{_IRREGULAR}\b|(?<=[a-z]{{2}}[a-df-z])ed\b"
_TAKES_ON = any_of("""
    attacks? assaults? strikes? airstrikes? raids? war vote[sd]? ban sanctions reports? resolution talks debate meeting
    summit march(?:ed)? call(?:s|ed)? fired? hearings? ruling pressure speech comments? focused descended
""")
_SURE = "|".join(
    (
        rf"{_WEEKDAY}|(?<![A-Za-z] )(?:Today|Yesterday|Tomorrow|Tonight)|today(?!['’]s)|yesterday|tomorrow|tonight",
        r"(?<=[a-z] )now(?! that| and then|-)|(?<=\b[Ii]n )the (?:near )?future(?= ?[,.])",
        r"(?:[Ll]ast|[Nn]ext|[Tt]his) (?:week|weekend|month|year|summer|autumn|fall|winter|spring|night|morning)",
        rf"(?:{_MONTH}|{_SHORT_MONTH}\.?) (?:\d\d?(?:st|nd|rd|th)?|\d{{4}})|\d\d?(?:st|nd|rd|th)? {_MONTH}",
        rf"(?:(?<=\b[Ii]n )|(?<=\b[Ss]ince )|(?<=\buntil )|(?<=\blast )|(?<=\bnext )){_MONTH}",
        r"(?:(?<=\b[Ii]n )|(?<=\b[Ss]ince ))(?:1[5-9]|20)\d\d(?= ?[,.;)](?!\d)| (?:and|the|when|he|she|it|they)\b)",
        r"(?<=\b[Ii]n )(?:nineteen [a-z]+ty(?:-[a-z]+)?|two thousand and [a-z]+(?:-[a-z]+)?)(?=[,.;])",
        rf"(?:[Tt]he|[Aa]|\d+|(?i:{_SMALL})) (?:minute|hour|day|week|month|year)s?(?= (?:after|before|prior to) \w)",
        r"(?<=\b[Aa]s of )(?:19|20)\d\d|(?<=\bborn )(?:1[5-9]|20)\d\d|(?:[01]\d|2[0-3])[0-5]\d hrs",
        r"(?:(?<=\b[Aa]t )|(?<=\b[Aa]round )|(?<=\buntil ))(?:\d\d:[0-5]\d|noon|midnight)",
        rf"(?:{_SHORT_MONTH}|{_SHORT_MONTH.upper()}) \. \d\d?",
        r"(?:minute|hour|day|week|month|year|decade)s? ago|\d\d?(?::\d\d)? ?(?:[ap]\.m|[AP]M|[ap]m)|(?:1[5-9]|20)\d0s",
        rf"{_ORDINAL}(?=(?:(?:,|,? and|,? or| to)(?: the)? {_ORDINAL}){{0,3}} centur(?:y|ies)\b)",
        rf"{_ORDINAL}(?= (?:and|or|to) (?:the )?{_ORDINAL} (?:quarters?|weeks?|months?) of\b)",
        r"(?:(?<=\b[Oo]n )|(?<=\b[Ll]ast )|(?<=\b[Nn]ext ))"
        r"(?:Christmas|Easter|Thanksgiving|Halloween|New Year|\w+ Day)",
    )
)
_LOOKALIKES = (
    Lookalike(
        r"(?i:\b(?:room|suite|gate|flight|pages?|pp?|nos?|nr|number|version|model|order|invoice|route|directive"
        r"|regulation)[.:]? +(?:\d+-(?:\d+, )?)*)",
        r"[\d/.–-]+",
    ),
    Lookalike(rf"\w {_NAME} ", r"\d{3}"),  # "a Boeing 737"
    Lookalike(
        r"(?:(?:\b[Ii]d\.|\d(?:d|th)|U\.S\.|Ct\.|supra),?|\b(?:closed|stood|peaked)) at ", r"\d{3,4}", r"[.,;)–-]"
    ),
    Lookalike(r"(?<!the )(?<!and )(?<!or )(?<!to )(?<!early )(?<!late )(?<!mid )(?<![-,'’])(?<!, )", r"\d\ds"),
    Lookalike(
        r"(?i:\b(?:his|her|their|my|your|our) )(?:(?:early|mid|late)(?:[ -](?:to|or|and))?[ -]){0,2}",
        r"(?:(?:early|mid|late)[ -]|to )*(?:\d0 ?['’]?s|\w+ties)",
    ),
    Lookalike(r"(?i:\b(?:upgrad|version|releas|migrat)\w*)(?:(?! at )[^;])*", r"\d\.\d\d"),
    Lookalike("", r"\dh|[1-9]00s"),  # "2h 13m", "every 300s"
    Lookalike("", r"\d{3,4}", rf" (?:U\.S\. \d|WL\b|±|{_NAME} (?:Street|Avenue|Road)\b)"),
    Lookalike(r"\b(?:Id\.|No\. \d+,) (?:at )?", r"(?:at )?\d\d?"),
    Lookalike("", r"\d+ S\.?"),  # "28 S.Ct. 722"
    Lookalike(r"(?<![Tt]he )", r"first|second|third", r"(?!,? (?:and|or|to)\b|,)"),
    Lookalike(r"(?<![Tt]he )", r"(?i:new year)"),
    Lookalike("", r"(?:every )?now", r" and (?:again|then)\b"),
    Lookalike(r"\b(?:about|some|nearly|almost|than|over|least) ", r"\d{3,4}", r" (?:[a-z]+s|people|men)\b"),
    Lookalike(r"(?<![Ii]n )(?<!since )(?<!and )(?<![-–/])(?<![-–] )", r"3[2-9]|[4-9]\d"),
    Lookalike("", r"(?:[Tt]he )?(?:19|20)(?!00|50)\d\d BC", r" [A-Z]"),  # British Columbia's
    Lookalike(r"\b(?:came|finished|placed|ranked|was|is|were) (?:\w+ (?:and|or) )?", _ORDINAL),
    Lookalike(r"\b[Ii]n ", rf"{_MONTH} \d\d?", r" (?:people|men|women|children|[a-z]+s (?:were|had|[a-z]+ed))\b"),
    Lookalike(r"(?i:\b(?:temperatures?|highs|lows)\b)[^.;]*", r"(?:the )?(?:(?:low|mid|high|upper)[ -])?\d0s"),
    Lookalike("", r"\d{4}|Halloween|Christmas|Easter", r"-(?:themed|style|like|[a-z]+[A-Z])"),  # "2019-nCoV"
    Lookalike(rf"\w {_NAME} ", r"This Week"),
    Lookalike("", r"[Ll]ater|[Ee]arlier", rf" in (?:{_MONTH}|\d{{4}})"),
    Lookalike(r"\w-", r"day|week|month|year"),
    Lookalike(r"[A-Z]{3}-", r"\d\d? .*"),  # "COVID-19 on the day"
    Lookalike(r"(?:\d|couple|few|several) ", r"(?:hundred|thousand) .*"),
    Lookalike("", r"[Dd]ay (?:one|two|three|four|five|\d\d?)"),
    Lookalike("", r"[Ww]eek \d\d?", r" of [a-z]"),
    Lookalike("", r"(?:day|week|month|year) after", r" (?:day|week|month|year)\b"),
    Lookalike("", r"(?:the )?Sept(?:ember|\.)? 11(?:th)?|9/11", r" (?:terror\w* )?attacks?\b"),
    Lookalike("", r".*[^\W\d]", r" (?:Street|St\b\.?(?! [A-Z])|Road|Avenue|Lane|Square|Island|Times|Telegraph|Mail)\b"),
    Lookalike("", r"(?:.* )?fall", r" of [A-Za-z]"),
    Lookalike(_UNLED, r"may|march|august|sat|sun|wed|[Dd]ay|week|month|year|min"),
    # People and things that are called after a month, a day or a season.
    Lookalike(
        _UNLED, r"Jan|Mar|April|May|June|August|Sun|Sat", rf" (?!{_MONTH}|{_WEEKDAY})(?:{_NAME}|[A-Z]\.|van |de )"
    ),
    Lookalike(
        rf"(?:\b(?:Mrs?|Ms|Miss|Dr|Dear|Hi|Aunt)\.?|[a-z,] (?!(?i:{_LEAD}|last|next) ){_NAME}) ", r"Jan|May|June"
    ),
    Lookalike(r"(?<![Ii]n )", r"Jan", rf" {_NAME}"),
    Lookalike(r"\b(?:by|to|from|for|and) ", r"April|May|June|August", rf" {_NAME}(?: {_NAME})?(?:[,.]| and\b| who\b)"),
    Lookalike(rf"\w {_NAME} ", r"Spring|Summer|Autumn|Fall|Winter|Today"),
    Lookalike("", r"(?:the )?(?:Spring|Summer|Autumn|Fall|Winter)", rf" {_NAME}"),
    # A day with a name of its own, which the lexicon does not have.
    Lookalike(
        r"\b(?:Black|Bloody|Super|Cyber|Giving|Holy|Blue|Red|White|Green|Dark|Big|Mad|Manic|Casual|Great|Low|Trinity"
        r"|Remembrance|Advent|Selection|Bowl|Business"
        rf"|(?:(?!{_TAKES_ON} )\w+ on|On|[Dd]uring|[Ss]ince|[Uu]ntil|known as|dubbed) "
        rf"[\"“'‘]?(?!Last|Next|This){_NAME}) ",
        rf"{_WEEKDAY}(?: \d{{4}})?",
    ),
    Lookalike(
        rf"\b(?:Orthodox|Coptic|(?!American)[A-Z][a-z]+(?:[ai]an|can|ese|ish|ek|nch)|(?!America){_NAME}['’]s) ",
        r"(?:Easter|Christmas|Thanksgiving|Good Friday|(?:Independence|Labor|Memorial|Mother['’]s) Day).*",
    ),
    Lookalike(rf"[\"“‘]{_NAME} ", _WEEKDAY, r"[,.]?[\"”’]"),
    Lookalike(
        r"(?i:\b(?:good|happy|merry|have an? \w+)[ -])",
        r"(?i:morning|afternoon|evening|night|day|weekend|christmas|easter|new year|thanksgiving|halloween|\w+day)",
    ),
    # These count from something that is no date: "the last week of the war", "the day he left".
    Lookalike("", r"(?i:the )?(?:last|final) (?:day|week|weekend|month|quarter|year|decade)", r" of (?!\d)[a-zA-Z]"),
    Lookalike(
        "", rf"(?i:(?:the )?(?:last day|(?:first|second|third|fourth|fifth) {_WEEKDAY})|the (?:dawn|last night))"
    ),
    Lookalike(
        "",
        r"(?i:(?:on )?(?:the )?(?:day|night|morning|week|month|year))",
        r" (?:of|after|before|following|leading|that|when|he|she|it|they|we|I|the|his|her)\b",
    ),
    Lookalike(r"\d[ -]|(?:several|few|two|three|four|five|six|ten) (?:\w+ )?", r"later|previously"),
    Lookalike(r"\b(?!(?:the|[Bb]y|[Aa]t|until|till|that|this)\b)\w+ ", r"morning|afternoon|evening|night|day"),
    Lookalike(r"\bthis ", r"past"),
    Lookalike("", rf"an? {_WEEKDAY}", rf" in (?:late |early |mid-)?(?:{_MONTH}|\d{{4}})"),
    Lookalike("", r"(?i:the )?past|[Ll]ater", r" (?:\d|(?:two|three|four|five|six|few|several|than)\b)"),
)

_NEVER_LAST = any_of("""
    Mr Mrs Ms Messrs Prof Hon Atty Att'y Cong Pub Harv Colum Fed Civ Crim Evid Sup Super Bankr Mot Opp Defs? Pls? Compl
    Summ Admin Envtl Gen Misc Conf v vs rel cert disc [Cc]f e.g i.e viz Acad Am Bd Cnty Cty Distribs? Elec Indus Ins
    Mfg Mgmt Mut Ne Nw Prods? Ry Sch Se Servs? Sw Sys Transp Twp Univ [Aa]pprox cmts illus incl
""")
_CITED = any_of("""
    Stat Ed Supp Apps? Appx Br Proc Sess Reps? Rec Regs? Rev Ann Rptr Const Amends? Arts? Tit Secs? Chs? Cls? Pt Vols?
    Nos? Docs? Dkt Exh?s? Tr Dep Decl Aff Arg Mem Op Pet Resp Cir Ct Dist Div Comm? Cas Hist Assn Res Exec
    Wall Wheat How Dall So Ala Ariz Ark Cal Colo Conn Del Fla Ga Ill Ind Kan Ky La Mass Md Mich Minn Miss Mo Mont Neb
    Nev Okla Or Pa Tenn Tex Va Vt Wash Wis Wyo Figs? [A-Z] [Ii]d [Ii]bid seq cmt ed vols? arts? secs? chs? cls? pp? nn?
    ll paras? pt tit subd amend op
""")
_ABBREVIATIONS = (
    Abbreviation(
        r"(?i:\b[ap]\.m\.)", rf"\(|[A-Z]{{1,2}}[SDME]T\b|UTC\b|{_WEEKDAY}\b|(?:{_MONTH}|{_SHORT_MONTH}\.?) \d"
    ),
    Abbreviation(r"\b(?:[Oo]n|the) \d\d?\.", _MONTH),
    Abbreviation(r"\b(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri)\.|(?:^|\n|\b[Oo]n )(?:Sat|Sun)\.", rf"\d|{_SHORT_MONTH}\.? \d"),
    Abbreviation(rf"\b{_NEVER_LAST}\.", r"\S"),
    # These may end a sentence too, so a page, a series or more of the citation must follow. "Id." opens another one.
    Abbreviation(rf"\b{_CITED}\.", rf"[\d(§¶a-z]|\*\d|[IVX]+[,.]|(?!Id\.|Ibid\.)(?:{_CITED}|{_NEVER_LAST})\."),
    Abbreviation(r"\b(?:Inc|Corp|Co|Ltd|Bros|al|etc)\.", r"[a-z(]"),
    Abbreviation(r"\w\.|\.\.", r"[,;:)§]|['’]s\b"),
    Abbreviation(r"\w\.['’]", r"(?<!\s)s\b"),
)

_WORDING = Wording(
    helping=any_of("be am is are was were been being can cannot could may might must shall should will would ought"),
    negations=any_of(r"""
        not never no(?!.\s*\d) nobody nothing none neither nor nowhere without cannot hardly scarcely \w*n['’]t
        (?:do|does|did|ca|wo|is|was|were|could|would|should|has|have)nt
    """),
    modals=any_of(r"""
        can could (?-i:may|MAY)(?!\s+\d) might must shall should will would ought \w+['’](?:ll|d) maybe perhaps possibly
        probably allegedly reportedly supposedly purportedly apparently
    """),
    doubts=any_of(r"""
        if unless whether almost nearly instead unable (?:un)?likely (?:im)?possible den(?:y|ies|ied|ying|ial) fail\w*
        refus\w+ declin\w+ reject\w* prevent\w* avoid\w* avert\w* forg[eo]t\w* neglect\w* cancel\w* postpon\w+
        ban(?:s|ned)? block(?:s|ed) disput\w+ doubt\w* lack\w* plan(?:s|ned|ning)? intend\w* hop(?:e|es|ed|ing) want\w*
        wish\w* expect\w* tr(?:y|ies|ied|ying) attempt\w* s(?:eek|eeks|eeking|ought) promis\w+ threat\w* propos\w+
        risks? fear\w* suspect\w* suppos\w+ schedul\w+ urg(?:e|es|ed|ing) demand\w* recommend\w* need(?:s|ed)?
        (?:is|are|was|were|going|due|about|has|have|had)\s+to
    """),
    denies=any_of("denies deny denied"),
    allegations=any_of(r"""
        alleg\w+ accus\w+ charg(?:e|es|ed) indict\w+ suspect\w* suspicion reportedly supposedly purported(?:ly)?
        claim(?:s|ed)? rumou?r\w* complaints? sued blamed counts? said\s+to
    """),
    turns=any_of("but however although though whereas"),
    joiners=any_of("and or that which who whom whose where when while because after before since as so"),
    pronouns=any_of(r"""
        i me my we us our you your he him his she her it its they them their this that these those who which whom whose
        \w+sel(?:f|ves)
    """),
    bare=r"\S+(?:\s+\S+){0,2}",
    stand_ins=any_of(r"he she it the\s+(?:company|firm|group|corporation|\w+maker|manufacturer)"),
    replaceable=any_of(r"he she it they the\s+(?-i:[a-z]+)"),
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
    wording=_WORDING,
    numerals=Numerals(cardinals=_CARDINALS | {"zero": 0, "fourty": 40}, ordinals=_ORDINALS, joiner="and"),
    lexicon=Lexicon(
        entries=_ENTRIES,
        date_order=None,
        ambiguous=words("""
            at in a an another may march mar sat sun wed fall spring second quarter half time back ahead once now
            present past later earlier before after from previously prior that this same last next current coming
            following final to every each per am ad s q h w z local eastern pacific wet many few several soon recent new
            alternate easter christmas future august and or o oh eve business working trading work over by until till
            since during through throughout between for as more less least exactly precisely no than course sharp st
            saint all holy good black bank time being
        """),
        openers=words("a last next this second quarter half q h easter christmas eve st saint good black"),
        sure=_SURE,
        lookalikes=_LOOKALIKES,
        leads=r"at|by|until|till|around|before|after|the|on|in|since",
        counted=(
            r" ?%|\s+(?:per ?cent|[mb]illion|thousand|people|men|women|children|staff|feet|an? (?:day|week|month|year)"
            r"|(?!(?:was|has|does|as|is|his|its|this|us|unless|whereas|starts|begins|ends)\b)[a-z]+s)\b"
        ),
        ranked=rf"[ -](?!(?i:{_NO_NOUN}|[a-z]+ed|[a-z]+ly)\b)[^\W\d]",
        loose_end=r"(?:,?\s+(?:on|at|of|in|and|or|the|to|from))+",
        stretch=r"(?:(?:for|over|within) the (?:last|next)|in the last) (?:week|month|year|decade)",
        from_now=r"in",
        record=r"\b(?:first|most|least|worst|only|\w+est|once|twice|times)\b",
        since=r"since(?:\W+the)?",
        bound=r"(?:since|by|until|till|before|after|than)(?:\W+the)?",
        time_column=r"Time|TIME|Hour",
        law=r"(?-i:Act|Code|Law|Statute|Amendments?|Regulations?|Rules|Convention|Treaty|Ordinance|Bill)(?: of)?",
        aside=r"(?:since|than|compared (?:to|with)|back to)(?:\W+the)?|an?|its|his|her|their",
        ahead=r"(?:is|are|['’]s)\s+(?:due|scheduled|planned|expected|set|slated)(?:\s+(?:on|for|in))?(?:\W+the)?",
        noun=r"(?:an?|the|its|their)(?:\s+(?-i:[A-Z])\w+)*",
        of_an_event=(
            r"\s+(?:(?:before|after|following|prior to|ahead of)(?= +(?:[^\W\d]|\d+-))|(?:earlier|later)(?= +than\b))"
            r"|(?:(?<=hours)|(?<=minutes|seconds))\s+(?:back|ahead)\b"
        ),
        before_a_noun=r"(?!)",
        to_an_event=r"\s+(?:after|following|later than|(?P<before>before|prior to|ahead of|earlier than))\s+",
        inexact=(
            r"\b(?:(?:for|within|in|during|over|throughout)(?: the)?|about|around|some|nearly|almost|roughly|than|least"
            r"|approximately|under|up to|or|to|first|last(?:s|ed|ing)?|wait(?:s|ed|ing)?|spen[dt]s?|given|served?|took"
            r"|takes?|ha[sd]|have)\s+|\d[-–]"
        ),
        new_subject=r"(?<!\bof)(?<!\bin)(?<!\bat)(?<!\bon)(?<!\bfor)(?<!\band) (?:the|an?|he|she|it|they|we|I)\b",
        no_part=(
            r"(?<=to )\d\.\d\d (?=the |to)|(?:start|end|close) (?:at|on) "
            r"|(?:(?<=\bin )|in )\d+:\d\d(?::\d\d)?(?: on |$)"
        ),
        on_the_day=r"\.? \(|\),? (?:on )?|(?: [A-Z]\w+){1,2} time,? (?:on )?",
        infinitive=r"\bto (?:be )?\w+$",
        declares=(
            r"\b(?:date|day|when)(?: (?:of|and|&)(?: \w+){1,2})?\s*:|\b(?:timeline|log|minutes|diary)(?: for| of| on)?"
            r"|\b(?:everything|all|below|following|these)\b[^.]* (?:on|for|to)"
        ),
        declares_a_zone=(
            r"\b(?:(?:(?:(?<!\w )|(?<=that |note )|(?<=and ))all(?: \w+){0,3}? (?:times?|timestamps)"
            r"|(?<!\w )(?:times|timestamps)|and (?:times|timestamps))"
            r"(?: (?:are|is|below|here|given|shown|listed|stated|quoted|in this \w+))*(?: in| as|:)? \(?"
            r"|(?:and|&) time(?: in | ?\()|(?<!\w )time(?:line|stamp)?(?: in | ?[(\[](?:in )?)|time ?zone(?::| is) )"
        ),
        from_hour=r"from|between",
        was=r"\b(?:was|were|had|did)\b",
        past=_PAST,
        to_come=(
            r"\b(?:will|would|is|are|to be|due|scheduled|expected|planned|plans?|slated|set (?:to|for))\b"
            r"|['’]s \w+ed\b|\b(?:shall|should|invited|(?:may|might|could) (?:\w+ly )?be|(?:decided|agreed) to)\b"
        ),
        will=r"\bwill\b|['’]ll\b|\b(?:is|are) (?:going|due|set|expected|scheduled) to\b",
        deadline=r"(?:by|until|till|due|for)(?:\W+(?:the|early|late|mid))?",
        range=r"(?:[-–—]|to|and|or|until|till|through|thru)(?:\s+the)?",
        empty_words=words("""
            the of on and or about around approx approximately roughly nearly almost just only some sometime shortly
            right early late mid middle end start beginning very whole entire all much most rest close c ca circa part
            latter
        """),
        of=("of",),
    ),
)
