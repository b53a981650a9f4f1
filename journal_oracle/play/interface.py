"""All of the engine that a built-in game may use. `journal_oracle.plugin` publishes a part of it."""

from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.tables.draw import not_drawn
from journal_oracle.campaign.tables.table import KeyedRow, row_for
from journal_oracle.play.amounts import require_between, roll_amount, take_amount_at, take_bonus
from journal_oracle.play.definitions import definition_table, find_definition, take_definition
from journal_oracle.play.describing import unreadable
from journal_oracle.play.matching import fitting
from journal_oracle.play.naming import claim_name
from journal_oracle.play.question_kinds import NEITHER, TABLE_NAMES, kind_of_question
from journal_oracle.play.question_options import SCENE, Question, read_question, read_scene
from journal_oracle.play.questions_asked import WRONG_QUESTION, latest_prompts
from journal_oracle.play.recalling import UNTRUE, UNTRUE_HEADLINE, story_around
from journal_oracle.play.stated_odds import Likelihood
from journal_oracle.play.story import story_so_far
from journal_oracle.play.turn import CannotAct, Subject, Turn, unknown
from journal_oracle.play.verb import Description, Game, Kind, Odds, Outcome, Pool, Template, Verb
from journal_oracle.play.verbs.move_notes import has_own_rules, problem_in_move, require_rows
from journal_oracle.play.verbs.own_moves import check_own_move, own_move_formula, own_move_odds, play_own_move
from journal_oracle.play.verbs.picking import even_odds, pick_one
from journal_oracle.play.verbs.tables import draw_from, table_odds
from journal_oracle.play.words import VERSUS, Token, Words
from journal_oracle.sheets.account import Account
from journal_oracle.sheets.display import faces
from journal_oracle.sheets.posting import CLOSED, TYPE

__all__ = [
    "CLOSED",
    "NEITHER",
    "SCENE",
    "TABLE_NAMES",
    "TYPE",
    "UNTRUE",
    "UNTRUE_HEADLINE",
    "VERSUS",
    "WRONG_QUESTION",
    "Account",
    "Campaign",
    "CannotAct",
    "Description",
    "Game",
    "KeyedRow",
    "Kind",
    "Likelihood",
    "Odds",
    "Outcome",
    "Pool",
    "Question",
    "Subject",
    "Template",
    "Token",
    "Turn",
    "Verb",
    "Words",
    "check_own_move",
    "claim_name",
    "definition_table",
    "draw_from",
    "even_odds",
    "faces",
    "find_definition",
    "fitting",
    "has_own_rules",
    "kind_of_question",
    "latest_prompts",
    "not_drawn",
    "own_move_formula",
    "own_move_odds",
    "pick_one",
    "play_own_move",
    "problem_in_move",
    "read_question",
    "read_scene",
    "require_between",
    "require_rows",
    "roll_amount",
    "row_for",
    "story_around",
    "story_so_far",
    "table_odds",
    "take_amount_at",
    "take_bonus",
    "take_definition",
    "unknown",
    "unreadable",
]
