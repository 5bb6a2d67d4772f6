"""Finding a rule by its number, or by a question in a player's own words."""

import math
import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from threading import Lock, Thread

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.core.board import Data
from scenarios.catalogue import STOCK
from scenarios.files import read_toml
from scenarios.reference import CROSS_REFERENCE, Entry, Reference, reference

MOST_RESULTS = 20
LONGEST_QUESTION = 200
_NUMBER = re.compile(r"(?:(?:case|rule|section)\s*)?[\[(§ ]*([0-9]{1,2}(?:[.,][0-9]*[a-z]?)?)[\]).?: ]*")
_CASE = re.compile(r"\b[0-9]{1,2}\.[0-9]{1,3}[a-z]?\b")
_WORD = re.compile(r"[a-z0-9]+")
_UNSPOKEN = re.compile(r"['’](?:s\b)?|[\u0300-\u036f]|-(?<=[a-z]-)(?=[0-9])")
_US = re.compile(r"\b(?:u\.s|usa?)\b")  # else it is two stray letters, or a form of "use"
_SEE = re.compile(r"[Ss]ee\s+(?=\[)")  # before a cross-reference, it is not about seeing

# Each part of an entry has an index of its own, so that a long text does not drown its title.
# A case seldom repeats its subject, so it also answers to the titles and words of the sections it is in.
_WEIGHTS = {"title": 0.9, "words": 0.6, "whole": 1.0, "section_titles": 0.6, "section_words": 0.35}
_SYNONYM, _COMPLETION, _REPAIR = 0.8, 0.6, 0.9  # beside a word as it was typed
_SATURATION = 2.5  # the lower, the more that matching every word beats matching one word often
_RARITY = 0.25  # a power: a player's rarest word is often just colour, and must not decide alone
_COMMENTARY, _NAMED = 0.7, 1.4  # for the glossary and the like; for a question that is a title or a phrase
_SECTION = 0.9  # unless it is asked for by name, a section must not crowd out its own cases
_ALIKE = 0.4  # the most that is added for one title or phrase that is much like the question
# Too common to search for, these still tell "who may advance" from "when to advance".
_ASKING, _ASKED = frozenset({"who", "when", "where", "which", "must"}), 1.08
_MOST_GUESSES = 5

Scores = dict[int, float]  # by an entry's place in the reference
Readings = tuple[tuple[str, float], ...]  # what one typed word may stand for, each with its weight


class Vocabulary(Data, frozen=True):
    stop_words: str
    commentary: tuple[str, ...]
    synonyms: tuple[str, ...]


