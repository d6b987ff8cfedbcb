name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows-x64, runner: windows-2022, app: Treewright, program: treewright-cli.exe }
          - { name: macos-apple-silicon, runner: macos-15, app: Treewright.app, program: Contents/MacOS/Treewright }
          - { name: macos-intel, runner: macos-15-intel, app: Treewright.app, program: Contents/MacOS/Treewright }
          - { name: linux-x64, runner: ubuntu-22.04, app: Treewright, program: treewright }
    env:
      APP: ${{ matrix.app }}
      PROGRAM: ${{ matrix.program }}
      ARCHIVE: Treewright-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libegl1 libgl1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0

      - name: Lint
        if: runner.os == 'Linux'
        run: python scripts/launch.py --lint

      - name: Test
        run: python scripts/launch.py --test

      - name: Build
        run: python scripts/launch.py --build

      - name: Self-test the package, outside the checkout
        run: |
          cd "$RUNNER_TEMP"
          mkdir "决策树 app"
          cp -R "$GITHUB_WORKSPACE/dist/$APP" "决策树 app"
          case "$RUNNER_OS" in
            Linux) xvfb-run -a "决策树 app/$APP/$PROGRAM" --self-test ;;
            macOS) "决策树 app/$APP/$PROGRAM" --self-test ;;
            Windows) "决策树 app/$APP/$PROGRAM" --self-test; "决策树 app/$APP/Treewright.exe" --self-test ;;
          esac

      # An uploaded folder would lose its links and its permission to run.
      - name: Archive
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Linux) tar -czf "$ARCHIVE.tar.gz" "$APP" ;;
            macOS) ditto -c -k --keepParent "$APP" "$ARCHIVE.zip" ;;
            Windows) 7z a "$ARCHIVE.zip" "$APP" ;;
          esac

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.ARCHIVE }}
          path: dist/${{ env.ARCHIVE }}.*
          if-no-files-found: error
          compression-level: 0
