"""Which columns of a list of results hold the two sides, and which say who won."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from helpers.readers import cells, guesses, headers
from helpers.readers.options import Options
from helpers.readers.table import UNNAMED, Table

type Pair = tuple[int, ...]

ARGUMENTS = "the columns with winner= and loser=, or with players= and either scores= or result="


@dataclass
class Layout:
    """Positions of columns. Every pair is in the order of `sides`."""

    sides: Pair  # in one team's log, only the opponent
    marks: Sequence[str] = ("", "")  # what the header calls the sides, such as home and away
    team: str | None = None  # whose log it is
    scores: list[Pair] = field(default_factory=list)
    home_scores: list[Pair] = field(default_factory=list)  # home side first, whichever that is
    results: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # scores such as 3-1, beside other evidence
    wins: Pair = ()

    @property
    def winner_first(self) -> bool:
        """Whether the sides are the winner and the loser."""
        return self.marks[0] == "winner"

    @property
    def is_log(self) -> bool:
        """Whether each row is told from the first side's point of view."""
        return self.marks[0] in headers.OWN_SIDE

    @property
    def evidence(self) -> list[int]:
        """Every column that bears on who won."""
        pairs = [*self.scores, *self.home_scores, self.wins]
        return [*(position for pair in pairs for position in pair), *self.results, *self.lines]


def has_sides(table: Table) -> bool:
    """Say whether the header names two sides, or an opponent."""
    losers = [name for names in headers.LOSER for name in names]
    return bool(marked_sides(table) or table.having([*losers, *headers.OPPONENT]))


def find(table: Table, options: Options) -> Layout:
    """Return the table's layout, or raise an error that says how to give it."""
    layout = _winner_and_loser(table, options) or _two_sides(table, options)
    if not options.given() & {"players", "winner"}:
        _refuse_totals(table, layout)
        if extra := [i for i in table.matching(headers.ANOTHER_PLAYER) if _has(table, i, "words")]:
            raise _pairs_error(table, extra)
    _find_evidence(table, layout, options)
    return layout


def _has(table: Table, position: int, kind: str) -> bool:
    return cells.usual_kind(table, table.column(position)) == kind


def _pairs_error(table: Table, extra: list[int]) -> ValueError:
    return table.puzzle(
        f"there are more than two players to a row, in {', '.join(map(repr, table.labels(extra)))}",
        "For doubles, put each pair in one cell, as in Ann/Bob, under Team 1 and Team 2.",
    )


def _refuse_totals(table: Table, layout: Layout) -> None:
    """Wins and losses that are numbers, beside a name, make a league table."""
    named = set(table.having([*headers.TWIN_PLAYERS, "club", "squad"])) - set(layout.sides)
    counted = table.having([*headers.WINNER[1], *headers.LOSER[1]])
    numbers = all(_has(table, i, "number") or _has(table, i, "score") for i in layout.sides)
    ids = any(headers.key(table.names[i]).endswith("id") for i in layout.sides)
    if (named or layout.sides[0] in counted) and numbers and not ids:
        advice = "A ranking needs the results themselves, with one row for each match."
        raise table.puzzle("the rows are not matches: this is a table of totals", advice)


def _winner_and_loser(table: Table, options: Options) -> Layout | None:
    if options.players or options.result is not None:
        return None
    lost = table.find("loser", options.loser, *headers.LOSER)
    won = None if lost is None else table.find("winner", options.winner, *headers.WINNER)
    if won is None or lost is None:
        return None
    # Beside two sides' names, columns called Won and Lost are numbers about them.
    others = [*(pair[0] for pair in marked_sides(table)), *table.having(headers.OPPONENT)]
    beside_names = any(_has(table, position, "words") for position in others)
    if options.loser is None and beside_names and not _has(table, lost, "words"):
        return None
    return Layout((won, lost), ("winner", "loser"))


def marked_sides(table: Table) -> dict[Pair, Sequence[str]]:
    """Return the pairs of columns that are named like two sides, each with its marks."""
    found: dict[Pair, Sequence[str]] = {}
    for names in (headers.players, headers.ids):  # ids will do if there are no names
        for marks in [] if found else headers.SIDES:
            one, other = (table.having(names(mark)) for mark in marks)
            found |= {(a, b): marks for a in one for b in other if (a, b) not in found}
    twins = [tuple(table.having([name])) for name in headers.TWIN_PLAYERS]
    return found or {pair: ("", "") for pair in twins if len(pair) == 2}


def _two_sides(table: Table, options: Options) -> Layout:
    found = marked_sides(table)
    if options.players:
        pair = tuple(table.locate("players", where) for where in options.players)
        if pair[::-1] in found:
            return Layout(pair, found[pair[::-1]][::-1])
        is_log = pair[1] in table.having(headers.OPPONENT)
        return Layout(pair, found.get(pair, ("team", "opponent") if is_log else ("", "")))
    if len(found) > 1:  # names beat numbers
        scored = [pair for pair in found if any(_has(table, i, "number") for i in pair)]
        if len(scored) < len(found) or table.having(headers.OPPONENT):
            found = {pair: marks for pair, marks in found.items() if pair not in scored}
    if len(found) == 1:
        layout = Layout(*next(iter(found.items())))
        if (options.scores or options.codes) and layout.sides[0] > layout.sides[1]:
            fix = {"players": table.labels(layout.sides[::-1])}, ""
            raise table.puzzle("we cannot tell which side you mean by the first", fixes=[fix])
        return layout
    if not found and (opponent := table.first(headers.OPPONENT)) is not None:
        return _one_teams_log(table, opponent, options)
    if extra := table.matching(headers.ANOTHER_PLAYER):
        raise _pairs_error(table, extra)
    fixes = [({"players": table.labels(pair)}, "") for pair in found] or guesses.matches(table)
    raise table.puzzle("we cannot tell which columns hold the players", f"Name {ARGUMENTS}.", fixes)


