#!/usr/bin/env bash
# Makes sample-data/hall: a noisy fixed view of the rendered corridor, crossed by a trolley, with its true masks.
# Needs ffmpeg with libx264.
set -euo pipefail

data=$(dirname "$0")/../sample-data
crossing="overlay=x='(t-6)*100-40':y=96:shortest=1"

mkdir -p "$data/hall/groundtruth"
ffmpeg -v error -y -i "$data/ref.mp4" -f lavfi -i smptebars=size=40x56:rate=25:duration=12 \
  -filter_complex "[0]trim=end_frame=1,scale=320:180,loop=-1:1,setpts=N/25/TB[view];[view][1]$crossing,noise=alls=6:allf=t" \
  -r 25 -c:v libx264 -preset slow -crf 22 -movflags +faststart -map_metadata -1 "$data/hall/input.mp4"
# Every tenth frame from 160 on. Mask numbers begin at 1, and frame numbers at 0.
ffmpeg -v error -y -f lavfi -i color=black:size=320x180:rate=25 -f lavfi -i color=white:size=40x56:rate=25:duration=12 \
  -filter_complex "$crossing,format=gray,select='gte(n,160)*not(mod(n,10))',setpts=PTS+1" \
  -fps_mode passthrough -frame_pts 1 "$data/hall/groundtruth/gt%06d.png"
