# Checks and tests the scenarios on every push. Set the repository variable SCNLANG_URL
# (Settings > Secrets and variables > Actions > Variables) to the git URL that you install scnlang from.
name: Scenarios

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "git+${SCNLANG_URL:?Set the repository variable SCNLANG_URL}"
        env:
          SCNLANG_URL: ${{ vars.SCNLANG_URL }}
      - run: scn check --strict --play 20 --format github .
      - run: scn test --coverage .
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: saves-of-faults
          path: scn-faults
          if-no-files-found: ignore
