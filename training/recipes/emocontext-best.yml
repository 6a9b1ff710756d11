# Our choice for EmoContext, carried over from EmotionX: we have no copy to tune on.
# Put your copy of train.txt and dev.txt in training/data/emocontext/.
architecture: bert
encoder: FacebookAI/roberta-base
out: ../runs/emocontext-best
data: ../data/emocontext/train.txt
dev: ../data/emocontext/dev.txt
tokens: [32, 16, 16]
frozen_layers: 4
learning_rate: 4e-5
epochs: 2
# Half of the training file is `others`, and 85% of the test file.
label_mix: {neutral: 0.85, happy: 0.05, sad: 0.05, angry: 0.05}
