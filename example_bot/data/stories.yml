version: "3.1"

stories:
- story: a calm customer hears the policy and takes the refund
  steps:
  - intent: request_refund
  - action: utter_refund_policy
  - intent: affirm
  - action: refund_form
  - active_loop: refund_form

- story: a calm customer hears the policy and keeps the item
  steps:
  - intent: request_refund
  - action: utter_refund_policy
  - intent: deny
  - action: utter_carry_on

# Path: the same intent, but nobody quotes the policy at an angry customer.
- story: an angry customer goes straight to the refund
  steps:
  - intent: request_refund
    entities:
    - emotion_angry
  - action: utter_refund_at_once
  - action: refund_form
  - active_loop: refund_form
