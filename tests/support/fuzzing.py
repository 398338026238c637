"""Strategies and sizes that the fuzz tests share."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st


def examples(count):
    """That many by default, and a hundred times as many with `--hypothesis-profile thorough`."""
    return settings(
        max_examples=count * settings().max_examples // 100, suppress_health_check=[HealthCheck.too_slow]
    )


def joined(pieces, most, least=0):
    """Text from pieces that mean something to a parser, which single characters seldom add up to."""
    return st.lists(st.sampled_from(pieces), min_size=least, max_size=most).map(pieces[0][:0].join)
