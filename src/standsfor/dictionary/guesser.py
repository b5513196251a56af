"""How likely each sense of a short form is in a text."""


class Context:
    def __init__(self, text):
        self.text = text


def chances(entries, senses, short_form, context):
    total = sum(sense.documents or 1 for sense in senses)
    return [(sense.documents or 1) / (total + 0.1) for sense in senses]
