"""The loops of the random field that NumPy cannot batch."""

cdef enum:  # as in bio.py, where each I follows its B
    BEGIN_SHORT = 1
    BEGIN_LONG = 3
    LABELS = 5

cdef double FAINT = 0.1


def propagate(const double[:, :, :, :] steps, double[:, :, :] states):
    """Fill in `states[run, token]` from the state and step before it, scaled to a sum of 1. The first is given."""
    cdef Py_ssize_t run, token, before, after, labels = states.shape[2]
    cdef double weight, total
    if (steps.shape[0], steps.shape[1], steps.shape[2], steps.shape[3]) != (
        states.shape[0], states.shape[1], labels, labels
    ):
        raise ValueError("the steps do not fit the states")
    for run in range(states.shape[0]):
        for token in range(1, states.shape[1]):
            total = 0
            for after in range(labels):
                weight = 0
                for before in range(labels):
                    weight += states[run, token - 1, before] * steps[run, token - 1, before, after]
                states[run, token, after] = weight
                total += weight
            for after in range(labels):
                states[run, token, after] /= total


def grow_spans(const double[:, :, :] joint, Py_ssize_t offset, list growing not None):
    """The spans that end in `joint`, whose first token is `offset`. `growing` holds those still open, before and after."""
    cdef Py_ssize_t token, first, label, before, other
    cdef double probability, longer, total
    cdef list ended = [], earlier
    if (joint.shape[1], joint.shape[2]) != (LABELS, LABELS):
        raise ValueError("the steps do not fit the labels")
    for token in range(joint.shape[0]):
        if growing:
            earlier = growing.copy()
            growing.clear()
            for first, label, probability in earlier:
                before = label if first == offset + token - 1 else label + 1
                total = 1e-300
                for other in range(LABELS):
                    total += joint[token, before, other]
                longer = probability * (joint[token, before, label + 1] / total)
                if probability - longer > FAINT:
                    ended.append((first, offset + token, label, probability - longer))
                if longer > FAINT:
                    growing.append((first, label, longer))
        for label in (BEGIN_SHORT, BEGIN_LONG):
            probability = 0
            for other in range(LABELS):
                probability += joint[token, other, label]
            if probability > FAINT:
                growing.append((offset + token, label, probability))
    return ended
