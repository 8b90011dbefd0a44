#!/usr/bin/env bash
# Runs one shard of a batch per array task. The array must count from 0:
#   sbatch --array=0-3 scripts/slurm_batch.sh jobs.csv results [cdetect options]
# cdetect must be on the PATH, or named in CDETECT. The list, videos and results must be on a shared disk.
#SBATCH --job-name=cdetect
#SBATCH --cpus-per-task=2
#SBATCH --mem=3G
set -euo pipefail

jobs=${1:?give the list of jobs}
out=${2:?give the output folder}
shift 2

exec "${CDETECT:-cdetect}" batch "$jobs" --out "$out" \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" --threads "$SLURM_CPUS_PER_TASK" "$@"
