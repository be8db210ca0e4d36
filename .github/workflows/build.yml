name: Check and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux app needs a C library as new as its builder's, so it is made in an older system than the runner's.
          - { os: ubuntu-24.04, container: "debian:12" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install Debian's Python and a virtual display
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends binutils ca-certificates libpython3.11 python3-venv xauth xvfb
          python3 -m venv /opt/tools
          echo /opt/tools/bin >> "$GITHUB_PATH"
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - run: python -m pip install "uv~=0.14.0"
      - name: Build and smoke test on a virtual display
        if: runner.os == 'Linux'
        run: |
          packaging/run
          xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" uv run --group packaging packaging/build.py
      - name: Build and smoke test
        if: runner.os != 'Linux'
        run: uv run --group packaging packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: fallgui-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
          compression-level: 0
