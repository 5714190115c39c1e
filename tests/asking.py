"""A talk with the journal, one reply at a time."""

from projections import converse


class Asking:
    """The questions, as one person at the table hears them."""

    def __init__(self, campaign):
        self.campaign, self.reply = campaign, None

    def types(self, *lines):
        for line in lines:
            self.reply = converse(self.campaign, line, after=self.reply)
        return self

    def asks(self, start):
        assert self.reply.question.startswith(start), self.reply.text
        return self

    def sees(self, text):
        assert text in " ".join(self.reply.text.split())
        return self
