# A small encoder on both EmotionX corpora, for a quarter of an hour on two cores.
architecture: bert
encoder: sentence-transformers/all-MiniLM-L12-v2
out: ../runs/emotionx-quick
data:
- ../downloads/emotionx/2019_Train_Friends.zip
- ../downloads/emotionx/2019_Train_EmotionPush.zip
tokens: [48, 16, 12]
frozen_layers: 4
epochs: 2
learning_rate: 1.5e-4
