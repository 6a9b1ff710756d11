# Smetanin (2019). Put your copy of train.txt and dev.txt in training/data/emocontext/.
# The paper's tweets and Twitter vectors are not available: give your own with --distant and --vectors.
architecture: bilstm
out: ../runs/emocontext-bilstm-paper
data: ../data/emocontext/train.txt
dev: ../data/emocontext/dev.txt
tokens: [24, 24, 24]
pooling: last
batch_size: 200
learning_rate: 1e-3
epochs: 20
