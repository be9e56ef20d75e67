"""The first paper's CNN in PyTorch on one thread: training time, and single decisions a second."""
# PyTorch has no annotations on some of its functions.
# mypy: allow-untyped-calls
import time

import torch
from scipy.stats import chi2, ncx2

torch.set_num_threads(1)
torch.manual_seed(0)
K, N, PER_SNR, EPOCHS, BATCH = 10, 300, 2000, 30, 128
pd = torch.tensor([ncx2.sf(chi2.isf(0.1, N), N, N * 10 ** (db / 10)) for db in range(-16, -5)])
busy = torch.randint(2, (len(pd) * PER_SNR,))
p_one = torch.where(busy == 1, pd.repeat_interleave(PER_SNR), 0.1)
votes = (torch.rand(len(busy), K) < p_one[:, None]).float().view(-1, 1, 1, K)
net = torch.nn.Sequential(torch.nn.Conv2d(1, K, (1, 2)), torch.nn.ReLU(), torch.nn.Flatten(),
                          torch.nn.Linear(K * (K - 1), 2))
sgd = torch.optim.SGD(net.parameters(), lr=0.01, momentum=0.9)
schedule = torch.optim.lr_scheduler.StepLR(sgd, 10, 0.1)
start = time.process_time()
for _ in range(EPOCHS):
    for batch in torch.randperm(len(busy)).split(BATCH):
        sgd.zero_grad()
        torch.nn.functional.cross_entropy(net(votes[batch]), busy[batch]).backward()
        sgd.step()
    schedule.step()
train_s = time.process_time() - start
with torch.inference_mode():
    start = time.process_time()
    decisions = torch.tensor([int(net(votes[i:i + 1]).argmax()) for i in range(len(busy))])
    rate = len(busy) / (time.process_time() - start)
error = decisions[busy == 0].float().mean() + 1 - decisions[busy == 1].float().mean()
print(f"train_cpu_s={train_s:.3f} decisions_per_s={rate:.0f} pe={error:.4f}")
