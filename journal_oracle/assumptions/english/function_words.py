"""The closed classes: the small words that give a sentence its shape."""

from journal_oracle.assumptions.english import phrase_table, table

BE = table("am is are was were")
DO = table("do does did")
HAVE = table("have has had")
MODALS = table("can could will would shall should may might must")
AUXILIARIES = BE | DO | HAVE | MODALS
PAST_AUXILIARIES = table("was were did had")
PLURAL_AUXILIARIES = table("are were do have")
SINGULAR_AUXILIARIES = table("is was does has")

OWNERS = {"my": "I", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we", "their": "they"}
OBJECT_CASE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
SUBJECT_CASE = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
PERSONAL_PRONOUNS = table("i me you he him she her it we us they them")
DEMONSTRATIVES = table("this that these those")
INDEFINITE_PRONOUNS = table("""
    anyone anybody anything someone somebody something everyone everybody everything nobody nothing none
""")
REFLEXIVES = table("myself yourself himself herself itself ourselves yourselves themselves")
PRONOUNS = PERSONAL_PRONOUNS | INDEFINITE_PRONOUNS | REFLEXIVES | table("yours hers ours theirs")
PLURAL_PRONOUNS = table("we us they them you these those both all many several few")

NUMBERS = table("""
    one two three four five six seven eight nine ten eleven twelve thirteen twenty thirty forty fifty hundred
    thousand dozen
""")
QUANTIFIERS = table("""
    any some no every each all both either neither another enough more most many much several few less fewer
    half
""")
DETERMINERS = table("the a an") | DEMONSTRATIVES | QUANTIFIERS | frozenset(OWNERS)
OBJECT_STARTS = DETERMINERS | PRONOUNS | {""}  # The empty key is a name's.

PARTICLES = table("up down out off away back over around in on through along past by across apart aside")
PREPOSITIONS = (PARTICLES - table("back away apart aside")) | table("""
    aboard about above after against alongside amid among amongst as at atop before behind below beneath
    beside besides between beyond despite during except for from inside into like near of onto outside per
    since than throughout till to toward towards under underneath unlike until upon via with within without
    worth
""")
CONJUNCTIONS = table("and or but nor so then")
RELATIVE_PRONOUNS = table("who whom that which where whose")
WH_WORDS = table("who whom what which where why how when whose")

# Words that open a clause which holds whether the answer is Yes or No, and words that do not.
ASSUMING_LINKS = phrase_table("""
    before, after, while, whilst, when, since, until, till, because, once, although, though, as, whenever,
    as soon as, now that, even though, by the time, given that, the moment, even after, even when, even as,
    just as, just before, just after, right before, right after, despite the fact that, seeing as
""")
SUPPOSING_LINKS = phrase_table("""
    if, unless, whether, even if, only if, as if, as though, in case, as long as, so that, assuming,
    supposing, provided, lest
""")

# Adverbs that may stand between a subject and its verb, and that no statement repeats.
SENTENCE_ADVERBS = table("""
    still also even ever never not really actually just already finally only now perhaps maybe probably
    possibly truly simply then again yet too anymore eventually somehow currently always indeed honestly
    definitely immediately suddenly anyway instead
""")
ADVERBS = SENTENCE_ADVERBS | table("""
    here there nearby somewhere anywhere everywhere nowhere elsewhere today tonight tomorrow yesterday soon
    later earlier ago ahead away aside apart together alone very quite rather almost else overnight upstairs
    downstairs outdoors indoors forward forwards backwards overhead twice often sometimes afterwards abroad
    ashore aloud forever underground underwater altogether
""")
FUNCTION_WORDS = (
    AUXILIARIES
    | PRONOUNS
    | DETERMINERS
    | PREPOSITIONS
    | CONJUNCTIONS
    | WH_WORDS
    | ADVERBS
    | table("be been being if unless whether because while whilst although though once whenever 's , whoever")
)

OPENERS = phrase_table("""
    so, ok, okay, and, but, well, now, then, also, oh, hmm, hm, um, wait, right, alright, hey, oracle, anyway,
    maybe, perhaps, first, finally, meanwhile, actually, i wonder, by the way, please, or, yes, lol,
    on the other hand, in any case, in that case, by the same token, for the record, just to be sure, quick question
""")
CLOSERS = phrase_table("""
    by the way, or not, or what, at all, by any chance, after all, then, though, please, perhaps, maybe,
    i wonder, i guess, i hope, or something, by chance, for once, at last, at least
""")
CLOSERS_AFTER_COMMA = table("right yes no yeah eh huh correct okay ok")
