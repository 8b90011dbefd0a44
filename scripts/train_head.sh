#!/usr/bin/env bash
# Trains the head and the screening head, and writes them into models/. Needs scripts/requirements.txt.
set -euo pipefail

if (($# < 3 || $# > 4)); then
  echo "usage: $0 FOOTAGE CUTOUTS WORK [PAIRS]" >&2
  exit 2
fi
root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
work=$3

# Lets glibc reuse large buffers, where it would map and clear them for every picture.
export MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=134217728

"$root/scripts/cdetect" --version # Builds it, if need be.
OMP_NUM_THREADS=1 python3 "$root/scripts/training/draw_pairs.py" "$1" "$2" "$work" "${4:-5000}"
"${JAVA_HOME:+$JAVA_HOME/bin/}java" --enable-native-access=ALL-UNNAMED -cp "$root/target/lib/cdetect.jar" \
  cdetect.training.WriteCues "$work"
PYTHONPATH=$root/scripts python3 "$root/scripts/training/fit_head.py" "$work" "$root/models"
PYTHONPATH=$root/scripts python3 "$root/scripts/training/fit_screening.py" "$work" "$root/models"
