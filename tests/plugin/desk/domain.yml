version: "3.1"
intents: [greet, track, report, survey, complain, affirm, deny, inform, request_human, remind]
entities:
- order_id: {influence_conversation: false}
- emotion: {influence_conversation: false}
- emotion_angry: {influence_conversation: false}
slots:
  emotion:
    type: text
    influence_conversation: false
    mappings:
    - {type: from_entity, entity: emotion}
    - {type: from_intent, value: neutral}
  order_id:
    type: text
    influence_conversation: false
    mappings:
    - {type: from_entity, entity: order_id}
  details:
    type: text
    influence_conversation: false
    mappings:
    - type: from_text
      conditions: [{active_loop: report_form, requested_slot: details}]
  agreed:
    type: bool
    influence_conversation: false
    mappings:
    - {type: from_intent, intent: affirm, value: true}
    - {type: from_intent, intent: deny, value: false}
forms:
  report_form:
    required_slots: [order_id, details]
responses:
  utter_greet:
  - text: Hello.
  utter_menu:
  - text: What do you need?
  utter_picture:
  - custom: {picture: logo.png}
  utter_status:
  - text: Order {order_id} is on its way.
  utter_ask_order_id:
  - text: Which order?
  utter_ask_details:
  - text: What happened?
  utter_reported:
  - text: Reported.
  utter_question:
  - text: One question?
  utter_thanks:
  - text: Thanks for answering.
  utter_sorry:
  - text: Sorry.
  utter_reminder:
  - text: Still there?
  utter_default:
  - text: Pardon?
  utter_offer_human:
  - text: A person?
  utter_hand_off:
  - text: Passing you on.
  utter_comfort:
  - text: There, there.
  utter_react:
  - text: I hear you.
session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: true
