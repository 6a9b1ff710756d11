import asyncio

from rasa.core.channels import CollectingOutputChannel

from tests.plugin.live import ANGRY, Chat, load_with_sql


def slot_events(chat, name):
    return [event for event in chat.events if event["event"] == "slot" and event["name"] == name]


def test_the_slot_does_not_pile_up_over_fifty_expired_sessions(desk_archive, tmp_path):
    chat = Chat(load_with_sql(desk_archive, tmp_path))
    domain = chat.agent.processor.domain
    domain.session_config = domain.session_config._replace(session_expiration_time=1e-9)
    chat.say("track 123", *[ANGRY] * 49)
    assert sum(event["event"] == "session_started" for event in chat.events) == 50
    assert len(slot_events(chat, "emotion")) == 50
    assert chat.tracker.get_slot("order_id") == "123"
    assert chat.message["emotion"]["streak"] == 1


def test_a_session_starts_without_the_last_ones_anger(desk):
    chat = Chat(desk)
    chat.say(f"track 123, {ANGRY}")
    assert chat.tracker.get_slot("emotion") == "angry"
    channel = CollectingOutputChannel()
    asyncio.run(desk.execute_action(chat.sender, "action_session_start", channel, None, None))
    assert chat.tracker.get_slot("emotion") is None
    assert chat.tracker.get_slot("order_id") == "123"
