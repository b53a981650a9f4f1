"""What must already be so for something to be done.

A key is a list of verbs, each with its particle or preposition. In a statement, `{doer}` and `{target}`
stand for the subject and the object, and `{doer:be}` for the subject followed by that verb, in agreement.
`{within}` is "in" or "on", as suits the target.
"""

from journal_oracle.presuppositions.english import by_phrase

_IN_HARMS_WAY = "{doer:have} been in harm's way"

WITH_ANY_TARGET = by_phrase(
    {
        "find, locate, track down, dig up": "{target:be} somewhere within reach",
        "retake, regain, reclaim, recapture, recover, get back, win back, take back, steal back": (
            "{doer} once had {target}"
        ),
        "return to, go back to, come back to, get back to": "{doer:have} been to {target} before",
        "escape, escape from, break out of, break free of, break free from, get away from": (
            "{target:have} a hold on {doer}"
        ),
        "outrun, shake off, evade, elude, flee from, run from, hide from": "{target:be} a threat to {doer}",
        "quit, resign from, defect from": "{doer:belong} to {target}",
        "avenge": "{target:have} been wronged",
        "remember, recall, forget": "{doer:have} come across {target} before",
        "rescue, save, protect": "{target:be} in danger",
        "free, release, liberate, let go, set free": "{target:be} being held",
        "reach, get to, arrive at, arrive in, make it to": "{doer:be} on the way to {target}",
        "catch up with, catch up to, overtake": "{target:be} ahead of {doer}",
        "dodge, parry, deflect": "{target:be} aimed at {doer}",
    }
)
WITH_A_PERSON = by_phrase(
    {
        "wake, wake up, awaken, rouse": "{target:be} asleep",
        "heal, treat, bandage, patch up, stabilize, stabilise": "{target:be} hurt",
        "cure": "{target:be} sick",
        "revive, resuscitate": "{target:be} unconscious or dead",
        "resurrect, bury, mourn": "{target:be} dead",
        "kill, slay, murder, execute, assassinate, finish off, spare": "{target:be} alive",
        "knock out, stun, sedate": "{target:be} conscious",
        "untie, unbind, unchain, cut loose": "{target:be} tied up",
        "disarm": "{target:be} armed",
        "calm, calm down, soothe, comfort, reassure, appease": "{target:be} upset",
        "convince, persuade, talk down, win over": "{target:need} persuading",
        "stop, prevent, interrupt": "{target:be} trying to do something",
        "catch, capture, arrest, recapture": "{target:be} at large",
        "defeat, beat, overpower, fight, fight off": "{target:be} against {doer}",
        "see, hear, sense, smell": "{target:be} somewhere near {doer}",
        "spot, notice, detect": "{doer:be} unaware of {target} so far",
        "believe, doubt": "{target:have} told {doer} something",
        "forgive, pardon": "{target:have} done something wrong",
        "betray, double-cross, abandon, desert, turn on, sell out": "{doer:be} on the same side as {target}",
        "help, aid, assist": "{target:need} a hand",
        "follow, chase, pursue, tail, track": "{target:be} on the move",
        "obey, disobey, defy": "{target:have} given an order",
        "repay, pay back": "{doer:owe} {target} something",
        "sneak past, slip past, get past, sneak by, sneak up on, surprise, ambush, distract": (
            "{target:be} unaware of {doer} so far"
        ),
        "warn, alert": "{target:be} unaware of the danger",
        "trust, like, love, hate, fear, respect": "{doer:know} who {target:be}",
        "recognize, recognise, identify": "{doer:get} a good look at {target}",
        "bribe": "{target:have} something that {doer:want}",
        "answer, reply to, respond to": "{target:have} said something",
        "let in, let through, let pass": "{doer:control} the way through",
    }
)
WITH_A_THING = by_phrase(
    {
        "unlock, pick open": "{target:be} locked",
        "pick": "{target:be} engaged",
        "open, force open, pry open, kick open, kick in, kick down, break down, force": "{target:be} shut",
        "close, shut, seal, bar": "{target:be} open",
        "lock": "{target:have} some kind of lock",
        "reopen": "{target:have} been open before",
        "fix, repair, mend, patch, patch up, restore": "{target:be} broken",
        "break, smash, shatter, destroy, sabotage": "{target:be} in one piece",
        "light, ignite, kindle": "{target:be} unlit",
        "extinguish, put out, douse, snuff, snuff out, blow out": "{target:be} burning",
        "start, activate, turn on, switch on, power up": "{target:be} off",
        "deactivate, turn off, switch off, shut down, disable, disarm, defuse": "{target:be} active",
        "finish, complete, continue, resume, call off": "{target:have} already begun",
        "stop, halt, interrupt": "{target:be} under way",
        "decipher, decode, decrypt, translate": "{target:have} a meaning",
        "lift, dispel, revoke, undo": "{target:be} in force",
        "solve": "{target:have} a solution",
        "read": "{target:be} written in some language",
        "empty, drain, unload": "{target:have} something inside",
        "enter, break into, sneak into, get into, infiltrate, board": "{doer:be} outside {target}",
        "leave, exit, get out of": "{doer:be} {within} {target}",
        "cross": "{doer:need} to get to the other side of {target}",
        "uncover, unearth, expose": "{target:be} hidden",
        "hack, hack into, crack": "{target:be} secured",
        "accept, refuse, reject, decline, turn down": "{target:be} on offer",
        "recognize, recognise, identify": "{doer:get} a good look at {target}",
        "notice, spot, see, hear": "{target:be} somewhere near {doer}",
        "survive, withstand": "{target:be} a danger to {doer}",
        "win": "{doer:take} part in {target}",
        "pay, pay off, repay": "{target:be} owed",
    }
)
FOR_A_PERSON = by_phrase(
    {
        "wake, wake up, awaken, stir": "{doer:be} asleep",
        "fall asleep, doze off, pass out, faint": "{doer:be} awake",
        "come to, come round": "{doer:be} unconscious",
        "escape, get away, break free, break out, get out": "{doer:be} trapped or pursued",
        "survive, survive the night, pull through, live": "{doer:be} in danger",
        "die, bleed out, drown": "{doer:be} alive",
        "recover, heal, get better": "{doer:be} hurt or ill",
        "return, come back, get back": "{doer:have} gone away",
        "leave, depart, go away, walk away, stay, remain": "{doer:be} here",
        "arrive, show up, turn up, get there, get here": "{doer:be} on the way",
        "surrender, give up, give in, yield, back down, retreat, stand down": "{doer:be} putting up a fight",
        "flee, run, run away, run off, hide, panic": "{doer:have} something to fear",
        "agree, accept, refuse, decline, comply, cooperate": "{doer:have} been asked for something",
        "answer, reply, respond": "{doer:have} been spoken to",
        "confess, talk, crack": "{doer:have} something to tell",
        "apologize, apologise": "{doer:have} given offence",
        "attack, shoot, charge, strike, fight, fight back": "{doer:be} in a position to do harm",
        "hit, miss": "{doer:have} a target",
        "win, lose": "{doer:have} an opponent",
        "succeed, fail": "{doer:be} trying to do something",
        "calm down, relax": "{doer:be} upset",
        "stand up, get up": "{doer:be} down",
        "stop, slow down, halt": "{doer:be} moving or busy",
        "split up, separate, scatter": "{doer:be} together",
        "pay, pay up": "{doer:have} the means",
        "notice, see, hear": "{doer:be} near enough",
        "lie, tell the truth, bluff": "{doer:know} the facts",
        "buy it, fall for it, believe it": "{doer:have} been told a story",
        "get lost": "{doer:know} the way so far",
        "reunite": "{doer:have} been together before",
        "get caught": "{doer:be} at large",
        "get paid": "{doer:be} owed something",
    }
)
FOR_A_THING = by_phrase(
    {
        "wake, wake up, awaken, stir": "{doer:be} asleep",
        "open, budge, swing open": "{doer:be} shut",
        "close, shut, slam shut": "{doer:be} open",
        "unlock": "{doer:be} locked",
        "reopen": "{doer:have} been open before",
        "go out, burn out, gutter": "{doer:be} lit",
        "start, turn on, power up, activate, boot, boot up": "{doer:be} off",
        "shut down, turn off, power down, stall": "{doer:be} running",
        "break, snap, shatter, collapse, crack, give way": "{doer:be} in one piece",
        "hold": "{doer:be} under strain",
        "sink, capsize": "{doer:be} afloat",
        "land": "{doer:be} in the air",
        "melt, thaw": "{doer:be} solid",
        "stop, end, cease, continue, let up, die down, subside": "{doer:have} already begun",
        "wear off": "{doer:have} taken effect",
        "run out, last": "{doer:be} being used up",
        "arrive, dock": "{doer:be} on the way",
        "return, come back": "{doer:have} been here before",
        "work": "{doer:be} put to the test",
        "attack": "{doer:be} in a position to do harm",
    }
)
# For adjectives and participles after "be".
FOR_A_STATE = by_phrase(
    {
        "locked, unlocked": "{doer:have} some kind of lock",
        "dead": "{doer} used to be alive",
        "hurt, injured, wounded, poisoned, infected, unharmed": _IN_HARMS_WAY,
        "okay, ok, alright": _IN_HARMS_WAY,
        "home, at home": "{doer:have} a home",
        "loyal, faithful": "{doer:have} taken a side",
        "guilty, innocent": "there has been a crime",
        "hostile, friendly": "{doer:be} aware of who is here",
        "late, early, on time": "{doer:be} expected",
        "loaded": "{doer:take} ammunition",
        "lost": "{doer:be} trying to get somewhere",
        "back": "{doer:have} been away",
        "gone": "{doer} used to be here",
        "empty, full": "{doer:can} hold something",
    }
)
