"""What became of a conversation after a trigger fired."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from enum import Enum

from rasa_emotion.report.conversations import Conversation, Firing, Message, Pause
from rasa_emotion.report.ranking import is_calm


class Outcome(Enum):
    RECOVERED = "mood recovered"
    STAYED_LOW = "mood stayed low"
    HANDED_OVER = "handed to a person"
    LEFT = "wrote no more"
    NOT_UPSET = "was not upset"


def outcomes(
    conversation: Conversation, upset: Collection[str]
) -> Iterator[tuple[Firing, Outcome]]:
    last_of = {type(step): index for index, step in enumerate(conversation.steps)}
    ends_calm = all(is_calm(last, upset) for last in conversation.emotions[-1:])
    emotion = None
    for index, step in enumerate(conversation.steps):
        if isinstance(step, Message):
            emotion = step.emotion
        elif isinstance(step, Firing):
            if last_of.get(Pause, -1) > index:
                yield step, Outcome.HANDED_OVER
            elif emotion is None or is_calm(emotion, upset):
                yield step, Outcome.NOT_UPSET
            elif last_of[Message] < index:
                yield step, Outcome.LEFT
            else:
                yield step, Outcome.RECOVERED if ends_calm else Outcome.STAYED_LOW
