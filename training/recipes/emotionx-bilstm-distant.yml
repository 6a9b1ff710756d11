# emotionx-bilstm.yml with distant supervision, for which GoEmotions stands in for the tweets.
architecture: bilstm
out: ../runs/emotionx-bilstm-distant
data:
- ../downloads/emotionx/2019_Train_Friends.zip
- ../downloads/emotionx/2019_Train_EmotionPush.zip
tokens: [48, 16, 12]
epochs: 6
distant: ../data/goemotions.jsonl
