import pytest
from hypothesis import given
from hypothesis import strategies as st
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_emotion.labels import LABELS
from rasa_emotion.plugin.wiring.guard import unsafe_wiring

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def quiet(name):
    return {name: {"influence_conversation": False}}


def messages(entity="emotion", **domain):
    return unsafe_wiring(Domain.from_dict(domain), entity, LABELS)


def test_an_intent_may_opt_into_a_label():
    intent = {"complain": {"use_entities": ["emotion_angry"], "ignore_entities": []}}
    assert messages(intents=[intent], entities=[quiet("emotion"), quiet("emotion_angry")]) == []


def test_the_bots_own_entity_is_no_fault_when_ours_has_another_name():
    assert messages("feeling", entities=["emotion", "emotion_angry", quiet("feeling")]) == []


def test_each_fault_has_a_message_of_its_own():
    slot = {"type": "bool", "mappings": [{"type": "from_entity", "entity": "emotion_sad"}]}
    found = messages(entities=["emotion", "emotion_sad"], slots={"is_sad": slot})
    assert [message.split("'")[1] for message in found] == ["emotion", "emotion_sad", "is_sad"]
    assert all("influence_conversation: false" in message for message in found)


@given(
    entities=st.sampled_from([[], ["emotion"], [quiet("emotion")]]),
    use=st.sampled_from([True, [], ["other"], ["emotion"]]),
    ignore=st.sampled_from([{}, {"ignore_entities": []}, {"ignore_entities": ["emotion"]}]),
)
def test_the_guard_speaks_if_rasas_policies_would_see_the_entity(entities, use, ignore):
    intents = [{"greet": {"use_entities": use, **ignore}}]
    domain = Domain.from_dict({"intents": intents, "entities": ["other", *entities]})

    def state(intent, found):
        message = UserUttered("hi", {"name": intent}, found)
        return domain.get_active_state(DialogueStateTracker.from_events("user", [message]))

    ours = [{"entity": "emotion", "value": "angry"}]
    is_seen = any(state(intent, ours) != state(intent, []) for intent in domain.intents)
    assert bool(unsafe_wiring(domain, "emotion", LABELS)) == is_seen