def words_of(text: str) -> list[str]:
    """Small letters with no accents. "T-62" and "can't" are one word each."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall(_US.sub("american", _UNSPOKEN.sub("", letters)))


class Index:
    """SQLite's FTS5 stems and scores each word. Any thread may search."""

    def __init__(self, rules: Reference, vocabulary: Vocabulary) -> None:
        self._rules, self._stop = rules, frozenset(vocabulary.stop_words.split())
        self._lock, self._base = Lock(), sqlite3.connect(":memory:", check_same_thread=False)
        self._scores = lru_cache(maxsize=2048)(self._look_up)
        self._best = lru_cache(maxsize=256)(self._best_reading)
        self._equal = lru_cache(maxsize=256)(self._rows_equal)
        self._phrases_with = lru_cache(maxsize=2048)(self._rows_with)
        self._counts: Counter[str] = Counter()
        lines = [list(self._lineage(entry)) for entry in rules.entries]
        self._standing = [
            _COMMENTARY if any(each.case in vocabulary.commentary for each in line) else 1 for line in lines
        ]
        own = {entry.case: self._parts(entry) for entry in rules.entries}
        parts = []
        for line in lines:
            sections = [own[each.case] for each in line if rules.children(each.case)]
            titles, words = (" ".join(each[name] for each in sections) for name in ("title", "words"))
            parts.append(own[line[0].case] | {"section_titles": titles, "section_words": words})
        for name in _WEIGHTS:
            self._fill(name, (each[name] for each in parts))
        self._groups = [[" ".join(words_of(term)) for term in row.split(",")] for row in vocabulary.synonyms]
        self._terms = [(term, group) for group in self._groups for term in group]
        self._fill("synonyms", (f"{term} 0" for term, _ in self._terms))
        self._phrases = [
            (self._telling(phrase), at)
            for at, entry in enumerate(rules.entries)
            for phrase in (entry.title, *entry.words.split(","))
        ]
        self._fill("phrases", (" ".join([*phrase, "0"]) for phrase, _ in self._phrases))
        self._asks = [_ASKING.intersection(words_of(f"{each.title} {each.words}")) for each in rules.entries]
        self._breadth = [_SECTION if rules.children(each.case) else 1 for each in rules.entries]
        self._counts.update(word for each in parts for word in each["whole"].split())
        self._counts.update(word for term, _ in self._terms for word in term.split())
        self._known = [word for word, _ in self._counts.most_common()]

    def _telling(self, text: str) -> list[str]:
        return [word for word in words_of(text) if word not in self._stop]

    def _lineage(self, entry: Entry) -> Iterator[Entry]:
        yield entry
        if parent := self._rules.find(entry.parent):
            yield from self._lineage(parent)

    def _parts(self, entry: Entry) -> dict[str, str]:
        title, words, text = (
            " ".join(self._telling(each))
            for each in (
                entry.title,
                " ".join([entry.words, *entry.charts]),
                CROSS_REFERENCE.sub("", _SEE.sub("", f"{entry.text} {entry.ruling}")),
            )
        )
        return {"title": title, "words": words, "whole": f"{title} {words} {text}"}

    def _fill(self, table: str, rows: Iterable[str]) -> None:
        self._base.execute(f"CREATE VIRTUAL TABLE {table} USING fts5(text, tokenize=porter, content='')")
        self._base.executemany(f"INSERT INTO {table}(rowid, text) VALUES (?, ?)", enumerate(rows))

    def _matches(self, table: str, query: str) -> list[tuple[int, float]]:
        with self._lock:
            select = f"SELECT rowid, -bm25({table}) FROM {table} WHERE {table} MATCH ?"
            return self._base.execute(select, (query,)).fetchall()

    def _rows_equal(self, table: str, *words: str) -> list[int]:
        """Each row closes with a 0, so that words match a whole row, in any inflection, and never a part."""
        return [row for row, _ in self._matches(table, '^"{} 0"'.format(" ".join(words)))]

    def _rows_with(self, term: str) -> list[int]:
        return [row for row, _ in self._matches("phrases", f'"{term}"')]

    def _odds_against(self, matches: int) -> float:
        return (len(self._rules.entries) - matches + 0.5) / (matches + 0.5)

    def _rarity(self, scores: Scores) -> float:
        return math.pow(math.log1p(self._odds_against(len(scores))), _RARITY)

    def _look_up(self, phrase: str) -> Scores:
        sums: Scores = {}
        for table, weight in _WEIGHTS.items():
            matches = self._matches(table, f'"{phrase}"')
            # bm25() includes the phrase's rarity in that one table. Take it out, to count it once for all.
            share = weight / max(math.log(self._odds_against(len(matches))), 1e-6)
            for at, score in matches:
                sums[at] = sums.get(at, 0) + share * score
        rarity = self._rarity(sums)
        return {at: rarity * each / (each + _SATURATION) for at, each in sums.items()}

    def _best_reading(self, readings: Readings) -> Scores:
        """Ten synonyms of a word are no better than one, and a rare name for a common thing is not rare."""
        best: Scores = {}
        for phrase, weight in readings:
            for at, score in self._scores(phrase).items():
                if weight * score > best.get(at, 0):
                    best[at] = weight * score
        rarity = self._rarity(best)
        return {at: rarity * score for at, score in best.items()}

    def search(self, question: str, typing: bool = False) -> list[Entry]:
        """Best first. While `typing`, the last word may be only the start of one."""
        question = unicodedata.normalize("NFKC", question[:LONGEST_QUESTION]).lower()
        if number := _NUMBER.fullmatch(question.strip()):
            return self._numbered(number[1].replace(",", "."))[:MOST_RESULTS]
        names = [*_CASE.findall(question), "-".join(words_of(question))]
        words = words_of(_CASE.sub(" ", question))
        found = [
            *filter(None, map(self._rules.find, names)),
            *self._ranked(words, typing and question[-1:].isalnum()),
        ]
        return list(dict.fromkeys(found))[:MOST_RESULTS]

    def _numbered(self, number: str) -> list[Entry]:
        """That entry and all under it, or else those whose numbers start so."""
        entry = self._rules.find(number.rstrip("."))
        within = [entry, *(each for _, each in self._rules.under(entry.case))] if entry else []
        stem = number if "." in number else f"{number}."
        begun = (each for each in self._rules.entries if each.case.startswith(stem))
        return list(dict.fromkeys([*within, *begun]))

    def _ranked(self, words: Sequence[str], typing: bool) -> list[Entry]:
        readings = [self._readings(word, typing and at == len(words) - 1) for at, word in enumerate(words)]
        likeliest = [next(iter(each), word) for each, word in zip(readings, words, strict=True)]
        for at, term in self._synonyms(likeliest):
            readings[at].setdefault(term, _SYNONYM)
        telling = [word for word in likeliest if word not in self._stop]
        ideas = list(dict.fromkeys(tuple(each.items()) for each in readings if each))
        totals: Scores = {}
        for choices in ideas:
            for at, score in self._best(choices).items():
                totals[at] = totals.get(at, 0) + score
        named = {self._phrases[row][1] for row in self._equal("phrases", *telling)}
        likeness, asking = self._likeness(ideas), _ASKING.intersection(words)
        for at in totals:
            totals[at] *= (_NAMED if at in named else self._breadth[at]) * (1 + _ALIKE * likeness.get(at, 0))
            if asking & self._asks[at]:
                totals[at] *= _ASKED
        order = sorted(totals, key=lambda at: (-totals[at] * self._standing[at], at))
        return [self._rules.entries[at] for at in order[:MOST_RESULTS]]

    def _likeness(self, ideas: Sequence[Readings]) -> Scores:
        """For each entry, up to 1, how much its likest title or phrase and the question have in common.

        Near-alike cases use all the same words. What parts them is which words they say in one breath.
        """
        shared: Counter[int] = Counter()
        for choices in ideas:
            shared.update({row for term, _ in choices for row in self._phrases_with(term)})
        best: Scores = {}
        for row, count in shared.items():
            phrase, at = self._phrases[row]
            if (common := min(count, len(phrase))) > 1:
                best[at] = max(best.get(at, 0), common / len(phrase) * common / len(ideas))
        return best

    def _readings(self, word: str, unfinished: bool) -> dict[str, float]:
        """What a typed word may stand for, the likeliest first, each with its weight."""
        if word in self._stop:
            return {}
        known = word in self._counts or bool(self._scores(word) or self._matches("synonyms", f'"{word}"'))
        readings = {word: 1.0} if known else {}
        if (unfinished and len(word) > 1) or (not known and len(word) > 3):
            longer = [each for each in self._known if each.startswith(word) and each != word]
            readings |= dict.fromkeys(longer[:_MOST_GUESSES], _COMPLETION / 2 if known else _COMPLETION)
        if not known and len(word) > 3 and word.isalpha():
            close = process.extract(
                word, self._known, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=_MOST_GUESSES
            )
            readings |= {each: _REPAIR for each, slips, _ in close if slips == close[0][1]}
        return readings

    def _synonyms(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Other terms for each run of up to three words, with the place of the word that they replace."""
        for start in range(len(words)):
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                at = next((at for at in range(start, end) if words[at] not in self._stop), start)
                for row in self._equal("synonyms", *words[start:end]):
                    terms = (" ".join(self._telling(term)) for term in self._terms[row][1])
                    yield from ((at, term) for term in terms if term)


@cache
def vocabulary() -> Vocabulary:
    return msgspec.convert(read_toml(STOCK / "vocabulary.toml"), Vocabulary)


_indexes: dict[Reference, Index] = {}
_building = Lock()


def index_of(rules: Reference) -> Index:
    """One for the whole process."""
    if rules not in _indexes:
        with _building:
            if rules not in _indexes:
                _indexes[rules] = Index(rules, vocabulary())
    return _indexes[rules]


def prepare(rules: Reference) -> None:
    """Build the index while the player reaches for the first key."""
    if rules not in _indexes:
        Thread(target=index_of, args=(rules,)).start()


def search(game: str, question: str, typing: bool = False) -> list[Entry]:
    return index_of(reference(game)).search(question, typing)
