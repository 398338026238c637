"""Masking what earlier rounds found, after it has left the diff."""

from collections.abc import Iterable

from jkz.review.record import Commits
from jkz.workspace.checkout import Checkout
from jkz.workspace.local import has_commit
from jkz.workspace.masked import MaskedCheckout


def masked_checkout(checkout: Checkout, leaked_in: Iterable[Commits]) -> MaskedCheckout:
    """With the secrets of those rounds masked too, as far as their commits are still at hand."""
    earlier = [
        Checkout(checkout.git_dir, commits.base, commits.head)
        for commits in leaked_in
        if has_commit(checkout.git_dir, commits.base) and has_commit(checkout.git_dir, commits.head)
    ]
    return MaskedCheckout(checkout, earlier)
