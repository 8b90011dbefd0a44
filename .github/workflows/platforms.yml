# Tests and packs cdetect on every platform. A version tag also publishes the archives as a draft release.
name: platforms

on:
  workflow_dispatch:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./mvnw --batch-mode --no-transfer-progress verify
      - name: Run the sample from the archive
        run: |
          cd "$RUNNER_TEMP"
          if [[ $RUNNER_OS == Windows ]]; then
            unzip -q "$GITHUB_WORKSPACE"/target/cdetect-*.zip
            launcher=bin/cdetect.bat
          else
            tar xzf "$GITHUB_WORKSPACE"/target/cdetect-*.tar.gz
            launcher=bin/cdetect
          fi
          cd cdetect-*/
          "$launcher" run --ref sample-data/ref.mp4 --target sample-data/target.mp4
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            target/cdetect-*.tar.gz
            target/cdetect-*.zip

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum cdetect-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." cdetect-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
