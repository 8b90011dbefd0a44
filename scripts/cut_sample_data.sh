#!/usr/bin/env bash
# Cuts sample-data's pair from the rendered corridor: cut_sample_data.sh CORRIDOR_FOLDER
# Needs ffmpeg with libx264, and jq.
set -euo pipefail

corridor=${1:?usage: cut_sample_data.sh CORRIDOR_FOLDER}
out=$(dirname "$0")/../sample-data
truth=$corridor/day-fallen.truth.json
first=180
frames=330

cut() { # source, first frame, frame count, destination
  ffmpeg -v error -y -i "$1" -vf "trim=start_frame=$2:end_frame=$(($2 + $3)),setpts=PTS-STARTPTS" \
    -c:v libx264 -preset slow -crf 25 -g 60 -movflags +faststart -map_metadata -1 "$4"
}

reference_first=$(jq ".alignment[$first]" "$truth")
reference_last=$(jq ".alignment[$first + $frames - 1]" "$truth")
mkdir -p "$out"
cut "$corridor/day-ref.mp4" "$reference_first" $((reference_last - reference_first + 1)) "$out/ref.mp4"
cut "$corridor/day-fallen.mp4" $first $frames "$out/target.mp4"
jq -c --argjson first $first --argjson frames $frames --argjson offset "$reference_first" '{
  reference: "ref.mp4", target: "target.mp4", width, height, fps, frames: $frames,
  alignment: (.alignment[$first:$first + $frames] | map(. - $offset)),
  changes: [.changes[] | {"label": .label, boxes: [.boxes[] | .frame -= $first | select(.frame >= 0 and .frame < $frames)]}]
}' "$truth" >"$out/target.truth.json"
