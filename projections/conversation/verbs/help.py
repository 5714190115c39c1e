"""`help`."""

from journal.language.syntax import Arg, ParsedLine, verb
from journal.text import values
from projections.conversation.answers import Answer, saying
from projections.conversation.help import front_door, help_on
from projections.conversation.talk import Talk


@verb("help roll", topic=Arg("VERB|TOPIC", values.name))
def help_(talk: Talk, line: ParsedLine, topic: str | None = None) -> Answer:
    """Show the verbs of a first night, or explain a verb or a topic. `help all` lists them all."""
    lines = help_on(topic, talk.verbs, talk.place) if topic else front_door(talk.verbs, talk.place)
    return saying(lines, *lines)
