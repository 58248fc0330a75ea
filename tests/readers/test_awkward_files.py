"""Small files with invented names, each of which stands for a kind of fault."""

from pathlib import Path

import pytest

from helpers import read_batting, read_matches
from helpers.readers import read_either

FOLDER = Path(__file__).with_name("awkward")
NUNEZ = r"N\xc3\xba\xc3\xb1ez"
READINGS = {
    "season_label": "Ann 20/70, Bob 23/50",
    "namesakes_same_age": "Lou Marsh (aged 24) 150/500, Lou Marsh (aged 33) 4/40, "
    "Ned Varga (aged 24) 80/400, Ned Varga (aged 29) 30/100, Sam Fenwick 117/450",
    "backslashes": rf"Tito {NUNEZ} 120/400, Beto {NUNEZ} 60/300, Ram\xc3\xb3n Quill 50/200, "
    "Sam Fenwick 130/500",
    "unfamiliar_id": "Lou Marsh (900011) 120/400, Lou Marsh (900012) 60/300, Sam Fenwick 130/500",
    "one_id_two_people": "Olaf Brandt>Piet Naude Olaf Brandt>Ravi Oke Piet Naude>Tam Whitlow "
    "Ravi Oke>Piet Naude",
    "ids_restart": "Ann 10/40, Bob 10/30, Cy 20/40, Di 3/30",
    "initials": "Ann A 10/40, Ann B 10/30, Bob C 3/20",
    "near_names": "John Smith 2/7, Jon Smith 2/4, Bo O'Neil 2/8",
    "pairs": "Ann/Bob>Di & Cy Ann/Bob>Di & Cy Di & Cy>Ann/Bob",
    "na_is_a_bye": "Ashby>Brill Dunmow>Corfe Ashby=Dunmow Ashby>Eyam",
    "unknown_opponents": "Ann>Bob",
    "kick_off_times": "A>B C=D",
    "postponed": "A>B",
    "notes_column": "Ann>Bob Bob>Ann",
    "match_tie_break": "Ann>Bob Cy>Di Cy>Ann",
    "chess_colour": "Me>Ann Me>Bob Cy>Me",
    "player_totals": "Ann 3/8, Bob 1/6",
    "team_subtotals": "Ann 12/40, Bob 10/35, Cy 8/25, Di 9/30",
    "three_dashes": "Ned Varga 100/400, Sam Fenwick 117/450",
    "listed_from_both_sides": "Otters>Herons Otters>Stoats Herons>Stoats",
    "pasted_twice": "A>B B>C A>B B>C",
    "count_column": " ".join(
        ["Ines>Joost"] * 9 + ["Joost>Ines"] + ["Joost>Kemal"] * 6 + ["Kemal>Joost"] * 2
    ),
    "wins_per_pair": " ".join(
        [*["Ines>Joost"] * 7, *["Joost>Ines"] * 3, *["Joost>Kemal"] * 5, *["Kemal>Joost"] * 5]
        + ["Kemal>Ines"]
        + ["Ines>Kemal"] * 9
    ),
    "utf8_emoji": "xX_Sn1p3r_Xx>🐢 🐢>🔥Blaze🔥 [OTT]Quill>🔥Blaze🔥 "
    "xX_Sn1p3r_Xx>🐢 ⚡Zap>🔥Blaze🔥",
    "utf8_bom": "José>Ann",
    "one_teams_log": "Otters>Herons Stoats>Otters Otters>Herons",
    "self_matches": "finch>gull heron>gull finch=heron",
    "running_record": "OTT>HER OTT>HER STO>OTT STO>OTT",
}
NOTES = {
    "near_names": "nearly alike: John Smith and Jon Smith",
    "unknown_opponents": "Left out 5 rows (3, 4, 5, 6, 7)",
    "pasted_twice": "2 rows (4, 5): repeated",
    "self_matches": "Left out 2 rows (3, 5): the same name on both sides",
}
ERRORS = {  # the message, and what each piece of its advice must read
    "short_row_batting": ("^Row 4 .* short of a cell: Jo Smith, 50, 6, 12, 5", {}),
    "short_row_results": ("^Row 8 .* short of a cell: 18 Sep, Priya Nair Mei Chen, 3-1", {}),
    "ditto_marks": ("(?s)^Row 3 .* quote mark.* ditto", {}),
    "standings": ("table of totals", {}),
    "four_players": ("as in Ann/Bob", {}),
    "blank_hits": ("(?s)^Row 3 .*Joost.*Row 4 .*Ines.*Row 6 .*Kemal", {}),
    "one_stray_result": ("^Row 4 .* '0' in column 'Result'", {}),
    "level_score": ("^Row 3 .* level", {"drawn=True": "A>B B=C A>C", "drawn=False": "A>B B>C A>C"}),
    "winner_scored_less": ("^Row 3 .* scored less", {"scores=False": "A>B A>C"}),
    "no_header": (
        "",
        {"header=False, players=(1, 2), scores=(3, 4)": "Joost>Ines Ines>Kemal Kemal>Joost"},
    ),
    "standings_and_games": (
        "which table",
        {"sheet='Games', players=('Challenger', 'Defender'), result='Who won'": "A>B"},
    ),
}


def readers(name):
    (path,) = FOLDER.glob(f"{name}.*")
    return path, (read_batting if b"AB," in path.read_bytes()[:40] else read_matches, read_either)


def test_every_file_has_its_reading():
    assert {path.stem for path in FOLDER.iterdir()} == {*READINGS, *ERRORS}


@pytest.mark.parametrize("name", READINGS)
def test_read_rightly(name, summary):
    path, both = readers(name)
    for table in (read(path) for read in both):
        assert summary(table) == READINGS[name]
        assert name not in NOTES or NOTES[name] in "\n".join(table.attrs["report"])


@pytest.mark.parametrize("name", ERRORS)
def test_refused_with_advice_that_works(name, follow):
    (path, both), (message, advice) = readers(name), ERRORS[name]
    for read in both:
        assert follow(read, path, message) == advice
