# A tag such as v1.2.3 publishes the tarball and the .deb.
name: Release
on:
  push:
    tags: ['v*']

jobs:
  build:
    runs-on: ubuntu-24.04
    # The program then runs with this C library, 2.36, or any later one.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Build the packages
        run: ./dev release
      - name: Check that the tag is the program's version
        run: test "$(build/parproof --version)" = "parproof ${GITHUB_REF_NAME#v}"
      - name: Run the tarball in a bare root
        run: tests/package/bare_root.sh build/release/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
