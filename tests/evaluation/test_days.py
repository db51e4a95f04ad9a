from dataclasses import replace

from factwhen import Anchor, Block, BlockKind, Bound, BoundRelation, Document, Event, Timex
from factwhen.evaluation import days
from factwhen.evaluation.metrics import Counts


def document(*dates, **more):
    """An event for each list of values, or of anchors."""
    anchors = ([Anchor(own, confidence=0.6) if isinstance(own, str) else own for own in listed] for listed in dates)
    return Document("", events=tuple(Event(i, i + 1, anchors=tuple(own)) for i, own in enumerate(anchors)), **more)


def test_day_f1_keeps_only_calendar_values():
    gold = document(["2020-05-03", "2020-05"], ["2020-W19"], [], [], ["P3D"], ["2020"])
    system = document(["2020-05-03T10:00"], ["2020-05"], ["2020"], ["PRESENT_REF"], ["2020"], [])
    assert days.counts_of(list(days.by_calendar(gold, system, has_values=True))) == Counts(1, 3, 3)


def test_a_corpus_without_values_takes_the_systems():
    gold = document(
        [Anchor("XXXX-XX-XX", timex=0)], [Anchor("XXXX-XX-XX", timex=1)], timexes=(Timex(5, 9), Timex(20, 24))
    )
    system = document(["2020-05-03"], ["2020-05-03"], timexes=(Timex(3, 7, value="2020-05-03TMO"),))
    assert days.counts_of(list(days.by_calendar(gold, system, has_values=False))) == Counts(1, 1, 1)


def test_every_date_counts_on_the_documents_and_so_does_an_event_that_only_one_side_has():
    gold = document(["199"], ["2020-05-03T10:00"], ["2020"])
    system = document([Anchor("199", confidence=0.9)], ["2020-05-03"], [], ["2020"])
    outcomes = list(days.by_any_date(gold, replace(system, events=system.events[:2] + system.events[3:])))
    assert days.counts_of(outcomes) == Counts(2, 3, 3)
    assert days.counts_of(outcomes, days.CONFIDENT) == Counts(1, 1, 3)


def test_a_timed_item_needs_its_very_time():
    text = "- 10:00 a\n- 11:00 b\n- 12:00 c\n- it was all over long before 13:00 d\n"
    timexes = tuple(Timex(text.index(f"{hour}:00"), text.index(f"{hour}:00") + 5) for hour in range(10, 14))
    blocks = tuple(Block(start, start + 9, BlockKind.LIST_ITEM) for start in (0, 10, 20, 30))

    def timed(*values):
        pairs = enumerate(zip(timexes, values, strict=True))
        events = (Event(t.end + 1, t.end + 2, anchors=(Anchor(value, timex=i),)) for i, (t, value) in pairs)
        return Document(text, events=tuple(events), timexes=timexes, blocks=blocks)

    gold = timed(*(f"2020-05-03T{hour}:00Z" for hour in range(10, 14)))
    system = timed("2020-05-03T10:00Z", "2020-05-03T11:00", "2020-05-03", "2020-05-03T13:00Z")
    assert days.timed_items(gold, system) == Counts(2, 3, 3)
    assert days.timed_items(gold, system, with_zone=True) == Counts(1, 3, 3)


def test_a_bound_needs_its_relation_and_day():
    def bounded(*bounds):
        return Document("", events=(Event(0, 1, bounds=tuple(Bound(BoundRelation(a), b) for a, b in bounds)),))

    gold, system = bounded(("begins", "1990"), ("ends", "1995")), bounded(("begins", "1990"), ("before", "1995"))
    assert days.bounds(gold, system) == Counts(1, 2, 2)
