"""The head: a small U-Net from a pair's cues to the log-odds of added, removed, and a boundary between objects."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def convolution(inputs: int, outputs: int, side: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (side // 2)
    layer = nn.Conv2d(inputs, outputs, side, stride, padding, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Head(nn.Module):
    """It also sees each cue's mean over the frame, since blur and lighting raise a whole map."""

    def __init__(self, mean: Tensor, deviation: Tensor, width: int = 32) -> None:
        super().__init__()
        self.register_buffer("mean", mean.view(1, -1, 1, 1))
        self.register_buffer("deviation", deviation.view(1, -1, 1, 1))
        wide = 3 * width // 2
        self.cells = nn.Conv2d(len(mean), 2 * width, 1)
        self.level = nn.Conv2d(len(mean), 2 * width, 1)
        self.fine = nn.Sequential(convolution(2 * width, width, 1), convolution(width, width))
        self.middle = nn.Sequential(convolution(width, wide, stride=2), convolution(wide, wide))
        self.coarse = nn.Sequential(convolution(wide, wide, stride=2), convolution(wide, wide, dilation=2))
        self.up = convolution(wide, width)
        self.out = nn.Sequential(convolution(width, width), nn.Conv2d(width, 3, 1))
        nn.init.constant_(self.out[1].bias, -4)

    def forward(self, cues: Tensor) -> Tensor:
        """The first cue is the share of each cell that both pictures show."""
        valid, x = cues[:, :1], (cues - self.mean) / self.deviation
        level = (x * valid).mean((2, 3), keepdim=True) / (valid.mean((2, 3), keepdim=True) + 1e-3)
        fine = self.fine((self.cells(x) + self.level(level)).relu())
        middle = self.middle(fine)
        middle = self.up(middle + functional.interpolate(self.coarse(middle), middle.shape[2:]))
        return self.out(fine + functional.interpolate(middle, fine.shape[2:]))


class Calibrated(nn.Module):
    """A head's chances. `offset` calibrates its log-odds."""

    def __init__(self, first: Head) -> None:
        super().__init__()
        self.first = first
        self.register_buffer("offset", torch.zeros(1, 3, 1, 1))

    def logits(self, cues: Tensor) -> Tensor:
        return self.first(cues) + self.offset

    def forward(self, cues: Tensor) -> Tensor:
        return self.logits(cues).sigmoid().contiguous()


class Ensemble(Calibrated):
    """The mean log-odds of two heads, of which the second sees the pair turned by half."""

    def __init__(self, first: Head, second: Head) -> None:
        super().__init__(first)
        self.second = second

    def logits(self, cues: Tensor) -> Tensor:
        return (self.first(cues) + self.second(cues.flip(2, 3)).flip(2, 3)) / 2 + self.offset
