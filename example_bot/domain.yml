version: "3.1"

intents:
- greet
- goodbye
- affirm
- deny
- stop
- react
- complain
- ask_how_are_you
- ask_if_bot
- ask_what_you_do
- ask_delivery_times
- track_order
- give_order_id
- report_damage
- request_human
# Path: stories with this intent, and no others, can fork on anger.
- request_refund:
    use_entities: [emotion_angry]
    ignore_entities: []

entities:
- order_id:
    influence_conversation: false
- emotion:
    influence_conversation: false
- emotion_angry:
    influence_conversation: false

slots:
  # Tone: responses can depend on this slot. The second mapping resets it on a button press.
  emotion:
    type: text
    influence_conversation: false
    mappings:
    - type: from_entity
      entity: emotion
    - type: from_intent
      value: neutral
  order_id:
    type: text
    influence_conversation: false
    mappings:
    - type: from_entity
      entity: order_id
  refund_reason:
    type: text
    influence_conversation: false
    mappings:
    - type: from_text
      not_intent: stop
      conditions:
      - active_loop: refund_form
        requested_slot: refund_reason

forms:
  order_form:
    required_slots: [order_id]
  refund_form:
    required_slots: [order_id, refund_reason]

responses:
  utter_greet:
  - condition: &angry [{type: slot, name: emotion, value: angry}]
    text: Hello. It sounds as if something has gone wrong. Tell me, and I'll get on it.
  - condition: &sad [{type: slot, name: emotion, value: sad}]
    text: Hello. I'm sorry that things aren't going well. What can I do?
  - text: Hello! I can track an order, start a refund or find you a person.

  utter_goodbye:
  - condition: *angry
    text: Goodbye, and I'm sorry that we let you down today.
  - condition: &happy [{type: slot, name: emotion, value: happy}]
    text: It was a pleasure. Enjoy your day!
  - text: Goodbye!

  utter_react:
  - condition: *angry
    text: I know that's not what you wanted to hear, and I'm sorry. I can start a refund if you like.
  - condition: *sad
    text: I'm sorry, that is disappointing. I can start a refund if you like.
  - condition: *happy
    text: Glad to bring good news! Is there anything else I can do?
  - text: Is there anything else I can do?

  utter_sorry:
  - condition: *angry
    text: You have every right to be annoyed. Is it about a delivery or a refund?
  - condition: *sad
    text: I'm so sorry. Let's put it right. Is it about a delivery or a refund?
  - text: Thank you for telling us. Is it about a delivery or a refund?

  utter_looking_up:
  - condition: *angry
    text: I'm sorry you've had to chase this. Let me find it right now.
  - condition: *sad
    text: I'm sorry about the wait. Let's see where it is.
  - text: Sure, let's find it.

  utter_ask_order_id:
  - text: What's your order number? (Try 1001 or 1002.)

  # A real shop would look the order up in a custom action.
  utter_order_status:
  - condition: [{type: slot, name: order_id, value: "1001"}]
    text: Order 1001 is delayed again. It won't arrive for another two weeks.
  - condition: [{type: slot, name: order_id, value: "1002"}]
    text: Good news! Order 1002 is early, and arrives today.
  - text: Order {order_id} has left our warehouse, and should arrive within three days.

  utter_refund_policy:
  - text: You can return anything within 30 days. Shall I start a refund?
    buttons:
    - {title: "Yes", payload: /affirm}
    - {title: "No", payload: /deny}

  utter_refund_at_once:
  - text: I'm sorry it has come to this. I'll start your refund straight away.

  utter_ask_refund_reason:
  - text: In a few words, what went wrong with order {order_id}?

  utter_refund_started:
  - condition: *angry
    text: That should never have happened. Your refund for order {order_id} is on its way.
  - text: Done. Your refund for order {order_id} will reach you within five days.

  utter_damage:
  - condition: *sad
    text: Oh no, what a disappointment. We'll replace it for free.
  - text: I'm sorry about that. We replace damaged items for free.

  utter_offer_human:
  - text: I'd like to get this right for you. Would you like to talk to a person?

  utter_hand_off:
  - text: I'm passing you to a colleague, who can see our chat. (Type /restart to talk to me again.)

  utter_carry_on:
  - text: All right, let's carry on.

  utter_stopped:
  - text: No problem, I've stopped. What else can I do?

  utter_how_i_am:
  - text: Very well, thank you. What can I do for you?

  utter_i_am_a_bot:
  - text: I'm the shop's bot. Ask for a person whenever you like.

  utter_what_i_do:
  - text: I can track an order, start a refund or find you a person.

  utter_delivery_times:
  - text: Delivery takes three to five working days, and is free over $40.

  utter_default:
  - condition: *angry
    text: I'm sorry, I know this is frustrating. I can track an order, start a refund or find you a person.
  - text: Sorry, I didn't get that. I can track an order, start a refund or find you a person.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: true
