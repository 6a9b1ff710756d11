recipe: default.v1
assistant_id: shop_support
language: en

pipeline:
- name: WhitespaceTokenizer
- name: RegexEntityExtractor
- name: CountVectorsFeaturizer
  max_ngram: 2
- name: CountVectorsFeaturizer
  analyzer: char_wb
  min_ngram: 2
  max_ngram: 4
- name: LogisticRegressionClassifier
  max_iter: 300
- name: FallbackClassifier
  threshold: 0.3
  ambiguity_threshold: 0.02
- name: rasa_emotion.EmotionClassifier

policies:
- name: RulePolicy
- name: AugmentedMemoizationPolicy
  max_history: 6
# Trigger: whatever the intent, two angry messages in a row bring the offer of a person.
- name: rasa_emotion.EmotionPolicy
  triggers:
  - {emotion: angry, in_a_row: 2, action: utter_offer_human}
  hand_off:
    offer: utter_offer_human
    action: utter_hand_off
    declined: utter_carry_on
    request: request_human
