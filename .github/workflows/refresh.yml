name: Refresh prices

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
    inputs:
      accept_jumps:
        description: Also take the prices that would be held back as implausible
        type: boolean
        default: false

permissions:
  contents: write
  pull-requests: write

concurrency:
  group: refresh

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          cache: npm
      - name: Check the catalogue
        run: ./dev test pricing
      - name: Read the feeds
        env:
          ACCEPT_JUMPS: ${{ inputs.accept_jumps && '--accept-jumps' || '' }}
        run: ./dev refresh ${ACCEPT_JUMPS:+"$ACCEPT_JUMPS"} | tee "$RUNNER_TEMP/difference.md" "$GITHUB_STEP_SUMMARY"
      # A pull request opened with the workflow's own token starts no other workflow, so check here.
      - name: Check the new prices
        run: ./dev test pricing
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: refresh-prices
        run: |
          if git diff --quiet -- pricing; then exit 0; fi
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch -c "$BRANCH"
          git commit -m "Refresh prices from the providers' feeds" -- pricing
          git push --force origin "$BRANCH"
          if [ -n "$(gh pr list --head "$BRANCH" --json number --jq '.[].number')" ]; then
            gh pr edit "$BRANCH" --body-file "$RUNNER_TEMP/difference.md"
          else
            gh pr create --head "$BRANCH" --title "Refresh prices" --body-file "$RUNNER_TEMP/difference.md"
          fi
