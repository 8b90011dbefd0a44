#!/usr/bin/env python3
"""Writes the weightless TorchScript graphs in models/graphs. Needs scripts/requirements.txt.

Every graph has two methods. `load` takes the weights and packs them once. `forward` takes a batch of
8-bit BGR pictures, as (picture, row, column, channel), and returns float32 features in the same order.
"""

import io
import zipfile
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

GRAPHS = Path(__file__).resolve().parents[1] / "models" / "graphs"


def normalise(pixels: Tensor) -> Tensor:
    """ImageNet's statistics. The result is channels-last in memory, which oneDNN is fastest on."""
    mean = torch.tensor([123.675, 116.28, 103.53], device=pixels.device)
    deviation = torch.tensor([58.395, 57.12, 57.375], device=pixels.device)
    return ((pixels.flip(3).float() - mean) / deviation).permute(0, 3, 1, 2)


def pool(x: Tensor) -> Tensor:
    """max_pool2d refuses channels-last bytes; the maximum of strided slices takes any type."""
    x = x[:, :, : x.size(2) // 2 * 2, : x.size(3) // 2 * 2]
    x = torch.maximum(x[:, :, 0::2], x[:, :, 1::2])
    return torch.maximum(x[:, :, :, 0::2], x[:, :, :, 1::2])


class Vgg(nn.Module):
    """Plain operators, for any processor and for CUDA."""

    weights: list[Tensor]
    biases: list[Tensor]
    blocks: list[int]

    def __init__(self) -> None:
        super().__init__()
        self.weights = []
        self.biases = []
        self.blocks = []

    def pack(self, sample: Tensor) -> None:
        pass

    def encode(self, x: Tensor) -> Tensor:
        return x

    def convolve(self, x: Tensor, layer: int) -> Tensor:
        return torch.conv2d(x, self.weights[layer], self.biases[layer], [1, 1], [1, 1]).relu_()

    def decode(self, x: Tensor, layer: int) -> Tensor:
        return x.float()

    @torch.jit.export
    def load(self, tensors: list[Tensor], blocks: Tensor, sample: Tensor) -> Tensor:
        """`tensors` alternates weight and bias, `blocks` counts each block's layers, `sample` calibrates."""
        self.weights = [tensor.clone() for tensor in tensors[0::2]]
        self.biases = [tensor.clone() for tensor in tensors[1::2]]
        self.blocks = [int(size) for size in blocks]
        self.pack(sample)
        return blocks

    def forward(self, pixels: Tensor, taps: Tensor) -> list[Tensor]:
        """Tap 2b is the last convolution of block b, and tap 2b + 1 is its pooling. Taps ascend."""
        wanted = [int(tap) for tap in taps]
        found: list[Tensor] = []
        x = self.encode(normalise(pixels))
        layer = 0
        for tap in range(wanted[-1] + 1):
            if tap % 2 == 1:
                x = pool(x)
            else:
                for _ in range(self.blocks[tap // 2]):
                    x = self.convolve(x, layer)
                    layer += 1
            if tap in wanted:
                found.append(self.decode(x, layer - 1).permute(0, 2, 3, 1).contiguous())
        return found


class FusedVgg(Vgg):
    """oneDNN's convolution with the ReLU fused in, on weights laid out once."""

    def __init__(self, dtype: torch.dtype) -> None:
        super().__init__()
        self.like = torch.zeros(1, dtype=dtype)

    def pack(self, sample: Tensor) -> None:
        for layer in range(len(self.weights)):
            weight = self.weights[layer].to(self.like.dtype).contiguous(memory_format=torch.channels_last)
            self.weights[layer] = torch.ops.mkldnn._reorder_convolution_weight(
                weight, [1, 1], [1, 1], [1, 1], 1, [1, weight.size(1), 72, 128]
            )
            self.biases[layer] = self.biases[layer].to(self.like.dtype)

    def encode(self, x: Tensor) -> Tensor:
        return x.to(self.like.dtype)

    def convolve(self, x: Tensor, layer: int) -> Tensor:
        y: Tensor = torch.ops.mkldnn._convolution_pointwise(
            x, self.weights[layer], self.biases[layer], [1, 1], [1, 1], [1, 1], 1, "relu", [], ""
        )
        return y


class QuantisedVgg(Vgg):
    """8-bit activations. Weights keep to 7 bits, or the sums saturate on processors without VNNI."""

    # TorchScript reads only a class's own annotations, so the inherited ones are repeated.
    weights: list[Tensor]
    biases: list[Tensor]
    blocks: list[int]
    steps: list[Tensor]
    zeros: list[Tensor]
    scales: list[float]

    def __init__(self) -> None:
        super().__init__()
        self.steps = []
        self.zeros = []
        self.scales = [2.65 / 255]  # of each layer's input; the first covers the normalised pixels

    def pack(self, sample: Tensor) -> None:
        # The first layer's input is signed. Its two signs go in as separate channels, so that every layer
        # reads unsigned bytes whose zero is zero, which is oneDNN's fast case.
        self.weights[0] = torch.cat([self.weights[0], -self.weights[0]], 1)
        x = self.encode(normalise(sample)).float() * self.scales[0]
        layer = 0
        for size in self.blocks:
            for _ in range(size):
                weight = self.weights[layer]
                x = torch.conv2d(x.contiguous(), weight, self.biases[layer], [1, 1], [1, 1]).relu_()
                # The sample's hard edges excite the shallow layers more than photographs do.
                headroom = 0.7 if layer < 7 else 1.0
                self.scales.append(max(float(x.max()) * headroom, 1e-6) / 255)
                step = weight.abs().amax([1, 2, 3]).clamp_min(1e-12) / 63
                # Rounding running sums keeps each kernel's sum, and with it the response to a flat wall.
                sums = (weight.flatten(2) / step.view(-1, 1, 1)).cumsum(2).round_()
                levels = torch.diff(sums, dim=2, prepend=sums[:, :, :1] * 0).view_as(weight).to(torch.int8)
                self.weights[layer] = torch.ops.onednn.qconv_prepack(
                    levels, step, self.scales[layer], 0, [1, 1], [1, 1], [1, 1], 1, [1, weight.size(1), 72, 128]
                )
                self.steps.append(step)
                self.zeros.append(torch.zeros(step.size(0), dtype=torch.int64))
                layer += 1
            x = pool(x)

    def encode(self, x: Tensor) -> Tensor:
        levels = (x / self.scales[0]).round_().permute(0, 2, 3, 1)
        return torch.cat([levels, -levels], 3).clamp_(0, 255).to(torch.uint8).permute(0, 3, 1, 2)

    def convolve(self, x: Tensor, layer: int) -> Tensor:
        y: Tensor = torch.ops.onednn.qconv2d_pointwise(
            x, self.scales[layer], 0, self.weights[layer], self.steps[layer], self.zeros[layer], self.biases[layer],
            [1, 1], [1, 1], [1, 1], 1, self.scales[layer + 1], 0, None, "relu", [], "",
        )  # fmt: skip
        return y

    def decode(self, x: Tensor, layer: int) -> Tensor:
        return x.float().mul_(self.scales[layer + 1])


class Dino(nn.Module):
    """DINOv2 on plain operators. `forward` gives one feature per patch of 14 by 14 pixels."""

    embedding: list[Tensor]
    norms: list[Tensor]
    weights: list[Tensor]
    biases: list[Tensor]

    def __init__(self, dtype: torch.dtype) -> None:
        super().__init__()
        self.like = torch.zeros(1, dtype=dtype)
        self.embedding = []
        self.norms = []
        self.weights = []
        self.biases = []

    def add_linear(self, weight: Tensor, bias: Tensor) -> None:
        self.weights.append(weight.to(self.like.dtype, copy=True))
        self.biases.append(bias.to(self.like.dtype, copy=True))

    def linear(self, x: Tensor, index: int, gelu: bool) -> Tensor:
        y = functional.linear(x, self.weights[index], self.biases[index])
        return functional.gelu(y) if gelu else y

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        return functional.scaled_dot_product_attention(query, key, value)

    def feed(self, x: Tensor, block: int, second: int) -> Tensor:
        """A block's first or second norm, and the linear layer after it."""
        return self.linear(self.norm(x, 2 * block + second), 4 * block + 1 + 2 * second, second == 1)

    def perceive(self, x: Tensor, block: int) -> Tensor:
        """A block's two-layer perceptron."""
        return self.linear(self.feed(x, block, 1), 4 * block + 4, False)

    def calibrate(self, sample: Tensor) -> None:
        pass

    def norm(self, x: Tensor, index: int) -> Tensor:
        y = functional.layer_norm(x, [x.size(2)], self.norms[2 * index], self.norms[2 * index + 1], 1e-6)
        return y.to(self.like.dtype)

    @torch.jit.export
    def load(self, tensors: list[Tensor], sample: Tensor) -> Tensor:
        """`tensors` is in the order of Architecture.java: 4 of the embedding, 18 a block, 2 of the last norm."""
        token, positions = tensors[0], tensors[1]
        grid = positions[:, 1:].reshape(1, 37, 37, -1).permute(0, 3, 1, 2)
        self.embedding = [token + positions[:, :1], grid.clone()]
        self.add_linear(tensors[2].flatten(1), tensors[3])
        for start in range(4, len(tensors) - 2, 18):
            t = tensors[start : start + 18]
            self.norms += [t[0].clone(), t[1].clone(), t[11].clone(), t[12].clone()]
            self.add_linear(torch.cat([t[2], t[4], t[6]]), torch.cat([t[3], t[5], t[7]]))
            self.add_linear(t[8] * t[10].unsqueeze(1), t[9] * t[10])  # the layer scale, folded in
            self.add_linear(t[13], t[14])
            self.add_linear(t[15] * t[17].unsqueeze(1), t[16] * t[17])
        self.norms += [tensors[-2].clone(), tensors[-1].clone()]
        self.calibrate(sample)
        return token

    def forward(self, pixels: Tensor, taps: Tensor) -> list[Tensor]:
        """Tap b is the result of block b, counted from 1, under the last norm. Taps ascend."""
        wanted = [int(tap) for tap in taps]
        found: list[Tensor] = []
        count, rows, columns = pixels.size(0), pixels.size(1) // 14, pixels.size(2) // 14
        patches = normalise(pixels).reshape(count, 3, rows, 14, columns, 14).permute(0, 2, 4, 1, 3, 5)
        x = self.linear(patches.reshape(count, rows * columns, -1).to(self.like.dtype), 0, False).float()
        # functional.interpolate would compile to operators that are newer than the PyTorch that DJL loads.
        positions = torch.ops.aten.upsample_bicubic2d(self.embedding[1], [rows, columns], False, None)
        x = torch.cat([self.embedding[0].expand(count, 1, -1), x + positions.flatten(2).transpose(1, 2)], 1)
        for block in range(wanted[-1]):
            heads = self.feed(x, block, 0).view(count, x.size(1), 3, -1, 64).permute(2, 0, 3, 1, 4)
            attended = self.attend(heads[0], heads[1], heads[2])
            x += self.linear(attended.transpose(1, 2).flatten(2), 4 * block + 2, False)
            x += self.perceive(x, block)
            if block + 1 in wanted:
                tokens = self.norm(x, len(self.norms) // 2 - 1)[:, 1:]
                found.append(tokens.float().reshape(count, rows, columns, -1).contiguous())
        return found


class FusedDino(Dino):
    """oneDNN's linear layers with the GELU fused in, on weights laid out once."""

    def add_linear(self, weight: Tensor, bias: Tensor) -> None:
        self.weights.append(torch.ops.mkldnn._reorder_linear_weight(weight.to(self.like.dtype), 256))
        self.biases.append(bias.to(self.like.dtype, copy=True))

    def linear(self, x: Tensor, index: int, gelu: bool) -> Tensor:
        y: Tensor = torch.ops.mkldnn._linear_pointwise(
            x, self.weights[index], self.biases[index], "gelu" if gelu else "none", [], "none" if gelu else ""
        )
        return y

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """PyTorch's own attention goes through MKL, which is far slower than oneDNN on AMD's processors."""
        if query.size(2) > 2048:  # It does not keep every score in memory, though.
            return functional.scaled_dot_product_attention(query, key, value)
        heads = [  # One head's scores fit into the processor's cache.
            product(torch.softmax(product(q / 8, k), -1), v.t())
            for q, k, v in zip(query.flatten(0, 1), key.flatten(0, 1), value.flatten(0, 1))  # noqa: B905
        ]
        return torch.stack(heads).view_as(query)


def product(rows: Tensor, columns: Tensor) -> Tensor:
    y: Tensor = torch.ops.mkldnn._linear_pointwise(rows, columns.contiguous(), None, "none", [], "")
    return y


class QuantisedDino(FusedDino):
    """The perceptrons and the attention's inputs in 8 bits, with ranges taken from the calibration sample.

    After a norm, a few channels are far larger than the rest. So each has its own range there, which is
    folded into the norm and the weights.
    """

    embedding: list[Tensor]
    norms: list[Tensor]
    weights: list[Tensor]
    biases: list[Tensor]
    steps: dict[int, Tensor]
    hidden: dict[int, float]

    def __init__(self, dtype: torch.dtype) -> None:
        super().__init__(dtype)
        self.wide_blocks = 3  # The first perceptrons' hidden layers have too wide a range for bytes.
        self.steps = {}
        self.hidden = {}  # the step of each perceptron's hidden layer
        self.zeros = torch.zeros(1536, dtype=torch.int64)

    def add_linear(self, weight: Tensor, bias: Tensor) -> None:
        layer = len(self.weights)
        quantised = layer % 2 == 1 or (layer % 4 == 0 and layer > 4 * self.wide_blocks)
        packed = weight if quantised else torch.ops.mkldnn._reorder_linear_weight(weight.to(self.like.dtype), 256)
        self.weights.append(packed)
        self.biases.append(bias if quantised else bias.to(self.like.dtype, copy=True))

    def calibrate(self, sample: Tensor) -> None:
        self.forward(sample, torch.tensor([len(self.weights) // 4]))

    def quantise(self, layer: int, weight: Tensor, offset: Tensor, zero: int) -> None:
        """`zero` is the input's. Taking it off the bias here is faster than leaving it to oneDNN."""
        step = weight.abs().amax(1).clamp_min(1e-12) / 63
        levels = (weight / step.unsqueeze(1)).round_()
        self.weights[layer] = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), [448, weight.size(1)])
        self.biases[layer] = self.biases[layer] + offset - zero * step * levels.sum(1)
        self.steps[layer] = step

    def multiply(self, levels: Tensor, layer: int, gelu: bool, step: float, dtype: torch.dtype | None) -> Tensor:
        """Without a `dtype`, the result is in bytes of this `step`."""
        y: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, self.weights[layer], self.steps[layer], self.zeros[: self.steps[layer].size(0)],
            self.biases[layer], step, gelu_zero(step) if dtype is None else 0, dtype,
            "gelu" if gelu else "none", [], "none" if gelu else "",
        )  # fmt: skip
        return y

    def levels(self, x: Tensor, norm: int) -> Tensor:
        """A norm's result in bytes. The first call prepares the layer that reads them."""
        layer = 2 * norm + 1
        if layer not in self.steps:
            plain = functional.layer_norm(x, [x.size(2)], None, None, 1e-6).flatten(0, 1)
            centre = plain.mean(0)
            unit = ((plain - centre).abs().amax(0) * 0.8 + 5) / 127  # One picture shows only a part of each range.
            offset = self.weights[layer] @ (self.norms[2 * norm] * centre + self.norms[2 * norm + 1])
            self.quantise(layer, self.weights[layer] * (self.norms[2 * norm] * unit), offset, 128)
            self.norms[2 * norm], self.norms[2 * norm + 1] = 1 / unit, 128.5 - centre / unit  # The cast rounds down.
        y = functional.layer_norm(x, [x.size(2)], self.norms[2 * norm], self.norms[2 * norm + 1], 1e-6)
        return y.clamp_(0, 255).to(torch.uint8)

    def feed(self, x: Tensor, block: int, second: int) -> Tensor:
        norm = 2 * block + second
        return self.multiply(self.levels(x, norm), 2 * norm + 1, second == 1, 1.0, self.like.dtype)

    def perceive(self, x: Tensor, block: int) -> Tensor:
        layer = 4 * block + 4
        if block < self.wide_blocks:
            return self.linear(self.feed(x, block, 1), layer, False)
        if layer not in self.steps:
            step = (float(self.feed(x, block, 1).max()) * 0.7 + 2) / 255
            self.hidden[block] = step
            self.quantise(layer, self.weights[layer] * step, torch.zeros(1), gelu_zero(step))
        hidden = self.multiply(self.levels(x, 2 * block + 1), layer - 1, True, self.hidden[block], None)
        return self.multiply(hidden, layer, False, 1.0, self.like.dtype)


def gelu_zero(step: float) -> int:
    """The byte that stands for 0, which leaves room for the GELU's dip to -0.17."""
    return int(0.17 / step) + 1


class Probe(nn.Module):
    """Says whether this build has oneDNN, and whether oneDNN can run bfloat16 on this processor."""

    def forward(self, one: Tensor) -> list[Tensor]:
        return [one.to_mkldnn().to_dense() * int(torch.ops.mkldnn._is_mkldnn_bf16_supported())]


def main() -> None:
    graphs = {
        "vgg-plain": Vgg(),
        "vgg-float32": FusedVgg(torch.float32),
        "vgg-bfloat16": FusedVgg(torch.bfloat16),
        "vgg-int8": QuantisedVgg(),
        "dino-plain": Dino(torch.float32),
        "dino-float32": FusedDino(torch.float32),
        "dino-bfloat16": FusedDino(torch.bfloat16),
        "dino-int8-float32": QuantisedDino(torch.float32),
        "dino-int8-bfloat16": QuantisedDino(torch.bfloat16),
        "probe": Probe(),
    }
    GRAPHS.mkdir(parents=True, exist_ok=True)
    for name, graph in graphs.items():
        save(torch.jit.script(graph), GRAPHS / f"{name}.pt")


def save(graph: torch.jit.ScriptModule, path: Path) -> None:
    """Leaves out the debugging records, which hold this machine's paths, and the dates."""
    with zipfile.ZipFile(io.BytesIO(graph.save_to_buffer())) as whole, zipfile.ZipFile(path, "w") as kept:
        for name in whole.namelist():
            if not name.endswith((".debug_pkl", "serialization_id")):
                kept.writestr(zipfile.ZipInfo(name), whole.read(name))


if __name__ == "__main__":
    main()
