#!/usr/bin/env python3
"""Times VGG16 on a 512x288 frame in cdetect's precisions and in eager PyTorch, side by side.

Run `./mvnw verify` first. Needs torch and timm.
"""

import os
import statistics
import subprocess
import timeit
from pathlib import Path

import timm
import torch

TARGET = Path(__file__).resolve().parents[1] / "target"


@torch.inference_mode()
def eager_milliseconds() -> float:
    network, frame = timm.create_model("vgg16").features.eval(), torch.randn(1, 3, 288, 512)
    return 1000 * statistics.median(timeit.repeat(lambda: network(frame), number=1, repeat=15))


def main() -> None:
    eager = eager_milliseconds()
    classes = os.pathsep.join([str(TARGET / "test-classes"), str(TARGET / "lib" / "cdetect.jar")])
    command = ["java", "-cp", classes, "cdetect.network.NetworkBenchmark", str(torch.get_num_threads())]
    print(f"eager float32 {eager:7.1f} ms")
    for line in subprocess.check_output(command, text=True).splitlines():
        precision, milliseconds = line.split()
        print(f"{precision:13} {float(milliseconds):7.1f} ms  {eager / float(milliseconds):.2f}x")


if __name__ == "__main__":
    main()
