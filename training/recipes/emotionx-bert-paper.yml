# Luo and Wang (2019): BERT-base on the utterance alone, with back-translations and data selection.
architecture: bert
encoder: google-bert/bert-base-uncased
out: ../runs/emotionx-bert-paper
data:
- ../downloads/emotionx/2019_Train_Friends.zip/friends.augmented.json
- ../downloads/emotionx/2019_Train_EmotionPush.zip/emotionpush.augmented.json
tokens: [64, 0, 0]
pooling: first
tune_embeddings: true
batch_size: 24
learning_rate: 2e-5
epochs: 4
back_translations: true
rows_per_label: 3000
soft_labels: false
