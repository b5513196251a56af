"""The rules of `check`. Each function takes a `Review` and yields reports."""

from standsfor.review.rules.definitions import conflicting, defined_twice
from standsfor.review.rules.first_use import undefined, used_before_defined
from standsfor.review.rules.lists import list_mismatch
from standsfor.review.rules.spelling import inconsistent
from standsfor.review.rules.usage import long_form_reused, unused

FUNCTIONS = {
    "undefined": undefined,
    "used-before-defined": used_before_defined,
    "defined-twice": defined_twice,
    "conflicting": conflicting,
    "unused": unused,
    "long-form-reused": long_form_reused,
    "inconsistent": inconsistent,
    "list-mismatch": list_mismatch,
}
