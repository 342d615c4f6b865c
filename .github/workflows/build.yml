name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            launcher: target/app/Seatrace/bin/Seatrace
            installer: deb
          - os: macos-15
            launcher: target/app/Seatrace.app/Contents/MacOS/Seatrace
            installer: dmg
          - os: windows-2022
            launcher: target/app/Seatrace/seatrace-cli.exe
            installer: msi
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Before the tests, so that a failing test does not hide whether the app starts.
      - name: Package
        run: mvn -B -ntp -Papp -Dquick verify
      - name: Race and export with the packaged app
        env:
          LAUNCHER: ${{ matrix.launcher }}
        run: |
          "$LAUNCHER" doctor
          "$LAUNCHER" run seat-pair --json --record "target/the pair.seatrace" | grep '"deadlocks":1'
          for format in png pptx pdf html; do
            "$LAUNCHER" export "target/the pair.seatrace" --size 720p --out "target/the pair.$format"
            test -s "target/the pair.$format"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: seatrace-${{ matrix.installer }}
          path: target/app/*.${{ matrix.installer }}
          if-no-files-found: error
      # A test is skipped when the runner lacks its server or client, or has one that will not do, such as Ubuntu's MySQL 8.0.
      - name: Test
        run: mvn -B -ntp -Dquick test
