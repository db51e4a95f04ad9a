"""Italian treebanks, one sentence or tweet a document. Verbs have the roles that follow from the tree.

A verb whose roles the tree leaves in doubt is left out, so these say nothing of which words are events.
"""

from collections.abc import Iterator
from pathlib import Path

from factwhen.corpora.treebank import Tree, participant, read_texts, read_trees
from factwhen.document import Document, Event, Participant, Role

_TREEBANKS = {
    "train": ("MarkIT", "TWITTIRO", "ParlaMint"),
    "dev": ("MarkIT", "TWITTIRO"),
    "test": ("MarkIT", "TWITTIRO", "ParlaMint", "PUD"),
}


def _lemmas(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_NOT_FULL = _lemmas("essere potere dovere")
_MODAL = _lemmas("volere sapere stare avere")
"""Before another verb."""
_UNACCUSATIVE = _lemmas(
    """accadere affondare andare apparire arrivare aumentare avvenire bastare cadere calare cambiare capitare cessare
    cominciare comparire continuare costare crescere crollare decadere derivare dimagrire diminuire dipendere divenire
    diventare durare emergere entrare esistere esplodere fallire finire fuggire giungere guarire impazzire iniziare
    invecchiare mancare migliorare morire nascere occorrere partire passare peggiorare permanere pervenire piacere
    precipitare prevalere provenire restare rientrare rimanere rinascere risalire risorgere ritornare salire sbarcare
    scadere scappare scattare scendere scivolare scomparire scoppiare scorrere servire sfuggire sopravvivere sorgere
    sparire spuntare stare subentrare succedere svanire terminare tornare uscire valere venire"""
)
_ASPECTUAL = _lemmas("cessare cominciare continuare finire iniziare terminare")
_ALSO_TRANSITIVE = _ASPECTUAL | _lemmas("affondare aumentare cambiare diminuire migliorare passare peggiorare servire")
_UNACCUSATIVE_WITH_SI = _lemmas(
    """abbassare accendere aggravare allargare aprire basare chiudere concludere creare diffondere estendere evolvere
    formare interrompere manifestare realizzare ridurre rompere sciogliere spegnere sviluppare svolgere trasformare
    trovare verificare"""
)
_OPAQUE = _lemmas("sembrare parere risultare bisognare")
"""Their subject, if they have one, is another predicate's."""
_CAUSATIVE = _lemmas("fare lasciare")
_RELATIVES = ("che", "ch'", "cui", "quale", "quali")
_SUBJECTS = ("nsubj", "nsubj:pass")
_CLITICS = ("expl", "expl:pass", "expl:impers")
_UNCLEAR = ("csubj", "csubj:pass", "dislocated", "orphan", "parataxis:obj", "parataxis:nsubj", "nsubj:outer")
_OF_ITS_OWN_CLAUSE = (*_SUBJECTS, "csubj", "cop", "aux", "advcl", "obl", "expl", "dislocated")


class _DoubtError(Exception):
    """The tree does not settle a verb's roles."""


def files_of(root: Path, split: str, treebanks: tuple[str, ...] | None = None) -> list[Path]:
    names = treebanks or _TREEBANKS[split]
    return [root / "ud_italian" / name / f"it_{name.lower()}-ud-{split}.conllu" for name in names]


def read_ud_italian(root: Path, split: str) -> list[Document]:
    trees = (tree for path in files_of(root, split) for tree in read_trees(path, splits_tokens=False))
    return [Document(tree.text, id=tree.id, lang="it", events=tuple(_events(tree))) for tree in trees]


def read_test_texts(root: Path) -> list[Document]:
    """Nothing is measured on these, but no training set may hold them."""
    return [Document(text, lang="it") for path in files_of(root, "test") for text in read_texts(path)]


def read_tweets(root: Path, split: str) -> list[Document]:
    (path,) = files_of(root, split, ("TWITTIRO",))
    return [Document(tree.text, id=tree.id, lang="it") for tree in read_trees(path, splits_tokens=False)]


def _events(tree: Tree) -> Iterator[Event]:
    for verb, word in enumerate(tree.words):
        if _is_full_verb(tree, verb):
            try:
                found = {_phrase(tree, role, head, verb) for role, head in _roles(tree, verb)}
            except _DoubtError:
                continue
            in_order = tuple(sorted(found, key=lambda one: (one.start, one.role)))
            yield Event(word.start, word.end, tree.text[word.start : word.end], participants=in_order)


def _is_full_verb(tree: Tree, verb: int) -> bool:
    word = tree.words[verb]
    is_modal = word.lemma in _MODAL and any(tree.words[i].tag == "VERB" for i in tree.dependents(verb, "xcomp"))
    is_function = word.relation.startswith(("aux", "cop", "fixed", "flat", "case", "mark", "discourse"))
    return word.tag == "VERB" and word.lemma not in _NOT_FULL and not is_modal and not is_function


def _roles(tree: Tree, verb: int) -> Iterator[tuple[Role, int]]:
    word = tree.words[verb]
    objects = [_antecedent(tree, i) for i in tree.dependents(verb, "obj")]
    clauses = [i for i in tree.dependents(verb, "ccomp", "xcomp") if _is_clause(tree, i)]
    is_causative = word.lemma in _CAUSATIVE and clauses
    if word.lemma in _OPAQUE or is_causative or len(objects) > 1 or tree.dependents(verb, *_UNCLEAR):
        raise _DoubtError
    if any(
        tree.words[i].form.lower() == "si" or _has_preposition(tree, i)
        for i in tree.dependents(verb, "obj", *_SUBJECTS)
    ):
        raise _DoubtError
    subject = _subject(tree, verb)
    role = _role_of_subject(tree, verb, bool(objects), bool(clauses))
    if objects and role == Role.PATIENT:
        raise _DoubtError
    if subject is not None:
        yield role, subject
    yield from ((Role.AGENT, _antecedent(tree, i)) for i in tree.dependents(verb, "obl:agent"))
    yield from ((Role.PATIENT, i) for i in objects)
    # Beside a patient, a clause is PropBank's Arg2: "lo costringe a partire".
    if not objects and (role == Role.AGENT or (subject is None and tree.dependents(verb, "ccomp"))):
        yield from ((Role.CONTENT, i) for i in clauses[:1])


def _has_preposition(tree: Tree, head: int) -> bool:
    return bool(tree.dependents(head, "case"))


def _is_clause(tree: Tree, head: int) -> bool:
    word = tree.words[head]
    return word.relation == "ccomp" or word.tag == "VERB" or bool(tree.dependents(head, "cop"))


def _auxiliaries(tree: Tree, verb: int) -> list[int]:
    """A joined participle shares them: "è stato fermato e interrogato"."""
    word, own = tree.words[verb], tree.dependents(verb, "aux", "aux:pass")
    is_joined = word.relation == "conj" and "VerbForm=Fin" not in word.features
    return _auxiliaries(tree, word.parent) if is_joined and not own else own


def _role_of_subject(tree: Tree, verb: int, has_object: bool, has_clause: bool) -> Role:
    word = tree.words[verb]
    auxiliaries = [tree.words[i] for i in _auxiliaries(tree, verb)]
    lemmas = {auxiliary.lemma for auxiliary in auxiliaries}
    if tree.dependents(verb, "nsubj:pass", "expl:pass", "obl:agent"):
        return Role.PATIENT
    if any(auxiliary.relation == "aux:pass" for auxiliary in auxiliaries):
        return Role.PATIENT
    if has_object:
        if word.lemma in _UNACCUSATIVE and ("essere" in lemmas or word.lemma not in _ALSO_TRANSITIVE):
            raise _DoubtError
        return Role.AGENT
    if word.lemma in _UNACCUSATIVE:
        return Role.AGENT if has_clause and word.lemma in _ASPECTUAL else Role.PATIENT
    if has_clause:
        if "essere" in lemmas and word.lemma != "riuscire" and not tree.dependents(verb, *_CLITICS):
            raise _DoubtError
        return Role.AGENT
    if tree.dependents(verb, *_CLITICS):
        # The treebanks give one label to the "si" of "si rompe", "si dimette" and, often, "si vende".
        if word.lemma not in _UNACCUSATIVE_WITH_SI:
            raise _DoubtError
        return Role.PATIENT
    is_participle = "VerbForm=Part" in word.features and "Tense=Pres" not in word.features
    return Role.PATIENT if is_participle and "avere" not in lemmas else Role.AGENT


def _subject(tree: Tree, verb: int) -> int | None:
    """Its own, or one that it shares. None where the sentence surely has no words for it."""
    word = tree.words[verb]
    if own := tree.dependents(verb, *_SUBJECTS):
        if len(own) > 1:
            raise _DoubtError
        return _antecedent(tree, own[0])
    if tree.dependents(verb, "expl:impers"):
        return None
    person = _person(tree, verb)
    if word.parent >= 0 and (tree.words[word.parent].tag == "VERB" or tree.dependents(word.parent, "cop")):
        if word.relation == "conj" and person in ("", _person(tree, word.parent)):
            return _subject(tree, word.parent)
        if word.relation == "advcl" and "VerbForm=Ger" in word.features and not person:
            return _subject(tree, word.parent)
        if word.relation == "xcomp" and "VerbForm=Inf" in word.features:
            return _controller(tree, word.parent)
    if word.relation in ("acl", "amod") and "VerbForm=Part" in word.features and not _auxiliaries(tree, verb):
        return word.parent
    is_speaker_or_hearer = "Person=1" in person or "Person=2" in person
    # A dropped subject is its last mention, which the tree does not give.
    if is_speaker_or_hearer or not any(other.tag in ("NOUN", "PROPN", "PRON", "SYM") for other in tree.words[:verb]):
        return None
    raise _DoubtError


def _person(tree: Tree, verb: int) -> str:
    """The number and person of its finite form, if it has one."""
    forms = (tree.words[i].features for i in (verb, *tree.dependents(verb, "aux", "aux:pass", "cop")))
    finite = next((features for features in forms if "Person=" in features), "")
    return "|".join(feature for feature in finite.split("|") if feature.startswith(("Number=", "Person=")))


def _controller(tree: Tree, governor: int) -> int | None:
    if tree.words[governor].lemma in _CAUSATIVE or tree.dependents(governor, "iobj", "obl", *_UNCLEAR):
        raise _DoubtError
    objects = tree.dependents(governor, "obj")
    return _antecedent(tree, objects[0]) if objects else _subject(tree, governor)


def _antecedent(tree: Tree, head: int) -> int:
    """What a relative pronoun stands for. Any other word, and "chi", stands for itself."""
    if tree.words[head].form.lower() not in _RELATIVES or "PronType=Int" in tree.words[head].features:
        return head
    clause = tree.words[head].parent
    while tree.words[clause].relation in ("xcomp", "conj"):
        clause = tree.words[clause].parent
    noun = tree.words[clause].parent
    if tree.words[clause].relation != "acl:relcl" or tree.words[noun].tag not in (
        "NOUN",
        "PROPN",
        "PRON",
        "NUM",
        "SYM",
    ):
        raise _DoubtError
    return noun


def _phrase(tree: Tree, role: Role, head: int, verb: int) -> Participant:
    within = tree.below(head)
    if role != Role.CONTENT:
        # A noun may be a predicate itself ("è il porto che chiude"), and then heads its whole clause.
        is_predicate = bool(tree.dependents(head, "cop"))
        others = tree.dependents(head, *_OF_ITS_OWN_CLAUSE, "advmod", "conj") if is_predicate else []
        within -= {j for i in others for j in tree.below(i)} | (tree.below(verb) if verb in within else set())
    found = participant(tree, role, head, within)
    # The "lo" of "farlo" is no word of its own.
    if any(tree.words[i].start == tree.words[head].start for i in range(head)) and role != Role.CONTENT:
        raise _DoubtError
    if found.start <= tree.words[verb].start < found.end:
        raise _DoubtError
    return found
