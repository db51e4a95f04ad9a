"""The words that show structure. It is inferred before the language is known, so each list holds both languages."""

from factwhen.languages.language import words

UNFINISHED = frozenset(
    words(
        "the a an of and or but nor to by with from for at in on into onto as than that which who whom whose if when "
        "while because since until after before between during about against not never no is are was were be been has "
        "have had will would shall should may might can could must did does his her its their our my your "
        "il lo la i gli le un uno una di da con su per tra fra del dello della dei degli delle al allo alla ai agli "
        "alle dal dallo dalla dai dagli dalle nel nello nella nei negli nelle sul sullo sulla sui sugli sulle e ed o "
        "ma che cui se non né è sono era erano ha hanno aveva avevano sarà saranno si ad come dopo"
    )
)
"""A line that ends on one goes on in the next."""
PHRASAL = frozenset(words("logged log signed sign checked check turned switched kicked moved called phoned came went"))
"""After one of these, "in" and "on" can end a note."""
OPENERS = frozenset(
    words(
        "The An It Its He She We They You This That These Those There His Her Our Their My On In At After Before When "
        "While But And However Then If As By For From No Not Nobody Some All Please Yesterday Today Tomorrow Last "
        "Il Lo La Gli Le Un Una Uno Nel Nella Nei Alle Dopo Ieri Oggi Domani Non Si Sono È Ma Per Con Secondo Questo "
        "Questa Come Ho Ha Hanno Abbiamo Ti Vi Ci Nessun Nessuno Nessuna"
    )
)
"""With their capital, they are far likelier to open a sentence than to be a name within one."""
SALUTATION = r"dear|to whom|gentile|gentilissim[aoie]|egregi[ao]?|spett\w*|car[aoie]"

SENDER = ("from", "da", "mittente")
SENT = ("sent", "date sent", "inviato", "inviata", "inviato il", "data invio")
DATE = ("date", "data")
SUBJECT = ("subject", "re", "oggetto", "ogg")
OTHER_HEADERS = (
    *words("to cc bcc reply-to importance priority attachments message-id mime-version content-type in-reply-to"),
    *words("content-transfer-encoding references a per ccn allegati priorità importanza destinatario"),
    "rispondi a",
)
ITALIAN_SENDER = ("da", "mittente")
FORWARDED = (
    r"(?:begin )?forwarded message|original message|forwarded by .{1,120}|reply message"
    r"|(?:inizio )?messaggio (?:inoltrato|originale)|inizio del messaggio inoltrato"
)
END_OF_FORWARDED = r"end (?:of )?(?:forwarded|original) message|fine (?:del )?messaggio (?:inoltrato|originale)"

WRITTEN_ON = (
    r"(?:first |originally )?(?:published|posted)|date(?: published| issued| filed| decided| of issue)?|dated|decided"
    r"|(?:publication|report) date|issued|filed|pubblicat[oa]|data(?: di pubblicazione)?|depositat[oa]"
)
"""The labels of a dateline."""
FRONT_MATTER_DATES = words("date published pubdate publishdate publisheddate publishedat datepublished data created")
"""Best first, without case, hyphens or underscores."""
