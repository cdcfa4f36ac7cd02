"""Moving a model's weights towards its samples, by gradient descent on the cross entropy."""

from array import array

from pegbox import Chance
from pegbox_bots.learning.encoding import WIDTH, Encoding
from pegbox_bots.learning.model import Floats, Model
from pegbox_bots.learning.selfplay import ENTRIES, FIRST_LAYER, ROWS, Samples
from pegbox_bots.search.values import share_of_logit

_UNITS, _SLOPES, SCRATCH_ROWS = range(3)
# The first two are shared out among the patterns, and among the inputs that are on.
_TABLE_RATE, _INPUT_RATE, _HEAD_RATE = 1.5, 1.0, 0.01
_SPARE_INPUTS = 10  # so that the few of an empty board do not jump


def fit(
    encoding: Encoding,
    model: Model,
    samples: Samples,
    order: "array[int]",
    mirrors: "array[int]",
    scratch: Floats,
    rate: float,
    chance: Chance,
) -> None:
    """Learn once from each sample in `order`, at random, and at `rate` times the usual pace.

    `mirrors` holds the rows under each symmetry, of which the network sees one for each sample.
    """
    features, tables, inputs, heads = samples.features, model.tables, model.inputs, model.heads
    patterns, rows = len(encoding.origins), len(encoding.worths)
    for left in range(len(order), 0, -1):
        drawn = chance.below(left)
        sample, order[drawn] = order[drawn], order[left - 1]
        start = samples.starts[sample]
        entries = range(start + ENTRIES, start + ENTRIES + patterns)
        active = range(entries.stop, entries.stop + features[start + ROWS])
        mirror = chance.below(len(mirrors) // rows) * rows

        units, slopes = scratch[_UNITS, :WIDTH], scratch[_SLOPES, :WIDTH]
        units[:WIDTH] = slopes[:WIDTH] = 0
        for at in active:
            units[:WIDTH] += inputs[mirrors[mirror + features[at]], :WIDTH]
        units[:WIDTH] *= units > 0

        for output in range(encoding.outputs):
            layer = features[start + FIRST_LAYER] + output
            head, first = heads[layer % encoding.heads, :WIDTH], layer * encoding.entries
            logit = float((units * head).sum())
            for at in entries:
                logit += tables[first + features[at]]
            target = samples.targets[sample * encoding.outputs + output]
            step = rate * (target - share_of_logit(logit))
            for at in entries:
                tables[first + features[at]] += step * (_TABLE_RATE / patterns)
            slopes[:WIDTH] += head * step
            head[:WIDTH] += units * (step * _HEAD_RATE)

        slopes[:WIDTH] = slopes * (units > 0) * (_INPUT_RATE / (len(active) + _SPARE_INPUTS))
        for at in active:
            inputs[mirrors[mirror + features[at]], :WIDTH] += slopes
