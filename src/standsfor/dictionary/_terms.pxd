# What all bags of terms share. Dictionary files depend on both numbers.

cdef enum:
    TERMS = 1 << 16
    RARITY_UNIT = 12  # Rarity is stored in twelfths of a nat, so that a byte holds it.
