version: "3.1"
nlu:
- regex: order_id
  examples: |
    - \d{3}
- intent: greet
  examples: |
    - hello
- intent: track
  examples: |
    - track
- intent: report
  examples: |
    - report
- intent: survey
  examples: |
    - survey
- intent: request_human
  examples: |
    - human
- intent: restart
  examples: |
    - start over
- intent: complain
  examples: |
    - hate
    - idiot
- intent: affirm
  examples: |
    - yes
- intent: deny
  examples: |
    - no
- intent: inform
  examples: |
    - number [123](order_id)
