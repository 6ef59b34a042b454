name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The screen-reader tests listen to Orca 43, which is Debian 12's. Ubuntu's logs another way.
    container:
      image: debian:12
      options: --init  # Reaps orphans, which the tests would take for living processes.
    env:
      HOME: /root  # The default belongs to another user, which Wine and PulseAudio refuse.
      LANG: C.UTF-8
    timeout-minutes: 90
    steps:
      # Without git, the checkout would have no history. The steps run as root, so need no sudo.
      - name: Prepare the container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            ca-certificates git python3
          git config --system safe.directory '*'  # The workspace belongs to the runner's user.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: astral-sh/setup-uv@v10.3.3  # It publishes no tag for a major version alone.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: astral-sh/setup-uv@v10.3.3
      - run: uv run --locked pytest

  installer:
    if: github.ref_type == 'tag'
    needs: [linux, other-systems]
    runs-on: ubuntu-24.04
    # Warnings are errors in this build, so it uses the NSIS and MinGW that it was tested with.
    container:
      image: debian:12
      options: --init
    env:
      HOME: /root
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - name: Prepare the container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            ca-certificates gh git python3
          git config --system safe.directory '*'
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.3
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/windows-installer
      - env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/ludo-access-*-setup.exe --clobber
