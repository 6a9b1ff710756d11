# A bot that trains in seconds, with the awkward parts: slots that take any text or any "yes",
# stories of several turns, and a fallback for any other message.
recipe: default.v1
assistant_id: desk
language: en-US
pipeline:
- name: WhitespaceTokenizer
- name: RegexEntityExtractor
- name: KeywordIntentClassifier
- name: FallbackClassifier
- name: rasa_emotion.EmotionClassifier
policies:
- name: RulePolicy
- name: MemoizationPolicy
- name: rasa_emotion.EmotionPolicy
  triggers:
  - {emotion: angry, in_a_row: 2, action: utter_offer_human}
  - {emotion: sad, action: utter_comfort, cooldown: 2}
  hand_off:
    offer: utter_offer_human
    action: utter_hand_off
    request: request_human
