#!/usr/bin/env bash
# One task of the array that `submit` starts: shard.sbatch SHARDS OUT run|grade ARGUMENT...
#SBATCH --job-name=avrhil-shard
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
set -euo pipefail
shards=$1
out=$2
shift 2

if [[ $1 == grade ]]; then
  results=(--out "$out")
else
  results=(--json "$out/shard-$SLURM_ARRAY_TASK_ID.json")
fi
exec avrhil "$@" "${results[@]}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}"
