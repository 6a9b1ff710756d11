# The larger model whose readings both bundled models learn from. It is not shipped.
architecture: bert
encoder: sentence-transformers/all-MiniLM-L12-v2
credit: all-MiniLM-L12-v2, Sentence Transformers (Apache-2.0)
out: ../runs/teacher
tokens: [48, 20, 14]
frozen_layers: 2
learning_rate: 1.5e-4
batch_size: 40
epochs: 2
dev: ../data/written-dev.jsonl
data:
- path: ../data/written-support.jsonl
  credit: &written rasa_emotion, model-written and model-labelled (Apache-2.0)
- path: ../data/written-softened.jsonl
  repeat: 0.25
  credit: *written
- path: ../data/written-news.jsonl
  credit: *written
- path: ../data/written-casual.jsonl
  swap_context: 0.15
  credit: *written
- path: ../data/written-pairs.jsonl
  credit: *written
- path: ../data/convabuse-emotional.jsonl
  credit: &convabuse ConvAbuse, Cercas Curry et al. 2021 (CC BY 4.0), model-labelled
- path: ../data/convabuse-neutral.jsonl
  repeat: 0.35
  credit: *convabuse
- path: ../data/dbdc3-emotional.jsonl
  credit: &dbdc3 DBDC3, Higashinaka et al. 2017 (MIT), model-labelled
- path: ../data/dbdc3-neutral.jsonl
  repeat: 0.25
  credit: *dbdc3
- path: ../data/star-emotional.jsonl
  credit: &star STAR, Mosig et al. 2020 (MIT), model-labelled
- path: ../data/star-neutral.jsonl
  repeat: 0.25
  credit: *star
- path: ../data/banking77-emotional.jsonl
  credit: &banking77 BANKING77, Casanueva et al. 2020 (CC BY 4.0), model-labelled
- path: ../data/banking77-neutral.jsonl
  repeat: 0.15
  credit: *banking77
- path: ../data/goemotions.jsonl
  repeat: 0.2
  swap_context: 0.15
  credit: GoEmotions, Demszky et al. 2020 (CC BY 4.0)
- path: ../data/multiwoz.jsonl
  repeat: 0.12
  credit: MultiWOZ, Budzianowski et al. 2018 (MIT), taken as neutral
- path: ../data/clinc150-train.jsonl
  repeat: 0.03
  credit: CLINC150, Larson et al. 2019 (CC BY 3.0), taken as neutral
