version: "3.1"
rules:
- rule: greet in several messages
  steps:
  - intent: greet
  - action: utter_greet
  - action: utter_picture
  - action: utter_menu
- rule: track
  steps:
  - intent: track
  - action: utter_status
- rule: apologise
  steps:
  - intent: complain
  - action: utter_sorry
- rule: remind
  steps:
  - intent: remind
  - action: utter_reminder
stories:
- story: a survey, which only an unbroken history can finish
  steps:
  - intent: survey
  - action: utter_question
  - intent: affirm
  - action: utter_thanks
- story: a report, which only an unbroken history can finish
  steps:
  - intent: report
  - action: report_form
  - active_loop: report_form
  - active_loop: null
  - action: utter_reported
