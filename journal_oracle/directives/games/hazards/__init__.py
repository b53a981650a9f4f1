"""Weird Hazards."""

from journal_oracle.directives.games.hazards import downtime, harms, hazard, introduction, moves
from journal_oracle.directives.verb import Game, Verb
from journal_oracle.rules.hazards.character import LAYOUT, new_character

GAME = Game(
    "hazards",
    (
        Verb(
            "hazard",
            "!hazard STANCE [RESISTANCE] [+N] [risk HARM] [vs FOE[/HAZARD] [disable]]",
            "Does something dangerous: 2d6 plus a Resistance. 10 or more succeeds. 7 to 9 succeeds and costs "
            "1, 2 or 3 Grit, for cautious, brash or reckless. 6 or less costs that and the harm you risked.",
            hazard.play,
            hazard.odds,
            hazard.WORDS,
            ("foe",),
        ),
        Verb(
            "move",
            "!move NAME [RESISTANCE]",
            'Rolls a Move from a note with "type: move".',
            moves.play,
            moves.odds,
            moves.WORDS,
            ("move",),
        ),
        Verb(
            "foe",
            "!foe NAME HAZARD HARM, …",
            "Brings in a foe with its hazards. With a known name alone, brings in a fresh one.",
            introduction.introduce,
            words=harms.HARM_WORDS,
            names=("foe",),
        ),
        Verb(
            "stabilize",
            "!stabilize",
            "Ends Critical Condition: each Resistance at -2 goes to -1.",
            downtime.stabilize,
        ),
        Verb("succumb", "!succumb", "Ends Critical Condition the other way: out of the game.", downtime.succumb),
        Verb(
            "advance",
            "!advance",
            "Ends an adventure: rolls for Scars, then restores Grit and Resistances.",
            downtime.advance,
            downtime.advance_odds,
        ),
    ),
    LAYOUT,
    new_character,
)
