name: Set up
description: Provides micromamba and restores the tools' caches. ./dev installs everything else.

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - uses: actions/cache@v5
      with:
        path: |
          ~/.cache/flopcost
          ~/.cache/ccache
          ~/.npm
        key: ${{ github.job }}-${{ hashFiles('scripts/setup.sh') }}-${{ github.sha }}
        restore-keys: ${{ github.job }}-${{ hashFiles('scripts/setup.sh') }}-
    - name: Let git read a checkout that another user owns
      shell: bash
      run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
