# The contextual BiLSTM on both EmotionX corpora.
architecture: bilstm
out: ../runs/emotionx-bilstm
data:
- ../downloads/emotionx/2019_Train_Friends.zip
- ../downloads/emotionx/2019_Train_EmotionPush.zip
tokens: [48, 16, 12]
epochs: 6
