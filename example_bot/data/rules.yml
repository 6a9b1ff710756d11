version: "3.1"

rules:
- rule: greet
  steps:
  - intent: greet
  - action: utter_greet

- rule: say goodbye
  steps:
  - intent: goodbye
  - action: utter_goodbye

- rule: answer a short reaction in its own tone
  steps:
  - intent: react
  - action: utter_react

- rule: take a complaint
  steps:
  - intent: complain
  - action: utter_sorry

- rule: say how I am
  steps:
  - intent: ask_how_are_you
  - action: utter_how_i_am

- rule: admit to being a bot
  steps:
  - intent: ask_if_bot
  - action: utter_i_am_a_bot

- rule: say what I do
  steps:
  - intent: ask_what_you_do
  - action: utter_what_i_do

- rule: give delivery times
  steps:
  - intent: ask_delivery_times
  - action: utter_delivery_times

- rule: start tracking an order
  condition:
  - active_loop: null
  steps:
  - intent: track_order
  - action: utter_looking_up
  - action: order_form
  - active_loop: order_form

- rule: track an order from its number alone
  condition:
  - active_loop: null
  steps:
  - intent: give_order_id
  - action: order_form
  - active_loop: order_form

- rule: give the order's status
  condition:
  - active_loop: order_form
  steps:
  - action: order_form
  - active_loop: null
  - slot_was_set:
    - requested_slot: null
  - action: utter_order_status

- rule: confirm the refund
  condition:
  - active_loop: refund_form
  steps:
  - action: refund_form
  - active_loop: null
  - slot_was_set:
    - requested_slot: null
  - action: utter_refund_started

- rule: keep asking for the number of an order to track
  condition:
  - active_loop: order_form
  steps:
  - intent: track_order
  - action: utter_looking_up
  - action: order_form
  - active_loop: order_form

- rule: switch from tracking to a refund
  condition:
  - active_loop: order_form
  steps:
  - intent: request_refund
  - action: refund_form
  - active_loop: refund_form

- rule: stop
  steps:
  - intent: stop
  - action: action_deactivate_loop
  - active_loop: null
  - action: utter_stopped

- rule: offer a person for a damaged item
  steps:
  - intent: report_damage
  - action: utter_damage
  - action: utter_offer_human

- rule: find a person on request
  steps:
  - intent: request_human
  - action: utter_hand_off

- rule: say that I did not understand
  steps:
  - intent: nlu_fallback
  - action: utter_default
