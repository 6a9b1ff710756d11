"""Gives a reading to each message that the bot stored without one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rasa_emotion.detector import Detector
from rasa_emotion.mood import follow
from rasa_emotion.report.conversations import Conversation, Message

# Enough to keep all cores busy. One stream over the whole store would read ahead without bound
# where few messages need scoring.
STEPS_AT_ONCE = 2000


def scored(
    conversations: Iterable[Conversation], detector: Detector, *, rescore: bool = False
) -> Iterator[Conversation]:
    """The conversations, with the emotions that the classifier would have stored."""

    def needs_reading(message: Message) -> bool:
        return rescore or message.emotion is None

    for batch in _batches(conversations):
        messages = (message for conversation in batch for message in conversation.messages)
        readings = iter(detector.predict_many(m.window for m in filter(needs_reading, messages)))
        for conversation in batch:
            steps, previous = [], None
            for step in conversation.steps:
                if isinstance(step, Message):
                    if needs_reading(step):
                        emotion = follow(previous, next(readings), detector.card.mood_weights)
                        step = replace(step, emotion=emotion, was_stored=False)
                    previous = step.emotion
                steps.append(step)
            yield replace(conversation, steps=steps)


def _batches(conversations: Iterable[Conversation]) -> Iterator[list[Conversation]]:
    batch, steps = [], 0
    for conversation in conversations:
        batch.append(conversation)
        steps += len(conversation.steps)
        if steps >= STEPS_AT_ONCE:
            yield batch
            batch, steps = [], 0
    yield batch
