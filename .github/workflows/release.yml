# Tests, then makes each system's installer, installs it and starts the app. The results are the run's artifacts.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    name: Tests and npm package
    runs-on: ubuntu-latest
    # As root on Debian, the tests install the tools that they need.
    container: node:26-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: npm test
      - run: npm pack --ignore-scripts && cp out/package/vectors.html .
      - uses: actions/upload-artifact@v7
        with:
          name: npm-package
          path: |
            ninety-*.tgz
            vectors.html
          if-no-files-found: error

  installer:
    name: Installer on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: npx install-electron
      - run: npm run package
      - run: node out/cli/ninety.js verify --engine cpu

      - name: Install the .deb and copy the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./dist/*.deb
          cp dist/*.AppImage "$RUNNER_TEMP/Ninety.AppImage"
          (cd "$RUNNER_TEMP" && ./Ninety.AppImage --appimage-extract > /dev/null)
          echo "NINETY_APP=$RUNNER_TEMP/Ninety.AppImage" >> "$GITHUB_ENV"
          echo "NINETY_APP_BINARY=$RUNNER_TEMP/squashfs-root/ninety" >> "$GITHUB_ENV"
      - name: Smoke test with user namespaces restricted, as on Ubuntu's desktop
        if: runner.os == 'Linux'
        run: |
          run_smoke_test() { xvfb-run --auto-servernum npx playwright test --project electron -g 'the installed app'; }
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=1
          NINETY_APP=/usr/bin/ninety NINETY_APP_BINARY=/opt/Ninety/ninety run_smoke_test
          NINETY_EXPECT_SANDBOX=false run_smoke_test
          # The next smoke test covers the checkout and the AppImage with the sandbox.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait -FilePath (Get-Item dist/*.exe).FullName -ArgumentList /S
          "NINETY_APP=$env:ProgramFiles\Ninety\Ninety.exe" >> $env:GITHUB_ENV
      - name: Copy the app from its disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*-"$(uname -m | sed s/x86_64/x64/)".dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Ninety.app" "$RUNNER_TEMP/Ninety.app"
          echo "NINETY_APP=$RUNNER_TEMP/Ninety.app/Contents/MacOS/Ninety" >> "$GITHUB_ENV"

      # With NINETY_APP set, these tests fail rather than skip.
      - name: Smoke test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npx playwright test --project electron

      - uses: actions/upload-artifact@v7
        with:
          name: installer-${{ runner.os }}
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.exe
            dist/*.dmg
          if-no-files-found: error
