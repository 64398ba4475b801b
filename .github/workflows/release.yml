name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # on a branch, this makes and tests everything and publishes nothing

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  packages:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Wine and TSan turn address randomisation off, which Docker's default profile forbids.
      # The judge's tests look for processes that are left over, so an init must reap them.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git python3 python3-venv
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Take the release notes from the changelog
        if: github.ref_type == 'tag'
        run: mkdir -p dist && scripts/release-notes "$GITHUB_REF_NAME" >dist/notes.md
      - run: scripts/test
      - run: scripts/test-packages page windows linux arm
      - run: scripts/package macos
      - name: Pack the libraries' sources for the wheels
        run: |
          scripts/package sources
          tar -czf sources.tar.gz --exclude=sources/lists --exclude=sources/cache build/package/sources
      - run: mkdir site && cp dist/gridreach.html site/index.html && cp dist/gridreach.html site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
          retention-days: 30
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: sources
          path: sources.tar.gz

  wheels:
    needs: packages
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: pipx run build --sdist --outdir "$RUNNER_TEMP/python"
      - uses: actions/download-artifact@v8
        with:
          name: sources
      - run: tar -xzf sources.tar.gz
      - uses: pypa/cibuildwheel@v4.2.0
        with:
          output-dir: ${{ runner.temp }}/python
      - uses: actions/upload-artifact@v7
        with:
          name: python
          path: ${{ runner.temp }}/python

  github:
    needs: [test, wheels]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "{packages,python}"
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          chmod +x linux-*/gridreach
          for platform in linux-*; do tar -czf "gridreach-$platform.tar.gz" "$platform"; done
          zip -r gridreach-windows-x86_64.zip windows-x86_64
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes-file notes.md gridreach[.-]*

  pypi:
    needs: [test, wheels]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: python
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  pages:
    needs: [test, wheels]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
