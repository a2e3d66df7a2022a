#!/usr/bin/env bash
# The job that `submit` starts after the array: merge.sbatch OUT run|grade
#SBATCH --job-name=avrhil-merge
#SBATCH --mem-per-cpu=1G
#SBATCH --time=00:10:00
set -euo pipefail
out=$1

if [[ $2 == grade ]]; then
  exec avrhil merge "$out" --out "$out"
fi
exec avrhil merge "$out"/shard-*.json \
  --json "$out/results.json" --junit "$out/junit.xml" --html "$out/report.html"
