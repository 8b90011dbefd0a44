#!/usr/bin/env python3
"""Times every command as users call it, and prints a Markdown table: benchmark.py [PATTERN]

The inputs are made from sample-data with the ffmpeg program, into target/benchmark. PATTERN is a
regular expression that picks rows. Without it all are run, apart from the long ones that begin with "scale".
"""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "target" / "benchmark"
SAMPLES = ROOT / "sample-data"
ENCODE = "-c:v libx264 -preset veryfast -pix_fmt yuv420p"

# How to make each input, from the samples in the same folder.
RECIPES = {
    "ref.png": "-ss 3.6 -i ref.mp4 -frames:v 1",
    "target.png": "-ss 4 -i target.mp4 -frames:v 1",
    "ref-4k.mp4": f"-i ref.mp4 -s 3840x2160 {ENCODE}",
    "target-4k.mp4": f"-i target.mp4 -s 3840x2160 {ENCODE}",
    "ref-images": "-i ref.mp4 -r 10 -q:v 3",
    "target-images": "-i target.mp4 -r 10 -q:v 3",
    "ref-90s.mp4": "-stream_loop -1 -i ref.mp4 -t 78 -c copy",
    "target-90s.mp4": "-stream_loop -1 -i target.mp4 -t 90 -c copy",
    "ref-15min.mp4": "-stream_loop -1 -i ref.mp4 -t 780 -c copy",
    "target-15min.mp4": "-stream_loop -1 -i target.mp4 -t 900 -c copy",
    "target-parts": "-i target.mp4 -c copy -f segment -segment_time 3 -reset_timestamps 1",
    "hall-240.mp4": f"-stream_loop 4 -i hall/input.mp4 -s 320x240 {ENCODE}",
    "hall-720.mp4": f"-stream_loop 4 -i hall/input.mp4 -s 1280x720 {ENCODE}",
    "hall-1080.mp4": f"-stream_loop 4 -i hall/input.mp4 -s 1920x1080 {ENCODE}",
    "hall-hour.mp4": "-stream_loop 299 -i hall/input.mp4 -c copy",
}

PAIR = "run --ref ref.mp4 --target target.mp4"
PAPER = "--preset paper --network vgg16 --similarity 0.98"
CASES = {
    "--help": "run --help",
    "completion": "completion",
    "models list": "models list",
    "probe, 11 s of 720p": "probe target.mp4",
    "run, a pair of stills": "run --ref ref.png --target target.png",
    "run, 11 s of 720p": f"{PAIR} --no-cache",
    "run, the reference seen before": PAIR,
    "run --previous --accepted": f"{PAIR} --previous first --accepted accepted",
    "run, two references": f"{PAIR} --ref ref-images --no-cache",
    "run, a target in several files": "run --ref ref.mp4 --target target-parts --no-cache",
    "run --clips --places": f"{PAIR} --no-cache --clips --places places.csv --recorded-at 2027-01-04T23:10",
    "run --only": f"{PAIR} --no-cache --only 640,0,640,720",
    "accept": "accept first 1 --to accepted",
    "the Java API, its documented example": "library",
    "run --write-video": f"{PAIR} --no-cache --write-video",
    "run --threads 1": f"{PAIR} --no-cache --threads 1",
    "run --precision float32": f"{PAIR} --no-cache --precision float32",
    "run --method zncc": f"{PAIR} --no-cache --method zncc",
    "run --network dinov2": f"{PAIR} --no-cache --network dinov2",
    "run --confirm none": f"{PAIR} --no-cache --confirm none",
    "run --aligner local": f"{PAIR} --no-cache --aligner local",
    "run --preset paper": f"{PAIR} --no-cache {PAPER}",
    "run, 4K": "run --ref ref-4k.mp4 --target target-4k.mp4 --no-cache",
    "run, image folders": "run --ref ref-images --target target-images --no-cache",
    "background, 1 min of 320x240": "background --input hall-240.mp4",
    "background, 1 min of 720p": "background --input hall-720.mp4",
    "background, 1 min of 1080p": "background --input hall-1080.mp4",
    "background --preset paper, 320x240": "background --input hall-240.mp4 --preset paper",
    "background --method mog2, 320x240": "background --input hall-240.mp4 --method mog2",
    "evaluate --tables": f"evaluate {SAMPLES.name} --no-cache --tables",
    "evaluate, 5 image pairs": "evaluate pairs --no-cache",
    "batch, 5 pairs of stills": "batch 5.csv",
    "scale: batch, 50 pairs of stills": "batch 50.csv",
    "scale: run, 90 s": "run --ref ref-90s.mp4 --target target-90s.mp4 --no-cache",
    "scale: run, 15 min": "run --ref ref-15min.mp4 --target target-15min.mp4 --no-cache",
    "scale: background, 1 min": "background --input hall-hour.mp4 --end 60",
    "scale: background, 1 hour": "background --input hall-hour.mp4",
    "scale: background, the hour's last minute": "background --input hall-hour.mp4 --start 59:00",
}


def prepare() -> None:
    shutil.copytree(SAMPLES, WORK / SAMPLES.name, dirs_exist_ok=True)
    shutil.copytree(SAMPLES, WORK, dirs_exist_ok=True)
    for rows in (5, 50):
        lines = [f"row{row},ref.png,target.png\n" for row in range(rows)]
        (WORK / f"{rows}.csv").write_text("name,ref,target\n" + "".join(lines))
    for name, recipe in RECIPES.items():
        if not (WORK / name).exists():
            if "." not in name:
                (WORK / name).mkdir()
            output = name if "." in name else f"{name}/%d.{'mp4' if 'segment' in recipe else 'jpg'}"
            subprocess.run(["ffmpeg", "-v", "error", *recipe.split(), output], cwd=WORK, check=True)
    for part, picture in {"t0": "ref.png", "t1": "target.png", "mask": "ref.png"}.items():
        (WORK / "pairs" / part).mkdir(parents=True, exist_ok=True)
        for pair in range(5):
            shutil.copy(WORK / picture, WORK / "pairs" / part / f"{pair}.png")
    (WORK / "places.csv").write_text("time,name,lat,lon\n0,Entrance,52.1,4.3\n")
    (WORK / "Example.java").write_text(re.split("```(?:java)?", (ROOT / "docs/library.md").read_text())[1])


def measure(arguments: str) -> str:
    """Runs cdetect in a fresh process, and returns the table's cells."""
    shutil.rmtree(WORK / "out", ignore_errors=True)
    out = [] if re.match("probe|accept|completion|models|run --help", arguments) else ["--out", "out", "--quiet"]
    command = [f"{ROOT}/scripts/cdetect", *arguments.split(), *out]
    if arguments == "library":
        command = ["java", "--enable-native-access=ALL-UNNAMED", "-cp", f"{ROOT}/target/lib/*", "Example.java"]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=WORK, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"failed: cdetect {arguments}")
    return f"{seconds:.2f} | {(usage.ru_utime + usage.ru_stime) / seconds:.2f} | {usage.ru_maxrss // 1024}"


def main(pattern: str = "^(?!scale)") -> None:
    prepare()
    measure(PAIR)  # This builds, downloads, and fills the caches.
    shutil.rmtree(WORK / "first", ignore_errors=True)
    (WORK / "out").rename(WORK / "first")
    measure(CASES["accept"])
    print("| Command | Seconds | Cores busy | Peak MB |\n|---|---|---|---|")
    for name, arguments in CASES.items():
        if re.search(pattern, name):
            print(f"| {name} | {measure(arguments)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
