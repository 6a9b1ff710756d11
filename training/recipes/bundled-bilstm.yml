# Train teacher.yml first, and copy the result to rasa_emotion/models/bilstm.
architecture: bilstm
credit: word vectors from all-MiniLM-L6-v2, Sentence Transformers (Apache-2.0)
out: ../runs/bundled-bilstm
tokens: [48, 20, 14]
batch_size: 128
epochs: 3
teacher: ../runs/teacher
dev: ../data/written-dev.jsonl
# Dev data: only the temperature and the biases are set on these.
calibrate_on:
- ../downloads/emotionx/2019_Train_EmotionPush.zip
- ../data/maia.jsonl
- ../data/written-dev.jsonl
label_mix: {neutral: 0.7, happy: 0.14, sad: 0.08, angry: 0.08}
data:
- path: ../data/written-support.jsonl
  teacher_share: 0
  credit: &written rasa_emotion, model-written and model-labelled (Apache-2.0)
- path: ../data/written-news.jsonl
  repeat: 1.2
  teacher_share: 0
  credit: *written
- path: ../data/written-softened.jsonl
  repeat: 0.7
  teacher_share: 0
  credit: *written
- path: ../data/written-casual.jsonl
  repeat: 0.7
  teacher_share: 0
  credit: *written
- path: ../data/written-pairs.jsonl
  teacher_share: 0
  credit: *written
- path: ../data/written-reworded.jsonl
  repeat: 0.5
  teacher_share: 0
  credit: *written
- path: ../data/written-shuffled.jsonl
  repeat: 0.7
  teacher_share: 0
  credit: *written
- path: ../data/written-emoji.jsonl
  teacher_share: 0
  credit: *written
- path: ../data/written-recombined.jsonl
  repeat: 0.5
  credit: *written
- path: ../data/convabuse-emotional.jsonl
  teacher_share: 0
  credit: &convabuse ConvAbuse, Cercas Curry et al. 2021 (CC BY 4.0), model-labelled
- path: ../data/convabuse-neutral.jsonl
  repeat: 0.5
  teacher_share: 0
  credit: *convabuse
- path: ../data/convabuse-unlabelled.jsonl
  credit: *convabuse
- path: ../data/dbdc3-emotional.jsonl
  teacher_share: 0
  credit: &dbdc3 DBDC3, Higashinaka et al. 2017 (MIT), model-labelled
- path: ../data/dbdc3-neutral.jsonl
  repeat: 0.5
  teacher_share: 0
  credit: *dbdc3
- path: ../data/dbdc3-unlabelled.jsonl
  credit: *dbdc3
- path: ../data/star-emotional.jsonl
  repeat: 1.5
  teacher_share: 0
  credit: &star STAR, Mosig et al. 2020 (MIT), model-labelled
- path: ../data/star-neutral.jsonl
  repeat: 0.35
  teacher_share: 0
  credit: *star
- path: ../data/star-unlabelled.jsonl
  credit: *star
- path: ../data/banking77-emotional.jsonl
  repeat: 1.5
  teacher_share: 0
  credit: &banking77 BANKING77, Casanueva et al. 2020 (CC BY 4.0), model-labelled
- path: ../data/banking77-neutral.jsonl
  repeat: 0.1
  teacher_share: 0
  credit: *banking77
- path: ../data/banking77-unlabelled.jsonl
  repeat: 0.1
  credit: *banking77
- path: ../data/goemotions.jsonl
  repeat: 0.4
  swap_context: 0.3
  teacher_share: 0.6
  credit: GoEmotions, Demszky et al. 2020 (CC BY 4.0)
- path: ../data/xed.jsonl
  repeat: 0.2
  swap_context: 0.3
  teacher_share: 0.8
  credit: XED, Öhman et al. 2020 (CC BY 4.0)
- path: ../data/multiwoz.jsonl
  repeat: 0.2
  teacher_share: 0
  credit: MultiWOZ, Budzianowski et al. 2018 (MIT), taken as neutral
- path: ../data/clinc150-train.jsonl
  repeat: 0.1
  swap_context: 0.2
  teacher_share: 0
  credit: CLINC150, Larson et al. 2019 (CC BY 3.0), taken as neutral
