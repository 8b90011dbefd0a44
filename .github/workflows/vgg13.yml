# The paper preset with the real VGG13, whose weights the tests do not download.
name: vgg13

on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

jobs:
  vgg13:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - name: Run the paper's method on the sample
        run: >-
          scripts/cdetect run --preset paper --similarity 0.98 --out vgg13
          --ref sample-data/ref.mp4 --target sample-data/target.mp4 --truth sample-data/target.truth.json
      - name: Its maps must be far better than chance
        run: jq --exit-status '.auc > 0.7' vgg13/metrics.json
