name: parproof
description: Proves that every level of a game can be solved, and that its pars are right
inputs:
  paths:
    description: Levels, packs or folders, one a line
    default: .
  arguments:
    description: More options of parproof verify, such as --strict. Quotes group words, and nothing is expanded.
    default: ''
  rules:
    description: The command that runs your game's rules, such as python3 rules.py
    default: ''
  plugins:
    description: One a line, each a .cpp file or a CMake project to build, or a .so file
    default: ''
  cache-limit:
    description: The most that the cache of results may hold
    default: 500M

runs:
  using: composite
  steps:
    - name: Name the caches
      id: names
      shell: bash
      env:
        QUESTION: ${{ toJSON(inputs) }}
      run: |
        # A build serves for one source on one release of the system, whatever that has updated since.
        build=$(cd "$GITHUB_ACTION_PATH" && {
          grep -E '^(ID|VERSION_ID)=' /etc/os-release
          uname -m
          find CMakeLists.txt cli cmake dev include lib puzzles -type f ! -name header_digest.hpp -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum
        } | sha256sum | cut -c 1-20)
        question=$(echo "$GITHUB_JOB $QUESTION" | sha256sum | cut -c 1-12)
        {
          echo "build=parproof-build-$build"
          echo "results=parproof-results-$build-$question-"
          echo "folder=$RUNNER_TEMP/parproof-$build"
        } >>"$GITHUB_OUTPUT"

    - id: build
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.names.outputs.folder }}/installed
        key: ${{ steps.names.outputs.build }}

    - name: Install parproof
      shell: bash
      env:
        INSTALLED: ${{ steps.names.outputs.folder }}/installed
      run: |
        if [[ -x $INSTALLED/bin/parproof ]]; then
          "$GITHUB_ACTION_PATH/dev" packages
        else
          "$GITHUB_ACTION_PATH/dev" install "$INSTALLED"
        fi
        echo "$INSTALLED/bin" >>"$GITHUB_PATH"

    - if: steps.build.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.names.outputs.folder }}/installed
        key: ${{ steps.names.outputs.build }}

    - uses: actions/cache/restore@v4
      with:
        path: ${{ steps.names.outputs.folder }}/results
        key: ${{ steps.names.outputs.results }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.names.outputs.results }}

    - name: Verify the levels
      shell: bash
      env:
        FOLDER: ${{ steps.names.outputs.folder }}
        PATHS: ${{ inputs.paths }}
        ARGUMENTS: ${{ inputs.arguments }}
        RULES: ${{ inputs.rules }}
        PLUGINS: ${{ inputs.plugins }}
        CACHE_LIMIT: ${{ inputs.cache-limit }}
      run: |
        "$GITHUB_ACTION_PATH/packaging/verify_step.sh"

    # A run that finds a fault has still proved the other levels.
    - if: always()
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.names.outputs.folder }}/results
        key: ${{ steps.names.outputs.results }}${{ github.run_id }}-${{ github.run_attempt }}
