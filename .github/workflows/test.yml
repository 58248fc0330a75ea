name: Test

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  test:
    # The weekly run ignores the pins, to give early warning of what the next upgrade will break.
    name: ${{ matrix.os }}, ${{ github.event_name == 'schedule' && 'newest' || 'pinned' }} dependencies
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: pip install uv
      - name: Install
        run: uv sync --group browser --group site
      - name: Replace the pins with the newest releases
        if: github.event_name == 'schedule'
        run: |
          sed -n 's/^ *"\([a-z-]*\)==.*/\1/p' pyproject.toml | xargs uv pip install --upgrade --prerelease=disallow
      - name: Fetch the data
        run: uv run --no-sync bayes-at-bat fetch
        continue-on-error: true # without it, the tests say what they could not check
      - name: Test
        run: uv run --no-sync pytest

  lint:
    name: ruff, mypy and imports
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: pip install uv
      - run: .ci/lint
