"""Exact odds of a contest, without visiting each of its 6^35 rolls.

The order of a pool's dice does not matter, so each pool has at most 53,130 hands. Taken from the
weakest to the strongest, a hand dominates exactly those hands of the other pools that came before it.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations_with_replacement
from math import factorial, prod

from journal_oracle.rules.pools.contest import Result, Sizes, rank, succeeds, successes

# Net successes (the player's, less the opposition's) to the number of ways to roll them.
Ways = Counter[int]


def odds(sizes: Sizes) -> dict[Result, Fraction]:
    names = list(sizes)
    # In a full tie the earlier pool wins, so it has to come later.
    hands = sorted(
        (strength, -index, count, ways)
        for index, name in enumerate(names)
        for strength, count, ways in _hands(sizes[name])
    )
    beaten: list[Ways] = [Counter() for _ in names]
    found: Counter[Result] = Counter()
    for index, run in _runs(hands, opposing=len(names) - 1):
        others = [ways for other, ways in enumerate(beaten) if other != index]
        for net, ways in reduce(_combined, others, run).items():
            found[Result(succeeds(net, 0), names[index])] += ways
        beaten[index].update(run)
    total = 6 ** sum(sizes.values())
    results = [Result(success, name) for success in (True, False) for name in names]
    return {result: Fraction(found[result], total) for result in results if found[result]}


@cache
def _hands(size: int) -> list[tuple[list[int], int, int]]:
    """Each hand's rank, its successes, and the number of ways to roll it."""
    orders = [factorial(count) for count in range(size + 1)]
    return [
        (rank(hand), successes(hand), orders[size] // prod(orders[hand.count(face)] for face in set(hand)))
        for hand in combinations_with_replacement(range(1, 7), size)
    ]


def _runs(hands: list[tuple[list[int], int, int, int]], opposing: int) -> list[tuple[int, Ways]]:
    """Neighbouring hands of one pool beat the same hands, so they are counted together."""
    runs: list[tuple[int, Ways]] = []
    for _, negated_index, count, ways in hands:
        index = -negated_index
        if not runs or runs[-1][0] != index:
            runs.append((index, Counter()))
        runs[-1][1][-count if index == opposing else count] += ways
    return runs


def _combined(first: Ways, second: Ways) -> Ways:
    both: Ways = Counter()
    for net, ways in first.items():
        for other_net, other_ways in second.items():
            both[net + other_net] += ways * other_ways
    return both