def _one_teams_log(table: Table, opponent: int, options: Options) -> Layout:
    """With only an opponent in each row, the other side is whoever kept the log."""
    layout = Layout((opponent,), ("team", "opponent"))
    name = "Us" if table.source == UNNAMED else Path(table.source).stem
    for theirs in table.having(headers.scores("opponent")):  # as in Otters Runs and Opp Runs
        unit = table.names[theirs].split()[-1]
        ours = [
            i for i, text in enumerate(table.names) if text.endswith(f" {unit}") and i != theirs
        ]
        if len(ours) == 1 and ours[0] not in table.having(headers.scores("team")):
            layout.scores, name = [(ours[0], theirs)], table.names[ours[0]].removesuffix(f" {unit}")
    about = {*headers.KNOWN - {"name", "club"}, *headers.VENUE, *headers.COLOUR, *headers.DATE, ""}
    about |= {"comp", "competition", "event", "tournament", "round", "time", "type"}
    rivals = set(table.column(opponent).used(table.kept))
    maybe_us = [
        i
        for i in set(range(len(table.names))) - {opponent, *table.having(about)}
        if _has(table, i, "words") and (i < opponent or rivals & set(table.column(i).texts))
    ]
    if maybe_us and options.team is None:
        fixes = [({"players": table.labels((i, opponent))}, "") for i in maybe_us]
        own = {"team": name}, "if every row is one team's (any name will do)"
        raise table.puzzle("we cannot tell who played each opponent", fixes=[*fixes, own])
    layout.team = options.team or name
    if options.team is None:
        table.notes.append(
            f"Every row is one side's, here called {name!r}. To rename it, add team=."
        )
    return layout


def _pairs(
    table: Table, layout: Layout, names: Callable[[str], set[str]], marks: Sequence[str]
) -> list[Pair]:
    one, other = ([i for i in table.having(names(m)) if i not in layout.sides] for m in marks)
    return list(zip(one, other, strict=True)) if marks[0] and len(one) == len(other) else []


def _score_columns(table: Table, layout: Layout) -> list[Pair]:
    if own := layout.scores or _pairs(table, layout, headers.scores, layout.marks):
        return own
    # Scores with no mark of their own, or a mere 1 and 2, come in the same order as the players.
    twins = [tuple(pair) for name in headers.TWIN_SCORES if len(pair := table.having([name])) == 2]
    if table.having(set(headers.RESULT) - set(headers.WINNER[0])):
        twins = []  # beside a result, these are more likely the standings
    numbered = [
        pair for marks in ("12", "ab") for pair in _pairs(table, layout, headers.scores, marks)
    ]
    loose = twins if layout.winner_first else [*twins, *numbered]
    return [tuple(sorted(pair, reverse=layout.sides[0] > layout.sides[-1])) for pair in loose]


def _find_evidence(table: Table, layout: Layout, options: Options) -> None:
    if options.wins:
        layout.scores, layout.wins = [], tuple(table.locate("wins", w) for w in options.wins)
        return
    result = options.result if options.result is not None or layout.winner_first else options.winner
    if options.scores:
        layout.scores = [tuple(table.locate("scores", where) for where in options.scores)]
    elif options.scores is None:
        layout.scores = _score_columns(table, layout)
        if not layout.scores and "home" not in layout.marks:
            layout.home_scores = _pairs(table, layout, headers.scores, ("home", "away"))
        taken = {*layout.sides, *layout.evidence}
        units = [i for i in table.having(headers.TWIN_SCORES) if _has(table, i, "score")]
        layout.lines = sorted({*table.having(headers.SCORE_LINE), *units} - taken)
    else:
        layout.scores = []
    if result is not None:
        layout.results = [table.locate("result", result)]
    elif not options.scores:
        record = [i for i in table.having(["wl"]) if _has(table, i, "score")]  # a running W-L
        layout.results = [
            i for i in table.having(headers.RESULT) if i not in (*layout.sides, *record)
        ]
    layout.lines = [i for i in layout.lines if i not in layout.results]
    if layout.winner_first:
        layout.results, layout.lines = [], [*layout.results, *layout.lines]
    elif not (layout.results or layout.scores or layout.home_scores):
        layout.results, layout.lines = layout.lines, []
        wins = [layout.marks, "12", "ab"] if not layout.results else []
        layout.wins = next((p for m in wins for p in _pairs(table, layout, headers.wins, m)), ())
        if not layout.evidence:
            advice = "Name them with scores= (in the order of players=), or with result=."
            if any(re.fullmatch(r"(set|game|leg)\d", headers.key(name)) for name in table.names):
                raise table.puzzle("the sets are in separate columns", "Add a Winner column.")
            fixes = guesses.matches(table, tuple(sorted(layout.sides))) if not layout.team else []
            raise table.puzzle("we cannot tell which columns say who won", advice, fixes)
