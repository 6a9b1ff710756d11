version: "3.1"

# `rasa test` does not run the emotion model. A step with text tests the intent as usual; a step
# without text can state the emotion as an entity.
stories:
- story: track an order
  steps:
  - user: |
      hello
    intent: greet
  - action: utter_greet
  - user: |
      where the hell is my order, this is ridiculous
    intent: track_order
  - action: utter_looking_up
  - action: order_form
  - active_loop: order_form
  - user: |
      it's [1001](order_id)
    intent: give_order_id
  - action: order_form
  - active_loop: null
  - slot_was_set:
    - requested_slot: null
  - action: utter_order_status
  - user: |
      oh wonderful
    intent: react
  - action: utter_react

- story: a calm refund starts with the policy
  steps:
  - user: |
      could I have a refund?
    intent: request_refund
  - action: utter_refund_policy
  - intent: affirm
  - action: refund_form
  - active_loop: refund_form

- story: an angry refund skips the policy
  steps:
  - intent: request_refund
    entities:
    - emotion: angry
    - emotion_angry
  - action: utter_refund_at_once
  - action: refund_form
  - active_loop: refund_form

- story: two angry messages bring the offer of a person, who takes over
  steps:
  - intent: complain
    entities:
    - emotion: angry
  - action: utter_sorry
  - intent: track_order
    entities:
    - emotion: angry
  - action: utter_offer_human
  - intent: affirm
  - action: utter_hand_off

- story: a calm message breaks the streak
  steps:
  - intent: complain
    entities:
    - emotion: angry
  - action: utter_sorry
  - intent: ask_if_bot
    entities:
    - emotion: neutral
  - action: utter_i_am_a_bot
  - intent: complain
    entities:
    - emotion: angry
  - action: utter_sorry

- story: declining the offer returns to the form
  steps:
  - intent: track_order
    entities:
    - emotion: angry
  - action: utter_looking_up
  - action: order_form
  - active_loop: order_form
  - intent: complain
    entities:
    - emotion: angry
  - action: utter_offer_human
  - intent: deny
  - action: utter_carry_on
  - action: order_form
  - active_loop: order_form
