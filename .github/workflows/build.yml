name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25, cache: maven }
      - run: .ci/run

  sql-server:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    services:
      sqlserver:
        image: mcr.microsoft.com/mssql/server:2022-latest
        env:
          ACCEPT_EULA: "Y"
          MSSQL_SA_PASSWORD: Throwaway-${{ github.run_id }}
        ports: ["127.0.0.1:1433:1433"]
        options: >-
          --health-cmd "/opt/mssql-tools18/bin/sqlcmd -C -U sa -P $MSSQL_SA_PASSWORD -Q 'SELECT 1'"
          --health-interval 5s --health-retries 30
    env:
      PASSWORD: Throwaway-${{ github.run_id }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25, cache: maven }
      - run: .ci/find-maven >> "$GITHUB_PATH"
      - name: Create a database
        run: >-
          docker exec ${{ job.services.sqlserver.id }}
          /opt/mssql-tools18/bin/sqlcmd -b -C -U sa -P "$PASSWORD" -Q 'CREATE DATABASE landfall'
      - run: mvn --batch-mode test -Dtest=SqlServerContractTest
        env:
          LANDFALL_TEST_SQLSERVER: jdbc:sqlserver://127.0.0.1:1433;databaseName=landfall;user=sa;password=${{ env.PASSWORD }};trustServerCertificate=true

  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, build: installer/build, landfall: Landfall/bin/landfall }
          - { os: macos-latest, build: installer/build, landfall: Landfall.app/Contents/Resources/bin/landfall }
          - { os: windows-latest, build: .\installer\build.cmd, landfall: Landfall/bin/landfall.cmd }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25, cache: maven }
      - name: Use Maven 3.10
        shell: bash
        run: |
          directory=$(.ci/find-maven)
          if [[ $RUNNER_OS == Windows ]]; then directory=$(cygpath --windows "$directory"); fi
          echo "$directory" >> "$GITHUB_PATH"
      - name: Install the packaging tools, and a display for the training run
        if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy fakeroot rpm xvfb libgtk-3-0t64 libxtst6 fonts-dejavu-core
      - run: ${{ matrix.build }}
      - name: Import the sample with the app image
        run: ./target/installer/${{ matrix.landfall }} import src/main/resources/landfall/sample/sample_claims_2026-03-01.csv --table Sample
      - uses: actions/upload-artifact@v4
        with:
          name: landfall-${{ matrix.os }}
          if-no-files-found: error
          compression-level: 0
          path: |
            target/installer/*.deb
            target/installer/*.rpm
            target/installer/*.dmg
            target/installer/*.msi
