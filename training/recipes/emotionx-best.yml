# Our best for EmotionX: RoBERTa on three turns, with the annotators' votes as targets.
architecture: bert
encoder: FacebookAI/roberta-base
out: ../runs/emotionx-best
data:
- {path: ../downloads/emotionx/2019_Train_Friends.zip, repeat: 0.67}
- ../downloads/emotionx/2019_Train_EmotionPush.zip
dev_share: 0.06
tokens: [48, 16, 12]
frozen_layers: 3
learning_rate: 3e-5
epochs: 3
quantise: false
