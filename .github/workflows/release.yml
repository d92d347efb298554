# A tag such as v0.2.0 builds the three programs, tries each in an empty folder, and makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # Nobody waits for this build, so it may take longer to give a quicker program.
      CARGO_PROFILE_RELEASE_LTO: thin
      # Or it would need VCRUNTIME140.dll, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 install --locked --path . --root built
      - name: Try it
        run: |
          mkdir empty && cd empty
          ../built/bin/ludarium init
          ../built/bin/ludarium compare DLP.Evidence.1822
          ../built/bin/ludarium simulate DLP.Evidence.1449 --games 2
          ../built/bin/ludarium export --format xlsx --output records.xlsx
          ../built/bin/ludarium import records.xlsx ../docs/lesson.csv
          ../built/bin/ludarium publish site
          ../built/bin/ludarium backup copy.db
          ../built/bin/ludarium --db copy.db verify
      - name: Pack it
        run: |
          cp LICENSE NOTICE.md built/bin
          cp -R gazetteer/licences built/bin
          cd built/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../ludarium-${{ matrix.name }}.zip" .
          else
            zip -r "../ludarium-${{ matrix.name }}.zip" .
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: built/*.zip

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
