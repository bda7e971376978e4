"""Find the texts that are rewrites of each other.

A fake is often a genuine article with parts changed. A model that has seen one of the two gives
the other its label, so cross-validation that parts them does worse than guessing.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from verification.engine.flags.article_text import MOST_CHARACTERS
from verification.engine.flags.hashing import BITS, bag, token_codes
from verification.engine.text.words import words

_RUN = 4  # words
_STOCK_PHRASE = 6  # a run that more texts have says nothing about any two of them
_SHARED = 0.15  # of the longer text's runs


def rewrite_groups(texts: Sequence[str]) -> list[int]:
    """A number for each text, the same for texts that share much of their wording."""
    bags = [bag(token_codes(words(text[:MOST_CHARACTERS])), [_RUN]).ids for text in texts]
    sizes = np.array([len(ids) for ids in bags])
    ids = np.concatenate(bags)
    owners = np.repeat(np.arange(len(texts)), sizes)
    rare = np.bincount(ids, minlength=2**BITS)[ids] <= _STOCK_PHRASE
    present = sparse.csr_matrix(
        (np.ones(rare.sum()), (owners[rare], ids[rare])), shape=(len(texts), 2**BITS)
    )
    shared = (present @ present.T).tocoo()
    shared.data = shared.data > _SHARED * np.maximum(sizes[shared.row], sizes[shared.col])
    shared.eliminate_zeros()
    return [int(number) for number in connected_components(shared, directed=False)[1]]
