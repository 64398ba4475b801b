name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  GRIDREACH_WERROR: "ON"

jobs:
  test:
    name: ${{ matrix.run }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Wine and TSan turn address randomisation off, which Docker's default profile forbids.
      # The judge's tests look for processes that are left over, so an init must reap them.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        run:
          - scripts/test && scripts/test-installs
          - scripts/lint
          - scripts/sanitize
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git python3 python3-venv
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: ${{ matrix.run }}
